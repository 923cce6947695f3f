import type { Counts } from '../stats/intervals.js';
import type { Tally } from './tally/tally.js';

/** FNV-1a. With the hash of some text as `before`, it is the hash of both texts together. */
function hashOf(text: string, before = 0x811c9dc5): number {
  let hash = before | 0;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash;
}

/** A sum, since the order of the keys follows the order in which chunks came back. */
function hashOfCounts(counts: Counts): number {
  let sum = 0;
  for (const value of Object.keys(counts))
    sum = (sum + hashOf(' ', hashOf(String(counts[Number(value)]), hashOf(' ', hashOf(value))))) | 0;
  return sum >>> 0;
}

/** Tells whether some games went the same way twice. Records keep it, so what it covers must never change. */
export function checksumOf({ wins, draws, unfinished, lengthCounts, scoreCounts, metrics }: Tally): number {
  const counts = [lengthCounts, ...scoreCounts].map(hashOfCounts);
  return hashOf([wins, draws, unfinished, counts, metrics.map(({ sum }) => sum)].join(';')) >>> 0;
}
