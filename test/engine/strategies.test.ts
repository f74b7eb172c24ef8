import { type BufferGeometry, type Material, Mesh, PointLight, type Scene, SphereGeometry } from 'three';
import { beforeAll, describe, expect, it } from 'vitest';
import { type Advanced, exactSphere, type Settings } from '../../src/core';
import { allEmitters, EMITTERS } from '../support/emitters';
import { areaLight, cameraAbove, floor, grey, matte, physical, placed } from '../support/props';
import { channel, estimate, expectMean, SIGMAS } from '../support/statistics';
import { sharedTracer } from '../support/tracing';

const standard = sharedTracer(32);
const advanced = sharedTracer(32);
const overcounting = sharedTracer(32, [[/\*= scatterShare\(/g, '*= 0.05 + scatterShare(']]);

const STRATEGIES: Advanced[] = [{ lightSampling: 'light' }, { lightSampling: 'bsdf' }];

const camera = cameraAbove(0.25, 0.15);

/** A tracer's shader only grows, so one scene with everything saves compiling for each. */
function compileFor(scene: Scene): void {
  // A hook each, so that each slow compile has a time limit of its own.
  beforeAll(async () => void (await standard.trace(scene, camera, { samples: 1 })));
  beforeAll(async () => void (await advanced.trace(scene, camera, { samples: 1, advanced: STRATEGIES[0] })));
}

/** The brightness by another strategy over that by the default, from the differences of their pixels. */
async function ratioOf(scene: Scene, other: typeof standard, strategy: Advanced, settings: Partial<Settings> = {}) {
  const a = channel(await standard.trace(scene, camera, { bounces: 1, samples: 128, ...settings, seed: 1 }));
  const b = channel(await other.trace(scene, camera, { bounces: 1, samples: 128, ...settings, advanced: strategy, seed: 2 }));
  const { mean } = estimate(a);
  return estimate(b.map((value, i) => 1 + (value - a[i]) / mean));
}

async function expectAgreement(scene: Scene, settings?: Partial<Settings>, strategies = STRATEGIES) {
  for (const strategy of strategies) {
    const ratio = await ratioOf(scene, advanced, strategy, settings);
    expectMean(ratio, 1, 1e-3, JSON.stringify(strategy));
    expect(SIGMAS * ratio.error, 'the smallest error that would show').toBeLessThan(0.1);
  }
}

const MATERIALS: Record<string, Material> = {
  'rough metal': physical({ metalness: 1, roughness: 0.4 }),
  'smooth plastic': physical({ color: grey(0.5), roughness: 0 }),
  'rough glass': physical({ transmission: 1, thickness: 1, roughness: 0.5 }),
  'thin rough glass': physical({ transmission: 1, roughness: 0.5 }),
  'coated velvet': physical({ color: grey(0.3), sheen: 1, sheenColor: grey(0.8), sheenRoughness: 0.5, clearcoat: 1, clearcoatRoughness: 0.3 }),
};

describe('sampling only lights, only the surface, or both gives the same picture', () => {
  const mixed = () => allEmitters().add(floor(), placed(new PointLight(), [1, 0, 0.4]));
  compileFor(mixed());

  it.each(Object.keys(EMITTERS))('under %s', (name) => expectAgreement(EMITTERS[name]().add(floor())));

  it('under all of them, over several bounces', () => expectAgreement(mixed(), { bounces: 3 }));

  it('as do uniform directions, and several light samples a hit', () =>
    expectAgreement(mixed(), { bounces: 3 }, [{ lightSampling: 'hemisphere' }, { lightSamples: 3 }, { lightSampling: 'light', lightSamples: 4 }, { lightSampling: 'bsdf', lightSamples: 2 }]));

  it('and not when a weight is wrong', async () => {
    const planted = await ratioOf(EMITTERS['a near rectangle']().add(floor()), overcounting, STRATEGIES[0]);
    expect(() => expectMean(planted, 1, 1e-3)).toThrow();
  });
});

describe('they also agree on a ball', () => {
  const ball = (material: Material, geometry: BufferGeometry = exactSphere(0.14)) => new Mesh(geometry, material);
  function lit(...balls: Mesh[]): Scene {
    const behind = placed(areaLight('rect', 2, 2, 2), [0.3, 0, -1], [Math.PI, 0, 0]);
    const lamps = ['a near rectangle', 'a round sphere'].flatMap((name) => EMITTERS[name]().children);
    return Object.assign(EMITTERS['a turned environment'](), { background: null, environmentIntensity: 0.2 }).add(behind, ...lamps, ...balls);
  }

  compileFor(lit(...Object.values(MATERIALS).map((material) => ball(material)), ball(matte(1), new SphereGeometry())));

  it.each(Object.keys(MATERIALS))('of %s', (name) => expectAgreement(lit(ball(MATERIALS[name])), { bounces: 4, samples: 384 }));

  it.each(['smooth plastic', 'rough glass', 'coated velvet'])('and on a sheet of %s, by uniform directions and by several light samples', (name) =>
    expectAgreement(lit(floor(MATERIALS[name])), { samples: 384 }, [{ lightSampling: 'hemisphere' }, { lightSamples: 2 }]));

  it('that is coarse and smooth shaded', () => expectAgreement(lit(ball(matte(0.8), new SphereGeometry(0.14, 6, 4))), { bounces: 4 }));
});
