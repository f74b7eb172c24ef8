import { BufferGeometry, CircleGeometry, ConeGeometry, CylinderGeometry, Matrix4, PlaneGeometry, SphereGeometry } from 'three';

/**
 * In its own space a sphere has radius 1. A tube and a cone have radius 1 and run from y = -1 to 1, the cone's tip on top.
 * A disk has radius 1 and, like the plane, faces +Z.
 */
export type SurfaceKind = 'sphere' | 'tube' | 'cone' | 'disk' | 'plane';

export interface ExactSurface {
  kind: SurfaceKind;
  geometryFromSurface: Matrix4;
}

/** Triangles for the raster picture and for picking, with the exact surfaces that the tracer uses in their place. */
export class ExactGeometry extends BufferGeometry {
  surfaces: ExactSurface[] = [];

  override applyMatrix4(matrix: Matrix4): this {
    for (const surface of this.surfaces) surface.geometryFromSurface.premultiply(matrix);
    return super.applyMatrix4(matrix);
  }

  override copy(source: BufferGeometry): this {
    const surfaces = source instanceof ExactGeometry ? source.surfaces : [];
    this.surfaces = surfaces.map(({ kind, geometryFromSurface }) => ({ kind, geometryFromSurface: geometryFromSurface.clone() }));
    return super.copy(source);
  }
}

const SEGMENTS = 64;
/** The raster stand-in for an endless plane. Much larger, and depth precision suffers. */
const PLANE_STAND_IN_SIZE = 1000;

function exact(standIn: BufferGeometry, ...surfaces: ExactSurface[]): ExactGeometry {
  const geometry = new ExactGeometry().copy(standIn);
  geometry.clearGroups();
  geometry.surfaces = surfaces;
  return geometry;
}

const scaled = (kind: SurfaceKind, x: number, y: number, z: number): ExactSurface => ({
  kind,
  geometryFromSurface: new Matrix4().makeScale(x, y, z),
});

/** Turned so that its texture lies as on the caps of three's cylinder. */
function cap(radius: number, y: number): ExactSurface {
  const up = Math.sign(y) * radius;
  return { kind: 'disk', geometryFromSurface: new Matrix4().set(0, up, 0, 0, 0, 0, up, y, radius, 0, 0, 0, 0, 0, 0, 1) };
}

/** A sphere that is traced exactly. */
export function exactSphere(radius = 1): ExactGeometry {
  return exact(new SphereGeometry(radius, SEGMENTS, SEGMENTS / 2), scaled('sphere', radius, radius, radius));
}

/** A cylinder along Y that is traced exactly. `open` leaves out both caps. */
export function exactCylinder(radius = 1, height = 1, open = false): ExactGeometry {
  const caps = open ? [] : [cap(radius, height / 2), cap(radius, -height / 2)];
  return exact(new CylinderGeometry(radius, radius, height, SEGMENTS, 1, open), scaled('tube', radius, height / 2, radius), ...caps);
}

/** A cone with its tip toward +Y that is traced exactly. `open` leaves out the base. */
export function exactCone(radius = 1, height = 1, open = false): ExactGeometry {
  const caps = open ? [] : [cap(radius, -height / 2)];
  return exact(new ConeGeometry(radius, height, SEGMENTS, 1, open), scaled('cone', radius, height / 2, radius), ...caps);
}

/** A disk facing +Z that is traced exactly. */
export function exactDisk(radius = 1): ExactGeometry {
  return exact(new CircleGeometry(radius, SEGMENTS), scaled('disk', radius, radius, radius));
}

/** An endless plane facing +Z. Its texture coordinates grow by one for each unit of length. */
export function exactPlane(): ExactGeometry {
  const standIn = new PlaneGeometry(PLANE_STAND_IN_SIZE, PLANE_STAND_IN_SIZE);
  const { position, uv } = standIn.attributes;
  for (let i = 0; i < uv.count; i++) uv.setXY(i, position.getX(i) + 0.5, position.getY(i) + 0.5);
  return exact(standIn, scaled('plane', 0.5, 0.5, 0.5));
}
