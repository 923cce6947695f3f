import seedrandom from 'seedrandom';
import { sha256 } from '../portable.js';
import type { Key } from './threefry.js';

/** seedrandom gives one stream for raw seeds such as 1 and 11, so it only ever sees a hash. */
export function seedKey(seed: string): Key {
  const generator = seedrandom(sha256(seed.normalize('NFC')));
  return [generator.int32(), generator.int32(), generator.int32(), generator.int32()];
}
