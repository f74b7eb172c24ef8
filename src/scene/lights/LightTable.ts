import type { Light, Vector3 } from 'three';
import { FLAG, KIND, LIGHT } from '../../layout/constants';
import type { Feature } from '../../layout/features';
import { hemisphereRecord, lightRecord, partRecord } from '../../layout/records';
import { sum } from '../../state/sum';
import { Chore, Slice } from '../Chore';
import { Source } from '../forward/Source';
import type { Part } from '../geometry/Part';
import { isFiniteMatrix } from '../geometry/placements';
import { Block, type Heap } from '../Heap';
import type { TracedMaterial } from '../materials/TracedMaterial';
import { eachInChunks, type Steps } from '../steps';
import type { Warn } from '../warnings';
import { packAreaTree } from './areaTree';
import { distantCluster } from './clusters';
import { type Emitter, meanOf } from './Emitter';
import { type Leaf, LEAF, lightTreeTexels, NO_RANK, packLightTree } from './lightTree';
import { emitterCountOf, surfaceEmitters } from './surfaceEmitters';
import { emitterOf, hemisphereOf } from './threeLights';

/** The map of each light. */
export type Slides = (TracedMaterial | null)[];

/** Of one emitter, where a triangle's place in a tree costs 1. */
const EMITTER_COST = 16;

const isGhost = ({ record }: Emitter) => ((record.flags ?? 0) & FLAG.GHOST) !== 0;

function featureOf(emitter: Emitter): Feature {
  switch (emitter.record.kind) {
    case KIND.TRIANGLE: return 'TRIANGLE_LIGHTS';
    case LIGHT.RECTANGLE: return 'RECTANGLE_LIGHTS';
    case LIGHT.POINT: return 'POINT_LIGHTS';
    case LIGHT.DIRECTIONAL: return 'DIRECTIONAL_LIGHTS';
    case LIGHT.ENVIRONMENT: return 'ENVIRONMENT_LIGHT';
    default: return isGhost(emitter) ? 'DISK_LIGHTS' : 'SHAPE_LIGHTS';
  }
}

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
  private readonly records = new Block();
  private readonly nodes = new Block();
  private readonly areaNodes = new Block();
  private readonly hemisphereList = new Block();

  constructor(private readonly heap: Heap, private readonly warn: Warn) {}

  get isBuilt(): boolean {
    return this.work === null;
  }

  /** About that of a white surface there, with nothing in the way. */
  radianceAt(point: Vector3): number {
    return this.ambientRadiance + sum(this.sources.map((source) => source.seenFrom(point, 1e-6).irradiance)) / Math.PI;
  }

  /** Drops any work that was begun, since the parts that it reads may be gone. `environment` is the irradiance of the environment's sampled part. */
  begin(lights: Light[], slides: Slides, emissiveParts: Part[], environment: number, origin: Vector3): void {
    const cost = EMITTER_COST * emissiveParts.reduce((sum, part) => sum + emitterCountOf(part), lights.length);
    const plans = [{ cost, steps: () => this.build(lights, slides, emissiveParts, environment, origin) }];
    this.work = { chore: new Chore(() => plans.pop() ?? null) };
  }

  /** Builds a few lights at once, and many a slice at a time. Returns whether this call finished them. */
  advance(): boolean {
    if (!this.work || !new Slice().run([this.work])) return false;
    this.work = null;
    return true;
  }

  private *build(lights: Light[], slides: Slides, emissiveParts: Part[], environment: number, origin: Vector3): Steps {
    const { heap } = this;
    const { sampled, hemispheres } = this.sort(lights, slides, origin);
    const ghosts = sampled.filter(isGhost);
    const surroundings: Emitter[] = environment > 0 ? [{ record: { kind: LIGHT.ENVIRONMENT }, cluster: distantCluster(environment) }] : [];
    const ofParts: Emitter[][] = [];
    for (const part of emissiveParts) ofParts.push(yield* surfaceEmitters(heap, part, part.material.radiance!));
    const singles = [ghosts, sampled.filter((emitter) => !isGhost(emitter)), surroundings].flat();
    const groups = [...ofParts, ...singles.map((emitter) => [emitter])].filter((group) => group.length > 0);
    const emitters = groups.flat();

    const first = heap.reserve(this.records, emitters.length * lightRecord.texels);
    let next = first;
    emissiveParts.forEach((part, i) => {
      partRecord.write(heap, part.record.address, { emitters: next });
      heap.touch(part.record);
      next += ofParts[i].length * lightRecord.texels;
    });
    this.areaLights = [next, ghosts.length];

    this.features = new Set(slides.flatMap((slide): Feature[] => (slide ? ['SPOT_MAPS', ...slide.features.filter((name) => name === 'FLOAT_MAPS')] : [])));
    const leaves: Leaf[] = [];
    yield* eachInChunks(emitters, (emitter, i) => {
      const address = first + i * lightRecord.texels;
      lightRecord.write(heap, address, { flags: 0, ...emitter.record, rank: NO_RANK });
      if (!(emitter.cluster.intensity > 0)) return;
      leaves.push({ address, cluster: emitter.cluster });
      this.features.add('LIGHTS').add(featureOf(emitter));
    });
    yield* this.writeSources(groups, first);
    this.areaTree = packAreaTree(heap, this.areaNodes, ghosts, next);
    if (this.areaTree[1] > 0) this.features.add('AREA_TREE');
    if (leaves.length > 1) this.features.add('LIGHT_TREE');

    const nodes = heap.reserve(this.nodes, lightTreeTexels(leaves.length));
    const { root, ranked } = yield* packLightTree(heap, nodes, leaves);
    yield* eachInChunks(ranked, ({ address }, rank) => lightRecord.write(heap, address, { rank }));
    // Again, since an upload may have come between the steps.
    for (const block of [this.records, this.nodes]) heap.touch(block);
    this.lightTree = [nodes, root];
    this.environmentRank = ranked.findIndex(({ cluster }) => cluster === surroundings[0]?.cluster) >>> 0;

    const list = heap.reserve(this.hemisphereList, hemispheres.length * hemisphereRecord.texels);
    hemispheres.forEach((values, i) => hemisphereRecord.write(heap, list + i * hemisphereRecord.texels, values));
    this.hemispheres = [list, hemispheres.length];
    this.ambientRadiance = sum(hemispheres.map(({ sky }) => meanOf(sky as number[])));
    if (hemispheres.length > 0) this.features.add('HEMISPHERES');
  }

  private *writeSources(groups: Emitter[][], address: number): Steps {
    const sources: Source[] = [];
    for (const group of groups) {
      const source = new Source(group, address);
      let below = 0;
      yield* eachInChunks(group, ({ cluster }) => {
        const chance = cluster.intensity / (source.total || 1);
        lightRecord.write(this.heap, address, { below, chance, source: sources.length });
        below += chance;
        address += lightRecord.texels;
      });
      sources.push(source);
    }
    this.sources = sources;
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
