import type { Texture, WebGLRenderer } from 'three';
import { Dissolve } from '../../gpu/Dissolve';
import { gpuIdle } from '../../gpu/fence';
import type { Film } from '../../gpu/Film';
import { History, type Shot } from '../../gpu/History';
import type { Accumulation, Change } from '../Accumulation';
import { Pacer } from '../Pacer';
import { denoises } from '../views';
import { chooseDivisor, costOf } from './resolution';
import { Sketch } from './Sketch';

/** By this many samples the past has given way altogether. */
const SAMPLES_TO_FORGET = 32;
/** A run of sketches has little noise but blurred shadows, so against the film it counts for this share of its samples. */
const BLURRED_SHARE = 0.3;
/** In milliseconds: the longest frame before raster takes over, while a move goes on and for its first frame. */
const [LONGEST_FRAME, LONGEST_FIRST_FRAME] = [80, 300];
const FRAMES_ON_TRIAL = 4;
/** A move is over after this many milliseconds with no change. */
const REST = 400;
/** In slices: the time that a frame is to take, while a move goes on and for its first frame, which may be its only one. */
const [BUDGET, FIRST_BUDGET] = [1.25, 4];

const newMove = () => ({ frames: 0, changedAt: -Infinity, divisor: null as number | null, isTooSlow: false });

/** Keeps a denoised picture steady while the view changes, and gives way to the film once it rests. It never writes the film's samples. */
export class Motion {
  readonly dissolve: Dissolve;
  private readonly history: History;
  private readonly sketch: Sketch;
  /** Times whole frames, with the passes that follow tracing. */
  private readonly pacer = new Pacer();
  /** Whether the view has changed since it was last drawn. */
  private isBehind = false;
  private sketched: Texture | null = null;
  private joined: { of: string; picture: Texture } | null = null;
  private move = newMove();

  constructor(private readonly renderer: WebGLRenderer, private readonly accumulation: Accumulation, private readonly denoise: (film: Film) => Texture) {
    this.dissolve = new Dissolve(renderer);
    this.history = new History(renderer);
    this.sketch = new Sketch(renderer);
  }

  /** What stands in while the film has no denoised picture: a sketch of this view or, until that is drawn, the last picture. */
  get standIn(): { picture: Texture; isCurrent: boolean } | null {
    const picture = this.sketched ?? (this.isBehind ? this.history.pastPicture : null);
    return picture && this.accumulation.film.guideSamples === 0 ? { picture, isCurrent: this.sketched !== null } : null;
  }

  /** Whether the last move was too much for the device, and is shown in raster. */
  get isTooSlow(): boolean {
    return this.move.isTooSlow;
  }

  get pastPicture(): Texture | null {
    return this.history.pastPicture;
  }

  compile(): Promise<void> {
    return this.history.compile();
  }

  /** Call it before the film is cleared. */
  leave(change: Change): void {
    if (change === 'picture' || !denoises(this.accumulation.settings)) this.history.forget();
    else {
      if (this.accumulation.film.guideSamples > 0) this.joinFilm();
      this.history.moveOn(change === 'scene');
    }
    const now = performance.now();
    if (now - this.move.changedAt > REST) this.move = newMove();
    this.move.changedAt = now;
    this.sketched = this.joined = null;
    this.isBehind = true;
  }

  /** Draws a changed view in about `milliseconds`. Returns false if it has none to draw, and the film is to have the time. */
  advance(milliseconds: number, isPaused: boolean): boolean {
    const { accumulation, pacer, move } = this;
    const { film, sampler, pixels } = accumulation;
    if (film.guideSamples > 0) this.isBehind = false;
    if (!this.isBehind) return false;
    const canDraw = !isPaused && pixels > 0 && accumulation.canTrace && sampler.canGuide && denoises(accumulation.settings);
    const divisor = canDraw && !move.isTooSlow ? this.divisorFor(milliseconds) : null;
    if (divisor === null) {
      // The last picture stays while the film's slices time a scene whose cost is not known yet.
      // After that, raster stays until the move is over, since to alternate would flash.
      move.isTooSlow ||= canDraw && accumulation.pacer.isSure;
      if (!canDraw) this.forget();
      else if (move.isTooSlow) this.isBehind = false;
      return false;
    }
    if (!pacer.hasRoom || !accumulation.pacer.hasRoom) return true;

    const start = performance.now();
    let work = costOf(divisor) * pixels;
    if (divisor > 1) {
      accumulation.makeWayForSketch();
      this.sketched = this.join(this.sketch.draw(accumulation, divisor), 1);
    } else {
      accumulation.submit(milliseconds, { samples: true, guides: true, whole: true });
      if (film.guideSamples === 0) return true;
      work += (film.samples - 1) * pixels;
      this.joinFilm();
    }
    pacer.add(work, start, gpuIdle(this.renderer));
    this.isBehind = false;
    move.frames++;
    move.divisor = divisor;
    return true;
  }

  /** The film's denoised picture, with as much of the past as still counts. */
  steady(): Texture {
    if (this.history.pastPicture && this.pastShare > 0) return this.joinFilm();
    return this.denoise(this.accumulation.film);
  }

  /** For a finished picture. Returns whether the past may still be showing. */
  finish(): boolean {
    const hadPast = this.pastPicture !== null;
    this.move = newMove();
    this.forget();
    return hadPast;
  }

  /** Drops the past, and frees its memory. */
  forget(): void {
    this.history.forget();
    this.sketch.dispose();
    this.sketched = this.joined = null;
    this.isBehind = false;
  }

  dispose(): void {
    for (const owner of [this.history, this.sketch, this.dissolve]) owner.dispose();
  }

  private get pastShare(): number {
    const { accumulation: { film, settings }, move } = this;
    const isBlurred = move.frames > FRAMES_ON_TRIAL && move.divisor !== 1;
    return (isBlurred ? BLURRED_SHARE : 1) * Math.max(1 - film.samples / Math.min(settings.samples, SAMPLES_TO_FORGET), 0);
  }

  private divisorFor(milliseconds: number): number | null {
    const { accumulation, move } = this;
    // Timings from an earlier move may be of another scene, or a busy moment, so each move starts from the film's.
    if (move.frames === 0) this.pacer.forget();
    const pacer = this.pacer.rate > 0 ? this.pacer : accumulation.pacer;
    const [budget, longest] = move.frames === 0 ? [FIRST_BUDGET, LONGEST_FIRST_FRAME] : [BUDGET, LONGEST_FRAME];
    const work = [budget * pacer.workFor(milliseconds), longest * pacer.rate].map((amount) => amount / accumulation.pixels);
    // A driver may compile during a move's first frames, so those alone do not show a device to be too slow.
    const isOnTrial = move.frames > 0 && move.frames < FRAMES_ON_TRIAL;
    return chooseDivisor(work[0], isOnTrial ? Infinity : work[1], move.frames > 1 ? move.divisor : null);
  }

  private joinFilm(): Texture {
    const { accumulation: { film }, pastShare } = this;
    const of = `${film.version} ${film.guideSamples} ${pastShare}`;
    if (this.joined?.of !== of) {
      const shot = { traced: film, denoised: this.denoise(film), weight: film.samples, guideSamples: film.guideSamples, plain: null };
      this.joined = { of, picture: this.join(shot, pastShare) };
    }
    return this.joined.picture;
  }

  private join(shot: Shot, pastShare: number): Texture {
    const { film, rays, catcherPlane } = this.accumulation;
    return this.history.join({ film, rays: rays!, catcherPlane }, shot, pastShare);
  }
}
