import { DirectionalLight, Group, Mesh, PointLight, SpotLight, TorusKnotGeometry, Vector3 } from 'three';
import { beforeAll, describe, expect, it } from 'vitest';
import { allEmitters, EMITTERS } from '../support/emitters';
import { areaLight, matte, placed, sceneOf } from '../support/props';
import { Random } from '../support/random';
import { channel, expectChiSquare, sum } from '../support/statistics';
import { expectDistribution, GRID } from './directions';
import { load, probeScene } from './probe';
import lights from './probes/lights.glsl';
import lightTree from './probes/lightTree.glsl';

const [SAMPLE, WEIGH, LOOK] = [0, 1, 2];
const RANDOMS = new Random(1).floats(4 * 2 ** 15);

const ask = (question: number, inputs: Float32Array, receiver = [0, 0, 0]) => probeScene(lights, { question, receiver, receiverNormal: [0, 0, 1] }, inputs);

beforeAll(() => load(allEmitters()));

describe.each(Object.keys(EMITTERS))('%s', (name) => {
  beforeAll(() => load(EMITTERS[name]()));

  it('is sampled by the density that a scattered ray credits it with', () => {
    const pdfs = channel(ask(WEIGH, RANDOMS), 3);
    // A surface seen edge on puts its samples in a sliver that the grid cannot integrate, so both sides leave those out.
    const limit = 30 * pdfs.toSorted()[pdfs.length / 4];
    const samples = ask(SAMPLE, RANDOMS).map((value, i) => (pdfs[i >> 2] < limit ? value : 0));
    expect(sum(channel(samples, 3))).toBeGreaterThan(pdfs.length / 20);
    expectDistribution(samples, channel(ask(LOOK, GRID), 3).map((pdf) => (pdf < limit ? pdf : 0)));
  });

  it('gives each sample the radiance that a ray finds there, over that density', () => {
    const samples = ask(SAMPLE, RANDOMS);
    const [weighed, seen] = [ask(WEIGH, RANDOMS), ask(LOOK, samples)];
    const differ = (a: number, b: number) => Math.abs(a - b) > 0.02 * b;
    const wrong = channel(samples, 3).map((drawn, i) => drawn * +(differ(weighed[4 * i] * weighed[4 * i + 3], seen[4 * i]) || differ(weighed[4 * i + 3], seen[4 * i + 3])));
    // Rounding moves a few samples over an outline, or the edge of a texel.
    expect(sum(wrong) / sum(channel(samples, 3))).toBeLessThan(3e-3);
  });
});

it('a planted error in where a light is seen from fails the chi-square test', () => {
  load(EMITTERS['an elliptical light']());
  const [samples, pdfs] = [ask(SAMPLE, RANDOMS), channel(ask(LOOK, GRID, [0.03, 0, 0]), 3)];
  expect(() => expectDistribution(samples, pdfs)).toThrow(/chi-square/);
});

describe.each([2, 3, 17, 200])('a light tree over %i mixed lights', (count) => {
  const random = new Random(count);
  const kinds = [() => new PointLight(), () => new SpotLight(), () => areaLight('rect', 1, 2), () => areaLight('disk', 1, 1), () => new DirectionalLight()];
  const inputs = RANDOMS.map((u, i) => (i % 4 === 1 ? (i >> 2) % count : u));

  it('picks each light as often as it says, and its chances sum to 1', () => {
    load(sceneOf(...Array.from({ length: count }, () => Object.assign(random.pose(random.pick(kinds)(), 5), { intensity: random.between(0.1, 10) }))));
    for (const normal of [new Vector3(), random.direction(), random.direction(), random.direction()]) {
      const answers = probeScene(lightTree, { receiver: random.point(6).toArray(), receiverNormal: normal.toArray() }, inputs);
      const [ranks, picked] = [channel(answers, 0), channel(answers, 1)];
      const chances = channel(answers, 2).subarray(0, count);
      expect(sum(chances)).toBeCloseTo(1, 5);
      expect(ranks.every((rank, i) => Math.abs(picked[i] / chances[rank] - 1) < 1e-4)).toBe(true);
      const bins = Array.from(chances, (chance) => ({ observed: 0, expected: chance * ranks.length }));
      for (const rank of ranks) bins[rank].observed++;
      expectChiSquare(bins);
    }
  });

  it('can pick lights that all lie in one place', () => {
    load(sceneOf(...Array.from({ length: count }, () => placed(new PointLight(), [1, 2, 3]))));
    const chances = channel(probeScene(lightTree, { receiver: [0, 0, 0], receiverNormal: [0, 0, 1] }, inputs), 2).subarray(0, count);
    for (const chance of chances) expect(chance * count).toBeCloseTo(1, 3);
  });
});

it('gives the emitters of large meshes the same chances when they move with the receiver, and fewer when they dim', async () => {
  const random = new Random(4);
  const knots = [-1, 1].map((x) => placed(new Mesh(new TorusKnotGeometry(0.4, 0.1, 40, 8), matte(0, 2)), [x, 0, 0]));
  const [group, count] = [new Group().add(...knots), 2 * 640];
  const scene = sceneOf(group);
  const inputs = RANDOMS.map((u, i) => (i % 4 === 1 ? (i >> 2) % count : u));
  async function sortedChances() {
    await load(scene);
    const answers = probeScene(lightTree, { receiver: group.localToWorld(new Vector3(0.3, 2, 1)).toArray(), receiverNormal: [0, 0, 0] }, inputs);
    const [ranks, picked, chances] = [channel(answers, 0), channel(answers, 1), channel(answers, 2).slice(0, count)];
    expect(ranks.every((rank, i) => Math.abs(picked[i] / chances[rank] - 1) < 1e-4)).toBe(true);
    return chances.sort();
  }
  const before = await sortedChances();
  group.rotation.set(random.between(1, 2), random.between(1, 2), 0);
  group.position.set(3, -2, 1);
  expect(sum((await sortedChances()).map((chance, i) => Math.abs(chance - before[i])))).toBeLessThan(1e-3);
  knots[0].material.emissive.multiplyScalar(1e-4);
  expect(sum((await sortedChances()).subarray(count / 2))).toBeGreaterThan(0.999);
});
