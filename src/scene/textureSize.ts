import type { Texture } from 'three';

/** Zero by zero until the texture has something to show. */
export function textureSize(texture: Texture): { width: number; height: number } {
  const loaded = texture.version > 0 || texture.isRenderTargetTexture;
  const image = (Array.isArray(texture.image) ? texture.image[0] : texture.image) as { image?: object } | null | undefined;
  const size = ((loaded && (image?.image ?? image)) || {}) as Partial<Record<string, number>>;
  return {
    width: size.videoWidth ?? size.displayWidth ?? size.naturalWidth ?? size.width ?? 0,
    height: size.videoHeight ?? size.displayHeight ?? size.naturalHeight ?? size.height ?? 0,
  };
}
