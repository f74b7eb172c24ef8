import { type Camera, Color, Matrix3, type Scene, Vector3, type WebGLRenderer } from 'three';
import { CameraRays } from '../scene/CameraRays';
import { isSrgb, noteTexture } from '../scene/materials/maps';
import type { Snapshot } from '../scene/Snapshot';
import { backdropOf, isPanorama } from '../scene/surroundings';
import { EnvironmentMap } from './EnvironmentMap';

/** A background that lies behind the traced picture, so that changing it keeps the samples: a colour, a flat image or an sRGB panorama. */
export class Backdrop {
  private readonly panorama: EnvironmentMap;
  private readonly clearColor = new Color();

  constructor(private readonly renderer: WebGLRenderer) {
    this.panorama = new EnvironmentMap(renderer);
  }

  note(snapshot: Snapshot, scene: Scene): void {
    const { texture, intensity, rotation } = backdropOf(scene);
    snapshot.array(this.colorOf(scene, true));
    if (texture) noteTexture(snapshot.array([intensity, texture.pmremVersion]).array(rotation.elements), texture);
  }

  /** For passes/present.glsl. Only `onCanvas` does the renderer's clear colour stand in for no background. */
  uniforms(scene: Scene, camera: Camera, onCanvas: boolean) {
    const { texture, intensity, rotation } = backdropOf(scene);
    const wraps = texture !== null && isPanorama(texture);
    this.panorama.update(wraps ? texture : null);
    return {
      backdrop: texture ? [intensity, intensity, intensity, 1] : this.colorOf(scene, onCanvas),
      backdropWraps: wraps,
      backdropMap: this.panorama.target?.texture ?? texture,
      backdropFromPlace: wraps ? rotation.multiply(new CameraRays(camera, new Vector3(), 1, 1).directionFromPixel) : (texture?.matrix ?? new Matrix3()),
      backdropIsLight: texture !== null && !isSrgb(texture),
    };
  }

  dispose(): void {
    this.panorama.dispose();
  }

  private colorOf({ background }: Scene, onCanvas: boolean): number[] {
    if (background && 'isColor' in background) return [...background.toArray(), 1];
    return onCanvas ? [...this.renderer.getClearColor(this.clearColor).toArray(), this.renderer.getClearAlpha()] : [0, 0, 0, 0];
  }
}
