import type { Part, Source } from './geometry/Part';

/** A row of the heap has room for fewer than this, so nothing that would have fitted is refused. */
const TRIANGLES_A_ROW = 640;
const MOST_INSTANCES = 1_000_000;
const MOST_LIGHTS = 500_000;

const trianglesOf = (source: Source) => (Array.isArray(source) ? 0 : source.size);

/** Throws for a scene that is too large. It only counts, so the refusal comes before any tree is built. */
export function checkLimits(parts: Part[], lightObjects: number, maxTextureSize: number): void {
  const sources = new Set<Source>();
  let [triangles, instances, lights] = [0, 0, lightObjects];
  for (const { source, copies, ids, material } of parts) {
    const count = ids?.length ?? copies?.count ?? 1;
    if (!sources.has(source)) triangles += trianglesOf(source);
    sources.add(source);
    if (copies) instances += count;
    if (material.radiance) lights += count * (trianglesOf(source) || 1);
  }
  refuseOver(TRIANGLES_A_ROW * maxTextureSize, triangles, 'triangles');
  refuseOver(MOST_INSTANCES, instances, 'instances');
  refuseOver(MOST_LIGHTS, lights, 'lights and emissive triangles');
}

function refuseOver(most: number, count: number, what: string): void {
  if (count > most) throw new RangeError(`The scene has ${count} ${what}, and the limit here is ${most}.`);
}
