import { Box3, type Camera, type Light, type Mesh, type Vector3 } from 'three';
import { FLAG } from '../../layout/constants';
import type { RecordValues } from '../../layout/defineRecord';
import { fogRecord } from '../../layout/records';
import type { Fog } from '../../objects/Fog';
import type { Part } from '../geometry/Part';
import { Block, type Heap } from '../Heap';
import { channels, within } from '../materials/physical';
import { Snapshot } from '../Snapshot';
import type { Warn } from '../warnings';
import { albedoFor } from './albedo';
import { boxOf, type Lamp, lampsOf } from './lamps';
import { boundsOf, type Volume, volumeAround, volumeOf } from './volumes';

type Values = RecordValues<typeof fogRecord.fields>;

/** A narrower lobe is lost in a float's rounding. */
const MOST_ANISOTROPY = 0.99;
const LAMPS = [0, 1, 2, 3];

function mediumOf({ density, color, anisotropy }: Fog) {
  return { density: within(density, 0, 1e9), albedo: channels(color, 1, 1), anisotropy: within(1 + (anisotropy || 0), 1 - MOST_ANISOTROPY, 1 + MOST_ANISOTROPY) - 1 };
}

const hasRoom = ({ matrix }: Volume) => Number.isFinite(1 / matrix.determinant()) && matrix.elements.every(Number.isFinite);

function inAir(fog: Fog, { kind, matrix }: Volume): Values {
  const rows = matrix.clone().invert().transpose().elements;
  return { ...mediumOf(fog), kind, part: 0, isLit: 1, localFromWorldX: rows.slice(0, 4), localFromWorldY: rows.slice(4, 8), localFromWorldZ: rows.slice(8, 12) };
}

/** The scene's fogs, as integrator/fog.glsl reads them. */
export class FogTable {
  uniforms: Record<string, unknown> = {};
  isPresent = false;
  private readonly records = new Block();
  private readonly written = new Snapshot();
  private surveyed: { content: Box3; lamps: Lamp[] } | null = null;

  constructor(private readonly heap: Heap, private readonly warn: Warn) {}

  /** Call when parts or lights have changed. */
  forgetContent(): void {
    this.surveyed = null;
  }

  /** `hollow` are the meshes that only give fog its shape. Returns whether the picture may differ. */
  update(all: Fog[], hollow: Set<Mesh>, parts: Part[], lights: Light[], camera: Camera | null, origin: Vector3): boolean {
    const fogs = all.filter(({ density }) => density > 0);
    const { content, lamps } = fogs.length > 0 ? (this.surveyed ??= survey(parts, lights, origin)) : { content: new Box3(), lamps: [] };
    const shaped = fogs.filter(({ parent }) => hollow.has(parent as Mesh)).map((fog) => ({ fog, volume: volumeOf(fog.parent as Mesh, origin, this.warn) })).filter(({ volume }) => hasRoom(volume));
    const whole = volumeAround(shaped.reduce((box, { volume }) => box.union(boundsOf(volume)), content.clone()), camera, origin);
    const filling = fogs.filter(({ parent }) => !(parent && 'isMesh' in parent) && hasRoom(whole)).map((fog) => inAir(fog, whole));
    const clouds = fogs.flatMap((fog) => parts.filter(({ mesh, flags }) => mesh === fog.parent && flags & FLAG.SOLID).map((part) => inSolid(fog, part, lamps)));
    const records = [...filling, ...shaped.map(({ fog, volume }) => inAir(fog, volume)), ...clouds];

    const fogLamps = LAMPS.flatMap((i) => (lamps[i] ? [...lamps[i].center, lamps[i].radius] : [0, 0, 0, 1]));
    const fogLampBeams = LAMPS.flatMap((i) => lamps[i]?.beam ?? [0, 0, 0, 0]);
    const fogLampPowers = LAMPS.map((i) => (lamps[i] ? lamps[i].intensity / lamps[0].intensity : 0));
    for (const record of records) this.written.array(Object.values(record).flat() as number[]);
    if (!this.written.array(fogLamps).array(fogLampBeams).array(fogLampPowers).changed()) return false;

    const address = this.heap.reserve(this.records, records.length * fogRecord.texels);
    records.forEach((record, i) => fogRecord.write(this.heap, address + i * fogRecord.texels, record));
    this.uniforms = { fogs: [address, records.length], sceneFogs: filling.length, fogLamps, fogLampBeams, fogLampPowers };
    this.isPresent = records.length > 0;
    return true;
  }
}

function survey(parts: Part[], lights: Light[], origin: Vector3) {
  const lamps = lampsOf(lights, parts, origin);
  const content = parts.reduce((box, part) => box.union(boxOf(part)), new Box3());
  for (const { center } of lamps) content.expandByPoint(center);
  return { content, lamps };
}

/** Only a lamp inside the solid is worth a shadow ray, since the surface blocks all others. */
function inSolid(fog: Fog, part: Part, lamps: Lamp[]): Values {
  const { density, albedo, anisotropy } = mediumOf(fog);
  const box = boxOf(part);
  return {
    density, anisotropy, part: part.record.address,
    albedo: albedo.map((color) => albedoFor(color, anisotropy, part.material.values.ior ?? 1)),
    isLit: Number(lamps.some(({ center }) => box.containsPoint(center))),
  };
}
