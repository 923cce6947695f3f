import { isObject } from '../engine/plain-data.js';
import type { Effort } from './effort.js';

const bits = new DataView(new ArrayBuffer(8));

export const joined = (hash: number, word: number): number => {
  const product = Math.imul(hash ^ word, 0x2c1b3c6d);
  return (((product << 15) | (product >>> 17)) + 0x297a2d39) | 0;
};

function textHash(text: string): number {
  let hash = 1;
  for (let at = 0; at < text.length; at++) hash = joined(hash, text.charCodeAt(at));
  return hash;
}

/** A word that is the same for equal data, with its keys in the same order, and seldom the same otherwise. */
export function fingerprint(value: unknown, effort: Effort): number {
  effort.read++;
  if (typeof value === 'number') {
    if ((value | 0) === value) return value | 0;
    bits.setFloat64(0, value);
    return joined(joined(2, bits.getInt32(0)), bits.getInt32(4));
  }
  if (typeof value === 'string') return textHash(value);
  if (!isObject(value)) return value ? 0x3c6ef372 : 0x510e527f;
  let hash = 3;
  if (Array.isArray(value))
    for (let at = 0; at < value.length; at++) hash = joined(hash, fingerprint(value[at], effort));
  else for (const name in value) hash = joined(hash + (name.charCodeAt(0) << 8), fingerprint(value[name], effort));
  return joined(hash, 4);
}
