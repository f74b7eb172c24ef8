import { type ColorRepresentation, RectAreaLight } from 'three';

export const AREA_LIGHT_SHAPES = ['rect', 'disk'] as const;
export type AreaLightShape = (typeof AREA_LIGHT_SHAPES)[number];

/** three's RectAreaLight, which can also be round and be seen by the camera. It emits toward -Z and blocks no light. */
export class AreaLight extends RectAreaLight {
  /** A disk fills `width` by `height`, as an ellipse where they differ. */
  shape: AreaLightShape = 'rect';
  visibleToCamera = true;

  constructor(color?: ColorRepresentation, intensity = 1, width = 1, height = 1) {
    super(color, intensity, width, height);
  }

  override copy(source: AreaLight): this {
    this.shape = source.shape;
    this.visibleToCamera = source.visibleToCamera;
    return super.copy(source);
  }
}
