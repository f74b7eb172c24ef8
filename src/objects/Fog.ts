import { Color, type ColorRepresentation, Object3D } from 'three';

/**
 * A medium that scatters light. As the child of a mesh it fills that, and hides its surface unless that is solid glass.
 * Anywhere else it fills the scene.
 */
export class Fog extends Object3D {
  readonly isScatteringFog = true;
  override readonly type = 'Fog';
  /** In the air, the share of light that one scattering keeps. In a solid, the colour of a thick piece. */
  color: Color;

  /**
   * @param density Scatterings for each unit of length in the world.
   * @param anisotropy From -1, which scatters light back, to 1, which scatters it onward.
   */
  constructor(public density = 0.1, color: ColorRepresentation = 0xffffff, public anisotropy = 0) {
    super();
    this.color = new Color(color);
  }

  override copy(source: this, recursive?: boolean): this {
    const { density, color, anisotropy } = source;
    return Object.assign(super.copy(source, recursive), { density, color: color.clone(), anisotropy });
  }
}
