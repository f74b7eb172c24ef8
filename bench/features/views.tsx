// One picture, driven either by the engine flat out or by <PathTracedScene> in the page's frame loop.

import { createRef } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { PathTracedScene, type PathTracerHandle } from 'react-path-traced';
import { type BlobOptions, PathTracer, type Settings } from 'react-path-traced/core';
import { type Group, PerspectiveCamera, Scene, WebGLRenderer } from 'three';
import { CAMERA } from './scenes';

export interface View {
  /** Traces until the picture has this many samples, and shows it. */
  finish(samples: number): Promise<void>;
  /** Traces without end, and tells `isEnough` of the samples so far until it returns true. */
  run(isEnough: (samples: number) => boolean): Promise<void>;
  /** Its `readPixels` waits for the GPU. */
  tracer: Pick<PathTracerHandle, 'restart' | 'readPixels'> & { toBlob(options: BlobOptions): Promise<Blob> };
  dispose(): void;
}

export type Open = (content: Group, settings: Partial<Settings>, width: number, height?: number) => View;

const EVEN_AND_RAW = { denoise: false, noiseTarget: 0 };

export const renderer = new WebGLRenderer({ powerPreference: 'high-performance' });

export const openEngine: Open = (content, settings, width, height = width) => {
  renderer.setSize(width, height);
  const scene = new Scene().add(content);
  const camera = new PerspectiveCamera(CAMERA.fov, width / height);
  camera.position.set(...CAMERA.position);
  camera.lookAt(...CAMERA.target);
  const tracer = new PathTracer(renderer, { ...EVEN_AND_RAW, ...settings });
  const finish = (samples: number) => {
    tracer.set({ samples });
    return tracer.render(scene, camera);
  };
  return {
    tracer,
    finish,
    async run(isEnough) {
      const stop = tracer.subscribe(({ samples }) => {
        if (!isEnough(samples)) return;
        stop();
        tracer.set({ samples: 1 });
      });
      await finish(Infinity);
    },
    dispose: () => tracer.dispose(),
  };
};

export const openReact: Open = (content, settings, width, height = width) => {
  const handle = createRef<PathTracerHandle>();
  const element = document.body.appendChild(document.createElement('div'));
  element.style.float = 'left';
  const root = createRoot(element);
  const show = (samples: number) => flushSync(() => root.render(
    <PathTracedScene ref={handle} alt="" {...EVEN_AND_RAW} {...settings} samples={samples} camera={CAMERA} lighting="none" maxPixels={width * height} style={{ width, height }}>
      <primitive object={content} />
    </PathTracedScene>,
  ));
  show(1);
  const tracer = handle.current!;
  return {
    tracer,
    finish(samples) {
      show(samples);
      return tracer.whenComplete();
    },
    async run(isEnough) {
      show(Infinity);
      while (!isEnough(tracer.status.samples)) {
        if (tracer.status.phase === 'fallback') throw new Error('The viewer fell back to raster.');
        await new Promise(requestAnimationFrame);
      }
    },
    dispose() {
      root.unmount();
      element.remove();
    },
  };
};
