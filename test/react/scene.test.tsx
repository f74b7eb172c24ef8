import { createRef, type ReactNode } from 'react';
import { AreaLight, Box, Cone, Cylinder, Disk, Model, type PathTracedSceneProps, Plane, Quad, Sky, Sphere, Triangle } from 'react-path-traced';
import { BufferGeometry, InterleavedBuffer, InterleavedBufferAttribute, type Mesh, PlaneGeometry, TorusKnotGeometry, Vector3 } from 'three';
import { describe, expect, it, vi } from 'vitest';
import { userEvent } from 'vitest/browser';
import { modelUrl } from './files';
import { at, hue, mean, mountViewer } from './page';

const white = <Sky bottom="white" top="white" />;
const picture = (props: PathTracedSceneProps) => mountViewer(props).finished();

describe('shapes', () => {
  it('cover the area that their props give', async () => {
    // From this far off the view is as good as parallel, so coverage is the outline's area over the picture's 12.
    const viewer = mountViewer({ samples: 16, camera: { position: [0, 0, 600], target: [0, 0, 0], fov: (2 * Math.atan(1 / 400) * 180) / Math.PI } });
    const corners = [[-1, -1, 0], [1, -1, 0], new Vector3(0, 0.5, 0)] as const;
    const shapes = [
      [<Sphere radius={1.2} />, Math.PI * 1.44],
      [<Disk radius={0.8} />, Math.PI * 0.64],
      [<Quad size={[3, 0.7]} />, 2.1],
      [<Box size={[1.3, 2, 1]} />, 2.6],
      [<Box size={1.5} />, 2.25],
      [<Cylinder radius={0.6} height={2} />, 2.4],
      [<Cylinder rotation-x={Math.PI / 2} />, Math.PI],
      [<Cylinder rotation-x={Math.PI / 2} open />, 0],
      [<Cone height={2.5} />, 2.5],
      [<Triangle vertices={corners} />, 1.5],
      [<Plane />, 12],
    ] as const;
    for (const [children, area] of shapes) {
      viewer.update({ children });
      expect(mean(await viewer.finished(), 3) * 12, children.type.name).toBeCloseTo(area, 1);
    }
  });

  it('are pure Lambert by default, from either side, with an array as linear colour', async () => {
    const pixels = await picture({ samples: 64, children: <>{white}<Quad size={[9, 9]} rotation-y={Math.PI} color={[0.2, 0.5, 0.8]} /></> });
    [0.2, 0.5, 0.8].forEach((albedo, channel) => expect(mean(pixels, channel)).toBeCloseTo(albedo, 2));
  });

  it('reflect as a mirror and transmit as glass', async () => {
    const pixels = await picture({
      samples: 16,
      bounces: 6,
      children: (
        <>
          <Sphere radius={0.8} position={[-1, 0, 0]} finish="mirror" />
          <Sphere radius={0.8} position={[1, 0, 0]} finish="glass" />
          <Quad size={[40, 40]} position={[0, 0, 8]} color="black" emissive="red" />
          <Quad size={[40, 40]} position={[0, 0, -2]} color="black" emissive="blue" />
        </>
      ),
    });
    expect([hue(at(pixels, -1)), hue(at(pixels, 1))]).toEqual(['red', 'blue']);
  });

  it('use a child material while there is one', async () => {
    const viewer = mountViewer({ children: <Sphere color="red"><meshStandardMaterial color="blue" /></Sphere> });
    expect(hue(at(await viewer.finished()))).toBe('blue');
    viewer.update({ children: <Sphere color="lime"><meshStandardMaterial color="blue" /></Sphere> });
    expect(hue(at(await viewer.finished()))).toBe('blue');
    viewer.update({ children: <Sphere color="lime" /> });
    expect(hue(at(await viewer.finished()))).toBe('green');
  });

  it('are real meshes, with refs and pointer events', async () => {
    const [ref, onClick] = [createRef<Mesh>(), vi.fn()];
    const viewer = mountViewer({ children: <Sphere ref={ref} onClick={onClick} /> });
    await viewer.finished();
    await userEvent.click(viewer.canvas());
    expect(onClick.mock.calls[0][0].object).toBe(ref.current);
  });
});

describe('<AreaLight>', () => {
  it('shows its radiance from the front only, unless hidden from the camera', async () => {
    const light = (x: number, z: number, props = {}) => <AreaLight position={[x, 0, 0]} target={[x, 0, z]} intensity={3} {...props} />;
    const pixels = await picture({ children: <>{light(-1.25, 1)}{light(0, -1)}{light(1.25, 1, { visibleToCamera: false })}</> });
    expect([-1.25, 0, 1.25].map((x) => at(pixels, x)[0])).toEqual([3, 0, 0]);
  });

  it('casts the soft shadow of a sphere on a cone', async () => {
    const stage = (withSphere: boolean) => (
      <>
        <Cone radius={1.5} height={1.5} position={[0, -0.75, 0]} />
        <Sphere radius={0.7} position={[0, 0.8, 0]} visible={withSphere} color="black" />
        <AreaLight size={[2, 2]} position={[0, 4, 0]} target={[0, 0, 0]} intensity={10} />
      </>
    );
    const viewer = mountViewer({ samples: 32, bounces: 1, children: stage(false) });
    const open = await viewer.finished();
    viewer.update({ children: stage(true) });
    const shaded = await viewer.finished();
    const [tip, middle, rim] = [-0.3, -0.9, -1.45].map((y) => at(shaded, 0, y)[0] / at(open, 0, y)[0]);
    expect(tip).toBeLessThan(0.1);
    expect(middle).toBeGreaterThan(tip + 0.1);
    expect(rim).toBeGreaterThan(middle + 0.1);
  });
});

