import { onTestFinished, vi } from 'vitest';

type Rgb = [number, number, number];

const dataUrl = (type: string, bytes: Uint8Array) => `data:${type};base64,${btoa(String.fromCharCode(...bytes))}`;

const SQUARE = new Float32Array([-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, -1, 0, 1, 1, 0, -1, 1, 0]);
/** SQUARE, through meshoptimizer's encodeGltfBuffer. */
const PACKED_SQUARE = Uint8Array.from(atob('oAAAAAEz8AAA/////wAAAAEPwAAA////AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAACAvwAAgL8AAAAA'), (letter) => letter.charCodeAt(0));

/** A glTF file of a 2 by 2 square that faces +Z. */
export function modelUrl(color: Rgb, { meshopt = false, emissive = [0, 0, 0], scale = 1 } = {}): string {
  const bytes = meshopt ? PACKED_SQUARE : new Uint8Array(SQUARE.buffer);
  const stored = { uri: dataUrl('application/octet-stream', bytes), byteLength: bytes.length };
  const packing = { buffer: 0, byteLength: bytes.length, byteStride: 12, count: 6, mode: 'ATTRIBUTES' };
  const gltf = {
    asset: { version: '2.0' },
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0, name: 'Square', scale: [scale, scale, scale] }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorFactor: [...color, 1], metallicFactor: 0 }, emissiveFactor: emissive }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 6, type: 'VEC3', min: [-1, -1, 0], max: [1, 1, 0] }],
    bufferViews: [{ buffer: 0, byteLength: SQUARE.byteLength, ...(meshopt && { extensions: { EXT_meshopt_compression: packing } }) }],
    buffers: [stored],
    ...(meshopt && { extensionsUsed: ['EXT_meshopt_compression'], extensionsRequired: ['EXT_meshopt_compression'] }),
  };
  return URL.createObjectURL(new Blob([JSON.stringify(gltf)]));
}

/** A Radiance file whose upper half is red and lower half is green, each of radiance about 2. */
export function hdrUrl(): string {
  const rows = Array.from({ length: 16 }, (_, row) => Array(4).fill(row < 8 ? [128, 0, 0, 130] : [0, 128, 0, 130]));
  const header = new TextEncoder().encode('#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 16 +X 4\n');
  return dataUrl('application/octet-stream', new Uint8Array([...header, ...rows.flat(2)]));
}

/** A PNG whose upper half is red and lower half is green, but whose right half is all blue. The right half is toward +Z. */
export function pngUrl(): string {
  const canvas = Object.assign(document.createElement('canvas'), { width: 64, height: 32 });
  const context = canvas.getContext('2d')!;
  for (const [color, x, y, height] of [['#f00', 0, 0, 16], ['#0f0', 0, 16, 16], ['#00f', 32, 0, 32]] as const) {
    context.fillStyle = color;
    context.fillRect(x, y, 32, height);
  }
  return canvas.toDataURL();
}

/** Answers requests for `url` with `respond`, and lets all others through. Returns the count of those answered. */
export function intercept(url: string, respond: (load: () => Promise<Response>) => Promise<Response>): () => number {
  const realFetch = globalThis.fetch;
  let count = 0;
  const spy = vi.spyOn(globalThis, 'fetch').mockImplementation((input, init) => {
    const load = () => realFetch(input, init);
    if (!(input instanceof Request ? input.url : String(input)).endsWith(url)) return load();
    count++;
    return respond(load);
  });
  onTestFinished(() => spy.mockRestore());
  return () => count;
}

/** Holds requests for `url` until the returned function is called. */
export function holdBack(url: string): () => void {
  let release!: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  intercept(url, (load) => released.then(load));
  return release;
}
