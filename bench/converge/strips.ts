import { PathTracer } from 'react-path-traced/core';
import { Box3, type Object3D, Vector3 } from 'three';
import { drawChange, nextFrame, orbit, pretendSpeed } from './frames';
import { stageOf } from './scenes';

const MOVING_FRAMES = 12;
const SHOWN_FRAMES = [1, 2, 6, 12];
const SHOWN_SAMPLES = [1, 4, 64];

/** A row for an orbit and one for a moving object: the picture before, some frames of the move, and the picture as it comes to rest. */
export async function measure(name: string, { size, speed }: { size: number; speed?: number }) {
  const stage = await stageOf(name, size);
  const { renderer, scene, camera } = stage;
  const tracer = new PathTracer(renderer, { samples: SHOWN_SAMPLES.at(-1) });
  const sheet = Object.assign(document.createElement('canvas'), { width: 4 * size, height: 4 * size });
  let cell = 0;
  const keep = () => sheet.getContext('2d')!.drawImage(renderer.domElement, (cell % 4) * size, Math.floor(cell++ / 4) * size);
  const mover = scene.children.findLast((child: Object3D) => !new Box3().setFromObject(child).isEmpty())!;
  const step = new Vector3(-0.025, 0, 0);

  const moves = [];
  for (const move of [() => orbit(stage, 2), () => mover.rotateOnWorldAxis(new Vector3(0, 1, 0), 0.03).position.add(step)]) {
    await tracer.render(scene, camera);
    keep();
    const stopPretending = speed ? pretendSpeed(speed * size ** 2) : null;
    const start = performance.now();
    let tracedFrames = 0;
    for (let frame = 1; frame <= MOVING_FRAMES; frame++) {
      move();
      tracedFrames += Number(await drawChange(tracer, stage));
      if (SHOWN_FRAMES.includes(frame)) keep();
      await nextFrame();
    }
    stopPretending?.();
    moves.push({ tracedShare: tracedFrames / MOVING_FRAMES, milliseconds: (performance.now() - start) / MOVING_FRAMES });
    for (const samples of SHOWN_SAMPLES) {
      while (tracer.status.samples < samples) await nextFrame().then(() => tracer.draw(scene, camera));
      await tracer.readPixels();
      tracer.present();
      keep();
    }
  }
  tracer.dispose();
  return { moves, pictures: { strips: sheet.toDataURL() } };
}
