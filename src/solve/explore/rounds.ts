import { ContractError } from '../../engine/errors.js';
import { cached } from '../../engine/memo.js';
import { isObject, keyOf, sameData } from '../../engine/plain-data.js';
import type { Sliced } from '../work.js';
import { Effects, type Spread } from './effects.js';
import type { Explorer } from './explorer.js';
import { Hands } from './hands.js';
import type { ActionOdds } from './odds.js';

/** For a game whose rounds do not depend on the state. The chance of each effect is worked out once for a pair of actions. */
export class Rounds {
  private readonly effects: Effects;
  private readonly hands: Hands | undefined;
  private readonly actionNumbers = new Map<unknown, number>();
  private readonly byActions = new Map<string | number, Spread>();
  private readonly oddsKeys = new WeakMap<ActionOdds, string>();

  constructor(private readonly explorer: Explorer) {
    const { structure, players } = explorer.ruleSet.play;
    this.effects = new Effects(explorer);
    if (structure?.rounds?.rollAction !== undefined && players === 2) this.hands = new Hands(explorer, this.effects);
  }

  /** If it has been worked out. */
  known(actions: readonly unknown[]): Spread | undefined {
    return this.byActions.get(this.keyFor(actions));
  }

  *workOut(actions: readonly unknown[]): Sliced<Spread> {
    const numbers = actions.map((action) => this.numberOf(action));
    const spread = yield* this.hands?.spreadOf(actions, numbers) ?? this.effects.spreadOf(actions);
    this.byActions.set(this.keyFor(actions), spread);
    return spread;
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
    const outcomes = this.effects.examples[effect].map(({ actions, answers }) => {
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
}
