import { checkValues, isBoolean } from '../../state/checks';
import { DEFAULT_SETTINGS, type Settings } from '../../state/settings';
import { IDLE_STATUS, logWarning, type Status, type Warning } from '../../state/status';
import { Store } from '../../state/store';
import { type BlobOptions, checkBlobOptions, isSized } from '../../tracer/capture/options';
import type { PathTracer } from '../../tracer/PathTracer';
import { type Callbacks, notify } from './callbacks';
import type { PathTracerHandle } from './handle';
import { type CameraMover, checkCamera } from './pose';
import { type Halts, Problems } from './Problems';
import { type Need, Waiters } from './Waiters';

/** What the inside of a canvas lends to its controller. */
export interface Binding {
  tracer: PathTracer;
  camera: CameraMover;
  toBlob(options: BlobOptions): Promise<Blob>;
  /** Asks for a frame, for a canvas that draws on demand. */
  wake(): void;
  /** Tries again after a frame has thrown. */
  recover(): void;
  /** Sends a ticket through React, to come back to `ticketArrived`. */
  sendTicket(ticket: number): void;
}

const PUBLISH_INTERVAL_MS = 200;

/** Joins a tracer to React. It lives above the canvas, so the hooks and the handle work before the tracer exists and after. */
export class Controller {
  /** What components follow. `blank` says that a problem leaves nothing to show, and `asked` that a promise has wanted a picture. */
  readonly published: Store<{ status: Status; denoise: boolean; blank: boolean; asked: boolean }>;
  /** Rises whenever new content may have arrived. */
  loadsEnded = 0;
  private readonly problems = new Problems();
  private readonly waiters = new Waiters();
  private owner: object | null = null;
  private unmounted = false;
  private binding: Binding | null = null;
  private settings?: Settings;
  private callbacks: Callbacks = {};
  private cameraMoves: ((camera: CameraMover) => void)[] = [];
  private loads = 0;
  private captures = 0;
  private paused = false;
  private picture: 'none' | 'withheld' | 'drawn' = 'none';
  private completionTold = false;
  private publishedAt = 0;
  private engineProblem?: { error: Error; withdraw(): void };

  constructor(denoise = DEFAULT_SETTINGS.denoise) {
    this.published = new Store({ status: IDLE_STATUS, denoise, blank: false as boolean, asked: false as boolean });
  }

  readonly handle = this.createHandle();

  readonly setDenoise = (denoise: boolean): void => {
    checkValues('useDenoise', { denoise }, { denoise: isBoolean });
    this.published.update({ denoise });
    this.applySettings();
  };

  readonly warn = (warning: Warning): void => notify(this.callbacks.onWarning ?? logWarning, warning);

  get loading(): boolean {
    return this.loads > 0;
  }

  /** Whether a promise is waiting on the picture. */
  get awaited(): boolean {
    return this.waiters.any;
  }

  get capturing(): boolean {
    return this.captures > 0;
  }

  get failed(): boolean {
    return this.problems.first !== undefined;
  }

  get halted(): boolean {
    return this.problems.halting !== undefined;
  }

  /** A controller serves one root component. Returns false if another has it. */
  claim(owner: object): boolean {
    this.owner ??= owner;
    this.unmounted = false;
    return this.owner === owner;
  }

  release(owner: object): void {
    if (this.owner !== owner) return;
    this.owner = null;
    this.unmounted = true;
    this.paused = false;
    this.cameraMoves = [];
    this.callbacks = {};
    this.settings = undefined;
    queueMicrotask(() => this.published.update({ asked: this.awaited }));
    this.waiters.rejectAll(unmountedError());
  }

  /** Takes the owner's props. `settings` is left out while they are invalid. */
  configure(owner: object, callbacks: Callbacks, settings?: Settings): void {
    if (this.owner !== owner) return;
    this.callbacks = callbacks;
    if (!settings || settings === this.settings) return;
    // Only a change of the prop overrules `setDenoise`.
    if (settings.denoise !== this.settings?.denoise) this.published.update({ denoise: settings.denoise });
    this.settings = settings;
    this.applySettings();
  }

  attach(binding: Binding): () => void {
    this.binding = binding;
    const unsubscribe = binding.tracer.subscribe(({ phase }) => {
      if (phase !== 'complete') this.completionTold = false;
      binding.wake();
    });
    this.applySettings();
    if (this.paused) binding.tracer.pause();
    for (const move of this.cameraMoves.splice(0)) move(binding.camera);
    binding.sendTicket(this.waiters.issued);
    return () => {
      unsubscribe();
      if (this.binding !== binding) return;
      this.binding = null;
      this.picture = 'none';
      this.refreshSoon();
    };
  }

  /** Counts a load until the returned function is called. */
  beginLoad(): () => void {
    this.loads++;
    this.refreshSoon();
    return () => {
      this.loads--;
      this.loadsEnded++;
      this.binding?.wake();
    };
  }

  /** Reports an error, which stands until the returned function is called. */
  addProblem(error: Error, halts: Halts = false): () => void {
    const withdraw = this.problems.add(error, halts);
    this.refreshSoon();
    return () => {
      withdraw();
      this.refreshSoon();
    };
  }

