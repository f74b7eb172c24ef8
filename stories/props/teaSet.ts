import { CatmullRomCurve3, CircleGeometry, DoubleSide, Group, LatheGeometry, Mesh, MeshStandardMaterial, Path, SphereGeometry } from 'three';
import { type BufferGeometry, type Material, TorusGeometry, TubeGeometry, Vector2, Vector3 } from 'three';
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js';
import { walnut } from './textures';

/** Turns a smooth curve through pairs of radius and height about Y. */
function turned(...profile: [number, number][]): LatheGeometry {
  const [start, ...rest] = profile.map((point) => new Vector2(...point));
  return new LatheGeometry(new Path().moveTo(start.x, start.y).splineThru(rest).getPoints(6), 72);
}

/** A tube through points in the XY plane, whose radius runs from `from` to `to`. */
function tapered(points: [number, number][], from: number, to: number): TubeGeometry {
  const [steps, sides] = [48, 24];
  const curve = new CatmullRomCurve3(points.map(([x, y]) => new Vector3(x, y, 0)));
  const tube = new TubeGeometry(curve, steps, 1, sides);
  const { position } = tube.attributes;
  for (let i = 0; i < position.count; i++) {
    const along = Math.floor(i / (sides + 1)) / steps;
    const centre = curve.getPointAt(along);
    const radius = to + (from - to) * (1 - along) ** 2;
    position.setXYZ(i, ...new Vector3().fromBufferAttribute(position, i).sub(centre).multiplyScalar(radius).add(centre).toArray());
  }
  return tube;
}

const flat = (geometry: BufferGeometry, y: number) => geometry.rotateX(-Math.PI / 2).translate(0, y, 0);
const ring = (radius: number, thickness: number, y: number) => flat(new TorusGeometry(radius, thickness, 12, 96), y);
const part = (x: number, z: number, ...pieces: [BufferGeometry, Material][]) =>
  new Group().add(...pieces.map((piece) => new Mesh(...piece))).translateX(x).translateY(0.08).translateZ(z);

function teaSet(color: string): Group {
  const glaze = new MeshStandardMaterial({ name: 'Glaze', color, roughness: 0.12, side: DoubleSide });
  const porcelain = new MeshStandardMaterial({ name: 'Porcelain', color: '#f3eee4', roughness: 0.15, side: DoubleSide });
  const brass = new MeshStandardMaterial({ name: 'Brass', color: '#f0c883', metalness: 1, roughness: 0.22 });
  const tea = new MeshStandardMaterial({ name: 'Tea', color: '#7a3208', roughness: 0.03 });
  const wood = new MeshStandardMaterial({ name: 'Walnut', map: walnut(), roughness: 0.42 });

  const pot = part(
    -0.3,
    -0.3,
    [turned([0.36, 0], [0.42, 0.03], [0.62, 0.18], [0.69, 0.42], [0.6, 0.68], [0.42, 0.81], [0.33, 0.84]), glaze],
    [turned([0.32, 0.84], [0.28, 0.88], [0.15, 0.92], [0, 0.93]), glaze],
    [tapered([[0.55, 0.33], [0.78, 0.42], [0.92, 0.62], [1.06, 0.78]], 0.16, 0.045), glaze],
    [ring(0.33, 0.016, 0.842), brass],
    [new SphereGeometry(0.065, 32, 16).translate(0, 0.985, 0), brass],
    [tapered([[-0.47, 0.74], [-0.52, 1.05], [-0.36, 1.36], [0, 1.48], [0.36, 1.36], [0.52, 1.05], [0.47, 0.74]], 0.024, 0.024), brass],
  );
  const cup = (x: number, z: number) =>
    part(
      x,
      z,
      [turned([0.13, 0], [0.15, 0.03], [0.25, 0.12], [0.295, 0.25], [0.3, 0.35]), glaze],
      [turned([0.285, 0.35], [0.278, 0.25], [0.23, 0.13], [0.12, 0.06], [0, 0.05]), porcelain],
      [ring(0.292, 0.01, 0.35), brass],
      [flat(new CircleGeometry(0.279, 72), 0.25), tea],
    );

  const tray = turned([1.4, 0], [1.5, 0.03], [1.56, 0.14], [1.53, 0.17], [1.49, 0.14], [1.45, 0.09], [1.38, 0.08]);
  const boards = [tray, flat(new CircleGeometry(1.38, 72), 0.08)];
  // The grain runs straight across, as in a tray turned from one plank.
  for (const { attributes: { position, uv } } of boards) {
    for (let i = 0; i < uv.count; i++) uv.setXY(i, position.getX(i) / 3.2 + 0.5, position.getZ(i) / 3.2 + 0.5);
  }
  return new Group().add(pot, cup(0.85, 0.35), cup(0.15, 0.85), ...boards.map((board) => new Mesh(board, wood)));
}

/** A GLB file made on the spot, so that the story downloads nothing. */
export async function teaSetUrl(color: string): Promise<string> {
  const glb = await new GLTFExporter().parseAsync(teaSet(color), { binary: true });
  return URL.createObjectURL(new Blob([glb as ArrayBuffer], { type: 'model/gltf-binary' }));
}
