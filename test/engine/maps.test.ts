import {
  BoxGeometry, BufferAttribute, type BufferGeometry, type Camera, ClampToEdgeWrapping, Color, ConeGeometry, CubeTexture, DoubleSide, EquirectangularReflectionMapping,
  FrontSide, LinearFilter, type Material, Matrix4, Mesh, MeshBasicMaterial, MeshNormalMaterial, MirroredRepeatWrapping, NearestFilter, ObjectSpaceNormalMap,
  PlaneGeometry, RepeatWrapping, type Scene, SphereGeometry, SRGBColorSpace, type Texture, Vector2, type Vector3Tuple,
} from 'three';
import { describe, expect, it } from 'vitest';
import { exactCone, exactCylinder, exactDisk, exactPlane, exactSphere, type View } from '../../src/core';
import { areaLight, byteTexture, cameraAbove, cameraAt, floor, grey, instancesOf, matte, physical, placed, sceneOf } from '../support/props';
import { rasterPixels } from '../support/renderers';
import { channel, estimate, expectMean, largestDifference } from '../support/statistics';
import { sharedTracer } from '../support/tracing';

const SIZE = 48;
const { renderer, trace } = sharedTracer(SIZE);
const camera = cameraAbove(2, 3);

const ramp = (values: Partial<Texture> = {}) =>
  Object.assign(byteTexture(8, (x, y) => [30 + 30 * x, 30 + 30 * y, 200]), { magFilter: LinearFilter, minFilter: LinearFilter }, values);

/** Raster has one sample a pixel, so outlines and seams differ: the share of covered pixels that do. */
async function shareUnlike(traced: Scene, drawn: Scene, view: View = 'beauty', eye: Camera = camera): Promise<number> {
  const [ours, theirs] = [await trace(traced, eye, { view, samples: 16, bounces: 0 }), rasterPixels(renderer, drawn, eye)];
  const covered = [...channel(theirs, 3).keys()].filter((i) => ours[4 * i + 3] === 1 || theirs[4 * i + 3] > ours[4 * i + 3] + 0.9);
  expect(covered.length).toBeGreaterThan(SIZE ** 2 / 10);
  return covered.filter((i) => largestDifference(ours.subarray(4 * i, 4 * i + 4), theirs.subarray(4 * i, 4 * i + 4)) > 0.02).length / covered.length;
}

const GEOMETRIES: Record<string, () => BufferGeometry> = {
  'a sphere': () => exactSphere(0.9),
  'a cylinder': () => exactCylinder(0.7, 1),
  'a cone': () => exactCone(0.9, 1.4),
  'a disk': () => exactDisk(0.9),
  'a plane': () => exactPlane(),
  'a mesh': () => new SphereGeometry(0.9),
};
const TURNS: Vector3Tuple[] = [[0.7, 0.3, 0.2], [-0.8, 2.6, 0]];
const MIRRORED: Vector3Tuple = [-1, 0.8, 1];

describe('a colour map lies as in raster', () => {
  it.each(Object.keys(GEOMETRIES))('on %s', async (name) => {
    for (const turn of TURNS) {
      const scene = sceneOf(placed(new Mesh(GEOMETRIES[name](), new MeshBasicMaterial({ map: ramp(), side: DoubleSide })), [0, 0, 0], turn));
      expect(await shareUnlike(scene, scene)).toBeLessThan(0.07);
    }
  });

  it.each<[string, Partial<Texture>]>([
    ['in sRGB', { colorSpace: SRGBColorSpace }],
    ['flipped', { flipY: true }],
    ['unfiltered', { magFilter: NearestFilter }],
    ['repeated', { wrapS: RepeatWrapping, wrapT: RepeatWrapping, repeat: new Vector2(1.5, 1.5), offset: new Vector2(-0.25, 0.5) }],
    ['mirrored one way and clamped the other, and turned', { wrapS: MirroredRepeatWrapping, wrapT: ClampToEdgeWrapping, repeat: new Vector2(3, 2), rotation: 0.5 }],
    ['on the second UV set', { channel: 1 }],
    ['on the fourth UV set', { channel: 3 }],
  ])('%s', async (_, values) => {
    const quad = floor(new MeshBasicMaterial({ map: ramp(values) }), 2);
    if (values.channel) quad.geometry.setAttribute(`uv${values.channel}`, quad.geometry.attributes.position);
    const scene = sceneOf(quad);
    expect(await shareUnlike(scene, scene)).toBeLessThan(0.01);
  });

  it('as an emissive map, on the front side only', async () => {
    const glowing = Object.assign(matte(0, 0.8), { emissiveMap: ramp({ colorSpace: SRGBColorSpace }), side: FrontSide });
    const scene = sceneOf(placed(new Mesh(new SphereGeometry(0.9), glowing), [0, 0, 0], TURNS[0], MIRRORED));
    expect(await shareUnlike(scene, scene)).toBeLessThan(0.07);
  });

  it('cut out by an alpha map', async () => {
    const scene = sceneOf(floor(new MeshBasicMaterial({ alphaMap: ramp(), alphaTest: 0.53 }), 2), placed(floor(new MeshBasicMaterial({ color: 'red' })), [0, 0, -1]));
    expect(await shareUnlike(scene, scene)).toBeLessThan(0.03);
  });
});

