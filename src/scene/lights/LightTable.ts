import type { Light, Vector3 } from 'three';
import { LIGHT } from '../../layout/constants';
import type { Feature } from '../../layout/features';
import { hemisphereRecord, lightRecord, partRecord } from '../../layout/records';
import { sum } from '../../state/sum';
import { Chore, Slice } from '../Chore';
import type { Source } from '../forward/Source';
import type { Part } from '../geometry/Part';
import { isFiniteMatrix } from '../geometry/placements';
import { Block, type Heap } from '../Heap';
import type { TracedMaterial } from '../materials/TracedMaterial';
import type { Steps } from '../steps';
import type { Warn } from '../warnings';
import { packAreaTree } from './areaTree';
import { distantCluster } from './clusters';
import { type Emitter, meanOf } from './Emitter';
import { Fixture } from './Fixture';
import { LEAF, lightTreeTexels, NO_RANK, packLightTree } from './lightTree';
import { emitterCountOf, surfaceEmitters } from './surfaceEmitters';
import { emitterOf, hemisphereOf } from './threeLights';
import { isGhost, writeEmitters, type Written } from './writeEmitters';

/** The map of each light. */
export type Slides = (TracedMaterial | null)[];

/** Of making one emitter, and of copying one of a fixture's, where a triangle's place in a tree costs 1. */
const [EMITTER_COST, COPY_COST] = [16, 0.5];
/** Emitters are picked better from one tree over them all. So only a scene with more than the first has fixtures: its parts with more than the second. */
const [MOST_IN_ONE_TREE, MOST_LOOSE] = [1000, 32];

/** Every source of light as a record, and the tree that picks among them. */
export class LightTable {
  /** The values of the shader's uniforms of the same names. */
  lightTree = [0, LEAF];
  areaLights = [0, 0];
  areaTree = [0, 0];
  hemispheres = [0, 0];
  environmentRank = NO_RANK;
  features = new Set<Feature>();
  sources: Source[] = [];

  private ambientRadiance = 0;
  private work: { chore: Chore } | null = null;
  private readonly fixtures = new WeakMap<Part, Fixture>();
  private readonly records = new Block();
  private readonly nodes = new Block();
  private readonly areaNodes = new Block();
  private readonly hemisphereList = new Block();

  constructor(private readonly heap: Heap, private readonly warn: Warn) {}

  get isBuilt(): boolean {
    return this.work === null;
  }

  /** About the radiance of a white surface there, with nothing in the way; and the addresses of the four strongest lights with no size, and then zeros, with their part of that radiance. */
  seenFrom(point: Vector3): { radiance: number; punctual: number[]; punctualRadiance: number } {
    const lit = this.sources.map((source) => ({ source, irradiance: source.seenFrom(point, 1e-6).irradiance }));
    const punctual = lit.filter(({ source }) => source.isPunctual).sort((a, b) => b.irradiance - a.irradiance).slice(0, 4);
    const radianceOf = (some: typeof lit) => sum(some.map(({ irradiance }) => irradiance)) / Math.PI;
    return { radiance: this.ambientRadiance + radianceOf(lit), punctual: [0, 1, 2, 3].map((i) => punctual[i]?.source.first ?? 0), punctualRadiance: radianceOf(punctual) };
  }

  /** Drops any work that was begun, since the parts that it reads may be gone. `environment` is the irradiance of the environment's sampled part. */
  begin(lights: Light[], slides: Slides, emissiveParts: Part[], environment: number, origin: Vector3): void {
    const counts = emissiveParts.map(emitterCountOf);
    const hasFixtures = sum(counts) > MOST_IN_ONE_TREE;
    const cost = EMITTER_COST * lights.length + sum(emissiveParts.map((part, i) => this.noticePart(part, hasFixtures && counts[i] > MOST_LOOSE) * counts[i]));
    const plans = [{ cost, steps: () => this.build(lights, slides, emissiveParts, counts, environment, origin) }];
    this.work = { chore: new Chore(() => plans.pop() ?? null) };
  }

  /** Builds a few lights at once, and many a slice at a time. Returns whether this call finished them. */
  advance(): boolean {
    if (!this.work || !new Slice().run([this.work])) return false;
    this.work = null;
    return true;
  }

