import seedrandom from 'seedrandom';
import type { Dice } from '../dice/dice.js';
import { pickIndex } from '../dice/pick.js';
import type { Luck } from '../strategy.js';
import { seedKey } from './seed-key.js';
import { type BankOwner, nextWord, type OtherGenerator, rollFrom } from './stream.js';
import { keySchedule } from './threefry.js';

export type Generator = 'xoshiro' | 'alea';

function alea(): OtherGenerator {
  const generators: seedrandom.PRNG[] = [];
  return (stream, start) => {
    if (start !== undefined) {
      generators[stream] = seedrandom.alea(
        [...start].map((word) => (word >>> 0).toString(16).padStart(8, '0')).join(''),
      );
    }
    return generators[stream].int32();
  };
}

/** Every stream of one seed. */
export class Streams implements BankOwner {
  readonly schedule: Int32Array;
  readonly other: OtherGenerator | undefined;
  saved: Int32Array | undefined = undefined;

  constructor(seed: string, generator: Generator = 'xoshiro') {
    this.schedule = keySchedule(seedKey(seed));
    this.other = generator === 'alea' ? alea() : undefined;
  }
}

/** One stream of the game being played. */
export class StreamLuck implements Luck {
  constructor(private readonly stream: number) {}

  roll<T>(dice: Dice<T>): T {
    return rollFrom(this.stream, dice);
  }

  pick(weights: readonly number[]): number {
    return pickIndex(weights, nextWord(this.stream));
  }
}
