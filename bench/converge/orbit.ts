import { PathTracer } from 'react-path-traced/core';
import { toPngUrl } from '../picture';
import { errorsOf } from './errors';
import { drawChange, orbit, pretendSpeed } from './frames';
import { stageOf } from './scenes';

const DEGREES = 2;

/** The last frame of an orbit from a finished picture, against a fresh tracer's first with as many samples, and at least one. */
export async function measure(name: string, { size, samples, speed, frames }: { size: number; samples: number; speed?: number; frames: number }) {
  const stage = await stageOf(name, size);
  const tracer = new PathTracer(stage.renderer, { samples: Math.min(samples, 256) });
  await tracer.render(stage.scene, stage.camera);
  const stopPretending = speed ? pretendSpeed(speed * size ** 2) : null;
  let traced = false;
  for (let frame = 0; frame < frames; frame++) {
    orbit(stage, DEGREES);
    traced = await drawChange(tracer, stage);
  }
  stopPretending?.();
  const warm = await tracer.readPixels();
  const warmSamples = tracer.status.samples;

  const fresh = async (settings: object) => {
    tracer.set(settings);
    tracer.restart();
    await tracer.render(stage.scene, stage.camera);
    return tracer.readPixels();
  };
  const cold = await fresh({ samples: Math.max(warmSamples, 1) });
  const references = [await fresh({ samples: 64, denoise: false, seed: 1 }), await fresh({ seed: 2 })] as const;
  tracer.dispose();
  const [warmError, coldError] = [warm, cold].map((picture) => errorsOf(picture, ...references).whole);
  return { traced, warmSamples, warmError, coldError, pictures: { warm: toPngUrl(warm), cold: toPngUrl(cold) } };
}
