import type { AnyPlayer } from '../engine/ask.js';
import type { Objective } from '../engine/objective.js';
import type { RuleSet } from '../engine/ruleset.js';

/** What a search is set to do. */
export interface SearchTask {
  ruleSet: RuleSet;
  /** Games played out for one decision. */
  budget: number;
  /** Finishes those games, in every seat. Undefined takes each legal action with equal chance. */
  rollouts: AnyPlayer | undefined;
  /** The rollouts have sense in them, so their choice stands until another proves better. */
  trustsRollouts: boolean;
  /** Every seat plays for this, as its own. */
  objective: Objective;
  /** Tells the actions that the searching seat may not take. */
  isBanned: ((action: unknown) => boolean) | undefined;
}
