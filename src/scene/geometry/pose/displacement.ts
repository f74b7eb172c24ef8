import { MathUtils, MirroredRepeatWrapping, NearestFilter, RepeatWrapping, type Texture, Vector2, Vector3, type Wrapping } from 'three';
import { inChunks, type Steps } from '../../steps';
import type { Vertices } from '../vertices';
import { type Heights, readHeights } from './heights';
import type { Displacing } from './signs';

const UV_SETS = ['uv', 'uv1', 'uv2', 'uv3'] as const;

function wrapped(texel: number, size: number, wrap: Wrapping): number {
  if (wrap === RepeatWrapping) return MathUtils.euclideanModulo(texel, size);
  if (wrap !== MirroredRepeatWrapping) return MathUtils.clamp(texel, 0, size - 1);
  const place = MathUtils.euclideanModulo(texel, 2 * size);
  return Math.min(place, 2 * size - 1 - place);
}

/** As a vertex shader samples: the finest level, with the magnifying filter. */
function samplerOf({ width, height, at }: Heights, { wrapS, wrapT, magFilter }: Texture): (uv: Vector2) => number {
  const texel = (x: number, y: number) => at(wrapped(x, width, wrapS), wrapped(y, height, wrapT));
  if (magFilter === NearestFilter) return (uv) => texel(Math.floor(uv.x * width), Math.floor(uv.y * height));
  return (uv) => {
    const [u, v] = [uv.x * width - 0.5, uv.y * height - 0.5];
    const [x, y] = [Math.floor(u), Math.floor(v)];
    return MathUtils.lerp(MathUtils.lerp(texel(x, y), texel(x + 1, y), u - x), MathUtils.lerp(texel(x, y + 1), texel(x + 1, y + 1), u - x), v - y);
  };
}

/** Moves each vertex along its normal, which stays as it is, as in three. Null if the map cannot be read. */
export function* displace(rest: Vertices, { displacementMap: map, displacementScale, displacementBias }: Displacing): Steps<Vertices | null> {
  const { normal, [UV_SETS[map.channel]]: uvs } = rest;
  if (!normal) return rest;
  const heights = yield* readHeights(map);
  if (!heights) return null;

  const sample = samplerOf(heights, map);
  const position = new Float32Array(rest.position.length);
  const [uv, point, direction] = [new Vector2(), new Vector3(), new Vector3()];
  yield* inChunks(position.length / 3, (from, to) => {
    for (let vertex = from; vertex < to; vertex++) {
      (uvs ? uv.fromArray(uvs, vertex * 2) : uv.set(0, 0)).applyMatrix3(map.matrix);
      direction.fromArray(normal, vertex * 3).normalize();
      point.fromArray(rest.position, vertex * 3).addScaledVector(direction, sample(uv) * displacementScale + displacementBias).toArray(position, vertex * 3);
    }
  });
  return { ...rest, position };
}
