import type { RuleValues } from '../engine/rules.js';
import type { RuleSet } from '../engine/ruleset.js';
import { printable } from '../engine/words.js';

/** Tells the actions of a strategy's `ban`, which are matched as they are printed. */
export function bannedBy(ban: readonly string[], ruleSet: RuleSet): (action: unknown) => boolean {
  return (action) => ban.includes(ruleSet.print(action));
}

/** Where a cell's `swept` has the action that player 1 does without. */
export const BAN_KEY = 'player1.ban';

const suffixOf = (ban: readonly string[]): string => ` without ${printable(ban.join(' or '))}`;

export const bannedLabel = (label: string, ban: readonly string[]): string => label + suffixOf(ban);
export const unbannedLabel = (label: string, ban: readonly string[]): string => label.slice(0, -suffixOf(ban).length);

interface Banning {
  swept: RuleValues;
  strategies: readonly string[];
}

export const banIn = ({ swept }: Pick<Banning, 'swept'>): string | undefined => swept[BAN_KEY]?.toString();

/** A cell's strategies as they are called in its baseline. */
export function unbanned(cell: Banning): string[] {
  const ban = banIn(cell);
  return cell.strategies.map((label, player) =>
    player > 0 || ban === undefined ? label : unbannedLabel(label, [ban]),
  );
}
