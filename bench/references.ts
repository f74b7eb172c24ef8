import type { Picture } from './picture';

// Pictures of models are not ours to publish, so those come from RPT_REFERENCES.
const OUTSIDE: string = import.meta.env.RPT_REFERENCES_URL;
const OWN = import.meta.glob<string>('./references/*.pfm', { eager: true, query: '?url', import: 'default' });

/** Where the Cycles picture of a scene is, if it is at hand. */
export const referenceUrl = (scene: string): string | undefined => OWN[`./references/${scene}.pfm`] ?? (OUTSIDE ? `${OUTSIDE}/${scene}.pfm` : undefined);

export async function loadReference(url: string): Promise<Picture> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`Could not load ${url}: ${response.status}.`);
  return readPfm(await response.arrayBuffer());
}

/** A colour PFM: a text header, then RGB floats, bottom row first. A negative scale means little-endian. */
function readPfm(file: ArrayBuffer): Picture {
  const header = /^PF\s(\d+)\s(\d+)\s(\S+)\s/.exec(new TextDecoder('latin1').decode(file.slice(0, 64)));
  if (!header) throw new Error('The reference is not a colour PFM.');
  const [width, height, scale] = header.slice(1).map(Number);
  const floats = new DataView(file, header[0].length);
  const data = new Float32Array(width * height * 4).map((_, i) => (i % 4 === 3 ? 1 : floats.getFloat32((i - (i >> 2)) * 4, scale < 0)));
  return { width, height, data };
}
