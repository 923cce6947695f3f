import { createHash } from 'node:crypto';
import seedrandom from 'seedrandom';
import type { Key } from './threefry.js';

/** seedrandom gives one stream for raw seeds such as 1 and 11, so it only ever sees a hash. */
export function seedKey(seed: string): Key {
  const generator = seedrandom(createHash('sha256').update(seed.normalize('NFC'), 'utf8').digest('hex'));
  return [generator.int32(), generator.int32(), generator.int32(), generator.int32()];
}
