/** How far an imagined view is from the one that was seen, so that a story can be mended bit by bit. */
import { isObject, sameData } from '../../engine/plain-data.js';
import type { Effort } from '../effort.js';
import { fingerprint } from '../fingerprint.js';

export interface Misfit {
  size: number;
  /** Fingerprints of the parts that were seen, and that the imagined view lacks. */
  lacking: ReadonlySet<number>;
}

/** Larger than any difference between two views: the story has the wrong thing happen altogether. */
export const ASTRAY = 1e6;

function countParts(value: unknown, sign: number, counts: Map<number, number>, effort: Effort): void {
  const key = fingerprint(value, effort);
  counts.set(key, (counts.get(key) ?? 0) + sign);
  if (isObject(value)) for (const part of Object.values(value)) countParts(part, sign, counts, effort);
}

function outOfPlace(seen: unknown, imagined: unknown): number {
  if (sameData(seen, imagined)) return 0;
  if (!isObject(seen) || !isObject(imagined)) return 1;
  const names = new Set([...Object.keys(seen), ...Object.keys(imagined)]);
  return [...names].reduce((sum, name) => sum + outOfPlace(seen[name], imagined[name]), 0) || 1;
}

/** A part that is missing counts for more than one that is misplaced, as in a sorted hand, where one card shifts all. */
export function misfitOf(seen: unknown, imagined: unknown, effort: Effort): Misfit {
  const counts = new Map<number, number>();
  countParts(seen, 1, counts, effort);
  countParts(imagined, -1, counts, effort);
  const lacking = new Set<number>();
  let size = outOfPlace(seen, imagined);
  for (const [key, count] of counts) {
    size += 8 * Math.abs(count);
    if (count > 0) lacking.add(key);
  }
  return { size, lacking };
}
