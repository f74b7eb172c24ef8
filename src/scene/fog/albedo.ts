/**
 * The share of light that one scattering must keep for a thick solid to reflect `color`. It undoes the surface's inner reflection
 * (Saunderson), then the many scatterings (van de Hulst's fit for a half space).
 */
export function albedoFor(color: number, anisotropy: number, ior: number): number {
  const index = Math.max(ior, 1);
  const escaping = (1 - Math.min(0.18 * (index - 1), 0.5)) / index ** 2;
  const reflectance = color / (escaping + (1 - escaping) * color);
  const b = 1.139 + 1.17 * reflectance;
  const similarity = (2 * (1 - reflectance)) / (b + Math.sqrt(b * b - 4 * 0.139 * (1 - reflectance)));
  return (1 - similarity ** 2) / (1 - anisotropy * similarity ** 2);
}
