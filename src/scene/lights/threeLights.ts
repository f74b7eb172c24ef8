import {
  type DirectionalLight, type HemisphereLight, type Light, Matrix4, type PointLight, type RectAreaLight, type SpotLight, Vector3,
} from 'three';
import { FLAG, KIND, LIGHT } from '../../layout/constants';
import type { RecordValues } from '../../layout/defineRecord';
import { packDirection } from '../../layout/octahedral';
import type { hemisphereRecord } from '../../layout/records';
import type { AreaLight } from '../../objects/AreaLight';
import { channels, within } from '../materials/physical';
import type { TracedMaterial } from '../materials/TracedMaterial';
import type { Snapshot } from '../Snapshot';
import { distantCluster, localCluster } from './clusters';
import { type Emitter, meanOf } from './Emitter';

type AnyLight = Light & Partial<Pick<SpotLight, 'target' | 'distance' | 'decay' | 'angle' | 'penumbra'> & Pick<HemisphereLight, 'groundColor'> & Pick<AreaLight, 'width' | 'height' | 'shape' | 'visibleToCamera'>>;

const positionOf = ({ matrixWorld }: { matrixWorld: Matrix4 }) => new Vector3().setFromMatrixPosition(matrixWorld);

/** A spot's map fills the view of its shadow camera. These take a slope from the axis to that view's -1 to 1. */
function slideScales({ angle, shadow }: SpotLight): number[] {
  const vertical = 1 / Math.tan(angle * shadow.focus);
  return [(vertical * shadow.mapSize.height) / (shadow.mapSize.width * shadow.aspect), vertical];
}

export function noteLight(snapshot: Snapshot, light: AnyLight, slide: TracedMaterial | null): void {
  const { color, groundColor, target } = light;
  snapshot.value(light.type).value(light.shape).value(light.visibleToCamera).array(light.matrixWorld.elements);
  snapshot.array([color.r, color.g, color.b, light.intensity, light.distance ?? 0, light.decay ?? 0, light.angle ?? 0, light.penumbra ?? 0, light.width ?? 0, light.height ?? 0]);
  if (slide) snapshot.value(slide).array([slide.version, slide.mapBlock.address, ...slideScales(light as SpotLight)]);
  if (groundColor) snapshot.array(groundColor.toArray());
  if (target?.isObject3D) snapshot.array(target.matrixWorld.elements);
}

function areaEmitter(light: RectAreaLight & AnyLight, radiance: number[], center: Vector3): Emitter {
  // As in raster, the object's scale does not size the light.
  const rotation = new Matrix4().extractRotation(light.matrixWorld);
  const x = new Vector3().setFromMatrixColumn(rotation, 0).multiplyScalar(light.width / 2);
  const y = new Vector3().setFromMatrixColumn(rotation, 1).projectOnPlane(x).setLength(light.height / 2);
  const normal = y.clone().cross(x).normalize();
  const round = light.shape === 'disk';
  const area = (round ? Math.PI : 4) * x.length() * y.length();
  const corners = [-1, 1].flatMap((u) => [-1, 1].map((v) => center.clone().addScaledVector(x, u).addScaledVector(y, v)));
  return {
    cluster: localCluster(corners, meanOf(radiance) * area, normal),
    record: {
      kind: round ? KIND.DISK : LIGHT.RECTANGLE,
      flags: FLAG.GHOST | FLAG.FRONT | (light.visibleToCamera ? FLAG.SEEN_BY_CAMERA : 0),
      radiance, origin: center.toArray(), axisX: x.toArray(), axisY: y.toArray(), axisZ: normal.clone().multiplyScalar(area).toArray(),
    },
  };
}

function pointEmitter(light: (PointLight | SpotLight) & AnyLight, radiance: number[], center: Vector3, map: number): Emitter {
  const spot = 'isSpotLight' in light ? light : null;
  const axis = spot ? positionOf(spot.target).sub(positionOf(spot)).normalize() : undefined;
  const angle = within(spot?.angle ?? 0, 0, Math.PI);
  // A point light is a spot whose edge lies beyond every direction.
  const cone = spot ? [Math.cos(angle), Math.cos(angle * (1 - within(spot.penumbra)))] : [-3, -2];
  const scales = spot ? slideScales(spot) : [0, 0];
  const right = new Vector3().setFromMatrixColumn(new Matrix4().lookAt(new Vector3(), axis ?? new Vector3(), (spot?.shadow.camera ?? light).up), 0);
  return {
    cluster: localCluster([center], meanOf(radiance), axis?.lengthSq() ? axis : undefined, Math.max(angle - Math.PI / 2, 0)),
    record: {
      kind: LIGHT.POINT, radiance, origin: center.toArray(), axisX: axis?.toArray() ?? [0, 0, 0],
      axisY: [...cone, scales[0]], axisZ: [within(light.decay, 0, 16), within(light.distance, 0, 1e30), scales[1]],
      part: map, triangle: packDirection(right.x, right.y, right.z),
    },
  };
}

/** Null for a light that is not of a kind that can be sampled. Positions are measured from `origin`. `map` is an address, or 0. */
export function emitterOf(light: AnyLight, origin: Vector3, map: number): Emitter | null {
  const radiance = channels(light.color, light.intensity);
  const center = positionOf(light).sub(origin);
  if ('isRectAreaLight' in light) return areaEmitter(light as RectAreaLight, radiance, center);
  if ('isPointLight' in light || 'isSpotLight' in light) return pointEmitter(light as PointLight, radiance, center, map);
  if (!('isDirectionalLight' in light || 'isSunLight' in light)) return null;
  const toward = positionOf(light);
  if ('isDirectionalLight' in light) toward.sub(positionOf((light as DirectionalLight).target));
  toward.normalize();
  return { cluster: distantCluster(meanOf(radiance) * toward.length(), toward), record: { kind: LIGHT.DIRECTIONAL, radiance, axisX: toward.toArray() } };
}

/** Null for a light that is neither ambient nor a hemisphere. Their intensity is an irradiance. */
export function hemisphereOf(light: AnyLight): RecordValues<typeof hemisphereRecord.fields> | null {
  if (!('isAmbientLight' in light || 'isHemisphereLight' in light)) return null;
  const scale = light.intensity / Math.PI;
  return { up: positionOf(light).toArray(), sky: channels(light.color, scale), ground: channels(light.groundColor ?? light.color, scale) };
}
