import type { Counts } from '../stats/intervals.js';
import type { Tally } from './tally/tally.js';

function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}

/** A sum, since the order of the keys follows the order in which chunks came back. */
function hashOfCounts(counts: Counts): number {
  let sum = 0;
  for (const value in counts) sum = (sum + hashOf(`${value} ${counts[value]} `)) >>> 0;
  return sum;
}

/** Tells whether some games went the same way twice. Records keep it, so what it covers must never change. */
export function checksumOf({ wins, draws, unfinished, lengthCounts, scoreCounts, metrics }: Tally): number {
  const counts = [lengthCounts, ...scoreCounts].map(hashOfCounts);
  return hashOf([wins, draws, unfinished, counts, metrics.map(({ sum }) => sum)].join(';'));
}
