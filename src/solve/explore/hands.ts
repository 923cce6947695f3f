import { cached } from '../../engine/memo.js';
import { keyOf } from '../../engine/plain-data.js';
import { beat } from '../../engine/pulse.js';
import type { Sliced } from '../work.js';
import { addWeighted, type Effects, type Spread } from './effects.js';
import type { Explorer } from './explorer.js';
import { StateIndex } from './state-index.js';

/** What `rollAction` can return for one seat, with a way to make it so. */
interface Hand {
  action: unknown;
  answers: readonly number[];
}

/** The hands that an action can give. */
interface HandOdds {
  numbers: Int32Array;
  chances: Float64Array;
}

/** Bytes while they will do, since looking meetings up waits on memory. */
type Row = Uint8Array | Int32Array;

/** For a game of rounds with `rollAction`: the step runs only once for each pair of hands, which many actions share. */
export class Hands {
  private readonly seats = [0, 1].map(() => ({
    hands: [] as Hand[],
    numbers: new Map<string, number>(),
    byAction: [] as HandOdds[],
  }));
  /** By the second seat's hand, then the first's: the number of their meeting's spread, or 0 before they have met. */
  private readonly meetings: Row[] = [];
  /** The distinct spreads of meetings, numbered from 1. */
  private readonly spreads: Spread[] = [[]];
  private readonly spreadNumbers = new StateIndex();
  /** By effect: the number of the spread in which it is certain. */
  private readonly certain: number[] = [];
  /** For the first seat's latest action, by the second's hand. */
  private against = { action: -1, spreads: [] as Spread[] };
  /** By seat, for the meeting under way: the action, and the answers that give its hand. */
  private readonly actions: unknown[] = [undefined, undefined];
  private readonly scripts: (readonly number[])[] = [[], []];
  /** Whether that meeting rolls more dice than those of the hands. */
  private rollsOn = false;
  private weights = new Float64Array(1);

  constructor(
    private readonly explorer: Explorer,
    private readonly effects: Effects,
  ) {}

  /** Equal actions have equal `numbers`. */
  *spreadOf(actions: readonly unknown[], numbers: readonly number[]): Sliced<Spread> {
    const { explorer } = this;
    const first = yield* this.oddsOf(0, actions[0], numbers[0]);
    const second = yield* this.oddsOf(1, actions[1], numbers[1]);
    if (this.against.action !== numbers[0]) this.against = { action: numbers[0], spreads: [] };
    const { spreads } = this.against;
    const fresh = second.numbers.filter((hand) => spreads[hand] === undefined);
    explorer.expect(fresh.length * first.numbers.length);
    explorer.scripts = this.scripts;
    for (const hand of fresh) {
      for (
        let at = this.meet(first.numbers, 0, hand);
        at < first.numbers.length;
        at = this.meet(first.numbers, at, hand)
      ) {
        if (this.rollsOn)
          this.record(first.numbers[at], hand, this.numberOf(yield* this.effects.spreadOf(this.actions)));
        else yield;
      }
      spreads[hand] = this.spreadAgainst(first, this.meetings[hand]);
    }
    explorer.scripts = undefined;
    return blend(second.chances, spreads, second.numbers);
  }

  private *oddsOf(seat: number, action: unknown, number: number): Sliced<HandOdds> {
    const { hands, numbers, byAction } = this.seats[seat];
    if (byAction[number] !== undefined) return byAction[number];
    const { explorer } = this;
    const chances = new Map<number, number>();
    const roll = (): unknown => {
      explorer.runs++;
      explorer.counted.fill(0);
      beat();
      return explorer.ruleSet.play.structure?.rounds?.rollAction?.(action, seat, explorer.table);
    };
    yield* explorer.enumerate(roll, (chance, rolled) => {
      // Hands that count differently are kept apart, though the step treats them alike.
      const key = `${keyOf(rolled)} ${explorer.counted}`;
      const hand = cached(numbers, key, () => hands.push({ action, answers: explorer.trail }) - 1);
      chances.set(hand, (chances.get(hand) ?? 0) + chance);
    });
    byAction[number] = { numbers: Int32Array.from(chances.keys()), chances: Float64Array.from(chances.values()) };
    return byAction[number];
  }

  /**
   * Has a hand of the second seat meet these of the first, starting at `from`, and returns how far that came. It stops
   * when it is time to give way, and at a meeting that `rollsOn`. Most roll nothing more, and have one certain effect.
   */
  private meet(firsts: Int32Array, from: number, second: number): number {
    const { explorer, effects, actions, scripts } = this;
    const ones = this.seats[0].hands;
    const met = this.rowOf(second);
    actions[1] = this.seats[1].hands[second].action;
    scripts[1] = this.seats[1].hands[second].answers;
    for (let at = from; at < firsts.length; at++) {
      const first = firsts[at];
      if (met[first] !== 0) continue;
      actions[0] = ones[first].action;
      scripts[0] = ones[first].answers;
      explorer.branches.reset();
      explorer.run(effects.opening, actions);
      this.rollsOn = explorer.branches.depth > 0;
      if (this.rollsOn) return at;
      const effect = effects.ofRun(actions);
      this.certain[effect] ??= this.numberOf([...new Array<number>(effect).fill(0), 1]);
      this.record(first, second, this.certain[effect]);
      if (explorer.work.isDue(1)) return at;
    }
    return firsts.length;
  }

  /** With room for every hand of the first seat. */
  private rowOf(second: number): Row {
    const { length } = this.seats[0].hands;
    const known = this.meetings[second];
    if (known !== undefined && known.length >= length) return known;
    this.meetings[second] = new (known instanceof Int32Array ? Int32Array : Uint8Array)(2 * length);
    this.meetings[second].set(known ?? []);
    return this.meetings[second];
  }

  private record(first: number, second: number, spread: number): void {
    const { meetings } = this;
    if (spread > 255 && meetings[second] instanceof Uint8Array) meetings[second] = new Int32Array(meetings[second]);
    meetings[second][first] = spread;
  }

  private numberOf(spread: Spread): number {
    const { codec } = this.spreadNumbers;
    const { tokens } = codec;
    tokens.length = 0;
    for (const chance of spread) codec.appendNumber(chance, tokens);
    const number = 1 + this.spreadNumbers.addTokens(tokens.items, 0, tokens.length);
    this.spreads[number] ??= spread;
    return number;
  }

  /** There are only a few distinct spreads, so their weights are gathered first. */
  private spreadAgainst({ numbers, chances }: HandOdds, met: Row): Spread {
    if (this.weights.length < this.spreads.length) this.weights = new Float64Array(this.spreads.length);
    const weights = this.weights.fill(0);
    for (let at = 0; at < numbers.length; at++) weights[met[numbers[at]]] += chances[at];
    return blend(weights, this.spreads);
  }
}

/** The weights go with the spreads at these `places`, or else with all in order. */
function blend(weights: Float64Array, spreads: readonly Spread[], places?: Int32Array): Spread {
  const total: Spread = [];
  for (let at = 0; at < weights.length; at++)
    if (weights[at] > 0) addWeighted(total, spreads[places === undefined ? at : places[at]], weights[at]);
  return total;
}
