/** A strategy that may not take some actions. It plays as it would unbanned until it reaches for one. */
import { type AnyPlayer, hasMemory, seeingState } from '../engine/ask.js';
import { Dice, weighted } from '../engine/dice/dice.js';
import { InputError } from '../engine/errors.js';
import type { RuleSet } from '../engine/ruleset.js';
import type { Choose, Luck } from '../engine/strategy.js';
import { listed, printable, quoted } from '../engine/words.js';
import { bannedBy, unbannedLabel } from './bans.js';
import type { StrategySpec } from './experiment.js';

/** The choice in place of a banned action. */
type Instead = (banned: unknown, allowed: readonly unknown[], luck: Luck) => unknown;

export const atRandom: Instead = (_, allowed, luck) => allowed[luck.pick(allowed.map(() => 1))];

/** A strategy that is neither dice nor given an `instead` has no second choice, and is refused when it needs one. */
export function withBan(player: AnyPlayer, spec: StrategySpec, ruleSet: RuleSet, instead?: Instead): AnyPlayer {
  const { ban = [], label } = spec;
  if (ban.length === 0) return player;
  const isBanned = bannedBy(ban, ruleSet);
  const refuse: Instead = (banned, allowed) => {
    const others = allowed.map((action) => printable(ruleSet.print(action)));
    throw new InputError(
      `Cannot ban ${quoted(ruleSet.print(banned))}: the strategy ${quoted(unbannedLabel(label, ban))} insists on it where ` +
        `it could choose ${listed(others, 'or', 6)}. Ban it for random, a mix or optimal, or write a strategy that does ` +
        'without it and compare the two with --strategy.',
    );
  };
  const barred = (choose: Choose<unknown, unknown>, second = instead ?? refuse): Choose<unknown, unknown> => {
    const seesState = seeingState.has(choose);
    const kept: Choose<unknown, unknown> = (state, seat, luck) => {
      const action = choose(seesState ? state : ruleSet.view(state, seat), seat, luck);
      // An illegal action may not even print, and is reported by whoever asked.
      if (!ruleSet.isLegal(action, state, seat) || !isBanned(action)) return action;
      const allowed = ruleSet.actions(state, seat).filter((each) => !isBanned(each));
      return allowed.length === 0 ? action : second(action, allowed, luck);
    };
    seeingState.add(kept);
    return kept;
  };
  if (player instanceof Dice) return barred((_view, _seat, luck) => luck.roll(player), reroll(player, ban, ruleSet));
  if (!hasMemory(player)) return barred(player, instead);
  const remembering = {
    eachGame() {
      const mind = player.eachGame();
      if (typeof mind?.choose !== 'function') return mind;
      return { choose: barred(mind.choose.bind(mind)), observe: mind.observe?.bind(mind) };
    },
  };
  seeingState.add(remembering);
  return remembering;
}

/** Rolls again among the actions that are left, if there are any. */
export function reroll(odds: Dice<unknown>, ban: readonly string[], ruleSet: RuleSet): Instead | undefined {
  const isBanned = bannedBy(ban, ruleSet);
  const left = odds.chances().filter(([action, chance]) => chance > 0 && !isBanned(action));
  if (left.length === 0) return undefined;
  const rest = weighted(left.map(([action, chance]) => [action, chance]));
  return (_banned, _allowed, luck) => luck.roll(rest);
}
