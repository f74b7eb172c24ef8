import { Color, type Mesh, type MeshPhysicalMaterial, type Object3D, SRGBColorSpace } from 'three';

/** The least light behind glass, as a photographer would leave on a black set, so that its colour still reads. */
const LEAST_BACKLIGHT = 0.06;

const hasHue = ({ r, g, b }: Color) => r !== g || g !== b;

function isTintedGlass({ transmission, color, map, vertexColors, attenuationColor }: MeshPhysicalMaterial): boolean {
  return transmission > 0 && (hasHue(color) || hasHue(attenuationColor) || map !== null || vertexColors);
}

function hasTintedGlass({ visible, children, material = [] }: Object3D & Partial<Pick<Mesh, 'material'>>): boolean {
  return visible && (([material].flat() as MeshPhysicalMaterial[]).some(isTintedGlass) || children.some(hasTintedGlass));
}

/** The CSS colours behind `element`, its own included, from the back. The first is the browser's, which is dark in a dark colour scheme. */
function layersBehind(element: Element): string[] {
  const layers: string[] = [];
  for (let each: Element | null = element; each; each = each.parentElement ?? (each.getRootNode() as ShadowRoot).host) {
    layers.unshift(getComputedStyle(each).backgroundColor);
  }
  // The strut carries that system colour, for this purpose.
  return [getComputedStyle(element.firstElementChild!).color, ...layers];
}

/** A canvas reads every form of CSS colour, and blends them as the page does. */
function blend(layers: string[]): number[] {
  const context = document.createElement('canvas').getContext('2d', { willReadFrequently: true })!;
  for (const layer of ['white', ...layers]) Object.assign(context, { fillStyle: layer }).fillRect(0, 0, 1, 1);
  return [...context.getImageData(0, 0, 1, 1).data].map((byte) => byte / 255);
}

/** A canvas has one alpha for all channels, so the tint of glass must be traced against the colour that lies behind it. */
export class PageColor {
  private key = '';
  private readonly color = new Color();

  /** Undefined for a scene without tinted glass, whose samples then outlast any change of the page. */
  behind(frame: Element | null, scene: Object3D): Color | undefined {
    if (!frame || !hasTintedGlass(scene)) return undefined;
    const layers = layersBehind(frame);
    if (layers.join() === this.key) return this.color;
    this.key = layers.join();
    const [r, g, b] = blend(layers);
    return this.color.setRGB(r, g, b, SRGBColorSpace).lerp(new Color(), LEAST_BACKLIGHT);
  }
}
