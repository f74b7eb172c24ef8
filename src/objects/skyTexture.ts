import { Color, DataTexture, DataUtils, EquirectangularReflectionMapping, HalfFloatType, LinearFilter, RGBAFormat } from 'three';

const [WIDTH, HEIGHT] = [128, 64];

/** An environment whose radiance blends from `bottom` to `top` by (y + 1) / 2. */
export function skyTexture(bottom = new Color(1, 1, 1), top = new Color(0.5, 0.7, 1)): DataTexture {
  const data = new Uint16Array(WIDTH * HEIGHT * 4);
  const color = new Color();
  for (let row = 0; row < HEIGHT; row++) {
    color.lerpColors(bottom, top, (1 - Math.cos(((row + 0.5) / HEIGHT) * Math.PI)) / 2);
    const texel = [color.r, color.g, color.b, 1].map(DataUtils.toHalfFloat);
    for (let column = 0; column < WIDTH; column++) data.set(texel, (row * WIDTH + column) * 4);
  }
  const texture = new DataTexture(data, WIDTH, HEIGHT, RGBAFormat, HalfFloatType, EquirectangularReflectionMapping);
  texture.minFilter = texture.magFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}
