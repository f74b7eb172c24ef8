import { Color, type Vector2, type WebGLRenderer } from 'three';
import { FULL_SHARE, type Share } from './memoryBudget';
import { SharedRenderer, type Tenant } from './SharedRenderer';

/** The renderer's properties that each viewer has for itself. */
const OWN_PROPERTIES = [
  'toneMapping',
  'toneMappingExposure',
  'outputColorSpace',
  'autoClear',
  'autoClearColor',
  'autoClearDepth',
  'autoClearStencil',
  'sortObjects',
  'clippingPlanes',
  'localClippingEnabled',
  'transmissionResolutionScale',
] as const;

type Restore = (renderer: WebGLRenderer) => void;

/** Returns the function that gives a renderer the present settings of `source`. */
function saveSettings(source: WebGLRenderer): Restore {
  const values = OWN_PROPERTIES.map((name) => [name, source[name]] as const);
  const clearColor = source.getClearColor(new Color());
  const clearAlpha = source.getClearAlpha();
  return (renderer) => {
    for (const [name, value] of values) if (renderer[name] !== value) Reflect.set(renderer, name, value);
    renderer.setClearColor(clearColor, clearAlpha);
  };
}

/** For each shared renderer, its settings as made, and the surface whose settings were last given to a real one. */
const users = new WeakMap<SharedRenderer, { restoreDefaults: Restore; active?: { surface: Surface; renderer: WebGLRenderer } }>();
const surfaces = new WeakMap<WebGLRenderer, Surface>();

/** One viewer's share of the page's renderer: its 2D canvas, and a stand-in `gl` that R3F, drei and the tracer use as their own. */
export class Surface implements Tenant {
  readonly gl: WebGLRenderer;
  readonly shared: SharedRenderer;
  private restoreSettings?: Restore;
  private width = 1;
  private height = 1;
  private wantedRatio = 1;
  private maxPixels = Infinity;
  private share = FULL_SHARE;
  private disposed = false;

  static of(gl: WebGLRenderer): Surface {
    return surfaces.get(gl)!;
  }

  constructor(readonly canvas: HTMLCanvasElement) {
    this.shared = SharedRenderer.join(this);
    this.gl = this.createStandIn();
    surfaces.set(this.gl, this);
    Object.assign(canvas.style, { width: '100%', height: '100%' });
  }

  get lost(): boolean {
    return this.shared.lost;
  }

  limitPixels(maxPixels: number): void {
    this.maxPixels = maxPixels;
  }

  /** The pixels that it would trace with memory to spare. */
  get wantedPixels(): number {
    return Math.min(this.width * this.height * this.wantedRatio ** 2, this.maxPixels);
  }

  keepWithin(share: Share): void {
    this.share = share;
  }

  bufferSize(): { width: number; height: number } {
    const scale = (length: number) => Math.max(1, Math.floor(length * this.pixelRatio));
    return { width: scale(this.width), height: scale(this.height) };
  }

  makeRoom(): void {
    this.shared.fitTenants();
  }

  /** Shows on this viewer's canvas what `draw` renders to the screen. */
  paint(draw: () => void): void {
    this.activate();
    this.shared.paint(this, draw);
  }

  private get pixelRatio(): number {
    const wanted = Math.min(this.wantedRatio, Math.sqrt(this.maxPixels / (this.width * this.height)));
    return Math.min(wanted * Math.sqrt(this.share.pixels), this.maxTextureSize / Math.max(this.width, this.height));
  }

  private get maxTextureSize(): number {
    return Math.min(this.shared.maxTextureSize, this.share.textureSide);
  }

  /** Gives the real renderer this viewer's settings, and returns it. */
  private activate(): WebGLRenderer {
    const { renderer } = this.shared;
    let use = users.get(this.shared);
    if (!use) users.set(this.shared, (use = { restoreDefaults: saveSettings(renderer) }));
    const { active } = use;
    if (active?.surface !== this || active.renderer !== renderer) {
      if (active) active.surface.restoreSettings = saveSettings(active.renderer);
      (this.restoreSettings ?? use.restoreDefaults)(renderer);
      use.active = { surface: this, renderer };
    }
    // three and the tracer both scale textures down to this.
    renderer.capabilities.maxTextureSize = this.maxTextureSize;
    return renderer;
  }

  private createStandIn(): WebGLRenderer {
    const own: Partial<WebGLRenderer> = {
      domElement: this.canvas,
      getPixelRatio: () => this.pixelRatio,
      setPixelRatio: (ratio) => void (this.wantedRatio = ratio),
      getSize: (target: Vector2) => target.set(this.width, this.height),
      setSize: (width, height) => void Object.assign(this, { width, height }),
      getDrawingBufferSize: (target: Vector2) => target.set(this.bufferSize().width, this.bufferSize().height),
      setDrawingBufferSize: (width, height, wantedRatio) => void Object.assign(this, { width, height, wantedRatio }),
      // R3F calls both of these on unmount, in this order. The other viewers still need the context.
      dispose: () => {
        this.disposed = true;
        this.shared.leave(this);
      },
      forceContextLoss: () => {
        if (!this.disposed) this.shared.renderer.forceContextLoss();
      },
    };
    return new Proxy(this.shared.renderer, {
      get: (_, name) => Reflect.get(Object.hasOwn(own, name) ? own : this.activate(), name),
      // A replaced method, such as a spy or a patch of `render`, must not reach the other viewers.
      set: (_, name, value) => Reflect.set(Object.hasOwn(own, name) || typeof value === 'function' ? own : this.activate(), name, value),
    });
  }
}
