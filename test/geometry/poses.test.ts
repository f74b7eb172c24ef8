import {
  Bone, BufferAttribute, type BufferGeometry, CanvasTexture, CylinderGeometry, DataTexture, DataUtils, DetachedBindMode, HalfFloatType, LinearFilter, Mesh,
  MirroredRepeatWrapping, PlaneGeometry, RedFormat, RepeatWrapping, Skeleton, SkinnedMesh, SphereGeometry, SRGBColorSpace, type Texture, WebGLRenderTarget,
} from 'three';
import { describe, expect, it } from 'vitest';
import { exactSphere, type Warning } from '../../src/core';
import { byteTexture, placed } from '../support/props';
import { finish, ownTracer } from '../support/tracing';
import { headlit, lambert, rasterComparison } from './raster';
import { keepsItsSamples, watchBuilds } from './watch';

const { renderer, tracer, trace, camera, expectLikeRaster, expectEditsLikeRaster } = rasterComparison();

function attributeOf({ attributes: { position } }: BufferGeometry, size: number, values: (y: number) => number[]): BufferAttribute {
  return new BufferAttribute(new Float32Array(Array.from({ length: position.count }, (_, i) => values(position.getY(i))).flat()), size);
}

function limb(): BufferGeometry {
  const geometry = new CylinderGeometry(0.45, 0.45, 3, 24, 16);
  const bend = (y: number) => Math.min(Math.max(y + 0.5, 0), 1);
  return geometry
    .setAttribute('skinIndex', attributeOf(geometry, 4, () => [0, 1, 0, 0]))
    .setAttribute('skinWeight', attributeOf(geometry, 4, (y) => [1 - bend(y), bend(y), 0, 0]));
}

function arm(geometry: BufferGeometry, x: number) {
  const [shoulder, elbow] = [placed(new Bone(), [0, -1.5, 0]), placed(new Bone(), [0, 1.5, 0])];
  const mesh = placed(new SkinnedMesh(geometry, lambert()), [x, 0, 0]).add(shoulder.add(elbow));
  mesh.bind(new Skeleton([shoulder, elbow]));
  return { mesh, elbow };
}

function morphing(relative: boolean) {
  const geometry = new SphereGeometry(1, 32, 16);
  geometry.setAttribute('color', attributeOf(geometry, 3, () => [1, 1, 1]));
  const targets = [geometry.clone().scale(1.8, 0.6, 1), geometry.clone().rotateX(0.5).translate(0, 0.8, 0)];
  targets.forEach((target, i) => target.setAttribute('color', attributeOf(target, 3, () => [1 - i, 0.2, i])));
  for (const name of ['position', 'normal', 'color'] as const) {
    const rest = geometry.attributes[name].array;
    geometry.morphAttributes[name] = targets.map(({ attributes }) => new BufferAttribute(attributes[name].array.map((value, i) => value - (relative ? rest[i] : 0)), 3));
  }
  geometry.morphTargetsRelative = relative;
  return new Mesh(geometry, lambert({ vertexColors: true }));
}

describe('a morphed mesh', () => {
  it.each([false, true])('takes the shape, normals and colours of its targets (relative: %s)', async (relative) => {
    const mesh = morphing(relative);
    const weigh = (...weights: number[]) => () => (mesh.morphTargetInfluences = weights);
    await expectEditsLikeRaster(headlit(mesh), weigh(1, 0), weigh(0.3, 0.6), weigh(0, 0));
  });
});

describe('a skinned mesh', () => {
  it('follows its own bones, where two share a geometry', async () => {
    const geometry = limb();
    const [left, right] = [arm(geometry, -1), arm(geometry, 1)];
    await expectEditsLikeRaster(
      headlit(left.mesh, right.mesh),
      () => left.elbow.rotation.set(0.8, 0, -0.7),
      () => right.elbow.scale.setScalar(1.3),
      () => placed(left.mesh, [-0.8, 0.2, 0], [0, 0, 0.5], [1, 0.8, 1]),
      () => (left.mesh.bindMode = DetachedBindMode),
    );
  });

  it('is morphed, then skinned, then displaced', async () => {
    const geometry = limb();
    geometry.morphAttributes.position = [geometry.clone().translate(0.6, 0, 0).attributes.position];
    const { mesh, elbow } = arm(geometry, 0);
    mesh.morphTargetInfluences![0] = 1;
    elbow.rotation.z = 1.2;
    elbow.scale.setScalar(0.7);
    Object.assign(mesh.material, { displacementMap: byteTexture(1, () => [255, 0, 0]), displacementScale: 0.3 });
    await expectLikeRaster(headlit(mesh));
  });

  it('is refitted and not rebuilt, rests when its bones do, and is left as it was', async () => {
    const { mesh, elbow } = arm(limb(), 0);
    const scene = headlit(mesh);
    const state = () => [mesh.skeleton.boneMatrices!.slice(), ...Object.values(mesh.geometry.attributes).map(({ array }) => array.slice())];
    const before = state();
    await trace(scene, camera, { samples: 1 });
    const builds = watchBuilds();
    elbow.rotation.z = 1;
    expect(keepsItsSamples(tracer, scene, camera)).toBe(false);
    await finish(tracer, scene, camera);
    elbow.rotation.z = 1;
    expect({ rests: keepsItsSamples(tracer, scene, camera), largestTree: builds.largestHere(), state: state() }).toEqual({ rests: true, largestTree: 1, state: before });
  });

  it('stays finite with a bone that is not', async () => {
    const { mesh, elbow } = arm(limb(), 0);
    elbow.position.x = NaN;
    expect((await trace(headlit(mesh), camera, { samples: 1 })).some(Boolean)).toBe(true);
  });
});

