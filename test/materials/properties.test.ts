import { Color, DirectionalLight, LinearFilter, Mesh, type MeshPhysicalMaterialParameters, SphereGeometry, type Texture } from 'three';
import { describe, expect, it } from 'vitest';
import { byteTexture, cameraAbove, floor, physical, placed, sceneOf, surrounded } from '../support/props';
import { rasterPixels } from '../support/renderers';
import { meanDifference } from '../support/statistics';
import { sharedTracer } from '../support/tracing';

const { renderer, trace } = sharedTracer(32);
const camera = cameraAbove(1.3, 3);
const sun = () => placed(new DirectionalLight(0xffffff, 2), [0.6, 0.3, 1]);

function ball(values: MeshPhysicalMaterialParameters) {
  const geometry = new SphereGeometry(1, 48, 24);
  geometry.computeTangents();
  // The second UV set looks only at a texture's first texel.
  geometry.setAttribute('uv1', geometry.attributes.uv.clone()).attributes.uv1.array.fill(0.1);
  return sceneOf(new Mesh(geometry, physical({ color: new Color(0.3, 0.2, 0.1), roughness: 0.4, ...values })), sun());
}

describe('under a sun, a property changes the picture as in raster', () => {
  it.each<[string, MeshPhysicalMaterialParameters, MeshPhysicalMaterialParameters]>([
    ['ior', {}, { ior: 2.3 }],
    ['specularColor', {}, { specularColor: new Color(3, 0, 1) }],
    ['clearcoat', {}, { clearcoat: 1, clearcoatRoughness: 0.3 }],
    ['sheen', {}, { sheen: 1, sheenColor: new Color(0.2, 0.4, 1), sheenRoughness: 0.9 }],
    ['anisotropy', { metalness: 1 }, { anisotropy: 0.7, anisotropyRotation: 0.6 }],
    ['retroreflectivity', { metalness: 1 }, { retroreflectivity: 1 }],
    ['iridescence', { metalness: 1 }, { iridescence: 1, iridescenceIOR: 1.6, iridescenceThicknessMaximum: 300 }],
    ['diffuseRoughness', { specularIntensity: 0 }, { diffuseRoughness: 1 }],
  ])('%s', async (_, base, change) => {
    const effectIn = async (draw: (values: MeshPhysicalMaterialParameters) => Promise<Float32Array> | Float32Array) => {
      const before = await draw(base);
      return (await draw({ ...base, ...change })).map((value, i) => value - before[i]);
    };
    const ours = await effectIn((values) => trace(ball(values), camera, { bounces: 1, samples: 16 }));
    const theirs = await effectIn((values) => rasterPixels(renderer, ball(values), camera));
    // Layers and repeated scattering are modelled differently, so the two agree only roughly.
    expect(meanDifference(ours, theirs)).toBeLessThan(0.35 * meanDifference(theirs, theirs.map(() => 0)));
  });

  it('bumpMap', async () => {
    const bumpMap = Object.assign(byteTexture(64, (x, y) => [128 + 60 * (Math.sin(x / 4) + Math.cos(y / 6)), 0, 0]), { magFilter: LinearFilter, minFilter: LinearFilter });
    const scene = (bumpScale: number) => sceneOf(floor(physical({ specularIntensity: 0, bumpMap, bumpScale }), 1.5), sun());
    const [flat, bumpy] = [0, 3].map((scale) => rasterPixels(renderer, scene(scale), camera));
    expect(meanDifference(await trace(scene(3), camera, { bounces: 1, samples: 16 }), bumpy)).toBeLessThan(0.35 * meanDifference(flat, bumpy));
  });
});

describe('M3: a map on the second UV set scales its property by the right channel', () => {
  const BYTES = [51, 102, 153, 204];
  const [r, g, b, a] = BYTES.map((byte) => byte / 255);
  const map = (): Texture => {
    const texture = Object.assign(byteTexture(2, () => [255, 255, 255]), { channel: 1 });
    texture.image.data!.set(BYTES);
    return texture;
  };
  const direction = Math.atan2(2 * g - 1, 2 * r - 1);
  const layered = { sheen: 1, sheenColor: 0xffffff, clearcoat: 1, clearcoatRoughness: 0.5, iridescence: 1, diffuseRoughness: 1, anisotropy: 0.5, ior: 2 };

  it.each<[string, MeshPhysicalMaterialParameters, MeshPhysicalMaterialParameters]>([
    ['map', { color: 0xffffff }, { color: new Color(r, g, b) }],
    ['emissiveMap', { emissive: 0xffffff }, { emissive: new Color(r, g, b) }],
    ['roughnessMap', { roughness: 1 }, { roughness: g }],
    ['metalnessMap', { metalness: 1 }, { metalness: b }],
    ['transmissionMap', { transmission: 1 }, { transmission: r }],
    ['specularColorMap', { iridescence: 0 }, { specularColor: new Color(r, g, b) }],
    ['specularIntensityMap', {}, { specularIntensity: a }],
    ['sheenColorMap', {}, { sheenColor: new Color(r, g, b) }],
    ['sheenRoughnessMap', {}, { sheenRoughness: a }],
    ['clearcoatMap', {}, { clearcoat: r }],
    ['clearcoatRoughnessMap', { clearcoatRoughness: 1 }, { clearcoatRoughness: g }],
    ['diffuseRoughnessMap', {}, { diffuseRoughness: r }],
    ['iridescenceMap', {}, { iridescence: r }],
    ['iridescenceThicknessMap', {}, { iridescenceThicknessMaximum: 100 + 300 * g }],
    ['anisotropyMap', { anisotropy: 1 }, { anisotropy: b, anisotropyRotation: direction }],
  ])('%s', async (name, base, scaled) => {
    const picture = (values: object) => trace(surrounded(ball({ ...layered, ...base, ...values })), camera, { bounces: name === 'emissiveMap' ? 0 : 2, samples: 2 });
    const [mapped, expected, plain] = [await picture({ [name]: map() }), await picture(scaled), await picture({})];
    expect(meanDifference(mapped, expected)).toBeLessThan(0.05 * meanDifference(plain, expected));
  });
});

it.each(['normalMap', 'clearcoatNormalMap'])('a %s that points into the surface adds no light', async (name) => {
  const inward = byteTexture(4, (x, y) => [80 * x, 80 * y, 0]);
  const scene = surrounded(ball({ clearcoat: 1, clearcoatRoughness: 0.3, [name]: inward }));
  scene.children[1].visible = false;
  expect(Math.max(...(await trace(scene, camera)))).toBeLessThan(1.5);
});
