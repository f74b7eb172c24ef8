import type { Color as FiberColor } from '@react-three/fiber';
import { useState } from 'react';
import { Color, type ColorRepresentation, Vector3 } from 'three';
import { type Check, isPositive, numberWhere } from '../state/checks';

/** Anything R3F accepts as a colour. An array is linear RGB. */
export type ColorValue = FiberColor | readonly [number, number, number];
export type Point = Vector3 | readonly [number, number, number];

export const isFraction = numberWhere('a number from 0 to 1', (value) => value >= 0 && value <= 1);
export const isNumber = numberWhere('a number', (value) => !Number.isNaN(value));
export const isFiniteNumber = numberWhere('a finite number', Number.isFinite);
export const isUrl: Check = { allowed: 'a URL, as a string', accepts: (value) => typeof value === 'string' && value !== '' };

export const listOf = (allowed: string, length: number, item: Check): Check => ({
  allowed,
  accepts: (value) => Array.isArray(value) && value.length === length && value.every(item.accepts),
});

export const isSize = listOf('[width, height], both above 0', 2, isPositive);
export const isTriple = listOf('[x, y, z]', 3, isFiniteNumber);

export const isColor: Check = {
  allowed: 'a CSS colour name, #hex, rgb() or hsl(), a hex number, a Color or linear [r, g, b]',
  accepts(value): boolean {
    if (typeof value === 'string') return value.toLowerCase() in Color.NAMES || /^(#([\da-f]{3}){1,2}|(rgb|hsl)a?\(.+,.+,.+\))$/i.test(value);
    if (!Array.isArray(value)) return Number.isInteger(value) || (value as Color | null)?.isColor === true;
    return value.length === 1 ? isColor.accepts(value[0]) : isTriple.accepts(value) && value.every((channel) => channel >= 0);
  },
};

export const toColor = (value: ColorValue) => new Color(...((Array.isArray(value) ? value : [value]) as [ColorRepresentation]));
export const toVector = (point: Point) => new Vector3(...point);

/** Equal for equal values. Colours and vectors are spelt out, because JSON would round a Color to 8 bits. */
export function keyOf(value: unknown): string {
  if (typeof value !== 'object' || value === null) return String(value);
  const parts = Symbol.iterator in value ? [...(value as Iterable<unknown>)] : Object.entries(value).sort();
  return `[${parts.map(keyOf).join()}]`;
}

/** Keeps the identity of `value` for as long as it stays equal, so that an inline array or object can be a dependency. */
export function useByValue<T>(value: T): T {
  const key = keyOf(value);
  const [kept, keep] = useState({ key, value });
  if (kept.key === key) return kept.value;
  keep({ key, value });
  return value;
}
