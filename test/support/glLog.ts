import type { WebGLRenderer } from 'three';

const OBJECT_KINDS = ['Texture', 'Buffer', 'Framebuffer', 'Renderbuffer', 'Program', 'VertexArray'];

const noWork = () => ({ draws: 0, links: 0, uploadedTexels: 0 });

/** Counts the work that a renderer's context is given, and the objects that it holds. */
export class GlLog {
  readonly alive = new Map<unknown, string>();
  private work = noWork();

  constructor(renderer: WebGLRenderer) {
    const gl = renderer.getContext() as unknown as Record<string, (...args: unknown[]) => unknown>;
    const after = (name: string, note: (args: unknown[], result: unknown) => unknown) => {
      const call = gl[name].bind(gl);
      gl[name] = (...args) => {
        const result = call(...args);
        note(args, result);
        return result;
      };
    };
    for (const name of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) after(name, () => this.work.draws++);
    after('linkProgram', () => this.work.links++);
    after('texSubImage2D', (args) => (this.work.uploadedTexels += args.length > 7 ? Number(args[4]) * Number(args[5]) : 1));
    for (const kind of OBJECT_KINDS) {
      after(`create${kind}`, (_, object) => this.alive.set(object, kind));
      after(`delete${kind}`, ([object]) => this.alive.delete(object));
    }
  }

  async during(action: () => unknown) {
    const work = (this.work = noWork());
    await action();
    this.work = noWork();
    return work;
  }
}
