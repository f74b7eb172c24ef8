import { commands } from 'vitest/browser';
import { type BytePicture, type Picture, toPngUrl } from '../../bench/picture';

/** Writes `.scratch/<name>.png`, for a person to look at, from `readPixels()`, `ImageData` or a PNG's data URL. */
export async function savePicture(name: string, picture: Picture | BytePicture | string): Promise<void> {
  const url = typeof picture === 'string' ? picture : toPngUrl(picture);
  await commands.writeFile(`.scratch/${name}.png`, url.slice(url.indexOf(',') + 1), 'base64');
}
