import { Box3, MathUtils, Sphere, Vector3 } from 'three';
import { FLAG, LIGHT } from '../../layout/constants';
import { sum } from '../../state/sum';
import type { Part } from '../geometry/Part';
import { type Caster, nearContent, thingOf } from './casters';
import { isHidden } from './hidden';
import type { Source } from './Source';
import { gatherTargets, MOST_TARGETS, type Target } from './targets';

/** How light paths are to be sent. It depends on the scene alone, and only speed depends on it, but for lights that have no size. */
export interface Plan {
  targets: Target[];
  /** For each source, the chance that a path leaves it for each target, and then in any direction. */
  chances: number[][];
  /** Light paths for each sample of a pixel. */
  pathsPerSample: number;
  /** The share of them that is aimed. */
  causticShare: number;
  /** Whether the camera can see surfaces in a mirror or through glass. */
  needsPhotons: boolean;
  /** Whether one sample without light paths would lack light. */
  isEssential: boolean;
  /** Where the content is, how bright it typically is, and how far the scene extends from it. */
  center: Vector3;
  irradiance: number;
  extent: number;
}

export interface Stage {
  parts: Part[];
  /** Until they are, the plan is a guess that lets the right shader compile meanwhile. */
  isPacked: boolean;
  sources: Source[];
  /** The solid angle of the bright part of the environment, and the irradiance from the rest. */
  sky: { solidAngle: number; irradiance: number };
  hasCatcher: boolean;
}

/** Variances of one sample, over the square of its mean. Light paths pay for their time above the first; below the second they are not worth it on a shadow catcher alone. */
const LEAST_VARIANCE = 1;
const LEAST_ON_CATCHER = 40;
/** Stands for the size of a light that has none. */
const LEAST_SOLID_ANGLE = 1e-3;
/** A light path must be this many times as likely to find a caustic as a camera path is. */
const LEAST_ADVANTAGE = 9;
/** The strongest sources and largest casters are enough to decide by. */
const MOST_SOURCES = 16;
const MOST_CASTERS = 256;
/** For each sample of a pixel. A faint caustic needs few. */
const causticPaths = (energy: number) => MathUtils.clamp(2 * energy, 0.04, 0.5);
const HIDDEN_PATHS = 3;
/** Of the content's size: a light's surroundings are its shade if they are this near. */
const SHADE_SIZE = 1 / 4;

const boundsOf = (boxes: Box3[]) => boxes.reduce((all, box) => all.union(box), new Box3());

/** `flatMap` is many times slower, which shows with a thousand parts. */
function collect<From, To>(items: From[], take: (item: From) => To[]): To[] {
  const all: To[] = [];
  for (const item of items) for (const value of take(item)) all.push(value);
  return all;
}

/** Null where the scene would gain nothing from light paths. */
export function planForward({ parts, isPacked, sources, sky, hasCatcher }: Stage): Plan | null {
  if (sources.length === 0 || parts.length === 0) return null;
  const things = parts.map((part) => thingOf(part, isPacked));
  const bounds = boundsOf(collect(things, ({ boxes }) => boxes));
  // What a picture is likely to be of: all but floors and walls.
  const bulky = collect(things, (thing) => thing.bulky);
  const content = (bulky.length > 0 ? boundsOf(bulky) : bounds).getBoundingSphere(new Sphere());
  const viewArea = 4 * content.radius ** 2;
  const lit = sources.map((source) => ({ source, irradiance: source.seenFrom(content.center, content.radius).irradiance })).filter(({ irradiance }) => irradiance > 0);
  const irradiance = sky.irradiance + sum(lit.map((light) => light.irradiance));
  if (!(viewArea > 0 && viewArea < Infinity && irradiance < Infinity)) return null;
  const strongest = lit.sort((a, b) => b.irradiance - a.irradiance).slice(0, MOST_SOURCES);

  // The caustics' share of the picture's light, and what camera paths alone would make of it.
  let [energy, variance] = [0, 0];
  /** Returns false where light paths would do no better. */
  const addCaustic = (source: Source, { sphere, outline, albedo, blur }: Caster) => {
    const seen = source.seenFrom(sphere.center, sphere.radius);
    const size = source.kind === LIGHT.ENVIRONMENT ? sky.solidAngle : seen.solidAngle;
    const advantage = viewArea / sphere.radius ** 2 / (size + (3 * blur) / albedo);
    const share = advantage > LEAST_ADVANTAGE ? Math.min(seen.irradiance / irradiance, 1) * albedo * Math.min(outline / viewArea, 1) : 0;
    if (!(share > 0)) return false;
    energy += share;
    variance += (share * Math.PI) / Math.max(size + blur, LEAST_SOLID_ANGLE);
    return true;
  };
  const candidates = collect(collect(things, (thing) => thing.casters), (caster) => nearContent(caster, content));
  const casters = candidates.sort((a, b) => b.outline * b.albedo - a.outline * a.albedo).filter((caster, rank) => {
    let casts = false;
    for (let i = 0; i < strongest.length && (i === 0 || rank < MOST_CASTERS); i++) casts = addCaustic(strongest[i].source, caster) || casts;
    return casts;
  });
  const hasReceiver = things.some(({ gloss }) => !gloss || gloss.albedo < 0.5);
  const castsCaustics = hasReceiver ? variance > LEAST_VARIANCE : hasCatcher && variance > LEAST_ON_CATCHER;

  const shades = collect(things, ({ material, boxes }) => (material.radiance || material.flags & FLAG.GLASS ? [] : boxes));
  const hidden = strongest.filter((light) => !light.source.isDistant && hasReceiver
    && isHidden(light.source, shades, 2 * content.radius * SHADE_SIZE * Math.sqrt(light.irradiance / irradiance)));
  if (!castsCaustics && hidden.length === 0) return null;

  const targets = castsCaustics ? gatherTargets(casters) : [];
  const aimed = sources.map((source) => Array.from({ length: MOST_TARGETS }, (_, i) => {
    const { sphere, albedo } = targets[i] ?? {};
    return sphere ? source.seenFrom(sphere.center, sphere.radius).irradiance * Math.min(sphere.radius, content.radius) ** 2 * Math.sqrt(albedo) : 0;
  }));
  const unaimed = sources.map((source) => hidden.find((light) => light.source === source)?.irradiance ?? 0);
  const [aimedTotal, unaimedTotal] = [sum(aimed.flat()), sum(unaimed)];
  const [forCaustics, forHidden] = [aimedTotal > 0 ? causticPaths(energy) : 0, unaimedTotal > 0 ? HIDDEN_PATHS : 0];
  const pathsPerSample = forCaustics + forHidden;
  if (pathsPerSample === 0) return null;
  return {
    targets, pathsPerSample, causticShare: forCaustics / pathsPerSample, irradiance, center: content.center,
    chances: aimed.map((row, i) => [...row.map((flux) => (flux * forCaustics) / (aimedTotal || 1)), (unaimed[i] * forHidden) / (unaimedTotal || 1)].map((paths) => paths / pathsPerSample)),
    needsPhotons: castsCaustics && things.some(({ gloss }) => gloss?.blur === 0),
    isEssential: castsCaustics && sources.some(({ isPunctual }) => isPunctual),
    extent: Math.min(Math.max(bounds.getSize(new Vector3()).length(), ...targets.map(({ sphere }) => 2 * sphere.radius)), 2000 * content.radius),
  };
}
