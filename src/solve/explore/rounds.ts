import { ContractError } from '../../engine/errors.js';
import { cached } from '../../engine/memo.js';
import { isObject, keyOf, sameData } from '../../engine/plain-data.js';
import { beat } from '../../engine/pulse.js';
import type { Sliced } from '../work.js';
import type { Explorer } from './explorer.js';
import type { ActionOdds } from './odds.js';

/** One round in full: enough to play it again from any state. */
interface Round {
  actions: readonly unknown[];
  answers: readonly number[];
}

/** All the rounds that do the same to the opening state. A few are kept, to stand for the rest and to test that claim. */
interface Effect {
  after: unknown;
  ending: unknown;
  length: number;
  counted: Float64Array;
  seen: number;
  examples: Round[];
  /** The number of the spread in which this effect is certain, or 0. */
  spread: number;
}

/** What `rollAction` can return for one seat, with a way to make it so. */
interface Hand {
  action: unknown;
  answers: readonly number[];
}

interface Hands {
  numbers: number[];
  chances: number[];
}

/**
 * For a game whose rounds do not depend on the state. The chance of each effect is worked out once for a pair of
 * actions; with `rollAction`, the step itself runs only once for each pair of hands, which many actions share.
 */
export class Rounds {
  private readonly opening: unknown;
  private readonly effects: Effect[] = [];
  private readonly actionNumbers = new Map<unknown, number>();
  private readonly byActions = new Map<string | number, number[]>();
  private readonly oddsKeys = new WeakMap<ActionOdds, string>();
  private readonly seats = [0, 1].map(() => ({
    hands: [] as Hand[],
    numbers: new Map<string, number>(),
    byAction: [] as Hands[],
  }));
  /** By the second seat's hand, then the first's: an index into `spreads`, plus one. */
  private readonly meetings: Int32Array[] = [];
  private readonly spreads: number[][] = [];
  private readonly spreadNumbers = new Map<string, number>();
  /** For the first seat's latest action, by the second's hand: the chance of each effect. */
  private against: { action: number; spreads: number[][] } = { action: -1, spreads: [] };

  constructor(private readonly explorer: Explorer) {
    this.opening = explorer.ruleSet.play.start();
  }

  /** By effect, if they have been worked out. The list may be shorter than the effects met later. */
  known(actions: readonly unknown[]): number[] | undefined {
    return this.byActions.get(this.keyFor(actions));
  }

  *workOut(actions: readonly unknown[]): Sliced<number[]> {
    const byHands = this.explorer.ruleSet.play.structure?.rounds?.rollAction !== undefined && actions.length === 2;
    const chances = yield* byHands ? this.throughHands(actions) : this.explore(actions);
    this.byActions.set(this.keyFor(actions), chances);
    return chances;
  }

  /** Stands for what the seats might do, in the order given. Equal odds give equal keys. */
  keyOfOdds(lists: readonly ActionOdds[]): string {
    const written = (list: ActionOdds) => list.map(([action, chance]) => `${this.numberOf(action)}:${chance}`).join();
    return lists.map((list) => cached(this.oddsKeys, list, () => written(list))).join(' ');
  }

  /** Leaves the explorer as a round with this effect would, played from `state`. */
  replay(effect: number, state: unknown): void {
    const { explorer } = this;
    let first: Float64Array | undefined;
    const outcomes = this.effects[effect].examples.map(({ actions, answers }) => {
      explorer.branches.reset(answers);
      explorer.run(state, actions);
      first ??= explorer.counted.slice();
      for (let column = 0; column < first.length; column++)
        if (first[column] !== explorer.counted[column]) explorer.miscounted.add(column);
      return [explorer.after, explorer.ending(), explorer.length];
    });
    if (outcomes.every((outcome) => sameData(outcome, outcomes[0]))) return;
    throw new ContractError(
      'The game declares structure.rounds, but what a round does depends on the state. Remove that declaration.',
    );
  }

  private keyFor(actions: readonly unknown[]): string | number {
    if (actions.length === 2) return this.numberOf(actions[0]) * 2 ** 26 + this.numberOf(actions[1]);
    return actions.map((action) => this.numberOf(action)).join();
  }

  private numberOf(action: unknown): number {
    const { actionNumbers } = this;
    const known = actionNumbers.get(action);
    if (known !== undefined) return known;
    const key = `=${keyOf(action)}`;
    const number = actionNumbers.get(key) ?? actionNumbers.size;
    actionNumbers.set(key, number);
    if (isObject(action) && Object.isFrozen(action)) actionNumbers.set(action, number);
    return number;
  }

