import { EquirectangularReflectionMapping, FileLoader, SRGBColorSpace, Texture } from 'three';
import { FileCache } from './FileCache';

const RADIANCE_MAGIC = [0x23, 0x3f];
const OPEN_EXR_MAGIC = [0x76, 0x2f, 0x31, 0x01];

/** Goes by the first bytes, because many URLs have no extension. */
async function decode(file: ArrayBuffer): Promise<Texture> {
  const bytes = new Uint8Array(file);
  const startsWith = (magic: number[]) => magic.every((byte, i) => bytes[i] === byte);
  if (startsWith(RADIANCE_MAGIC)) return (await import('./readHdr')).readHdr(file);
  if (startsWith(OPEN_EXR_MAGIC)) {
    const [{ EXRLoader }, { fitPanorama }] = await Promise.all([import('three/addons/loaders/EXRLoader.js'), import('./fitPanorama')]);
    return fitPanorama(new EXRLoader().createDataTexture(file));
  }
  // WebGL cannot flip a bitmap as it uploads it.
  const bitmap = await createImageBitmap(new Blob([file]), { imageOrientation: 'flipY' }).catch((cause) => {
    throw new Error('it is not an HDR, an EXR or an image that this browser can read.', { cause });
  });
  return Object.assign(new Texture(bitmap), { flipY: false, colorSpace: SRGBColorSpace, needsUpdate: true });
}

export const environments = /* @__PURE__ */ new FileCache(async (url) => {
  const file = await new FileLoader().setResponseType('arraybuffer').loadAsync(url);
  const texture = await decode(file as ArrayBuffer);
  texture.mapping = EquirectangularReflectionMapping;
  return texture;
});
