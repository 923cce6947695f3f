import type { RuleSet } from '../engine/ruleset.js';

/** Tells the actions of a strategy's `ban`, which are matched as they are printed. */
export function bannedBy(ban: readonly string[], ruleSet: RuleSet): (action: unknown) => boolean {
  return (action) => ban.includes(ruleSet.print(action));
}

/** What a player may choose from. A ban gives way where it would leave nothing. */
export function allowedAmong<Action>(
  legal: readonly Action[],
  isBanned: (action: Action) => boolean,
): readonly Action[] {
  const allowed = legal.filter((action) => !isBanned(action));
  return allowed.length > 0 ? allowed : legal;
}