describe('existing content', () => {
  it('traces a plain mesh and a model beside a shape', async () => {
    const pixels = await picture({
      children: (
        <>
          <mesh position={[-1.3, 0, 0]}>
            <boxGeometry args={[0.8, 0.8, 0.8]} />
            <meshStandardMaterial color="red" />
          </mesh>
          <Model src={modelUrl([0, 1, 0])} scale={0.4} />
          <Sphere radius={0.5} position={[1.3, 0, 0]} color="blue" />
        </>
      ),
    });
    expect([-1.3, 0, 1.3].map((x) => hue(at(pixels, x)))).toEqual(['red', 'green', 'blue']);
  });

  it('takes interleaved, quantised positions, and a mesh with nothing but positions', async () => {
    const corners = [-1, -1, 1, -1, 1, 1, -1, 1].map((value) => value * 32767);
    const buffer = new InterleavedBuffer(Int16Array.from([0, 1, 2, 3].flatMap((i) => [corners[2 * i], corners[2 * i + 1], 0, 0, 0, 0, 32767, 0])), 8);
    const packed = new BufferGeometry().setIndex([0, 1, 2, 0, 2, 3]);
    packed.setAttribute('position', new InterleavedBufferAttribute(buffer, 3, 0, true));
    packed.setAttribute('normal', new InterleavedBufferAttribute(buffer, 3, 4, true));
    const bare = new PlaneGeometry(1.5, 1.5).toNonIndexed().deleteAttribute('normal').deleteAttribute('uv');
    const pixels = await picture({
      children: (
        <>
          <mesh geometry={packed} scale={0.75} position={[-1, 0, 0]}><meshStandardMaterial color="red" /></mesh>
          <mesh geometry={bare} position={[1, 0, 0]}><meshStandardMaterial color="blue" /></mesh>
        </>
      ),
    });
    expect([hue(at(pixels, -1)), hue(at(pixels, 1))]).toEqual(['red', 'blue']);
    expect(mean(pixels, 3) * 12).toBeCloseTo(4.5, 1);
  });

  it("leaves the app's geometry as it was", async () => {
    const geometry = new TorusKnotGeometry(0.8, 0.3);
    const contents = () => [geometry.index!, ...Object.values(geometry.attributes)].map(({ array }) => array.slice());
    const before = contents();
    const pixels = await picture({ children: <mesh geometry={geometry}><meshStandardMaterial /></mesh> });
    expect(mean(pixels, 3)).toBeGreaterThan(0.1);
    expect(contents()).toEqual(before);
  });
});

describe('lighting', () => {
  it('is the studio until the app declares a light, an emitter or an environment', async () => {
    const viewer = mountViewer({});
    const brightness = async (declared: ReactNode, lighting?: PathTracedSceneProps['lighting']) => {
      viewer.update({ lighting, children: <><Quad size={[2, 2]} />{declared}</> });
      return at(await viewer.finished())[1];
    };
    const black = <Sky top="black" bottom="black" />;
    expect(await brightness(null)).toBeGreaterThan(0.3);
    expect(await brightness(null, 'none')).toBe(0);
    expect(await brightness(<AreaLight color="red" position={[0, 0, 7]} />)).toBe(0);
    expect(await brightness(<Sphere emissive="red" position={[0, 0, 9]} />)).toBe(0);
    expect(await brightness(black)).toBe(0);
    expect(await brightness(<Model src={modelUrl([0, 0, 0], { emissive: [1, 0, 0] })} position={[0, 0, -1]} />)).toBeGreaterThan(0.3);
    expect(await brightness(<AreaLight color="red" position={[0, 0, 7]} />, 'studio')).toBeGreaterThan(0.3);
    expect(await brightness(black, 'studio')).toBeGreaterThan(0.2);
  });

  it('shows a sky behind the scene, unless there is a background colour', async () => {
    const viewer = mountViewer({ children: <><Sky /><Quad /></> });
    const sky = await viewer.finished();
    [0.75, 0.85, 1, 1].forEach((value, channel) => expect(at(sky, 1.5)[channel]).toBeCloseTo(value, 1));
    viewer.update({ background: 'pink' });
    const hidden = await viewer.finished();
    expect(at(hidden, 1.5)).toEqual([0, 0, 0, 0]);
    expect(at(hidden)).toEqual(at(sky));
  });

  it('returns to the remaining sky when another leaves, in any order', async () => {
    const skies = (...colors: string[]) => colors.map((color) => <Sky key={color} top={color} bottom={color} />);
    const viewer = mountViewer({ children: skies('red', 'lime', 'blue') });
    for (const [colors, expected] of [[['red', 'blue'], 'blue'], [['red'], 'red'], [[], 'none']] as const) {
      await viewer.finished();
      viewer.update({ children: skies(...colors) });
      expect(hue(at(await viewer.finished()))).toBe(expected);
    }
  });
});
