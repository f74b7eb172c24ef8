import { checkValues, numberWhere, oneOf } from '../../state/checks';

export const [EXR, PPM, JPEG] = ['image/x-exr', 'image/x-portable-pixmap', 'image/jpeg'] as const;
const TYPES = ['image/png', JPEG, 'image/webp', EXR, PPM] as const;

export interface BlobOptions {
  /**
   * `'image/png'`, `'image/jpeg'`, `'image/webp'`, `'image/x-portable-pixmap'`, or `'image/x-exr'` for the values of `readPixels()`.
   * @default 'image/png'
   */
  type?: (typeof TYPES)[number] | (string & {});
  /**
   * From 0 to 1, for JPEG and WebP.
   * @default the browser's
   */
  quality?: number;
  /**
   * In pixels. With a width or a height, the picture is traced afresh to the end, and holds all of the present view.
   * @default in proportion to `height`; with neither, the picture is taken as it is shown
   */
  width?: number;
  /** @default in proportion to `width` */
  height?: number;
  /**
   * A CSS colour to lay the picture over. EXR ignores it.
   * @default the viewer's, or else transparent, which in JPEG and PPM is white
   */
  background?: string;
}

/** Of 16,384 by 16,384, the largest canvas of a desktop browser. EXR takes four times the bytes, and has a quarter. */
const MOST_PIXELS = 2 ** 28;

const isLength = numberWhere('a positive whole number', (value) => Number.isInteger(value) && value > 0);

export function checkBlobOptions(options: BlobOptions): void {
  checkValues('toBlob', options, {
    type: oneOf(TYPES),
    quality: numberWhere('a number from 0 to 1', (value) => value >= 0 && value <= 1),
    width: isLength,
    height: isLength,
    background: { allowed: 'a CSS colour', accepts: (value) => typeof value === 'string' && CSS.supports('color', value) },
  });
}

export function checkCaptureSize(width: number, height: number, type?: string): void {
  const most = type === EXR ? MOST_PIXELS / 4 : MOST_PIXELS;
  if (width * height > most) throw new RangeError(`toBlob: a picture of ${width} by ${height} is over the limit of ${most} pixels.`);
}

export const isSized = ({ width, height }: BlobOptions) => width !== undefined || height !== undefined;
