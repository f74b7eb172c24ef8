import type { Sphere } from 'three';

export const MOST_TARGETS = 4;

/** A sphere around some casters, and the largest albedo among them. */
export interface Target {
  sphere: Sphere;
  albedo: number;
  /** Of a floor or a wall far larger than the content. Anything merged with it would get hardly any paths. */
  isVast?: boolean;
}

/** The area that one sphere around both has more than the two, over four pi. */
function growthOf(a: Sphere, b: Sphere): number {
  const radius = Math.max(a.radius, b.radius, (a.center.distanceTo(b.center) + a.radius + b.radius) / 2);
  return radius * radius - a.radius * a.radius - b.radius * b.radius;
}

const areAlike = (a: Sphere, b: Sphere) => a.radius <= 2 * b.radius && b.radius <= 2 * a.radius;

/** At most four spheres that hold all the given ones. Two become one wherever that costs the least area, but while there is room only two of like size. */
export function gatherTargets(casters: Target[]): Target[] {
  const targets: Target[] = [];
  for (const { sphere, albedo, isVast = false } of casters) {
    targets.push({ sphere: sphere.clone(), albedo, isVast });
    const hasRoom = targets.length <= MOST_TARGETS;
    let least = Infinity;
    let kept = 0;
    let merged = 0;
    for (let a = 0; a < targets.length; a++) {
      for (let b = a + 1; b < targets.length; b++) {
        if (targets[a].isVast !== targets[b].isVast || (hasRoom && !areAlike(targets[a].sphere, targets[b].sphere))) continue;
        const growth = growthOf(targets[a].sphere, targets[b].sphere);
        if (!(growth < least)) continue;
        least = growth;
        kept = a;
        merged = b;
      }
    }
    if (least > 0 && hasRoom) continue;
    targets[kept].sphere.union(targets[merged].sphere);
    targets[kept].albedo = Math.max(targets[kept].albedo, targets[merged].albedo);
    targets.splice(merged, 1);
  }
  return targets;
}
