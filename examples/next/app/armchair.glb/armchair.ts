import { BoxGeometry, type BufferGeometry, CylinderGeometry, Vector3 } from 'three';
import { mergeGeometries, mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';

const SEGMENTS = 28;
const SIDES = [-1, 1];

/** A box with round edges, whose faces swell by `puff`. In metres. */
function cushion(size: [number, number, number], radius: number, puff: number): BufferGeometry {
  const geometry = mergeVertices(new BoxGeometry(2, 2, 2, SEGMENTS, SEGMENTS, SEGMENTS).deleteAttribute('normal').deleteAttribute('uv'));
  const half = new Vector3(...size).multiplyScalar(0.5);
  const inner = half.clone().subScalar(radius);
  const { position } = geometry.attributes;
  for (let i = 0; i < position.count; i++) {
    // The sine crowds the vertices toward the edges, where the surface bends.
    const [x, y, z] = new Vector3().fromBufferAttribute(position, i).toArray().map((value) => Math.sin((value * Math.PI) / 2));
    const point = new Vector3(x, y, z).multiply(half);
    const core = point.clone().clamp(inner.clone().negate(), inner);
    const [a, b, c] = [x, y, z].map((value) => 1 - value * value);
    point.sub(core).setLength(radius + puff * (a * b + b * c + c * a)).add(core);
    position.setXYZ(i, point.x, point.y, point.z);
  }
  geometry.computeVertexNormals();
  return geometry;
}

export const upholstery = () =>
  mergeGeometries([
    cushion([0.62, 0.12, 0.74], 0.025, 0.002).translate(0, 0.24, 0),
    cushion([0.58, 0.13, 0.64], 0.045, 0.018).translate(0, 0.37, 0.07),
    cushion([0.62, 0.56, 0.12], 0.045, 0.005).rotateX(-0.12).translate(0, 0.49, -0.35),
    cushion([0.57, 0.42, 0.13], 0.055, 0.03).rotateX(-0.22).translate(0, 0.64, -0.22),
    ...SIDES.map((side) => cushion([0.13, 0.42, 0.78], 0.05, 0.008).translate(side * 0.36, 0.39, -0.01)),
  ]);

const leg = (x: number, z: number) => new CylinderGeometry(0.026, 0.014, 0.21, 32).rotateZ(x * 0.14).rotateX(-z * 0.14).translate(x * 0.35, 0.104, z * 0.31);

export const legs = () => mergeGeometries(SIDES.flatMap((x) => SIDES.map((z) => leg(x, z))));
