import { BoxGeometry, BufferGeometry, Float32BufferAttribute, PlaneGeometry } from 'three';
import { exactCone, exactCylinder, exactDisk, exactPlane, exactSphere } from '../../objects/ExactGeometry';
import { isBoolean, isPoint, isPositive } from '../../state/checks';
import { isSize, listOf, type Point, toVector } from '../values';
import { Shape, type ShapeKind, type ShapeProps } from './Shape';

interface Round {
  /**
   * Distance from the centre, or from the axis.
   * @default 1
   */
  radius?: number;
}

interface Upright extends Round {
  /**
   * Length along Y, centred on the position.
   * @default 1
   */
  height?: number;
  /**
   * Leaves out the flat ends.
   * @default false
   */
  open?: boolean;
}

interface Rectangular {
  /**
   * Width and height.
   * @default [1, 1]
   */
  size?: readonly [number, number];
}

interface Cuboid {
  /**
   * Width, height and depth, or one number for a cube.
   * @default 1
   */
  size?: number | readonly [number, number, number];
}

interface Triangular {
  /**
   * The three corners, anticlockwise as seen from the front.
   * @default [[-0.5, -0.5, 0], [0.5, -0.5, 0], [0, 0.5, 0]]
   */
  vertices?: readonly [Point, Point, Point];
}

export interface SphereProps extends Round, ShapeProps {}
export interface DiskProps extends Round, ShapeProps {}
export interface CylinderProps extends Upright, ShapeProps {}
export interface ConeProps extends Upright, ShapeProps {}
export interface QuadProps extends Rectangular, ShapeProps {}
export interface BoxProps extends Cuboid, ShapeProps {}
export interface TriangleProps extends Triangular, ShapeProps {}
export type PlaneProps = ShapeProps;

const UPRIGHT_CHECKS = { radius: isPositive, height: isPositive, open: isBoolean };

const SPHERE: ShapeKind<Round> = { name: '<Sphere>', checks: { radius: isPositive }, build: ({ radius }) => exactSphere(radius) };

/** A sphere, traced exactly. */
export function Sphere({ radius, ...props }: SphereProps) {
  return <Shape kind={SPHERE} dimensions={{ radius }} props={props} />;
}

const DISK: ShapeKind<Round> = { name: '<Disk>', checks: { radius: isPositive }, build: ({ radius }) => exactDisk(radius) };

/** A disk that faces +Z, traced exactly. */
export function Disk({ radius, ...props }: DiskProps) {
  return <Shape kind={DISK} dimensions={{ radius }} props={props} />;
}

const CYLINDER: ShapeKind<Upright> = {
  name: '<Cylinder>',
  checks: UPRIGHT_CHECKS,
  build: ({ radius, height, open }) => exactCylinder(radius, height, open),
};

/** A cylinder along Y, traced exactly. */
export function Cylinder({ radius, height, open, ...props }: CylinderProps) {
  return <Shape kind={CYLINDER} dimensions={{ radius, height, open }} props={props} />;
}

const CONE: ShapeKind<Upright> = { name: '<Cone>', checks: UPRIGHT_CHECKS, build: ({ radius, height, open }) => exactCone(radius, height, open) };

/** A cone with its tip toward +Y, traced exactly. */
export function Cone({ radius, height, open, ...props }: ConeProps) {
  return <Shape kind={CONE} dimensions={{ radius, height, open }} props={props} />;
}

const QUAD: ShapeKind<Rectangular> = { name: '<Quad>', checks: { size: isSize }, build: ({ size = [1, 1] }) => new PlaneGeometry(...size) };

/** A rectangle that faces +Z, like three's plane. */
export function Quad({ size, ...props }: QuadProps) {
  return <Shape kind={QUAD} dimensions={{ size }} props={props} />;
}

const isBoxSize = listOf('[width, height, depth] or one number, all above 0', 3, isPositive);
const BOX: ShapeKind<Cuboid> = {
  name: '<Box>',
  checks: { size: { allowed: isBoxSize.allowed, accepts: (size) => isPositive.accepts(size) || isBoxSize.accepts(size) } },
  build: ({ size = 1 }) => (typeof size === 'number' ? new BoxGeometry(size, size, size) : new BoxGeometry(...size)),
};

/** A box, centred on its position. */
export function Box({ size, ...props }: BoxProps) {
  return <Shape kind={BOX} dimensions={{ size }} props={props} />;
}

const TRIANGLE: ShapeKind<Triangular> = {
  name: '<Triangle>',
  checks: { vertices: listOf('three points, each [x, y, z] or a Vector3', 3, isPoint) },
  build({ vertices = [[-0.5, -0.5, 0], [0.5, -0.5, 0], [0, 0.5, 0]] }) {
    const geometry = new BufferGeometry().setFromPoints(vertices.map(toVector));
    geometry.setAttribute('uv', new Float32BufferAttribute([0, 0, 1, 0, 0, 1], 2)).computeVertexNormals();
    return geometry;
  },
};

/** One flat triangle. */
export function Triangle({ vertices, ...props }: TriangleProps) {
  return <Shape kind={TRIANGLE} dimensions={{ vertices }} props={props} />;
}

const PLANE: ShapeKind<object> = { name: '<Plane>', checks: {}, build: exactPlane };

/** An endless plane that faces +Z. */
export function Plane(props: PlaneProps) {
  return <Shape kind={PLANE} dimensions={{}} props={props} />;
}
