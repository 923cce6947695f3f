/** One term, such as `4d6!r1kh3`, as the engine's dice. */
import { spend } from '../budget.js';
import { always, chanceThat, combine, Dice, depthFor, die, fromFaces, MOST_EXPLOSIONS } from '../dice.js';
import { chanceOf } from '../distribution.js';
import type { Places } from '../kept.js';
import { keptSum } from '../mixed-pool.js';
import { pool } from '../pool.js';
import { sumOfMany } from '../power.js';
import { type ComparePoint, matches, NotationError, type Reading, selects, type Term } from './syntax.js';

/** What it costs to make the dice for one number of explosions. */
const LAYING_STEPS = 400;

/** With more exploding dice than this, most of the totals that they could reach are too unlikely to be worth listing. */
const FEW_DICE = 10;

type Die = Dice<number>;
type Test = (face: number) => boolean;

export function keptPlaces({ select }: Reading, size: number): Places {
  const { kh = size, kl = size, dh = 0, dl = 0 } = select;
  const to = Math.max(0, Math.min(size - dh, kl));
  return { from: Math.min(to, Math.max(size - kh, dl)), to };
}

/** What a die adds: its value or, where successes are counted, 1, 0 or -1. */
export function worthOf({ success, failure }: Reading): (value: number) => number {
  if (success === undefined) return (value) => value;
  return (value) => (matches(success, value) ? 1 : failure !== undefined && matches(failure, value) ? -1 : 0);
}

const facesOf = (one: Die, test: Test): [number, bigint][] => {
  const { outcomes, weights } = one.distribution();
  return outcomes.flatMap((face, at): [number, bigint][] => (test(face) ? [[face, weights[at]]] : []));
};
const weightOf = (one: Die, test: Test): bigint => facesOf(one, test).reduce((sum, [, weight]) => sum + weight, 0n);
/** The die, given that it passes the test. */
const showing = (one: Die, test: Test): Die => fromFaces(facesOf(one, test), true);
const times = (count: number, one: () => Die): Die[] => (count === 0 ? [] : new Array(count).fill(one()));

export class TermDice {
  private readonly die: Die;
  private readonly explodes: Test;
  private readonly stops: Test = (face) => !this.explodes(face);
  /** Whether each further roll is a die of its own, and what is taken off it. */
  private readonly areSeparate: boolean;
  private readonly penalty: number;
  /** What stands in for a die that is rerolled. */
  private readonly reroll: Die | undefined;

  /** `rest` is the chance below which this term's explosions are no longer followed. */
  constructor(
    private readonly term: Term,
    private readonly source: string,
    private readonly rest: number,
  ) {
    const { sides, explode, reroll } = term;
    this.die = typeof sides === 'number' ? die(sides) : die(sides === 'F' ? [-1, 0, 1] : [-1, 0, 0, 0, 0, 1]);
    this.explodes = (face) => explode !== undefined && matches(explode.on, face);
    this.areSeparate = explode?.compounds === false;
    this.penalty = explode?.penetrates ? 1 : 0;
    if (explode !== undefined) this.requireEnd(explode.on, 'explode');
    if (reroll === undefined) return;
    if (!reroll.once) this.requireEnd(reroll.on, 'be rerolled');
    this.reroll = reroll.once ? this.die : showing(this.die, (face) => !matches(reroll.on, face));
  }

  total(): Die {
    const { term } = this;
    const worth = worthOf(term);
    this.requireSense();
    if (selects(term)) return this.laidOut((dice) => keptSum(dice, keptPlaces(term, dice.length), worth));
    const one = this.areSeparate
      ? this.exploded((value) => this.rerolled(always(value)).map(worth))
      : this.one().map(worth);
    const sum = pool(term.count, one).sum();
    if (term.count <= FEW_DICE || chanceThat(this.die, this.explodes) === 0) return sum;
    // Each die is followed one roll further than `rest` asks, which leaves room for this second cut.
    const table = sumOfMany(term.count, one.distribution(), this.rest / 100);
    if (table === undefined) return sum;
    const most = table.outcomes[table.outcomes.length - 1];
    const merge = (total: number) => Math.min(total, most);
    return new Dice({ kind: 'combined', parts: [sum], merge, shortcut: { distribution: () => table } });
  }

