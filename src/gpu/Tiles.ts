import { DataTexture, FloatType, RGFormat } from 'three';
import type { Region } from './Pass';

/** In pixels, as in passes/tiles.glsl. A GPU shades about this square at once, so nothing smaller could be skipped. */
const TILE_SIZE = 8;

/** How many samples each tile of a film has. The live tiles are those being sampled, and all have the same number. */
export class Tiles {
  readonly columns: number;
  readonly rows: number;
  readonly texture: DataTexture;
  /** The samples in each half of a live tile. */
  counts = [0, 0];
  live: number[] = [];
  /** For each row of tiles, the first live column, the one after the last, and how many are live. */
  private spans: number[][] = [];
  private rested = { most: 0, total: 0, shares: new Set<number>() };
  /** For each resting tile, its samples and the second half's share of them. */
  private readonly resting: Float32Array;

  constructor(private readonly width: number, height: number) {
    [this.columns, this.rows] = [width, height].map((length) => Math.ceil(length / TILE_SIZE));
    this.resting = new Float32Array(2 * this.length);
    this.texture = new DataTexture(this.resting, this.columns, this.rows, RGFormat, FloatType);
    this.index();
  }

  get length(): number {
    return this.columns * this.rows;
  }

  get liveShare(): number {
    return this.live.length / this.length;
  }

  get liveSamples(): number {
    return this.counts[0] + this.counts[1];
  }

  get mostSamples(): number {
    return Math.max(this.liveSamples, this.rested.most);
  }

  get meanSamples(): number {
    return this.rested.total / this.length + this.liveSamples * this.liveShare || 0;
  }

  get uniforms() {
    const { liveSamples, secondShare, rested: { shares } } = this;
    return { restingTiles: shares.size > 0 ? this.texture : null, liveSamples, secondShare, sharesDiffer: shares.size > Number(shares.has(secondShare)) };
  }

  samplesIn(tile: number): number {
    return this.resting[2 * tile] || this.liveSamples;
  }

  /** Makes `tiles` the live ones. There is at least one, they are in order, and they have the same samples. Returns whether that is a change. */
  enliven(tiles: number[]): boolean {
    const { live, resting } = this;
    if (tiles.length === live.length && tiles.every((tile, i) => tile === live[i])) return false;
    const state = [this.liveSamples, this.secondShare];
    for (const tile of live) resting.set(state, 2 * tile);
    const [samples, share] = resting.subarray(2 * tiles[0]);
    const second = Math.round(samples * share);
    this.counts = [samples - second, second];
    for (const tile of tiles) resting.fill(0, 2 * tile, 2 * tile + 2);
    this.index();
    return true;
  }

  /** The pixels, among these rows of them, that span all their live tiles. Null if there are none. */
  liveRegion(row: number, rows: number): Region | null {
    const spans = this.spans.slice(Math.floor(row / TILE_SIZE), Math.ceil((row + rows) / TILE_SIZE));
    const from = TILE_SIZE * Math.min(...spans.map(([first]) => first));
    const to = Math.min(TILE_SIZE * Math.max(...spans.map(([, end]) => end)), this.width);
    return to > from ? [from, row, to - from, rows] : null;
  }

  /** At most how many live pixels a row of them holds. */
  livePixelsIn(row: number): number {
    return Math.min(this.spans[Math.floor(row / TILE_SIZE)][2] * TILE_SIZE, this.width);
  }

  clear(): void {
    this.counts = [0, 0];
    if (this.live.length === this.length) return;
    this.resting.fill(0);
    this.index();
  }

  /** Rounded as the texture holds it, so that a pixel is the same whether its tile is live or not. */
  private get secondShare(): number {
    return Math.fround(this.counts[1] / Math.max(this.liveSamples, 1));
  }

  private index(): void {
    const rested = (this.rested = { most: 0, total: 0, shares: new Set<number>() });
    this.live = [];
    this.spans = Array.from({ length: this.rows }, () => [Infinity, 0, 0]);
    for (let tile = 0; tile < this.length; tile++) {
      const samples = this.resting[2 * tile];
      if (samples > 0) {
        rested.most = Math.max(rested.most, samples);
        rested.total += samples;
        rested.shares.add(this.resting[2 * tile + 1]);
      } else {
        const [span, column] = [this.spans[Math.floor(tile / this.columns)], tile % this.columns];
        span.splice(0, 3, Math.min(span[0], column), column + 1, span[2] + 1);
        this.live.push(tile);
      }
    }
    this.texture.needsUpdate = true;
  }
}
