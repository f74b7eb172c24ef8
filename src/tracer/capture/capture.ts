import { type Camera, type Scene, Vector2, type WebGLRenderer } from 'three';
import { DEFAULT_SETTINGS, type Settings } from '../../state/settings';
import type { PathTracer } from '../PathTracer';
import { createSheet, encodeExr, encodeSheet } from './encode';
import { OffScreen } from './OffScreen';
import { type BlobOptions, checkCaptureSize, EXR } from './options';
import { TiledScene } from './TiledScene';
import { crop, freeze, reshape, type Span, split } from './tiles';

export { encodeCanvas, encodeExr } from './encode';

/** The live picture that a capture repeats at another size. */
export interface Original {
  renderer: WebGLRenderer;
  scene: Scene;
  camera: Camera;
  settings: Settings;
  /** Ends the capture. */
  signal: AbortSignal;
  createTracer(renderer: WebGLRenderer): PathTracer;
}

type TakeTile = (tile: { tracer: PathTracer; screen: OffScreen; x: Span; y: Span }) => Promise<void>;

/** A pixel's noise follows its place in the tile, so each tile has its own seed. It goes in the high bits, clear of other seeds. */
const seedOfTile = (seed: number, index: number) => (index === 0 ? seed : (seed % 2 ** 32) + index * 2 ** 32);

/** Traces the picture afresh, tile by tile, with a tracer of its own. */
async function traceTiles(original: Original, width: number, height: number, take: TakeTile): Promise<void> {
  const { renderer, settings, signal } = original;
  const camera = freeze(original.camera);
  const shown = renderer.getDrawingBufferSize(new Vector2());
  const projection = reshape(camera.projectionMatrix, shown.x / shown.y, width / height);
  const [columns, rows] = [width, height].map((length) => split(length, renderer.capabilities.maxTextureSize));
  const samples = settings.samples === Infinity ? DEFAULT_SETTINGS.samples : settings.samples;

  const tiled = new TiledScene(original.scene);
  const screen = new OffScreen(renderer, columns.size, rows.size);
  const tracer = original.createTracer(screen.renderer);
  const stop = () => tracer.dispose();
  signal.addEventListener('abort', stop);
  try {
    for (const [index, { x, y }] of rows.spans.flatMap((y) => columns.spans.map((x) => ({ x, y }))).entries()) {
      const part = [x.start / width, y.start / height, columns.size / width, rows.size / height] as const;
      camera.projectionMatrix.copy(crop(projection, ...part));
      tiled.crop(...part);
      // What fades toward the frame's edge goes by this.
      const place = { offsetX: x.start, offsetY: height - y.start - rows.size, width: columns.size, height: rows.size };
      Object.assign(camera, { view: { enabled: true, fullWidth: width, fullHeight: height, ...place } });
      tracer.set({ ...settings, samples, seed: seedOfTile(settings.seed, index) });
      await tracer.render(tiled.scene, camera);
      await take({ tracer, screen, x, y });
    }
  } finally {
    signal.removeEventListener('abort', stop);
    stop();
    screen.dispose();
    tiled.dispose();
  }
}

/** The picture at the size that `options` give. */
export async function capture(original: Original, options: BlobOptions): Promise<Blob> {
  const shown = original.renderer.getDrawingBufferSize(new Vector2());
  const width = options.width ?? Math.max(Math.round((options.height! * shown.x) / shown.y), 1);
  const height = options.height ?? Math.max(Math.round((width * shown.y) / shown.x), 1);
  checkCaptureSize(width, height, options.type);

  if (options.type === EXR) {
    const data = new Float32Array(width * height * 4);
    await traceTiles(original, width, height, async ({ tracer, x, y }) => {
      const tile = await tracer.readPixels();
      for (let row = y.from; row < y.to; row++) {
        const first = (row - y.start) * tile.width - x.start;
        data.set(tile.data.subarray((first + x.from) * 4, (first + x.to) * 4), (row * width + x.from) * 4);
      }
    });
    return encodeExr({ width, height, data });
  }

  const sheet = createSheet(width, height);
  await traceTiles(original, width, height, async ({ screen, x, y }) => {
    const tile = await screen.read();
    // Spans count from the bottom, and a canvas from the top.
    const top = y.start + tile.height;
    sheet.putImageData(tile, x.start, height - top, x.from - x.start, top - y.to, x.to - x.from, y.to - y.from);
  });
  return encodeSheet(sheet, options);
}
