// What passes/denoiseStart.glsl does, for training. A test holds the two together.

/** As `exportFilm` gives it. */
export interface ExportedFilm {
  size: number;
  samples: number;
  hasNoisyCoverage: boolean;
  parts: Float32Array;
}

/** Four numbers a pixel in each. `albedo` ends with gloss, and `normal` with depth. */
export function partsOf({ size, parts }: ExportedFilm) {
  const [estimate, deviation, albedo, normal, slope] = [0, 1, 2, 3, 4].map((i) => parts.subarray(4 * size * size * i, 4 * size * size * (i + 1)));
  return { estimate, deviation, albedo, normal, slope };
}

/** What one step hands to the next, or the gradient of that. */
export interface State {
  /** Red, green and blue over the albedo, and transparency. */
  light: Float32Array;
  /** The variance of the light, and three numbers of the network's own. */
  notes: Float32Array;
}

export const emptyState = (pixels: number): State => ({ light: new Float32Array(4 * pixels), notes: new Float32Array(4 * pixels) });

export const balance = (a: number, b: number) => (a - b) / (a + b + 1e-30);

export const squared3 = (v: Float32Array, i: number) => v[i] * v[i] + v[i + 1] * v[i + 1] + v[i + 2] * v[i + 2];
export const squared4 = (v: Float32Array, i: number) => squared3(v, i) + v[i + 3] * v[i + 3];

export function apart3(v: Float32Array, i: number, j: number): number {
  const x = v[i] - v[j], y = v[i + 1] - v[j + 1], z = v[i + 2] - v[j + 2];
  return x * x + y * y + z * z;
}

export function depthGap(normal: Float32Array, slope: Float32Array, own: number, other: number, pixels: number): number {
  return Math.min(Math.abs(normal[own + 3] - normal[other + 3]) / Math.max(2 * (pixels + 1) * slope[own] * normal[own + 3], 1e-30), 30);
}

export function startState(film: ExportedFilm, coverageDoubt = 1): State {
  const { size, samples, hasNoisyCoverage } = film;
  const { estimate, deviation, albedo, normal, slope } = partsOf(film);
  const { light, notes } = emptyState(size * size);
  const noise = new Float32Array(light.length);
  for (let i = 0; i < light.length; i++) {
    light[i] = i % 4 < 3 ? Math.min(estimate[i] / albedo[i], 6e4) : hasNoisyCoverage ? 1 - estimate[i] : 0;
    noise[i] = i % 4 < 3 ? deviation[i] / albedo[i] : hasNoisyCoverage ? coverageDoubt * deviation[i] : 0;
  }
  for (let own = 0; own < light.length; own += 4) {
    let pooled = 0, spread = 0, total = 0, brightest = 0;
    for (let i = 0; i < 9; i++) {
      if (i === 4) continue;
      const x = Math.max(Math.min(((own / 4) % size) + (i % 3) - 1, size - 1), 0);
      const y = Math.max(Math.min(Math.floor(own / 4 / size) + Math.floor(i / 3) - 1, size - 1), 0);
      const other = 4 * (y * size + x);
      const weight = 0.05 + Math.exp(-5 * apart3(normal, own, other) - 0.5 * depthGap(normal, slope, own, other, 1));
      pooled += weight * squared4(noise, other);
      spread += weight * 0.5 * (apart3(light, own, other) + (light[own + 3] - light[other + 3]) ** 2);
      total += weight;
      brightest = Math.max(brightest, squared4(light, other));
    }
    [pooled, spread] = [pooled / total, spread / total];
    const variance = 0.7 * pooled + 0.3 * squared4(noise, own) + spread / samples ** 2 + 1e-6 * squared4(light, own) + 1e-18;
    notes.set([variance, balance(squared4(noise, own), pooled), balance(spread, variance), balance(squared4(light, own), brightest)], own);
  }
  return { light, notes };
}
