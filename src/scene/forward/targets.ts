import type { Sphere } from 'three';

export const MOST_TARGETS = 4;

/** A sphere around some casters, and the largest albedo among them. */
export interface Target {
  sphere: Sphere;
  albedo: number;
}

/** At most four spheres that hold all the given ones. Two become one wherever that costs the least area. */
export function gatherTargets(casters: Target[]): Target[] {
  const targets: Target[] = [];
  for (const { sphere, albedo } of casters) {
    targets.push({ sphere, albedo });
    const merges = targets.flatMap((a, i) => targets.slice(i + 1).map((b) => {
      const union = a.sphere.clone().union(b.sphere);
      return { a, b, union, growth: union.radius ** 2 - a.sphere.radius ** 2 - b.sphere.radius ** 2 };
    }));
    const [best] = merges.sort((a, b) => a.growth - b.growth);
    if (!best || (best.growth > 0 && targets.length <= MOST_TARGETS)) continue;
    Object.assign(best.a, { sphere: best.union, albedo: Math.max(best.a.albedo, best.b.albedo) });
    targets.splice(targets.indexOf(best.b), 1);
  }
  return targets;
}
