/** The chance of imagined games, which owes nothing to the streams of the real one. */
import type { Dice } from '../engine/dice/dice.js';
import { notDice } from '../engine/dice/not-dice.js';
import { pickIndex } from '../engine/dice/pick.js';
import type { Luck } from '../engine/strategy.js';

const GOLDEN = 0x9e3779b9 | 0;

/** MurmurHash3's finaliser: every bit of the input flips half of the output. */
export function scrambled(word: number): number {
  let bits = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

/** A seed for one of many uses of another. */
export const seedOf = (seed: number, use: number): number => scrambled((scrambled(seed) + Math.imul(use, GOLDEN)) | 0);

/** The word at this place in a sequence that covers all words evenly, however soon it is cut. */
export const spread = (start: number, place: number): number => (start + Math.imul(place, GOLDEN)) | 0;

export class Words implements Luck {
  /** Comes first, in place of the next word. */
  private planted = 0;
  private isPlanted = false;

  constructor(private cursor = 0) {}

  restart(seed: number): void {
    this.cursor = seed;
    this.isPlanted = false;
  }

  plant(word: number): void {
    this.planted = word;
    this.isPlanted = true;
  }

  next(): number {
    this.cursor = (this.cursor + GOLDEN) | 0;
    if (!this.isPlanted) return scrambled(this.cursor);
    this.isPlanted = false;
    return this.planted;
  }

  /** A whole number from 0 up to, but without, `count`. */
  below(count: number): number {
    return Math.floor(this.fraction() * count);
  }

  fraction(): number {
    return (this.next() >>> 0) * 2 ** -32;
  }

  pick(weights: readonly number[]): number {
    return pickIndex(weights, this.next());
  }

  roll<T>(dice: Dice<T>): T {
    const { guide } = dice;
    if (guide === undefined) notDice(dice);
    const word = this.next();
    const outcome = guide[word >>> dice.shift];
    return outcome !== undefined ? outcome : this.rollUnguided(dice, word);
  }

  private rollUnguided<T>(dice: Dice<T>, word: number): T {
    const { recipe } = dice;
    // Dice that roll whole take no more words, so the stream that is named is never read.
    if (recipe.kind === 'faces' || dice.rollsWhole()) return dice.rollUnguided(word, 0);
    if (recipe.kind === 'chained') return this.roll(recipe.next(this.rollUnguided(recipe.first, word)));
    return recipe.merge(
      ...recipe.parts.map((part, at) => (at === 0 ? this.rollUnguided(part, word) : this.roll(part))),
    );
  }
}
