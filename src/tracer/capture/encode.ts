import { DataTexture, FloatType, RGBAFormat } from 'three';
import type { Pixels } from '../PathTracer';
import { type BlobOptions, EXR, JPEG, PPM } from './options';

/** A blank 2D canvas. Browsers hand out a dead one when it is too large, so it is tried first. */
export function createSheet(width: number, height: number): CanvasRenderingContext2D {
  const context = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d', { willReadFrequently: true });
  context?.fillRect(width - 1, height - 1, 1, 1);
  if (!context?.getImageData(width - 1, height - 1, 1, 1).data[3]) throw new RangeError(`toBlob: this browser cannot hold a picture of ${width} by ${height} pixels.`);
  context.clearRect(0, 0, width, height);
  return context;
}

/** Encodes what `canvas` holds at this moment. */
export function encodeCanvas(canvas: HTMLCanvasElement, options: BlobOptions): Promise<Blob> {
  const sheet = createSheet(canvas.width, canvas.height);
  sheet.drawImage(canvas, 0, 0);
  return encodeSheet(sheet, options);
}

/** Lays `sheet` over the background, and encodes it. */
export async function encodeSheet(sheet: CanvasRenderingContext2D, { type, quality, background }: BlobOptions): Promise<Blob> {
  const { canvas } = sheet;
  sheet.globalCompositeOperation = 'destination-over';
  for (const color of [background, (type === JPEG || type === PPM) && 'white']) {
    if (!color) continue;
    sheet.fillStyle = color;
    sheet.fillRect(0, 0, canvas.width, canvas.height);
  }
  if (type === PPM) return encodePpm(sheet.getImageData(0, 0, canvas.width, canvas.height));
  const blob = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve, type, quality));
  if (!blob) throw new Error('toBlob: the browser could not encode the picture.');
  return blob;
}

function encodePpm({ width, height, data }: ImageData): Blob {
  const rgb = new Uint8Array(width * height * 3);
  for (let i = 0; i < rgb.length; i++) rgb[i] = data[i + Math.floor(i / 3)];
  return new Blob([`P6\n${width} ${height}\n255\n`, rgb], { type: PPM });
}

export async function encodeExr({ width, height, data }: Pixels): Promise<Blob> {
  const { EXRExporter } = await import('three/addons/exporters/EXRExporter.js');
  const bytes = await new EXRExporter().parse(new DataTexture(data, width, height, RGBAFormat, FloatType), { type: FloatType });
  return new Blob([bytes as Uint8Array<ArrayBuffer>], { type: EXR });
}
