import { type Finish, Sphere } from 'react-path-traced';
import { MathUtils } from 'three';

const RADIUS = 0.2;
const PALETTE = ['#e4572e', '#f3a712', '#29335c', '#669bbc', '#a8c686', '#f2e8cf', '#9b2242', '#1b998b'];
const FINISHES: Finish[] = ['matte', 'matte', 'plastic', 'plastic', 'plastic', 'metal', 'glass'];

const random = (seed?: number) => MathUtils.seededRandom(seed);
const pick = <T,>(options: T[]) => options[Math.floor(random() * options.length)];

/** One marble to a cell of a grid, nearest the middle first, and none under the three large spheres. */
function scatter() {
  random(11);
  return Array.from({ length: 22 * 22 }, (_, cell) => ({
    x: (cell % 22) - 11 + 0.6 * random(),
    z: Math.floor(cell / 22) - 11 + 0.6 * random(),
    finish: pick(FINISHES),
    color: pick(PALETTE),
  }))
    .filter(({ x, z }) => [-4, 0, 4].every((large) => Math.hypot(x - large, z) > 0.95))
    .sort((a, b) => Math.hypot(a.x, 2 * a.z) - Math.hypot(b.x, 2 * b.z));
}

const MARBLES = scatter();

export function Marbles({ count }: { count: number }) {
  return MARBLES.slice(0, count).map(({ x, z, finish, color }, i) => (
    <Sphere key={i} radius={RADIUS} position={[x, RADIUS, z]} finish={finish} color={finish === 'glass' ? 'white' : color} />
  ));
}