  ticketArrived(ticket: number): void {
    this.waiters.arrived = ticket;
    this.binding?.wake();
  }

  /** Ends a frame in which the scene was looked at, and drawn unless there was nothing to draw. */
  endFrame(drawn: boolean): void {
    if (drawn) this.picture = 'drawn';
    else if (this.picture === 'none') this.picture = 'withheld';
    this.refresh();

    const { status } = this;
    const error = this.problems.first;
    const complete = drawn && status.phase === 'complete' && this.binding?.tracer.isSettled;
    if (drawn || error) this.waiters.settle('picture', drawn ? undefined : error);
    if ((drawn && !this.loading) || error) this.waiters.settle('scene', error);
    if (complete || error) this.waiters.settle('completion', error);
    if (complete && !this.completionTold) {
      this.completionTold = true;
      notify(this.callbacks.onComplete, status);
    }
  }

  private get blank(): boolean {
    return this.problems.hidesPicture || (this.halted && this.picture !== 'drawn') || (this.picture === 'withheld' && this.failed && !this.loading);
  }

  private get status(): Status {
    if (!this.owner) return IDLE_STATUS;
    const status = this.binding?.tracer.status ?? IDLE_STATUS;
    if (this.blank || this.halted) return { ...status, phase: 'fallback' };
    const waitsForLoad = this.binding && this.loading && (status.phase === 'complete' || status.phase === 'idle');
    return waitsForLoad ? { ...status, phase: 'preparing', progress: 0 } : status;
  }

  private applySettings(): void {
    this.binding?.tracer.set({ ...this.settings, denoise: this.published.get().denoise });
    this.binding?.wake();
  }

  /** Waits for the end of the commit, in which effects may withdraw a problem and add it again. */
  private refreshSoon(): void {
    queueMicrotask(() => {
      this.refresh();
      this.binding?.wake();
    });
  }

  private refresh(): void {
    const engineError = this.binding?.tracer.error ?? undefined;
    if (engineError !== this.engineProblem?.error) {
      this.engineProblem?.withdraw();
      this.engineProblem = engineError && { error: engineError, withdraw: this.problems.add(engineError, false) };
    }
    this.publish();
    for (const error of this.problems.takeNew()) notify(this.callbacks.onError ?? console.error, error);
    // Without a canvas no frame will come to tell them.
    const { halting } = this.problems;
    if (halting && !this.binding) this.waiters.rejectAll(halting);
  }

  private publish(): void {
    const { status, blank } = this;
    const last = this.published.get().status;
    const changed = (Object.keys(status) as (keyof Status)[]).some((name) => status[name] !== last[name]);
    const ongoing = status.phase === last.phase && (status.phase === 'rendering' || status.phase === 'preparing');
    const due = changed && (!ongoing || performance.now() - this.publishedAt >= PUBLISH_INTERVAL_MS);
    this.published.update({ blank, status: due ? status : last });
    if (!due) return;
    this.publishedAt = performance.now();
    notify(this.callbacks.onProgress, status);
  }

  private wait(needs: Need): Promise<void> {
    if (this.unmounted) return Promise.reject(unmountedError());
    const promise = this.waiters.add(needs);
    this.published.update({ asked: true });
    this.binding?.sendTicket(this.waiters.issued);
    this.refreshSoon();
    return promise;
  }

  private async whenDrawn(): Promise<Binding> {
    if (this.picture !== 'drawn' || this.unmounted) await this.wait('picture');
    if (!this.binding) throw unmountedError();
    return this.binding;
  }

  private async capture(options: BlobOptions = {}): Promise<Blob> {
    checkBlobOptions(options);
    this.captures++;
    try {
      if (isSized(options)) await this.wait('scene');
      return await (await this.whenDrawn()).toBlob(options);
    } finally {
      this.captures--;
    }
  }

  private command(act: (tracer: PathTracer) => void): void {
    if (this.binding) act(this.binding.tracer);
    this.refreshSoon();
  }

  private moveCamera(move: (camera: CameraMover) => void): void {
    if (this.binding) move(this.binding.camera);
    else this.cameraMoves.push(move);
    this.binding?.wake();
  }

  private createHandle(): PathTracerHandle {
    const status = () => this.status;
    return {
      get status() {
        return status();
      },
      restart: () => {
        this.binding?.recover();
        this.command((tracer) => tracer.restart());
      },
      pause: () => {
        this.paused = true;
        this.command((tracer) => tracer.pause());
      },
      resume: () => {
        this.paused = false;
        this.command((tracer) => tracer.resume());
      },
      whenComplete: () => this.wait('completion'),
      readPixels: async () => (await this.whenDrawn()).tracer.readPixels(),
      measureCost: async () => (await this.whenDrawn()).tracer.measureCost(),
      toBlob: (options) => this.capture(options),
      setCamera: (options) => {
        checkCamera('setCamera', options);
        this.moveCamera((camera) => camera.set(options));
      },
      resetCamera: () => this.moveCamera((camera) => camera.reset()),
    };
  }
}

const unmountedError = () => new Error('The path tracer was unmounted.');
