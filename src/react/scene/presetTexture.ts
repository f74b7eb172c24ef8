import { DataTexture, DataUtils, EquirectangularReflectionMapping, Group, HalfFloatType, LinearFilter, MathUtils, RGBAFormat, Vector3 } from 'three';
import { AreaLight } from '../objects/AreaLight';
import { aim } from '../react/scene/AreaLight';

/** Degrees from +Z toward +X and above the horizon; sizes at a distance of 1. All light is white, so that colours stay true. */
const SOFTBOXES = [
  { azimuth: -40, elevation: 38, width: 0.6, height: 0.55, radiance: 11 },
  { azimuth: 75, elevation: 18, width: 0.7, height: 1, radiance: 1.5 },
  { azimuth: 170, elevation: 48, width: 1.2, height: 0.2, radiance: 4 },
  { azimuth: -115, elevation: 15, width: 0.22, height: 1.1, radiance: 3.5 },
];
const WALLS = { floor: 0.3, horizon: 0.13, ceiling: 0.24 };
/** The share of a softbox over which its edge fades, which keeps its reflection free of steps. */
const FEATHER = 0.12;
const [WIDTH, HEIGHT] = [256, 128];
/** Far enough to light any scene as an environment would. */
const LIGHT_DISTANCE = 1e5;

function placeSoftboxes(distance: number): AreaLight[] {
  return SOFTBOXES.map(({ azimuth, elevation, width, height, radiance }) => {
    const light = new AreaLight('white', radiance, width * distance, height * distance);
    light.visibleToCamera = false;
    light.position.setFromSphericalCoords(distance, MathUtils.degToRad(90 - elevation), MathUtils.degToRad(azimuth));
    aim(light, new Vector3());
    return light;
  });
}

/** The studio's softboxes alone, for a scene that has an environment of its own. */
export function studioLights(): Group {
  return new Group().add(...placeSoftboxes(LIGHT_DISTANCE));
}

/** A photographer's studio: a key, a fill and two rim lights between grey walls. */
export function studioTexture(): DataTexture {
  const softboxes = placeSoftboxes(1).map((light) => ({ light, lightFromWorld: light.quaternion.clone().invert() }));
  const local = new Vector3();
  const inside = (offset: number, size: number) => 1 - MathUtils.smoothstep(Math.abs(offset) / size, 0.5 - FEATHER / 2, 0.5 + FEATHER / 2);

  function radianceToward(direction: Vector3): number {
    const { y } = direction;
    let radiance = MathUtils.lerp(WALLS.horizon, y > 0 ? WALLS.ceiling : WALLS.floor, MathUtils.smoothstep(Math.abs(y), 0, y > 0 ? 0.9 : 0.3));
    for (const { light, lightFromWorld } of softboxes) {
      local.copy(direction).applyQuaternion(lightFromWorld);
      if (local.z > 0) radiance += light.intensity * inside(local.x / local.z, light.width) * inside(local.y / local.z, light.height);
    }
    return radiance;
  }

  const data = new Uint16Array(WIDTH * HEIGHT * 4).fill(DataUtils.toHalfFloat(1));
  const direction = new Vector3();
  for (let i = 0; i < WIDTH * HEIGHT; i++) {
    const longitude = (((i % WIDTH) + 0.5) / WIDTH - 0.5) * 2 * Math.PI;
    const latitude = ((Math.floor(i / WIDTH) + 0.5) / HEIGHT - 0.5) * Math.PI;
    direction.set(Math.cos(longitude) * Math.cos(latitude), Math.sin(latitude), Math.sin(longitude) * Math.cos(latitude));
    data.fill(DataUtils.toHalfFloat(radianceToward(direction)), i * 4, i * 4 + 3);
  }
  const texture = new DataTexture(data, WIDTH, HEIGHT, RGBAFormat, HalfFloatType, EquirectangularReflectionMapping);
  texture.minFilter = texture.magFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}
