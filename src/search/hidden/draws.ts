/** The chance in a story that is told again: each draw comes out as before where it can, unless it is to be redrawn. */
import { type Dice, requireDice } from '../../engine/dice/dice.js';
import { totalWeight } from '../../engine/dice/pick.js';
import { copyData, sameData } from '../../engine/plain-data.js';
import type { Effort } from '../effort.js';
import { fingerprint } from '../fingerprint.js';
import { Words } from '../words.js';

/** Dice with more outcomes than this are redrawn blindly. */
const MOST_LISTED = 5000;

type Kind = 'roll' | 'long roll' | 'pick' | 'card' | 'move' | 'whim';

export interface Draw {
  kind: Kind;
  value: unknown;
  chance: number;
  /** Where the value was found, which is the first place to look for it. */
  place: number;
  /** How often in a row redrawing it came to nothing. */
  stuck: number;
}

/** How a story is to differ from its last telling. */
export interface Change {
  redrawn: ReadonlySet<Draw>;
  /** In mending, a redrawn value ignores its odds, and is one of these parts if it can be. */
  towards?: ReadonlySet<number>;
}

const isSame = (one: unknown, other: unknown): boolean =>
  one === other || (typeof one === 'object' && sameData(one, other));

export class Draws {
  made: Draw[] = [];
  /** How much likelier the draws that were kept are now than in the last telling. */
  odds = 1;
  private before: readonly Draw[] = [];
  private change: Change | undefined;
  /** Cards that went back into the deck, and can stand in for those that were taken instead. */
  private released: unknown[] = [];
  private readonly rolling = new Words();

  constructor(
    private readonly words: Words,
    private readonly effort: Effort,
  ) {}

  beginTelling(change: Change | undefined): void {
    this.change = change;
    this.odds = 1;
    this.released = [];
  }

  beginChapter(before: readonly Draw[]): void {
    this.before = before;
    this.made = [];
  }

  roll<T>(dice: Dice<T>): T {
    if (requireDice(dice).rollsWhole() && dice.distribution().outcomes.length <= MOST_LISTED) {
      const { outcomes } = dice.distribution();
      return outcomes[this.among('roll', outcomes, 0, dice.odds())];
    }
    const { recipe } = dice;
    if (recipe.kind === 'chained') return this.roll(recipe.next(this.roll(recipe.first)));
    if (recipe.kind !== 'faces' && !dice.rollsWhole())
      return recipe.merge(...recipe.parts.map((part) => this.roll(part)));
    const last = this.last('long roll');
    const seed = last !== undefined && !this.change?.redrawn.has(last) ? (last.value as number) : this.words.next();
    this.made.push({ kind: 'long roll', value: seed, chance: 1, place: 0, stuck: last?.stuck ?? 0 });
    this.rolling.restart(seed);
    return this.rolling.roll(dice);
  }

  pick(weights: readonly number[], kind: Kind = 'pick'): number {
    const total = totalWeight(weights);
    return this.among(
      kind,
      weights.map((_, index) => index),
      0,
      weights.map((weight) => weight / total),
    );
  }

  /** A place from `from` on. Without `chances` all places are alike, and several may hold the same value. */
  among(kind: Kind, values: readonly unknown[], from: number, chances?: readonly number[]): number {
    const last = this.last(kind);
    const isRedrawn = last !== undefined && this.change?.redrawn.has(last) === true;
    let place = last === undefined || isRedrawn ? -1 : this.find(last.value, last.place, values, from, chances);
    if (place < 0 && last !== undefined && !isRedrawn && kind === 'card') place = this.standIn(values, from);
    const isKept = place >= 0;
    if (isRedrawn && kind === 'card') this.released.push(last.value);
    if (!isKept) place = this.fresh(values, from, chances, isRedrawn ? this.change?.towards : undefined);

    let chance = chances?.[place] ?? 0;
    if (chances === undefined) {
      for (let at = from; at < values.length; at++) if (isSame(values[at], values[place])) chance++;
      chance /= values.length - from;
      this.effort.read += values.length - from;
    }
    if (isKept && last !== undefined) this.odds *= chance / last.chance;
    this.made.push({
      kind,
      value: kind === 'roll' ? values[place] : copyData(values[place]),
      chance,
      place,
      stuck: last?.stuck ?? 0,
    });
    return place;
  }

  private last(kind: Kind): Draw | undefined {
    this.effort.draws++;
    const draw: Draw | undefined = this.before[this.made.length];
    return draw?.kind === kind ? draw : undefined;
  }

  private find(
    value: unknown,
    hint: number,
    values: readonly unknown[],
    from: number,
    chances?: readonly number[],
  ): number {
    const fits = (at: number) => isSame(values[at], value) && chances?.[at] !== 0;
    if (hint >= from && hint < values.length && fits(hint)) return hint;
    for (let at = from; at < values.length; at++) if (fits(at)) return at;
    return -1;
  }

  private standIn(cards: readonly unknown[], from: number): number {
    return this.released.length === 0 ? -1 : this.find(this.released.pop(), -1, cards, from);
  }

  private fresh(
    values: readonly unknown[],
    from: number,
    chances?: readonly number[],
    towards?: ReadonlySet<number>,
  ): number {
    const { words, effort } = this;
    if (towards === undefined) return chances ? words.pick(chances) : from + words.below(values.length - from);
    const possible = [...values.keys()].filter((at) => at >= from && chances?.[at] !== 0);
    const wanted = possible.filter((at) => towards.has(fingerprint(values[at], effort)));
    const places = wanted.length > 0 ? wanted : possible;
    return places[words.below(places.length)];
  }
}
