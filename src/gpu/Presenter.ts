import { type Camera, FloatType, type PerspectiveCamera, type Scene, type Texture, type WebGLRenderer, type WebGLRenderTarget } from 'three';
import present from '../shaders/passes/present.glsl';
import type { View } from '../state/settings';
import { Backdrop } from './Backdrop';
import { Denoiser } from './Denoiser';
import type { Film } from './Film';
import { Passes } from './Passes';
import { createTarget } from './targets';
import { takeTarget } from './readTarget';

export interface Look {
  scene: Scene;
  camera: Camera;
  view: View;
  /** What is shown in place of the film's raw estimate. */
  cleaned: Texture | null;
  /** Off for views whose values are not light. */
  toneMaps: boolean;
}

/** The offset and scale of a camera's view within its whole frame, from the bottom left. */
function tileOf({ view }: Camera & Partial<Pick<PerspectiveCamera, 'view'>>): number[] {
  if (!view?.enabled) return [0, 0, 1, 1];
  const { offsetX, offsetY, width, height, fullWidth, fullHeight } = view;
  return [offsetX / fullWidth, 1 - (offsetY + height) / fullHeight, width / fullWidth, height / fullHeight];
}

/** Turns the film into a picture, on the canvas or in an array. */
export class Presenter {
  readonly backdrop: Backdrop;
  private readonly passes: Passes;
  private denoiser: Denoiser | null = null;
  private denoised: { of: unknown[]; picture: Texture } | null = null;

  constructor(private readonly renderer: WebGLRenderer) {
    this.passes = new Passes(renderer);
    this.backdrop = new Backdrop(renderer);
  }

  /** Draws to whatever the renderer is drawing to. */
  show(film: Film, look: Look): void {
    this.draw(this.renderer.getRenderTarget(), this.uniforms(film, look, true));
  }

  /** Linear premultiplied RGBA, bottom row first. */
  read(film: Film, look: Look): Promise<Float32Array> {
    const target = createTarget(film.width, film.height, { type: FloatType });
    this.draw(target, this.uniforms(film, look, false));
    return takeTarget(this.renderer, target);
  }

  /** The film needs guides. The result holds until the next call. */
  denoise(film: Film): Texture {
    const of = [film, film.version, film.guideSamples];
    if (!this.denoised?.of.every((value, i) => value === of[i])) this.denoised = { of, picture: (this.denoiser ??= new Denoiser(this.renderer)).run(film) };
    return this.denoised!.picture;
  }

  dispose(): void {
    this.passes.dispose();
    this.backdrop.dispose();
    this.denoiser?.dispose();
  }

  private draw(target: WebGLRenderTarget | null, uniforms: ReturnType<Presenter['uniforms']>): void {
    const defines = { ...(!target && { ENCODES: 1 }), ...(uniforms.backdropMap && { MAPPED_BACKDROP: 1 }), ...(uniforms.catchesShadows && !target && { CATCHES_SHADOWS: 1 }) };
    this.passes.get(present, defines, !target).draw(target, uniforms);
  }

  private uniforms(film: Film, look: Look, onCanvas: boolean) {
    const backdrop = this.backdrop.uniforms(look.scene, look.camera, onCanvas);
    const hidden = look.view === 'indirect' ? { backdrop: [0, 0, 0, 0] } : {};
    const own = { toneMaps: look.toneMaps, catchesShadows: film.catchesShadows, tile: tileOf(look.camera) };
    const views = { mostSamples: look.view === 'samples' ? film.samples : 0, depthScale: look.view === 'depth' ? film.contentDistance : 0 };
    const cleaned = look.cleaned && { firstHalf: look.cleaned, secondHalf: look.cleaned, secondShare: 0 };
    return { ...film.uniforms, ...cleaned, ...backdrop, ...hidden, ...own, ...views };
  }
}
