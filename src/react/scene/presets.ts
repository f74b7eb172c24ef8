type Rgb = readonly [number, number, number];

/** A grey level, or linear RGB. */
export type Radiance = number | Rgb;

export interface Preset {
  /** Degrees from +Z toward +X and above the horizon; sizes at a distance of 1. */
  lights: { azimuth: number; elevation: number; width: number; height: number; radiance: Radiance }[];
  walls: { floor: Radiance; horizon: Radiance; ceiling: Radiance };
}

export type EnvironmentPreset = 'studio' | 'soft' | 'dramatic' | 'daylight' | 'sunset';

/** Indoors all light is white, so that colours stay true. */
export const PRESETS: Record<EnvironmentPreset, Preset> = {
  // A key, a fill, a bounce card and two rim lights between grey walls. Upright metal mirrors what is below the horizon, so some reach there.
  studio: {
    lights: [
      { azimuth: -40, elevation: 38, width: 0.6, height: 0.55, radiance: 11 },
      { azimuth: 75, elevation: 5, width: 0.6, height: 1.6, radiance: 1.3 },
      { azimuth: -40, elevation: -12, width: 0.4, height: 0.9, radiance: 0.55 },
      { azimuth: 170, elevation: 48, width: 1.2, height: 0.2, radiance: 4 },
      { azimuth: -115, elevation: 5, width: 0.22, height: 1.5, radiance: 3.2 },
    ],
    walls: { floor: 0.24, horizon: 0.12, ceiling: 0.24 },
  },
  // A light tent: bright metal and faint shadows.
  soft: {
    lights: [
      { azimuth: -20, elevation: 65, width: 1.5, height: 1.5, radiance: 1.1 },
      { azimuth: -50, elevation: 12, width: 0.9, height: 1.2, radiance: 0.9 },
      { azimuth: 85, elevation: 12, width: 0.7, height: 1.2, radiance: 0.6 },
    ],
    walls: { floor: 0.55, horizon: 0.35, ceiling: 0.6 },
  },
  // Strips in a black room, which draw an outline on a dark page.
  dramatic: {
    lights: [
      { azimuth: -55, elevation: 40, width: 0.35, height: 0.5, radiance: 17 },
      { azimuth: 140, elevation: 18, width: 0.18, height: 1.3, radiance: 12 },
      { azimuth: -115, elevation: 15, width: 0.18, height: 1.3, radiance: 7 },
    ],
    walls: { floor: 0.04, horizon: 0.015, ceiling: 0.05 },
  },
  daylight: {
    lights: [{ azimuth: -35, elevation: 48, width: 0.07, height: 0.07, radiance: [470, 440, 385] }],
    walls: { floor: [0.22, 0.2, 0.17], horizon: [0.42, 0.47, 0.52], ceiling: [0.16, 0.26, 0.48] },
  },
  sunset: {
    lights: [{ azimuth: -45, elevation: 14, width: 0.08, height: 0.08, radiance: [480, 270, 115] }],
    walls: { floor: [0.13, 0.1, 0.09], horizon: [0.58, 0.36, 0.27], ceiling: [0.15, 0.2, 0.38] },
  },
};