  private *build(lights: Light[], slides: Slides, emissiveParts: Part[], counts: number[], environment: number, origin: Vector3): Steps {
    const { heap } = this;
    const { sampled, hemispheres } = this.sort(lights, slides, origin);
    const ghosts = sampled.filter(isGhost);
    const surroundings: Emitter[] = environment > 0 ? [{ record: { kind: LIGHT.ENVIRONMENT }, cluster: distantCluster(environment) }] : [];
    const singles = [ghosts, sampled.filter((emitter) => !isGhost(emitter)), surroundings].flat();

    let next = heap.reserve(this.records, (sum(counts) + singles.length) * lightRecord.texels);
    const written: Written[] = [];
    for (const [i, part] of emissiveParts.entries()) {
      partRecord.write(heap, part.record.address, { emitters: next });
      heap.touch(part.record);
      if (counts[i] > 0) written.push(yield* this.writePart(part, next, written.length));
      next += counts[i] * lightRecord.texels;
    }
    this.areaLights = [next, ghosts.length];
    for (const [i, emitter] of singles.entries()) written.push(yield* writeEmitters(heap, next + i * lightRecord.texels, [emitter], written.length));
    this.sources = written.map(({ source }) => source);

    this.features = new Set(slides.flatMap((slide): Feature[] => (slide ? ['SPOT_MAPS', ...slide.features.filter((name) => name === 'FLOAT_MAPS')] : [])));
    for (const { features } of written) for (const feature of features) this.features.add(feature);
    this.areaTree = packAreaTree(heap, this.areaNodes, ghosts, next);
    if (this.areaTree[1] > 0) this.features.add('AREA_TREE');

    const branches = written.flatMap((each) => each.branches);
    const size = sum(branches.map((branch) => branch.size));
    if (size > 1) this.features.add('LIGHT_TREE');
    const nodes = heap.reserve(this.nodes, lightTreeTexels(size));
    this.lightTree = [nodes, (yield* packLightTree(heap, nodes, branches))?.link ?? LEAF];
    // Again, since an upload may have come between the steps.
    for (const block of [this.records, this.nodes]) heap.touch(block);
    this.environmentRank = environment > 0 ? heap.uints[4 * this.sources.at(-1)!.first + lightRecord.offsets.rank] : NO_RANK;

    const list = heap.reserve(this.hemisphereList, hemispheres.length * hemisphereRecord.texels);
    hemispheres.forEach((values, i) => hemisphereRecord.write(heap, list + i * hemisphereRecord.texels, values));
    this.hemispheres = [list, hemispheres.length];
    this.ambientRadiance = sum(hemispheres.map(({ sky }) => meanOf(sky as number[])));
    if (hemispheres.length > 0) this.features.add('HEMISPHERES');
  }

  private *writePart(part: Part, first: number, sourceIndex: number): Steps<Written> {
    const { heap } = this;
    const fixture = this.fixtures.get(part);
    if (!fixture) return yield* writeEmitters(heap, first, yield* surfaceEmitters(heap, part, part.material.radiance!), sourceIndex);
    yield* fixture.build(heap);
    return yield* fixture.write(heap, first, sourceIndex);
  }

  /** Returns what it costs to write each of its emitters. */
  private noticePart(part: Part, isFixture: boolean): number {
    const { fixtures } = this;
    if (!isFixture) fixtures.delete(part);
    else if (!fixtures.has(part)) fixtures.set(part, new Fixture(part));
    return fixtures.get(part)?.notice() ? COPY_COST : EMITTER_COST;
  }

  private sort(lights: Light[], slides: Slides, origin: Vector3) {
    const sampled: Emitter[] = [];
    const hemispheres = [];
    for (const [i, light] of lights.entries()) {
      if (!isFiniteMatrix(light.matrixWorld)) {
        this.warn('bad-transform', light, 'is left out: its transform is not finite.');
        continue;
      }
      const emitter = emitterOf(light, origin, slides[i]?.maps.length ? slides[i].mapBlock.address : 0);
      const hemisphere = hemisphereOf(light);
      if (hemisphere) hemispheres.push(hemisphere);
      else if (!emitter) this.warn('unsupported-light', light, 'is left out: this kind of light cannot be traced.');
      else if (emitter.cluster.intensity > 0) sampled.push(emitter);
    }
    return { sampled, hemispheres };
  }
}
