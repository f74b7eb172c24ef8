import type { BlobOptions } from '../react/control/handle';

/** Encodes `picture` over a CSS colour. */
export function encode(picture: HTMLCanvasElement, background: string, { type, quality }: BlobOptions = {}): Promise<Blob> {
  const { width, height } = picture;
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = canvas.getContext('2d')!;
  context.fillStyle = background;
  context.fillRect(0, 0, width, height);
  context.drawImage(picture, 0, 0);
  return new Promise((resolve, reject) => {
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error('The browser could not encode the picture.'))), type, quality);
  });
}