  /** Reads the dice that lie on the table once all have exploded. Their number varies, so `read` may run many times. */
  laidOut<T>(read: (dice: Die[]) => Dice<T>): Dice<T> {
    const { count, explode, min, max } = this.term;
    if (!this.areSeparate) return read(times(count, () => this.one()));
    // Given how many dice exploded, those and the others are two independent kinds. So only that number is rolled.
    const further = (test: Test) => this.rerolled(showing(this.die, test).map((face) => face - this.penalty));
    const readAll = (dice: Die[]) => {
      spend(LAYING_STEPS + 2 * dice.length);
      return read(dice);
    };
    const rolledOn = (chains: number, before: Die[], after: Die[]) =>
      this.explosions(chains).chain((more) =>
        readAll([
          ...before,
          ...times(more, () => further(this.explodes)),
          ...times(chains, () => further(this.stops)),
          ...after,
        ]),
      );
    if (!explode?.penetrates && min === undefined && max === undefined) return rolledOn(count, [], []);
    const first = (test: Test) => this.rerolled(this.clamped(showing(this.die, (face) => test(this.clamp(face)))));
    const starts = pool(count, this.clamped(this.die)).count(this.explodes).distribution();
    const started = fromFaces(
      starts.outcomes.map((chains, at) => [chains, starts.weights[at]] as const),
      false,
    );
    return started.chain((chains) => {
      const exploding = times(chains, () => first(this.explodes));
      const stopping = times(count - chains, () => first(this.stops));
      return rolledOn(chains, exploding, stopping);
    });
  }

  private clamp(face: number): number {
    return Math.min(this.term.max ?? Infinity, Math.max(this.term.min ?? -Infinity, face));
  }

  private clamped(one: Die): Die {
    return one.map((face) => this.clamp(face));
  }

  private rerolled(one: Die): Die {
    const { reroll, term } = this;
    const on = term.reroll?.on;
    return reroll && on ? one.chain((value) => (matches(on, value) ? reroll : always(value))) : one;
  }

  /** One die, with what it compounds to. */
  private one(): Die {
    return this.rerolled(this.term.explode === undefined ? this.clamped(this.die) : this.exploded(always));
  }

  /** The sum of what `read` makes of a die and of each that it sets off. */
  private exploded(read: (value: number) => Die): Die {
    const depth = 1 + depthFor(chanceThat(this.die, this.explodes), this.rest / Math.max(1, this.term.count));
    if (depth === Infinity) this.tooExplosive();
    const roll = (one: Die, less: number, next: Die | undefined): Die => {
      const dice = one.chain((face) =>
        next && this.explodes(face) ? combine([read(face - less), next], (own, more) => own + more) : read(face - less),
      );
      // From the last roll backwards, so that making the table never recurses deeply.
      dice.distribution();
      return dice;
    };
    let further: Die | undefined;
    for (let level = 0; level < depth; level++) further = roll(this.die, this.penalty, further);
    return roll(this.clamped(this.die), 0, further);
  }

  /** How many dice explode before so many have not. The last number stands for all greater ones too. */
  private explosions(stops: number): Die {
    const [goes, { total: sides }] = [weightOf(this.die, this.explodes), this.die.distribution()];
    const weights = [(sides - goes) ** BigInt(stops)];
    let total = sides ** BigInt(stops);
    let left = total - weights[0];
    for (let count = 1; chanceOf(left, total) >= this.rest; count++) {
      if (count > MOST_EXPLOSIONS) this.tooExplosive();
      spend(20 + stops);
      weights.push((weights[count - 1] * goes * BigInt(count + stops - 1)) / BigInt(count));
      total *= sides;
      left = left * sides - weights[count];
    }
    weights[weights.length - 1] += left;
    return fromFaces(
      weights.map((weight, count) => [count, weight * sides ** BigInt(weights.length - 1 - count)] as const),
      false,
    );
  }

  private refuse({ column }: { column: number }, reason: string): never {
    throw new NotationError(this.source, column, reason);
  }

  private tooExplosive(): never {
    this.refuse(
      this.term.explode?.on ?? this.term,
      `these dice can explode over ${MOST_EXPLOSIONS} times, too often to follow.`,
    );
  }

  private requireEnd(on: ComparePoint, verb: string): void {
    if (this.die.distribution().outcomes.some((face) => !matches(on, face))) return;
    this.refuse(on, `every face would ${verb}, so the roll would never end.`);
  }

  /** `3d6>=15` is nearly always meant to be about the total. */
  private requireSense(): void {
    const { success, count, sides, explode } = this.term;
    if (success === undefined || count < 2 || explode?.compounds) return;
    const first = this.rerolled(this.clamped(this.die)).distribution().outcomes;
    const further = explode === undefined ? [] : this.die.distribution().outcomes.map((face) => face - this.penalty);
    const values = [...first, ...further];
    const passing = values.filter((value) => matches(success, value)).length;
    const { is, value } = success;
    if (passing > 0 && (passing < values.length || (is === '>=' && values.includes(value)))) return;
    const flag = {
      '>=': `--at-least ${value}`,
      '>': `--at-least ${Math.floor(value) + 1}`,
      '<=': `--at-most ${value}`,
      '<': `--at-most ${Math.ceil(value) - 1}`,
    }[is as string];
    const typed = [...this.source]
      .slice(this.term.column - 1, success.column - 1)
      .join('')
      .trim();
    this.refuse(
      success,
      `${is}${value} counts the dice that show such a number, and ${passing === 0 ? 'no' : 'every'} d${sides} does. ` +
        `To test the total, write {${typed}}${is}${value}${flag === undefined ? '' : `, or ask for the odds of ${typed} with ${flag}`}.`,
    );
  }
}