describe('a displacement map', () => {
  const heightAt = (x: number, y: number) => ((3 * x + 5 * y * y) % 8) / 7;
  const bytes = () => Object.assign(byteTexture(4, (x, y) => [255 * heightAt(x, y), 0, 255]), { magFilter: LinearFilter });
  const MAPS: Record<string, () => Texture> = {
    'bytes': bytes,
    'sRGB bytes': () => Object.assign(bytes(), { colorSpace: SRGBColorSpace }),
    'half floats': () => {
      const halves = new Uint16Array(16).map((_, i) => DataUtils.toHalfFloat(heightAt(i % 4, i >> 2)));
      return Object.assign(new DataTexture(halves, 4, 4, RedFormat, HalfFloatType), { magFilter: LinearFilter, flipY: true, needsUpdate: true });
    },
    'a canvas that is read in strips': () => {
      const canvas = Object.assign(document.createElement('canvas'), { width: 1024, height: 600 });
      const context = canvas.getContext('2d')!;
      const gradient = context.createLinearGradient(0, 0, 300, 600);
      ['black', 'red', 'black', 'black', '#a00'].forEach((color, i) => gradient.addColorStop(i / 4, color));
      context.fillStyle = gradient;
      context.fillRect(0, 0, 1024, 600);
      return new CanvasTexture(canvas);
    },
  };

  /** Seen aslant, and shaded by its faces, so that its heights show all over. */
  const terrain = (displacementMap: Texture) =>
    placed(new Mesh(new PlaneGeometry(3, 3, 6, 6), lambert({ displacementMap, displacementScale: 0.6, flatShading: true })), [0, 0, 0], [-0.5, 0, 0]);

  it.each(Object.keys(MAPS))('of %s moves vertices as in raster', async (name) => {
    await expectLikeRaster(headlit(terrain(MAPS[name]())));
  });

  it('follows its scale, bias, transform, wrapping and pixels, with no new tree', async () => {
    const map = bytes();
    const mesh = terrain(map);
    await trace(headlit(mesh), camera, { samples: 1 });
    const builds = watchBuilds();
    await expectEditsLikeRaster(
      headlit(mesh),
      () => (mesh.material.displacementScale = 0.3),
      () => (mesh.material.displacementBias = -0.8),
      () => map.offset.set(0.6, -0.5),
      () => Object.assign(map, { wrapS: RepeatWrapping, wrapT: MirroredRepeatWrapping, needsUpdate: true }),
      () => Object.assign(map, { needsUpdate: true }).image.data!.fill(255),
      () => Object.assign(mesh.material, { displacementMap: null, needsUpdate: true }),
    );
    expect(builds.largestHere()).toBe(1);
  });

  it('moves the stand-in triangles of an exact shape', async () => {
    await expectLikeRaster(headlit(new Mesh(exactSphere(1), lambert({ displacementMap: byteTexture(1, () => [255, 0, 0]), displacementScale: 0.7 }))));
  });

  it('is warned of only if its pixels cannot be read', async () => {
    const warnings: Warning[] = [];
    const unreadable = terrain(new WebGLRenderTarget(4, 4).texture);
    await finish(ownTracer(renderer, { onWarning: (warning) => warnings.push(warning) }), headlit(unreadable, terrain(bytes()), arm(limb(), 0).mesh), camera);
    expect(warnings).toEqual([{ code: 'unreadable-texture', object: unreadable, message: expect.stringContaining('displacementMap') }]);
  });
});
