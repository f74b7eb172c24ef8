import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';

const folder = mkdtempSync(join(tmpdir(), 'posters-'));
afterAll(() => rmSync(folder, { recursive: true }));

const TRIANGLE = {
  asset: { version: '2.0' },
  scene: 0,
  scenes: [{ nodes: [0] }],
  nodes: [{ mesh: 0 }],
  meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
  accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [0, 0, 0], max: [1, 1, 0] }],
  bufferViews: [{ buffer: 0, byteLength: 36 }],
  buffers: [{ uri: 'corners.bin', byteLength: 36 }],
};
writeFileSync(join(folder, 'corners.bin'), new Float32Array([0, 0, 0, 1, 0, 0, 0, 1, 0]));
writeFileSync(join(folder, 'sail #1.gltf'), JSON.stringify(TRIANGLE));
writeFileSync(join(folder, 'broken.glb'), 'not a model');

const posters = (...args: string[]) => spawnSync(process.execPath, ['tools/posters.mjs', ...args], { encoding: 'utf8', timeout: 170_000 });

it('renders each model of a folder, and a broken one costs no other', () => {
  const out = join(folder, 'out');
  const { status, stderr } = posters(folder, '--out', out, '--format', 'png', '--width', '40', '--height', '30', '--samples', '2');
  expect(stderr).toMatch(/broken\.glb: .*could not load/);
  expect([status, readdirSync(out)]).toEqual([1, ['sail #1.png']]);
  const png = readFileSync(join(out, 'sail #1.png'));
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([40, 30]);
  // An empty picture of this size packs into about 100 bytes.
  expect(png.length).toBeGreaterThan(300);
});

it('lists its jobs for a job runner', () => {
  expect(posters(folder, '--list').stdout.trim().split('\n')).toEqual([join(folder, 'broken.glb'), join(folder, 'sail #1.gltf')]);
});

it('explains a bad option', () => {
  expect(posters(folder, '--width', 'wide')).toMatchObject({ status: 2, stderr: expect.stringContaining('--width must be') });
});