  private *explore(actions: readonly unknown[]): Sliced<number[]> {
    const chances: number[] = [];
    yield* this.explorer.enumerate(
      () => this.explorer.run(this.opening, actions),
      (chance) => {
        const effect = this.effectOfRun(actions);
        while (chances.length <= effect) chances.push(0);
        chances[effect] += chance;
      },
    );
    return chances;
  }

  private effectOfRun(actions: readonly unknown[]): number {
    const { explorer, effects } = this;
    const { after, length, counted } = explorer;
    const ending = explorer.cutOff ? 'cut' : explorer.ending();
    let index = 0;
    for (; index < effects.length; index++) {
      const known = effects[index];
      if (known.length !== length || !sameCounts(known.counted, counted)) continue;
      if (sameData(known.after, after) && sameData(known.ending, ending)) break;
    }
    effects[index] ??= { after, ending, length, counted: counted.slice(), seen: 0, examples: [], spread: 0 };
    const { seen, examples } = effects[index];
    effects[index].seen++;
    if ((seen & (seen - 1)) === 0) examples.push({ actions: [...actions], answers: explorer.trail });
    return index;
  }

  private *handsOf(seat: number, action: unknown, number: number): Sliced<Hands> {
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
    byAction[number] = { numbers: [...chances.keys()], chances: [...chances.values()] };
    return byAction[number];
  }

  private *throughHands(actions: readonly unknown[]): Sliced<number[]> {
    const numbers = actions.map((action) => this.numberOf(action));
    const first = yield* this.handsOf(0, actions[0], numbers[0]);
    const second = yield* this.handsOf(1, actions[1], numbers[1]);
    if (this.against.action !== numbers[0]) this.against = { action: numbers[0], spreads: [] };
    const { spreads } = this.against;
    const fresh = second.numbers.filter((hand) => spreads[hand] === undefined);
    this.explorer.expect(fresh.length * first.numbers.length);
    for (const hand of fresh) {
      const met = yield* this.meetingsWith(hand, first.numbers);
      // There are only a few distinct spreads, so their weights are gathered first.
      const weights = this.spreads.map(() => 0);
      for (let at = 0; at < first.numbers.length; at++) weights[met[first.numbers[at]] - 1] += first.chances[at];
      spreads[hand] = blend(weights, (at) => this.spreads[at]);
    }
    return blend(second.chances, (at) => spreads[second.numbers[at]]);
  }

  /** The meetings with one hand of the second seat, worked out for these hands of the first. */
  private *meetingsWith(second: number, firsts: readonly number[]): Sliced<Int32Array> {
    const [ones, twos] = [this.seats[0].hands, this.seats[1].hands];
    let met = this.meetings[second];
    if (met === undefined || met.length < ones.length) {
      met = new Int32Array(2 * ones.length);
      met.set(this.meetings[second] ?? []);
      this.meetings[second] = met;
    }
    const actions = [undefined, twos[second].action];
    const scripts = [twos[second].answers, twos[second].answers];
    const { explorer } = this;
    explorer.scripts = scripts;
    for (let at = 0; at < firsts.length; at++) {
      const first = firsts[at];
      if (met[first] !== 0) continue;
      actions[0] = ones[first].action;
      scripts[0] = ones[first].answers;
      explorer.branches.reset();
      explorer.run(this.opening, actions);
      // Most meetings roll nothing more, and have one certain effect.
      const certain = explorer.branches.depth === 0 ? this.effects[this.effectOfRun(actions)] : undefined;
      met[first] = certain?.spread || (yield* this.spreadOf(actions));
      if (certain !== undefined) certain.spread = met[first];
      if (explorer.work.isDue(1)) yield;
    }
    explorer.scripts = undefined;
    return met;
  }

  private *spreadOf(actions: readonly unknown[]): Sliced<number> {
    const spread = yield* this.explore(actions);
    return cached(this.spreadNumbers, spread.join(), () => this.spreads.push(spread));
  }
}

function sameCounts(one: Float64Array, other: Float64Array): boolean {
  for (let column = 0; column < one.length; column++) if (one[column] !== other[column]) return false;
  return true;
}

/** Adds chances by effect to a total, which may have met fewer effects. */
export function addWeighted(total: number[], spread: readonly number[], weight: number): void {
  while (total.length < spread.length) total.push(0);
  for (let effect = 0; effect < spread.length; effect++) total[effect] += weight * spread[effect];
}

function blend(chances: readonly number[], spreadOf: (index: number) => number[]): number[] {
  const total: number[] = [];
  for (let index = 0; index < chances.length; index++)
    if (chances[index] > 0) addWeighted(total, spreadOf(index), chances[index]);
  return total;
}
