import { always } from '../engine/dice/dice.js';
import { copyData, keyOf } from '../engine/plain-data.js';
import type { SolvedStrategy } from '../engine/strategy.js';
import { type Policy, policyPlayer, readSeatPolicy, type SeatPolicy } from '../solve/policy.js';

export const optimal: SolvedStrategy = {
  about: 'Optimal play under the rules in force, in a game that `sim solve` can solve',
  prepare: (solver) => solver.optimal(),
  revive: (policy) => policyPlayer(policy as Policy),
};

export const bestResponse: SolvedStrategy = {
  ...optimal,
  about: "The best play against the other player's strategy",
  prepare: (solver) => solver.bestResponse(),
};

export const nash: SolvedStrategy = { ...optimal, about: 'The equilibrium of the rules in force' };

interface CounterPlan {
  opening: SeatPolicy[];
  /** By seat: each action of the opponent, with the reply to it. */
  replies: [theirs: unknown, reply: unknown][][];
}

export const counter: SolvedStrategy = {
  about: "nash in round one, then the best reply to the opponent's previous allocation (has memory)",
  prepare: async (solver) => ({ opening: await solver.optimal(), replies: await solver.bestReplies() }),
  revive(prepared) {
    const plan = prepared as CounterPlan;
    const openings = plan.opening.map(readSeatPolicy);
    const replies = plan.replies.map(
      (pairs) => new Map(pairs.map(([theirs, reply]) => [keyOf(theirs), always(copyData(reply))])),
    );
    // Most actions are the frozen outcomes of dice, which come again and again, and their keys are costly to build.
    const keys = new WeakMap<object, string>();
    const keyFor = (action: object): string => {
      const key = keys.get(action) ?? keyOf(action);
      if (Object.isFrozen(action)) keys.set(action, key);
      return key;
    };
    return {
      eachGame() {
        let theirs: object | undefined;
        return {
          choose: (state, seat, luck) =>
            luck.roll((theirs && replies[seat].get(keyFor(theirs))) ?? openings[seat](state)),
          observe(actions, _state, seat) {
            theirs = actions[1 - seat] as object;
          },
        };
      },
    };
  },
};
