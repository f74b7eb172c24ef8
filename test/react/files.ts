import { onTestFinished, vi } from 'vitest';

type Rgb = [number, number, number];
type Gltf = Record<'accessors' | 'bufferViews' | 'buffers' | 'materials', object[]>;

const dataUrl = (type: string, bytes: Uint8Array) => `data:${type};base64,${btoa(String.fromCharCode(...bytes))}`;

const SQUARE = new Float32Array([-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, -1, 0, 1, 1, 0, -1, 1, 0]);
/** SQUARE, through meshoptimizer's encodeGltfBuffer. */
const PACKED_SQUARE = Uint8Array.from(atob('oAAAAAEz8AAA/////wAAAAEPwAAA////AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAACAvwAAgL8AAAAA'), (letter) => letter.charCodeAt(0));

const paint = (name: string, color: Rgb) => ({ name, pbrMetallicRoughness: { baseColorFactor: [...color, 1], metallicFactor: 0 } });

/** A glTF file of a 2 by 2 square that faces +Z. `extend` gives top-level entries to put in place of its own. */
export function modelUrl(color: Rgb, { meshopt = false, emissive = [0, 0, 0], scale = 1, extend = (_: Gltf): object => ({}) } = {}): string {
  const bytes = meshopt ? PACKED_SQUARE : new Uint8Array(SQUARE.buffer);
  const stored = { uri: dataUrl('application/octet-stream', bytes), byteLength: bytes.length };
  const packing = { buffer: 0, byteLength: bytes.length, byteStride: 12, count: 6, mode: 'ATTRIBUTES' };
  const gltf = {
    asset: { version: '2.0' },
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0, name: 'Square', scale: [scale, scale, scale] }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
    materials: [{ ...paint('Paint', color), emissiveFactor: emissive }],
    accessors: [{ bufferView: 0, componentType: 5126, count: 6, type: 'VEC3', min: [-1, -1, 0], max: [1, 1, 0] }],
    bufferViews: [{ buffer: 0, byteLength: SQUARE.byteLength, ...(meshopt && { extensions: { EXT_meshopt_compression: packing } }) }],
    buffers: [stored],
    ...(meshopt && { extensionsUsed: ['EXT_meshopt_compression'], extensionsRequired: ['EXT_meshopt_compression'] }),
  };
  return URL.createObjectURL(new Blob([JSON.stringify({ ...gltf, ...extend(gltf) })]));
}

/** A red square, with the variants 'Moss' and 'Sea' and one that changes nothing. */
export function variantsUrl(): string {
  const mappings = [{ material: 1, variants: [0] }, { material: 2, variants: [1] }];
  const extend = ({ materials }: Gltf) => ({
    extensionsUsed: ['KHR_materials_variants'],
    extensions: { KHR_materials_variants: { variants: [{ name: 'Moss' }, { name: 'Sea' }, { name: 'Plain' }] } },
    materials: [...materials, paint('Green', [0, 1, 0]), paint('Blue', [0, 0, 1])],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0, extensions: { KHR_materials_variants: { mappings } } }] }],
  });
  return modelUrl([1, 0, 0], { extend });
}

/** Adds accessors 1 and 2, which give each vertex (0, 0, 0, 0) and (1, 0, 0, 0), and accessor 3, which gives it (0, 0). */
function withConstants({ accessors, bufferViews, buffers }: Gltf) {
  const bytes = Uint8Array.from({ length: 24 }, (_, i) => (i % 4 ? 0 : 255));
  const vectors = { componentType: 5121, count: 6, type: 'VEC4' };
  return {
    buffers: [...buffers, { uri: dataUrl('application/octet-stream', bytes), byteLength: 24 }],
    bufferViews: [...bufferViews, { buffer: 1, byteLength: 24 }],
    accessors: [...accessors, vectors, { ...vectors, bufferView: 1, normalized: true }, { componentType: 5126, count: 6, type: 'VEC2' }],
  };
}

