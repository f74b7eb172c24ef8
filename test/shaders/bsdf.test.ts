import { describe, expect, it } from 'vitest';
import { AlbedoTable } from '../../src/gpu/AlbedoTable';
import type { Feature } from '../../src/layout/features';
import { Random } from '../support/random';
import { channel, estimate, expectMean, SIGMAS } from '../support/statistics';
import { expectDistribution, GRID, integrate } from './directions';
import { probe, renderer } from './probe';
import shader from './probes/bsdf.glsl';

const [SAMPLE, WEIGH, EVALUATE, EVALUATE_PAIR] = [0, 1, 2, 3];

const FEATURES: Feature[] = ['SPECULAR', 'ROUGH', 'GLASS', 'ROUGH_GLASS', 'SHEEN', 'CLEARCOAT', 'ROUGH_DIFFUSE', 'ANISOTROPY', 'RETROREFLECTION', 'IRIDESCENCE'];
const table = new AlbedoTable(renderer);
table.update(new Set(FEATURES));

const WHITE_PLASTIC = {
  color: 1, roughness: 0.5, metalness: 0, transmission: 0, eta: 1.5, thin: 0, sheen: 0, sheenRoughness: 0.5, clearcoat: 0, clearcoatRoughness: 0,
  diffuseRoughness: 0, anisotropy: 0, retroreflectivity: 0, iridescence: 0, filmThickness: 400,
};
type Surface = Partial<typeof WHITE_PLASTIC> & { features?: Feature[] };

const SURFACES: Record<string, Surface> = {
  'Lambert': { features: [] },
  'glossy metal': { metalness: 1, roughness: 0.3, color: 0.7 },
  'rough metal': { metalness: 1, roughness: 1 },
  'plastic': { color: 0.3, roughness: 0.35 },
  'smooth plastic': { color: 0.3, roughness: 0 },
  'glass from outside': { transmission: 1 },
  'glass from inside': { transmission: 1, eta: 1 / 1.5 },
  'very rough glass': { transmission: 1, roughness: 1, eta: 2 },
  'thin glass': { transmission: 1, thin: 1 },
  'velvet': { color: 0.2, sheen: 0.9 },
  'a rough clearcoat': { color: 0.2, clearcoat: 1, clearcoatRoughness: 0.3 },
  'a smooth clearcoat': { color: 0.2, clearcoat: 1 },
  'chalk': { features: ['ROUGH_DIFFUSE'], color: 0.7, diffuseRoughness: 1 },
  'brushed metal': { metalness: 1, roughness: 0.35, anisotropy: 0.7 },
  'a road sign': { metalness: 1, roughness: 0.35, retroreflectivity: 0.6 },
  'oily plastic': { color: 0.3, iridescence: 1 },
  'tempered steel': { metalness: 1, color: 0.5, iridescence: 1, filmThickness: 250 },
  'a rough soap film': { transmission: 1, thin: 1, iridescence: 1 },
};
const EVERY_LOBE = { color: 0.6, metalness: 0.3, transmission: 0.5, sheen: 0.5, clearcoat: 0.7, clearcoatRoughness: 0.3, diffuseRoughness: 0.5, anisotropy: 0.5, retroreflectivity: 0.3, iridescence: 0.5 };

const RANDOMS = new Random(1).floats(4 * 2 ** 16);

function ask(question: number, { features = FEATURES, ...surface }: Surface, cosine: number, first: Float32Array, second?: Float32Array) {
  const sine = Math.sqrt(1 - cosine * cosine);
  const uniforms = { ...WHITE_PLASTIC, ...surface, question, outgoing: [0.6 * sine, 0.8 * sine, cosine], albedoTable: table.target.texture };
  return probe(shader, Object.fromEntries(features.map((name) => [`HAS_${name}`, 1])), uniforms, first, second);
}

function albedo(surface: Surface, cosine: number) {
  const weights = ask(WEIGH, surface, cosine, RANDOMS.subarray(0, 4 * 2 ** 14));
  return estimate(channel(weights).map((rough, i) => rough + weights[4 * i + 1]));
}

describe.each(Object.entries({ ...SURFACES, 'every lobe at once': EVERY_LOBE }))('%s', (_, surface) => {
  it.each([0.95, 0.6, 0.15])('draws directions by its pdf, and weighs them to its value, at cosine %f', (cosine) => {
    const evaluated = ask(EVALUATE, surface, cosine, GRID);
    expectDistribution(ask(SAMPLE, surface, cosine, RANDOMS), channel(evaluated, 3));
    const [weights, integral] = [estimate(channel(ask(WEIGH, surface, cosine, RANDOMS))), integrate(channel(evaluated))];
    expectMean({ mean: weights.mean, error: Math.hypot(weights.error, integral.error) }, integral.mean);
  });
});

