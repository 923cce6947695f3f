import { type AnyPlayer, hasMemory, seeingState } from '../../engine/ask.js';
import { Dice } from '../../engine/dice/dice.js';
import { luckFrom } from '../../engine/game-table.js';
import { copyData } from '../../engine/plain-data.js';
import { beat } from '../../engine/pulse.js';
import type { RuleSet } from '../../engine/ruleset.js';
import { noteCut } from '../cut-dice.js';
import type { Work } from '../work.js';
import { Branches, CUT_OFF } from './branches.js';

const MOST_WAYS = 200_000;

export type ActionOdds = readonly (readonly [action: unknown, chance: number])[];

/** What a strategy does in a state, and how likely each action is. */
export type OddsIn = (state: unknown, seat: number) => ActionOdds;

export function oddsOfPlayer(player: AnyPlayer, label: string, ruleSet: RuleSet, work: Work): OddsIn {
  if (hasMemory(player)) work.decline(`The strategy ${label} has memory, so it cannot be worked out exactly.`);
  const legal = (odds: ActionOdds, state: unknown, seat: number): ActionOdds => {
    for (const [action] of odds) if (!ruleSet.isLegal(action, state, seat)) throw ruleSet.illegal(action, seat, label);
    return odds;
  };
  if (player instanceof Dice) {
    const odds = player.chances();
    noteCut(ruleSet, 'choice', player.cut());
    return (state, seat) => legal(odds, state, seat);
  }
  const luck = new Branches();
  let cut = 0;
  const handed = luckFrom({
    roll(dice) {
      const outcome = luck.roll(dice);
      cut += dice.cut();
      return outcome;
    },
    pick: (weights) => luck.pick(weights),
  });
  const tooMany = () => work.decline(`The strategy ${label} draws in too many ways to work out exactly.`);
  return (state, seat) => {
    const seen = seeingState.has(player) ? state : ruleSet.view(state, seat);
    const odds: [unknown, number][] = [];
    luck.reset();
    try {
      do {
        beat();
        cut = 0;
        // A copy, since a strategy may hand back the same object each time, changed.
        const action = player(seen, seat, handed);
        noteCut(ruleSet, 'choice', cut);
        if (odds.push([Object.isFrozen(action) ? action : copyData(action), luck.chance]) > MOST_WAYS) tooMany();
      } while (luck.next());
    } catch (thrown) {
      if (thrown === CUT_OFF) tooMany();
      throw thrown;
    }
    return legal(odds, state, seat);
  };
}
