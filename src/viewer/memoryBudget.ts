import { sum } from '../state/sum';

interface Size {
  width: number;
  height: number;
}

/** What one viewer would hold at full quality. */
export interface Demand {
  pixels: number;
  /** Of the tile that a capture is tracing, with a second copy of the scene. */
  capturePixels: number;
  textures: Size[];
  panoramas: Size[];
  triangles: number;
  /** Far from the screen, and awaited by no one. */
  dispensable: boolean;
}

/** What it may hold. */
export interface Share {
  /** The fraction of its pixels. */
  pixels: number;
  textureSide: number;
  /** Whether it may have a tracer at all. Without one it keeps its last picture. */
  traces: boolean;
}

export const FULL_SHARE: Share = { pixels: 1, textureSide: Infinity, traces: true };

/**
 * In bytes. A traced pixel is the film, the noise meter, the denoiser, the light paths' pictures and the viewer's canvas.
 * Counted once, for the largest viewer: the multisampled shared canvas, and what a moving camera needs.
 */
const [TRACED_PIXEL, SHARED_PIXEL, TRIANGLE] = [149, 96, 200];
/** In bytes. three's copy of a texture has mipmaps; the tracer's lies in one of two atlases. */
const [UPLOADED_TEXEL, ATLAS_TEXEL, ATLASES] = [16 / 3, 4, 2];
/** In bytes. A panorama is uploaded and blurred for raster; the tracer has a copy, and a table of up to so many cells to sample it. */
const [PANORAMA_TEXEL, PANORAMA_COPY_TEXEL, TABLE_CELL, MOST_CELLS] = [20, 8, 16 / 3, 1024 ** 2];
/** Coarse steps, since each change restarts a picture. */
const PIXEL_STEP = 0.7;
const LEAST_PIXELS = 128 * 128;
/** A little over powers of two, so that a texture fits in its atlas with a border. */
const SIDES = [4160, 2112, 1088, 576];
/** Geometry lies in a texture too, and cannot be scaled down. Each row holds at least this many triangles. */
const TRIANGLES_A_ROW = 64;

const longest = ({ width, height }: Size) => Math.max(width, height);

const texelsOf = (sizes: Size[], side = Infinity) => sum(sizes.map((size) => size.width * size.height * Math.min(side / longest(size), 1) ** 2));

function textureBytes({ textures, panoramas }: Demand, side: number): number {
  const [texels, copied] = [texelsOf(textures, side), texelsOf(panoramas, side)];
  const surroundings = texelsOf(panoramas) * PANORAMA_TEXEL + copied * PANORAMA_COPY_TEXEL + Math.min(2 * copied, MOST_CELLS) * TABLE_CELL;
  return texels * UPLOADED_TEXEL + Math.min(texels, ATLASES * side ** 2) * ATLAS_TEXEL + surroundings;
}

const sceneBytes = (demand: Demand, { textureSide }: Share) => textureBytes(demand, textureSide) + demand.triangles * TRIANGLE;

/** An estimate of what the viewers hold together. */
export function bytesOf(demands: Demand[], shares: Share[]): number {
  const pixels = demands.map((demand, i) => (shares[i].traces ? demand.pixels * shares[i].pixels : 0));
  const scenes = demands.map((demand, i) => (shares[i].traces ? sceneBytes(demand, shares[i]) : 0));
  return sum(pixels) * TRACED_PIXEL + Math.max(0, ...pixels) * SHARED_PIXEL + sum(scenes);
}

/** The ways in which a share could be one step smaller, each with the size of what it shrinks. */
function cuts(demand: Demand, share: Share): { bytes: number; change: Partial<Share> }[] {
  if (!share.traces) return [];
  const pixels = demand.pixels * share.pixels;
  const largest = Math.min(share.textureSide, Math.max(1, ...[...demand.textures, ...demand.panoramas].map(longest)));
  const textureSide = SIDES.find((side) => side < largest && side * TRIANGLES_A_ROW >= demand.triangles);
  return [
    ...(pixels > LEAST_PIXELS ? [{ bytes: pixels * TRACED_PIXEL, change: { pixels: share.pixels * PIXEL_STEP } }] : []),
    ...(textureSide ? [{ bytes: textureBytes(demand, share.textureSide), change: { textureSide } }] : []),
  ];
}

/**
 * Fits the viewers into `budget` bytes: distant ones give up their tracers, and then whatever is largest shrinks, step by step.
 * Only distant ones make room for a capture, which must not disturb what is in sight.
 */
export function divide(budget: number, demands: Demand[]): Share[] {
  const shares = demands.map(() => ({ ...FULL_SHARE }));
  const isOver = (besides = 0) => bytesOf(demands, shares) + besides > budget;
  const captures = sum(demands.map((demand) => demand.capturePixels && demand.capturePixels * TRACED_PIXEL + sceneBytes(demand, FULL_SHARE)));
  demands.forEach(({ dispensable }, i) => {
    if (dispensable && isOver(captures)) shares[i].traces = false;
  });
  while (isOver()) {
    const choices = shares.flatMap((share, i) => cuts(demands[i], share).map((cut) => ({ ...cut, share })));
    if (choices.length === 0) break;
    const { share, change } = choices.reduce((a, b) => (b.bytes > a.bytes ? b : a));
    Object.assign(share, change);
  }
  return shares;
}