describe('a normal map tilts the surface as in raster', () => {
  const normalMap = byteTexture(1, () => [150, 110, 250]);
  const normalScale = new Vector2(1, -0.7);

  function unlike(build: (material: Material) => Mesh, values = {}) {
    const maps = { normalMap, normalScale, side: DoubleSide, ...values };
    const drawn = build(new MeshNormalMaterial(maps));
    // Given tangents, three inverts a mirrored object's green channel. glTF does not, and nor does three without them.
    drawn.geometry.deleteAttribute('tangent');
    return shareUnlike(sceneOf(build(physical(maps))), sceneOf(drawn), 'normals');
  }
  // Head on, since the tracer bends normals that would reflect the view into the surface.
  const patch = () => new PlaneGeometry(3, 3);
  const withTangents = (geometry: BufferGeometry) => (geometry.computeTangents(), geometry);

  describe.each<[string, Vector3Tuple, Vector3Tuple]>([
    ['from the front', [0.2, 0.1, 0.7], [1, 1, 1]],
    ['from behind', [0.2, 3, 0.7], [1, 1, 1]],
    ['mirrored', [0.2, 0.1, 0.7], [-1, 1, 1]],
  ])('%s', (_, turn, scale) => {
    it.each<[string, (material: Material) => Mesh]>([
      ['a quad', (material) => new Mesh(patch(), material)],
      ['a quad with tangents', (material) => new Mesh(withTangents(patch()), material)],
      ['an instance', (material) => instancesOf(patch(), material, [new Matrix4().makeRotationZ(1)])],
      ['an instance with tangents', (material) => instancesOf(withTangents(patch()), material, [new Matrix4().makeRotationZ(1)])],
      ['a disk', (material) => new Mesh(exactDisk(), material)],
    ])('on %s', async (_, build) => {
      expect(await unlike((material) => placed(build(material), [0, 0, 0], turn, scale))).toBe(0);
    });

    it('in object space', async () => {
      expect(await unlike((material) => placed(new Mesh(patch(), material), [0, 0, 0], turn, scale), { normalMapType: ObjectSpaceNormalMap })).toBe(0);
    });
  });

  it.each<[string, () => BufferGeometry]>([
    ['a sphere', () => exactSphere(2.5)],
    ['a tall cylinder', () => exactCylinder(2, 20)],
    ['a short cylinder', () => exactCylinder(2, 2)],
    // The stand-in's own triangles run from base to tip, which distorts their UVs.
    ['a cone', () => Object.assign(new ConeGeometry(3, 8, 128, 64), { surfaces: exactCone(3, 8).surfaces })],
  ])('on %s', async (_, geometry) => {
    expect(await unlike((material) => new Mesh(geometry(), material))).toBeLessThan(0.02);
  });
});

it.each(['one map', 'two maps'])('roughness is read from green and metalness from blue, in %s', async (maps) => {
  const lit = (material: Material) => trace(sceneOf(floor(material), placed(areaLight('rect', 1, 1), [0.5, 0, 4])), camera, { samples: 16 });
  const roughnessMap = byteTexture(1, () => [10, 102, 204]);
  const metalnessMap = maps === 'one map' ? roughnessMap : byteTexture(1, () => [0, 0, 204]);
  const mapped = await lit(physical({ color: grey(0.6), roughness: 1, metalness: 0.5, roughnessMap, metalnessMap }));
  expect(largestDifference(mapped, await lit(physical({ color: grey(0.6), roughness: 0.4, metalness: 0.4 })))).toBeLessThan(1e-3);
});

describe('colours are as in raster', () => {
  it('from vertices, groups and instances', async () => {
    const box = new BoxGeometry(0.8, 0.8, 0.8);
    box.setAttribute('color', new BufferAttribute(new Float32Array(box.attributes.position.array).map((value) => 0.5 + value), 3));
    const faces = ['red', 'lime', 'blue', 'white', 'yellow', 'cyan'].map((color) => new MeshBasicMaterial({ color, vertexColors: true }));
    const copies = instancesOf(box, faces[3], [-0.5, 0.5].map((y) => new Matrix4().makeTranslation(0.5, y, 0)));
    copies.setColorAt(1, new Color('orange'));
    const scene = sceneOf(placed(new Mesh(box, faces), [-0.5, 0, 0], TURNS[0]), copies);
    expect(await shareUnlike(scene, scene)).toBeLessThan(0.12);
  });

  const equirect = () => Object.assign(byteTexture(64, (x, y) => [128 + 100 * Math.sin((x * Math.PI) / 32), 4 * y, 128 + 100 * Math.cos((x * Math.PI) / 32)]), {
    mapping: EquirectangularReflectionMapping, magFilter: LinearFilter, minFilter: LinearFilter,
  });
  const cube = () => Object.assign(new CubeTexture([0, 1, 2, 3, 4, 5].map((face) => byteTexture(64, (x, y) => [2 * x, 2 * y, 40 * face]))), { needsUpdate: true });

  it.each([['an equirectangular', equirect], ['a cube', cube]])('in %s background, turned and dimmed', async (_, map) => {
    const scene = Object.assign(sceneOf(), { background: map(), backgroundIntensity: 0.8 });
    scene.backgroundRotation.set(0.2, 1.3, 0.6);
    expect(await shareUnlike(scene, scene, 'beauty', cameraAt([0, 0.1, 1]))).toBeLessThan(0.07);
  });
});

it('a blended surface covers its share of a pixel', async () => {
  expectMean(estimate(channel(await trace(sceneOf(floor(new MeshBasicMaterial({ transparent: true, opacity: 0.3 }))), camera), 3)), 0.3);
});
