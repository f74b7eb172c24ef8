import type { Color, Material, MeshPhysicalMaterialParameters, Texture, Vector2 } from 'three';
import { type Check, checkValues, isBoolean } from '../../state/checks';
import { type ColorValue, isColor, isFiniteNumber, isNumber, keyOf, listOf, toColor } from '../values';

type Pair = readonly [number, number];
type Loosened<T> = Color extends T ? ColorValue : Vector2 extends T ? Vector2 | Pair : T;

/** Properties of three's MeshPhysicalMaterial. A colour is anything R3F accepts, and a Vector2 may be a pair. */
export type MaterialOverride = { [Name in keyof MeshPhysicalMaterialParameters]?: Loosened<MeshPhysicalMaterialParameters[Name]> };

type Properties = Record<string, unknown>;

/** How one kind of property is checked, and how a prop's value becomes the material's. */
interface Kind extends Check {
  convert?(value: unknown, original: unknown): unknown;
}

const isTexture = (value: unknown): value is Texture => (value as Texture | null)?.isTexture === true;
const isVector = (value: unknown): value is Vector2 => (value as Vector2 | null)?.isVector2 === true;

const PAIR = listOf('two numbers', 2, isFiniteNumber);
const COLOR: Kind = { ...isColor, convert: (value) => toColor(value as ColorValue) };
const MAP: Kind = { allowed: 'a Texture or null', accepts: (value) => value === null || isTexture(value) };
const VECTOR: Kind = {
  allowed: '[x, y] or a Vector2',
  accepts: (value) => isVector(value) || PAIR.accepts(value),
  convert: (value, original) => (original as Vector2).clone().fromArray([...(value as Pair)]),
};
const UNKNOWN: Kind = { allowed: 'left out, because the material has no such colour, number, switch or map', accepts: () => false };

function kindOf(name: string, original: unknown): Kind {
  if (typeof original === 'number') return isNumber;
  if (typeof original === 'boolean') return isBoolean;
  if ((original as Color | null)?.isColor) return COLOR;
  if (isVector(original)) return VECTOR;
  if (Array.isArray(original)) return PAIR;
  return original !== undefined && /map$/i.test(name) ? MAP : UNKNOWN;
}

/** One instance's copy of a material from a file. */
export class OwnMaterial {
  readonly material: Material;
  private readonly original: Properties;
  private readonly overridden = new Map<string, string>();

  constructor(original: Material) {
    this.material = original.clone();
    this.original = original as unknown as Properties;
  }

  check(owner: string, override: MaterialOverride): void {
    checkValues(owner, override, Object.fromEntries(Object.keys(override).map((name) => [name, kindOf(name, this.original[name])])));
  }

  /** Writes only what differs from the last override, so that edits made by hand stay. Returns whether anything did. */
  override(override: MaterialOverride): boolean {
    let changed = false;
    for (const name of new Set([...this.overridden.keys(), ...Object.keys(override)])) {
      const [wanted, original] = [(override as Properties)[name], this.original[name]];
      const key = isTexture(wanted) ? wanted.uuid : keyOf(wanted);
      if (key === (this.overridden.get(name) ?? keyOf(undefined))) continue;
      const value = wanted === undefined ? original : wanted;
      const { convert } = kindOf(name, original);
      Object.assign(this.material, { [name]: convert ? convert(value, original) : value, needsUpdate: true });
      this.overridden.set(name, key);
      changed = true;
    }
    return changed;
  }
}
