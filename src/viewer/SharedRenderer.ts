import { WebGLRenderer } from 'three';

/** A viewer, as the shared renderer sees it. */
export interface Tenant {
  canvas: HTMLCanvasElement;
  /** The pixels that it needs. */
  bufferSize(): { width: number; height: number };
}

const CONTEXT_EVENTS = ['webglcontextlost', 'webglcontextrestored'];

let current: SharedRenderer | undefined;

/** The page's one WebGL context. Browsers allow only 8 to 16, and a shared one compiles each program once. */
export class SharedRenderer {
  readonly renderer = new WebGLRenderer({ alpha: true, antialias: true, powerPreference: 'high-performance' });
  /** The device's own limit. A viewer may lower the renderer's, to save memory. */
  readonly maxTextureSize = this.renderer.capabilities.maxTextureSize;
  private readonly tenants = new Set<Tenant>();

  /** Throws where WebGL2 is missing. */
  static join(tenant: Tenant): SharedRenderer {
    // A lost context may never come back, and a newcomer has nothing in it to wait for.
    if (!current || current.lost) current = new SharedRenderer();
    current.tenants.add(tenant);
    return current;
  }

  private constructor() {
    // Whatever watches a viewer's `gl.domElement`, the tracer included, must hear of these.
    for (const type of CONTEXT_EVENTS) {
      this.renderer.domElement.addEventListener(type, () => {
        for (const { canvas } of [...this.tenants]) canvas.dispatchEvent(new Event(type));
      });
    }
  }

  leave(tenant: Tenant): void {
    if (!this.tenants.delete(tenant) || this.tenants.size > 0) return;
    if (current === this) current = undefined;
    this.renderer.dispose();
    if (!this.lost) this.renderer.forceContextLoss();
  }

  get lost(): boolean {
    return this.renderer.getContext().isContextLost();
  }

  /** Runs `draw` in a corner of the shared canvas, and copies the result to the tenant's own. */
  paint(tenant: Tenant, draw: () => void): void {
    const { renderer } = this;
    const source = renderer.domElement;
    const { width, height } = tenant.bufferSize();
    this.fitTenants();
    renderer.setViewport(0, 0, width, height);
    draw();
    // The viewer keeps its last picture until the context is back.
    if (this.lost) return;

    const { canvas } = tenant;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext('2d')!;
    context.globalCompositeOperation = 'copy';
    context.drawImage(source, 0, source.height - height, width, height, 0, 0, width, height);
  }

  /** One size serves all, because a resize reallocates the drawing buffer and stalls the GPU. */
  fitTenants(): void {
    const sizes = [...this.tenants].map((tenant) => tenant.bufferSize());
    const width = Math.max(...sizes.map((size) => size.width));
    const height = Math.max(...sizes.map((size) => size.height));
    const { domElement } = this.renderer;
    if (domElement.width !== width || domElement.height !== height) this.renderer.setSize(width, height, false);
  }
}
