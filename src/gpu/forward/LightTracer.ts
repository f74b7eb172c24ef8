import { HalfFloatType, MathUtils, RGBAIntegerFormat, UnsignedIntType, type WebGLRenderer } from 'three';
import type { CameraRays } from '../../scene/CameraRays';
import type { Plan } from '../../scene/forward/plan';
import type { Defines } from '../../shaders/assemble';
import filePhotons from '../../shaders/passes/filePhotons.glsl';
import lightPaths from '../../shaders/passes/lightPaths.glsl';
import splat from '../../shaders/passes/splat.glsl';
import { clearToBlack, createTarget, ROW_STEP } from '../targets';
import { SceneProgram } from '../SceneProgram';
import { type LightBlock, lightBlock, PATHS_PER_TEXEL, RECORDS_WIDE } from './lightBlock';
import { PointPass } from './PointPass';

const SPLAT_ROWS_AT_ONCE = 256;
const POINT_DEFINES = { HAS_FORWARD: 1, HAS_PHOTONS: 1 };
const INTEGERS = { type: UnsignedIntType, format: RGBAIntegerFormat } as const;

/** Traces the light paths that go with a block of samples, into a picture and a table of photons that the trace pass reads. */
export class LightTracer {
  readonly program: SceneProgram;
  private block: LightBlock | null = null;
  private rowsDone = 0;
  /** From the forecast's splats to those of this block. */
  private growth = 0;
  private points: Record<'splat' | 'file', PointPass> | null = null;
  private picture = createTarget(1, 1, { type: HalfFloatType });
  private forecast = createTarget(1, 1, { type: HalfFloatType });
  private readonly splats = createTarget(RECORDS_WIDE, SPLAT_ROWS_AT_ONCE, INTEGERS);
  private readonly photons = createTarget(RECORDS_WIDE, ROW_STEP, INTEGERS);
  private readonly cells = createTarget(RECORDS_WIDE, ROW_STEP, { type: HalfFloatType });

  constructor(private readonly renderer: WebGLRenderer) {
    this.program = new SceneProgram(renderer, lightPaths);
  }

  /** Those of forward/receive.glsl, if the block from `first` is whole. */
  uniformsFor(rays: CameraRays, first: number): Record<string, unknown> | null {
    const { block } = this;
    if (block?.rays !== rays || block.first !== first || this.rowsDone < block.splatRows + block.photonRows) return null;
    return { ...block.uniforms, splats: this.picture.texture, photons: this.photons.texture, cells: this.cells.texture };
  }

  request(defines: Defines): void {
    this.program.request({ ...defines, HAS_LIGHT_PATHS: 1 });
  }

  /** Call when the scene or the settings have changed. */
  forget(): void {
    this.block = null;
  }

  /** Does about `budget` paths of the block of `size` samples from `first`. `uniforms` are the scene's and the camera's. */
  trace(plan: Plan, rays: CameraRays, first: number, size: number, uniforms: Record<string, unknown>, budget: number): { work: number; ready: boolean } {
    if (!this.program.pass) return { work: 0, ready: false };
    if (this.block?.rays !== rays || this.block.first !== first) this.begin(lightBlock(plan, rays, first, size, uniforms.seed as number));
    const { splatRows, photonRows } = this.block!;
    let work = 0;
    while (this.rowsDone < splatRows + photonRows && work < budget) {
      work += this.rowsDone < splatRows ? this.traceSplats(uniforms, budget - work) : this.tracePhotons(uniforms, budget - work);
    }
    return { work, ready: this.rowsDone === splatRows + photonRows };
  }

  dispose(): void {
    for (const owner of [this.program, this.picture, this.forecast, this.splats, this.photons, this.cells, ...Object.values(this.points ?? {})]) owner.dispose();
  }

  private begin(block: LightBlock): void {
    const { renderer, photons, cells } = this;
    // Only now, when the text that the shaders share has been downloaded.
    this.points ??= { splat: new PointPass(renderer, splat, POINT_DEFINES, 'adds'), file: new PointPass(renderer, filePhotons, POINT_DEFINES, 'replaces') };
    const last = this.block;
    this.growth = last?.rays === block.rays && last.first < block.first && this.rowsDone >= last.splatRows ? block.splatRows / last.splatRows : 0;
    [this.picture, this.forecast] = [this.forecast, this.picture];
    this.picture.setSize(block.rays.width, block.rays.height);
    clearToBlack(this.renderer, this.picture);
    const rows = MathUtils.ceilPowerOfTwo(Math.max(block.photonRows, ROW_STEP));
    photons.setSize(RECORDS_WIDE, rows);
    cells.setSize(RECORDS_WIDE, 2 * rows);
    clearToBlack(this.renderer, cells);
    this.block = block;
    this.rowsDone = 0;
  }

  private traceSplats(uniforms: Record<string, unknown>, budget: number): number {
    const { splats, rowsDone, growth } = this;
    const { splatRows, splatPower, seed } = this.block!;
    const rows = Math.min(rowsCovering(budget / PATHS_PER_TEXEL), splatRows - rowsDone, SPLAT_ROWS_AT_ONCE);
    const own = { seed, firstRow: rowsDone, pathsEach: PATHS_PER_TEXEL, leavesPhotons: false, powerScale: splatPower };
    this.program.pass!.draw(splats, this.pathUniforms(uniforms, own), [0, 0, RECORDS_WIDE, rows]);
    const firstSplat = 3 * rowsDone * RECORDS_WIDE;
    this.points!.splat.draw(this.picture, { records: splats.texture, forecast: this.forecast.texture, growth, seed, firstSplat }, 0, 3 * rows * RECORDS_WIDE);
    this.rowsDone += rows;
    return rows * RECORDS_WIDE * PATHS_PER_TEXEL;
  }

  private tracePhotons(uniforms: Record<string, unknown>, budget: number): number {
    const { splatRows, photonRows, photonPower, seed } = this.block!;
    const row = this.rowsDone - splatRows;
    const rows = Math.min(rowsCovering(budget), photonRows - row);
    const own = { seed: ~seed >>> 0, firstRow: 0, pathsEach: 1, leavesPhotons: true, powerScale: photonPower };
    this.program.pass!.draw(this.photons, this.pathUniforms(uniforms, own), [0, row, RECORDS_WIDE, rows]);
    this.points!.file.draw(this.cells, { records: this.photons.texture }, row * RECORDS_WIDE, rows * RECORDS_WIDE);
    this.rowsDone += rows;
    return rows * RECORDS_WIDE;
  }

  private pathUniforms(shared: Record<string, unknown>, own: Record<string, unknown>): Record<string, unknown> {
    const { rays, uniforms } = this.block!;
    return { ...shared, ...uniforms, ...own, pictureSize: [rays.width, rays.height], recordsWide: RECORDS_WIDE };
  }
}

const rowsCovering = (texels: number) => Math.ceil(texels / RECORDS_WIDE / ROW_STEP) * ROW_STEP;