describe('swapping light and viewer', () => {
  const random = new Random(2);
  const directions = (side: number) => new Float32Array(Array.from({ length: 4096 }, () => random.direction()).flatMap(({ x, y, z }) => [x, y, side * Math.abs(z), 0]));
  const [above, alsoAbove, below] = [1, 1, -1].map(directions);

  /** Rough glass is made whole by a scale that depends on the viewer, which is divided out. */
  function worstAsymmetry(surface: Surface, others: Float32Array, ratio = 1): number {
    const [there, back] = [[others, above], [above, others]].map(([incoming, outgoing]) => {
      const answers = ask(EVALUATE_PAIR, surface, 1, incoming, outgoing);
      return channel(answers).map((value, i) => value / answers[4 * i + 1]);
    });
    expect(Math.max(...there)).toBeGreaterThan(0);
    return Math.max(...there.map((value, i) => Math.abs(value - ratio * back[i]) / (value + 1e-2)));
  }

  it.each(Object.entries(SURFACES))('changes nothing in the reflection off %s', (_, surface) => {
    expect(worstAsymmetry(surface, alsoAbove)).toBeLessThan(2e-3);
  });

  it.each(Object.entries(SURFACES).filter(([, { transmission }]) => transmission))('changes only the squared index through %s', (_, surface) => {
    expect(worstAsymmetry(surface, below, surface.thin ? 1 : (surface.eta ?? 1.5) ** 2)).toBeLessThan(1e-2);
  });
});

const COSINES = [1, 0.7, 0.4, 0.1, 0.02];

describe.each([0, 0.04, 0.15, 0.4, 0.7, 1])('at roughness %f, from every angle', (roughness) => {
  it.each<[string, Surface]>([
    ['metal', { metalness: 1 }],
    ['plastic', {}],
    ['glass', { transmission: 1 }],
    ['glass from inside', { transmission: 1, eta: 1 / 1.5 }],
    ['water from inside', { transmission: 1, eta: 1 / 1.33 }],
    ['thin glass', { transmission: 1, thin: 1 }],
    ['half glass', { transmission: 0.5 }],
    ['chalk', { features: ['ROUGH_DIFFUSE'], diffuseRoughness: roughness }],
    ['retroreflector', { metalness: 1, retroreflectivity: 0.7 }],
    ['soap film', { transmission: 1, thin: 1, iridescence: 1 }],
  ])('white %s keeps all light, within the error of its table', (_, surface) => {
    for (const cosine of COSINES) expectMean(albedo({ ...surface, roughness }, cosine), 1, roughness > 0 ? 0.015 : 1e-4, `cosine ${cosine}:`);
  });

  it.each([0.3, 0.7, 1])('white metal with anisotropy %f keeps all light, within the error of its coarser table', (anisotropy) => {
    for (const cosine of COSINES) expectMean(albedo({ metalness: 1, anisotropy, roughness: Math.max(roughness, 0.03) }, cosine), 1, 0.03, `cosine ${cosine}:`);
  });

  it.each<[string, Surface]>([
    ['a film', { iridescence: 1, roughness }],
    ['sheen', { sheen: 1, sheenRoughness: roughness }],
    ['clearcoat', { clearcoat: 1, clearcoatRoughness: roughness }],
  ])('%s over white adds no light, and keeps most', (_, surface) => {
    for (const cosine of COSINES) {
      const { mean, error } = albedo(surface, cosine);
      expect(mean, `cosine ${cosine}`).toBeLessThan(1.015 + SIGMAS * error);
      expect(mean, `cosine ${cosine}`).toBeGreaterThan(0.75 - SIGMAS * error);
    }
  });
});

describe('smooth glass', () => {
  it.each([[1.5, 1], [1.5, 0.5], [1.5, 0.1], [1 / 1.5, 0.9], [1 / 1.5, 0.5]])('follows Snell and Fresnel, with index %f at cosine %f', (eta, cosine) => {
    const before = Math.acos(Math.min(cosine, 1 - 1e-9));
    const after = Math.asin(Math.min(Math.sin(before) / eta, 1));
    const reflectance = 0.5 * ((Math.sin(before - after) / Math.sin(before + after)) ** 2 + (Math.tan(before - after) / Math.tan(before + after)) ** 2);
    const heights = channel(ask(SAMPLE, { transmission: 1, roughness: 0, eta }, cosine, RANDOMS), 2);
    expectMean(estimate(heights.map((z) => +(z > 0))), reflectance);
    expect(heights.every((z) => Math.abs(z - (z > 0 ? cosine : -Math.cos(after))) < 1e-5)).toBe(true);
  });
});

it('a planted error of 4% in roughness fails the chi-square test', () => {
  const samples = ask(SAMPLE, { metalness: 1, roughness: 0.5 }, 0.6, RANDOMS);
  const pdfs = channel(ask(EVALUATE, { metalness: 1, roughness: 0.52 }, 0.6, GRID), 3);
  expect(() => expectDistribution(samples, pdfs)).toThrow(/chi-square/);
});
