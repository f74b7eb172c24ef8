import { Color, DataTexture, DataUtils, EquirectangularReflectionMapping, Group, HalfFloatType, LinearFilter, MathUtils, RGBAFormat, Vector3 } from 'three';
import { AreaLight } from '../../objects/AreaLight';
import { aim } from './AreaLight';
import type { Preset, Radiance } from './presets';

/** The share of a light over which its edge fades, which keeps its reflection free of steps. */
const FEATHER = 0.12;
const [WIDTH, HEIGHT] = [256, 128];
/** Far enough to light any scene as an environment would. */
const LIGHT_DISTANCE = 1e5;

const colorOf = (radiance: Radiance) => (typeof radiance === 'number' ? new Color().setScalar(radiance) : new Color(...radiance));

function placeLights({ lights }: Preset, distance: number): AreaLight[] {
  return lights.map(({ azimuth, elevation, width, height, radiance }) => {
    const light = new AreaLight(colorOf(radiance), 1, width * distance, height * distance);
    light.visibleToCamera = false;
    light.position.setFromSphericalCoords(distance, MathUtils.degToRad(90 - elevation), MathUtils.degToRad(azimuth));
    aim(light, new Vector3());
    return light;
  });
}

/** A preset's lights alone, for a scene that has an environment of its own. */
export function presetLights(preset: Preset): Group {
  return new Group().add(...placeLights(preset, LIGHT_DISTANCE));
}

/** A preset as a panorama. */
export function presetTexture(preset: Preset): DataTexture {
  const lights = placeLights(preset, 1).map((light) => ({ light, lightFromWorld: light.quaternion.clone().invert() }));
  const [floor, horizon, ceiling] = [preset.walls.floor, preset.walls.horizon, preset.walls.ceiling].map(colorOf);
  const [local, radiance, added] = [new Vector3(), new Color(), new Color()];
  const inside = (offset: number, size: number) => 1 - MathUtils.smoothstep(Math.abs(offset) / size, 0.5 - FEATHER / 2, 0.5 + FEATHER / 2);

  function radianceToward(direction: Vector3): Color {
    const { y } = direction;
    radiance.lerpColors(horizon, y > 0 ? ceiling : floor, MathUtils.smoothstep(Math.abs(y), 0, y > 0 ? 0.9 : 0.3));
    for (const { light, lightFromWorld } of lights) {
      const { x, y, z } = local.copy(direction).applyQuaternion(lightFromWorld);
      if (z > 0) radiance.add(added.copy(light.color).multiplyScalar(inside(x / z, light.width) * inside(y / z, light.height)));
    }
    return radiance;
  }

  const data = new Uint16Array(WIDTH * HEIGHT * 4).fill(DataUtils.toHalfFloat(1));
  const direction = new Vector3();
  for (let i = 0; i < WIDTH * HEIGHT; i++) {
    const longitude = (((i % WIDTH) + 0.5) / WIDTH - 0.5) * 2 * Math.PI;
    const latitude = ((Math.floor(i / WIDTH) + 0.5) / HEIGHT - 0.5) * Math.PI;
    const { r, g, b } = radianceToward(direction.set(Math.cos(longitude) * Math.cos(latitude), Math.sin(latitude), Math.sin(longitude) * Math.cos(latitude)));
    data[i * 4] = DataUtils.toHalfFloat(r);
    data[i * 4 + 1] = DataUtils.toHalfFloat(g);
    data[i * 4 + 2] = DataUtils.toHalfFloat(b);
  }
  const texture = new DataTexture(data, WIDTH, HEIGHT, RGBAFormat, HalfFloatType, EquirectangularReflectionMapping);
  texture.minFilter = texture.magFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}
