import type { Camera, Scene, WebGLRenderer } from 'three';
import type { Film } from '../gpu/Film';
import { type Look, Presenter } from '../gpu/Presenter';
import { RasterPreview } from '../gpu/RasterPreview';
import { Snapshot } from '../scene/Snapshot';
import type { Settings } from '../state/settings';
import { denoises, showsLight } from './views';

/** Fewer new samples than this share make no visible difference, and denoising them would only take time from tracing. */
const VISIBLE_GROWTH = 1.2;

/** Knows what the canvas shows, and whether it is time to draw it again. */
export class Display {
  private readonly presenter: Presenter;
  private readonly raster: RasterPreview;
  private readonly look = new Snapshot();
  private isStale = true;
  /** What was last shown: the mean number of samples, 0 for raster, and the number of guide samples. */
  private shown = { samples: 0, guideSamples: 0 };
  private frame = -1;

  constructor(private readonly renderer: WebGLRenderer) {
    this.presenter = new Presenter(renderer);
    this.raster = new RasterPreview(renderer);
  }

  /** Whether anything else has used the renderer since `noteOwnFrames`. */
  get wasDrawnOver(): boolean {
    return this.renderer.info.render.frame !== this.frame;
  }

  noteOwnFrames(): void {
    this.frame = this.renderer.info.render.frame;
  }

  invalidate(): void {
    this.isStale = true;
  }

  /**
   * Whether `show` would now give a picture worth showing. `film` is null while it has none.
   * With `soon`, one is on its way, and the last traced picture is better than a flash of raster.
   */
  isBehind(scene: Scene, settings: Settings, film: Film | null, settled: boolean, soon: boolean): boolean {
    const { renderer, look, shown } = this;
    this.presenter.backdrop.note(look, scene);
    look.number(renderer.toneMapping).number(renderer.toneMappingExposure);
    if (look.value(renderer.outputColorSpace).value(settings.denoise).value(settings.view).changed()) this.isStale = true;

    if (!film) return this.isStale && !(soon && shown.samples > 0);
    if (this.isStale || shown.samples === 0 || (denoises(settings) && shown.guideSamples === 0 && film.guideSamples > 0)) return true;
    const samples = film.tiles.meanSamples;
    const differs = samples !== shown.samples || (denoises(settings) && film.guideSamples !== shown.guideSamples);
    return settled ? differs : samples >= shown.samples * VISIBLE_GROWTH;
  }

  show(scene: Scene, camera: Camera, settings: Settings, film: Film | null): void {
    this.isStale = false;
    this.shown = { samples: film?.tiles.meanSamples ?? 0, guideSamples: film?.guideSamples ?? 0 };
    if (film) this.presenter.show(film, lookOf(scene, camera, settings));
    else this.raster.show(scene, camera);
  }

  read(scene: Scene, camera: Camera, settings: Settings, film: Film): Promise<Float32Array> {
    return this.presenter.read(film, lookOf(scene, camera, settings));
  }

  dispose(): void {
    this.presenter.dispose();
    this.raster.dispose();
  }
}

function lookOf(scene: Scene, camera: Camera, settings: Settings): Look {
  return { scene, camera, view: settings.view, denoise: denoises(settings), toneMaps: showsLight(settings.view) };
}
