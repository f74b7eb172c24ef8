import { DataTexture, FloatType, Matrix3, RGBAFormat, type Vector3, type WebGLRenderer, type WebGLRenderTarget } from 'three';
import type { CameraRays } from '../../scene/CameraRays';
import type { Pass } from '../Pass';
import { createTarget, ROW_STEP } from '../targets';
import { takeTarget } from '../readTarget';
import { LEARNED_SIDE, type Method, Statistics, TABLE_ROWS } from './Statistics';

/** Before each of these samples, which begin blocks, a square of training paths is traced. */
const ROUNDS = [{ sample: 8, side: 128 }, { sample: 32, side: 192 }, { sample: 128, side: 256 }, { sample: 512, side: 256 }];
/** The smallest cells to the height of the view, at the middle of the content. */
const CELLS_ACROSS = 8;

const roundsBy = (sample: number) => ROUNDS.filter((round) => round.sample <= sample).length;

/**
 * Learns for one picture where its paths should fork or end. Training paths have random numbers of their own and add nothing
 * to the picture, so what is learned from them cannot bias it.
 */
export class Learner {
  /** Resolves when the records on their way from the GPU have been learned from. */
  read: Promise<void> | null = null;
  /** One for each round, since a tile that rested goes on from an earlier sample. */
  private readonly tables: DataTexture[] = [];
  private statistics: Statistics | null = null;
  private readonly grid: number[];
  private records: WebGLRenderTarget | null = null;
  private rowsDone = 0;

  constructor(private readonly renderer: WebGLRenderer, private readonly method: Method, readonly rays: CameraRays, focus: Vector3) {
    this.grid = [...focus, (rays.pixelSizeAt(focus) * rays.height) / CELLS_ACROSS];
  }

  /** Those of integrator/learned.glsl, for a picture of the same view. */
  uniformsFor(sample: number, { width, height }: { width: number; height: number }): Record<string, unknown> {
    const learned = this.tables.slice(0, roundsBy(sample)).at(-1);
    return learned ? { learned, learnedGrid: this.grid, pictureFromPixel: [1 / width, 1 / height] } : {};
  }

  /** Traces about `budget` of the training paths that must come before `sample`, with the trace pass and its uniforms. */
  train(sample: number, pass: Pass, uniforms: () => Record<string, unknown>, budget: number): { work: number; ready: boolean } {
    const round = this.tables.length;
    if (round >= roundsBy(sample) || this.read) return { work: 0, ready: round >= roundsBy(sample) };
    const { side } = ROUNDS[round];
    const records = (this.records ??= createTarget(side, side, { type: FloatType }));
    const rows = Math.min(Math.max(Math.ceil(budget / side / ROW_STEP), 1) * ROW_STEP, side - this.rowsDone);
    pass.draw(records, this.trainingUniforms(uniforms(), side), [0, this.rowsDone, side, rows]);
    this.rowsDone += rows;
    if (this.rowsDone === side) this.read = this.learnFrom(records);
    return { work: rows * side, ready: false };
  }

  dispose(): void {
    for (const owner of [this.records, ...this.tables]) owner?.dispose();
  }

  private async learnFrom(records: WebGLRenderTarget): Promise<void> {
    (this.statistics ??= new Statistics()).add(await takeTarget(this.renderer, records), records.width);
    const table = new DataTexture(this.statistics.table(this.method), LEARNED_SIDE, TABLE_ROWS, RGBAFormat, FloatType);
    table.needsUpdate = true;
    this.tables.push(table);
    this.read = this.records = null;
    this.rowsDone = 0;
  }

  private trainingUniforms(shared: Record<string, unknown>, side: number): Record<string, unknown> {
    const { originFromPixel, directionFromPixel, width, height } = this.rays;
    const stretch = new Matrix3().makeScale(width / side, height / side);
    const [connectionReach, catcherReach] = shared.forwardReaches as number[];
    return {
      ...shared,
      originFromPixel: originFromPixel.clone().multiply(stretch),
      directionFromPixel: directionFromPixel.clone().multiply(stretch),
      // Light paths take the same share as in the picture, though these pixels have another size. Their splats are for the picture's.
      forwardReaches: [connectionReach * (side / height) ** 2, catcherReach],
      splatScale: 0,
      seed: ((shared.seed as number) ^ Math.imul(this.tables.length + 1, 0x632be5ab)) >>> 0,
      firstSample: 0, sampleCount: 1, previousCount: 0, restingTiles: null,
      isLearning: true, learnedGrid: this.grid, pictureFromPixel: [1 / side, 1 / side],
    };
  }
}