/** A red square that follows the bone 'Bone', under the spot light 'Lamp'. */
export function riggedUrl(): string {
  const extend = (gltf: Gltf) => ({
    ...withConstants(gltf),
    extensionsUsed: ['KHR_lights_punctual'],
    extensions: { KHR_lights_punctual: { lights: [{ type: 'spot', spot: {} }] } },
    scenes: [{ nodes: [0, 1, 2] }],
    nodes: [{ name: 'Square', mesh: 0, skin: 0 }, { name: 'Bone' }, { name: 'Lamp', translation: [0, 0, 2], extensions: { KHR_lights_punctual: { light: 0 } } }],
    skins: [{ joints: [1] }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, JOINTS_0: 1, WEIGHTS_0: 2 }, material: 0 }] }],
  });
  return modelUrl([1, 0, 0], { extend });
}

/** A square whose colour, in bytes, comes from a KTX2 texture: one in a buffer, as in a GLB, or one with a URL. */
export function ktx2ModelUrl(color: Rgb, inBuffer: boolean): string {
  const uri = ktx2Url(color);
  const extend = (gltf: Gltf) => {
    const { accessors, buffers, bufferViews } = withConstants(gltf);
    return {
      accessors,
      buffers: [...buffers, { uri, byteLength: KTX2_LENGTH }],
      bufferViews: [...bufferViews, { buffer: 2, byteLength: KTX2_LENGTH }],
      extensionsUsed: ['KHR_texture_basisu'],
      extensionsRequired: ['KHR_texture_basisu'],
      images: [inBuffer ? { bufferView: 2, mimeType: 'image/ktx2' } : { uri }],
      textures: [{ extensions: { KHR_texture_basisu: { source: 0 } } }],
      materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 }, metallicFactor: 0 } }],
      meshes: [{ primitives: [{ attributes: { POSITION: 0, TEXCOORD_0: 3 }, material: 0 }] }],
    };
  };
  return modelUrl([1, 1, 1], { extend });
}

/** A file that says it is Draco, and is not. */
export function brokenDracoUrl(): string {
  const extensions = { KHR_draco_mesh_compression: { bufferView: 0, attributes: { POSITION: 0 } } };
  const extend = () => ({ extensionsUsed: Object.keys(extensions), meshes: [{ primitives: [{ attributes: { POSITION: 0 }, extensions }] }] });
  return modelUrl([1, 0, 0], { extend });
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

const KTX2_LENGTH = 176;

/** A KTX2 file of one UASTC block of one colour, which only the Basis transcoder can read. */
function ktx2Url([r, g, b]: Rgb): string {
  const SOLID_COLOR_MODE = 0x17n;
  const block = new BigUint64Array([SOLID_COLOR_MODE | (BigInt(r + g * 2 ** 8 + b * 2 ** 16 + 255 * 2 ** 24) << 5n), 0n]);
  const identifier = [0x58544bab, 0xbb303220, 0x0a1a0a0d];
  // Format, type size, width, height, depth, layers, faces, levels, supercompression.
  const header = [0, 1, 4, 4, 0, 0, 1, 1, 0];
  const index = [104, 44, 0, 0, 0, 0, 0, 0];
  const level = [160, 0, 16, 0, 16, 0];
  // UASTC in sRGB, in blocks of 4 by 4 texels and 16 bytes.
  const descriptor = [44, 0, 0x280002, 0x0201a6, 0x0303, 16, 0, 0x7f0000, 0, 0, 0xffffffff];
  const words = new Uint32Array([...identifier, ...header, ...index, ...level, ...descriptor, 0, 0, 0, ...new Uint32Array(block.buffer)]);
  return dataUrl('image/ktx2', new Uint8Array(words.buffer));
}

/** Lists the workers that start until the test ends, but for the check of the policy. */
export function watchWorkers(): { ended: boolean }[] {
  const workers: { ended: boolean }[] = [];
  class WatchedWorker extends Worker {
    ended = false;
    constructor(...args: ConstructorParameters<typeof Worker>) {
      super(...args);
      if (args[1]?.name !== 'policy-check') workers.push(this);
    }
    override terminate() {
      this.ended = true;
      super.terminate();
    }
  }
  vi.stubGlobal('Worker', WatchedWorker);
  onTestFinished(() => void vi.unstubAllGlobals());
  return workers;
}
