import { Object3D } from 'three';

/** An endless, unseen floor that keeps shadows. It faces its +Y, gives and blocks no light, and shows only where the background would. */
export class ShadowCatcher extends Object3D {
  readonly isShadowCatcher = true;
  /** Lies level under the lowest point of the content, wherever the object itself is. */
  underContent = true;
  /** How dark a full shadow is. */
  opacity = 1;
  /** The strength of a reflection of the content, and its blur. */
  reflectivity = 0;
  roughness = 0.15;

  override copy(source: this, recursive?: boolean): this {
    const { underContent, opacity, reflectivity, roughness } = source;
    return Object.assign(super.copy(source, recursive), { underContent, opacity, reflectivity, roughness });
  }
}
