import type { Settings } from 'react-path-traced/core';
import type { Group, Object3D } from 'three';
import { Random } from '../../test/support/random';
import { hasAssets, loadModel } from '../assets';
import { watchGl } from '../large/watch';
import { deviceName } from '../stage';
import { FEATURES, fitted, GROWING, Input, onFloor, settingsOf } from './scenes';
import { millisecondsASample, millisecondsOf, using } from './timing';
import { type Open, openEngine, openReact, renderer, type View } from './views';

interface Options {
  seed: number;
  size: number;
  seconds: number;
  /** Of a whole picture. */
  samples: number;
  /** Files for the small and the large input. */
  models: string[];
}

const VIEWERS = 30;
const seen = watchGl(renderer);

async function start({ seed, size, seconds, samples, models }: Options) {
  const loaded: (Object3D | null)[] = await Promise.all(models.map(async (file) => (hasAssets ? fitted(await loadModel(file)) : null)));
  const inputs: Record<string, Input> = { small: new Input(seed, 8, 500, loaded[0]), large: new Input(seed, 200, 500, loaded[1]) };
  const timeOf = (open: Open, content: Group, settings: Partial<Settings> = {}, width = size, height = width) =>
    using(open(content, settings, width, height), (view) => millisecondsASample(view, seconds));

  /** The second time, when all is compiled. */
  const timeAgain = (open: Open, content: Group, settings: Partial<Settings>, work: (view: View) => Promise<unknown>) =>
    using(open(content, settings, size), async (view) => {
      await view.finish(samples);
      await work(view);
      return millisecondsOf(() => work(view));
    });
  const retrace = async (view: View) => {
    view.tracer.restart();
    await view.finish(samples);
    await view.tracer.readPixels();
  };
  const jobs: Record<string, (open: Open, scene: () => Group) => Promise<number>> = {
    'picture': (open, scene) => timeAgain(open, scene(), {}, retrace),
    'denoiser': (open, scene) => timeAgain(open, scene(), { denoise: true }, retrace),
    'capture': (open, scene) => timeAgain(open, scene(), {}, ({ tracer }) => tracer.toBlob({ width: size, height: size })),
    async 'thirty-viewers'(open, scene) {
      const side = Math.round(size / Math.sqrt(VIEWERS));
      const scenes = Array.from({ length: VIEWERS }, scene);
      // This one compiles for the rest.
      return using(open(scene(), {}, side), async (first) => {
        await first.finish(samples);
        const views = scenes.map((content) => open(content, {}, side));
        const time = await millisecondsOf(() => Promise.all(views.map((view) => view.finish(samples))));
        for (const view of views) view.dispose();
        return time;
      });
    },
  };

  const measures = {
    async loop(input: string) {
      const scene = () => (input in inputs ? inputs[input].sceneWith(FEATURES.plastic) : onFloor(loaded[1]!));
      return { engine: await timeOf(openEngine, scene()), raw: await timeOf(openReact, scene()), denoised: await timeOf(openReact, scene(), { denoise: true }) };
    },
    async growth(name: string) {
      const { count, scene } = GROWING[name];
      const open = (times: number) => openEngine(scene(new Random(seed), times * count), settingsOf({}), size);
      const measure = (times: number) => using(open(times), async (view) => {
        const preparation = await millisecondsOf(() => view.finish(1));
        return { preparation, memory: seen.heapBytes, time: await millisecondsASample(view, seconds) };
      });
      // This one holds the compiled shader, so that preparation is of the scene alone.
      return using(open(1), async (view) => {
        await view.finish(1);
        return { count, few: await measure(1), many: await measure(10) };
      });
    },
    pixels: (width: number, height: number) => timeOf(openEngine, inputs.small.sceneWith(FEATURES.plastic), {}, width, height),
    async feature(name: string, input: string) {
      const time = (open: Open) => timeOf(open, inputs[input].sceneWith(FEATURES[name]), settingsOf(FEATURES[name]));
      return { engine: await time(openEngine), react: await time(openReact) };
    },
    async job(name: string, input: string) {
      const time = (open: Open) => jobs[name](open, () => inputs[input].sceneWith(FEATURES.plastic));
      return { engine: await time(openEngine), react: await time(openReact) };
    },
  };
  Object.assign(window, { measures });
  return {
    device: deviceName(renderer),
    names: { loop: [...Object.keys(inputs), ...(hasAssets ? ['model'] : [])], growth: Object.keys(GROWING), features: Object.keys(FEATURES), jobs: Object.keys(jobs) },
  };
}

Object.assign(window, { start });
