import type { ColorSpace, Vector2, WebGLRenderer, WebGLRenderTarget } from 'three';
import { gpuIdle } from '../../gpu/fence';
import { createTarget, withTarget } from '../../gpu/targets';

/** A stand-in for a renderer, whose "screen" is a target of any size. The real canvas is left as it is. */
export class OffScreen {
  readonly renderer: WebGLRenderer;
  private readonly target: WebGLRenderTarget;

  constructor(private readonly real: WebGLRenderer, width: number, height: number) {
    const target = (this.target = createTarget(width, height, { colorSpace: real.outputColorSpace as ColorSpace, internalFormat: 'RGBA8' }));
    // three tone-maps and encodes only for the screen, and for a target that stands in for a headset's.
    Object.assign(target, { isXRRenderTarget: true });
    const own: Partial<WebGLRenderer> = {
      getDrawingBufferSize: (size: Vector2) => size.set(width, height),
      render: (scene, camera) => (real.getRenderTarget() ? real.render(scene, camera) : withTarget(real, target, () => real.render(scene, camera))),
    };
    this.renderer = new Proxy(real, {
      get: (_, name) => Reflect.get(Object.hasOwn(own, name) ? own : real, name),
      set: (_, name, value) => Reflect.set(real, name, value),
    });
  }

  /** What was last drawn to the screen, as a 2D canvas takes it: top row first, and not premultiplied. */
  async read(): Promise<ImageData> {
    const { width, height } = this.target;
    const bytes = new Uint8Array(width * height * 4);
    await gpuIdle(this.real);
    if (this.real.getContext().isContextLost()) throw new Error('toBlob: the WebGL context is lost.');
    this.real.readRenderTargetPixels(this.target, 0, 0, width, height, bytes);
    const image = new ImageData(width, height);
    const { data } = image;
    for (let y = 0; y < height; y++) data.set(bytes.subarray(y * width * 4, (y + 1) * width * 4), (height - 1 - y) * width * 4);
    for (let i = 0; i < data.length; i += 4) {
      const alpha = data[i + 3];
      if (alpha > 0 && alpha < 255) for (let channel = i; channel < i + 3; channel++) data[channel] *= 255 / alpha;
    }
    return image;
  }

  dispose(): void {
    this.target.dispose();
  }
}
