import type { AnyPlayer } from '../engine/ask.js';
import { Dice } from '../engine/dice/dice.js';
import { ContractError, InputError } from '../engine/errors.js';
import type { Match } from '../engine/match.js';
import { SHARE } from '../engine/objective.js';
import { isObject } from '../engine/plain-data.js';
import { Streams } from '../engine/random/streams.js';
import { handedOver, readRules, withDefaults } from '../engine/rules.js';
import { RuleSet } from '../engine/ruleset.js';
import { quoted } from '../engine/words.js';
import { searchPlayer } from '../search/searcher.js';
import type { SearchTask } from '../search/task.js';
import { type CatalogueEntry, isSolved, random, recordedStrategy } from '../strategies/catalogue.js';
import { type SearchStrategy, search } from '../strategies/search.js';
import { mixOdds, mixPlayer } from './actions.js';
import { atRandom, reroll, withBan } from './banned-player.js';
import { bannedBy } from './bans.js';
import { type Cell, type Plan, type SearchSpec, type StrategySpec, searches, specsOf } from './experiment.js';
import { seatingsFor } from './seating.js';
import type { Sources } from './sources.js';

/** A cell's game and players, set up at a table of this kind. */
export function matchFor<T extends Match>(
  Table: new (...parts: ConstructorParameters<typeof Match>) => T,
  plan: Plan,
  cell: Cell,
  sources: Sources,
): T {
  const { seed, rng } = plan.experiment;
  return sources.guard.run(() => {
    const ruleSet = new RuleSet(sources.game(plan.game), cell.rules);
    const players = specsOf(plan, cell).map((spec) => playerFor(spec, ruleSet, sources, plan.prepared));
    return new Table(ruleSet, players, new Streams(seed, rng), seatingsFor(plan.experiment, cell.players));
  });
}

/** Sets a strategy up for a rule set. `prepared` holds what the solver made for the strategies that need it. */
export function playerFor(
  spec: StrategySpec,
  ruleSet: RuleSet,
  sources: Sources,
  prepared: Readonly<Record<string, unknown>>,
): AnyPlayer {
  if (searches(spec)) return searchPlayer(searchTaskFor(spec, ruleSet, sources));
  if (spec.mix !== undefined) {
    const odds = mixOdds(spec.mix, ruleSet);
    return withBan(mixPlayer(spec.label, odds, ruleSet), spec, ruleSet, spec.ban && reroll(odds, spec.ban, ruleSet));
  }
  const entry =
    spec.source !== undefined ? sources.strategy(spec.source) : recordedStrategy(ruleSet.game, spec.name ?? '');
  if (!entry || typeof entry === 'string' || 'searches' in entry)
    throw new InputError(`The game has no strategy ${quoted(spec.label)}.`);
  return withBan(setUp(entry, spec, ruleSet, prepared), spec, ruleSet, entry === random ? atRandom : undefined);
}

export function searchTaskFor(spec: SearchSpec, ruleSet: RuleSet, sources: Sources): SearchTask {
  const { rollouts, params, ban, aim = SHARE } = spec;
  // A record of a later release may name a version that this one lacks.
  readRules(search.params, params, 'parameter');
  const entry = rollouts.source === undefined ? recordedStrategy(ruleSet.game, rollouts.name ?? '') : undefined;
  return {
    ruleSet,
    budget: params.budget,
    rollouts: entry === random ? undefined : playerFor(rollouts, ruleSet, sources, {}),
    trustsRollouts: rollouts.label !== 'random',
    objective: aim,
    isBanned: ban && bannedBy(ban, ruleSet),
  };
}

function setUp(
  entry: Exclude<CatalogueEntry, string | SearchStrategy>,
  spec: StrategySpec,
  ruleSet: RuleSet,
  prepared: Readonly<Record<string, unknown>>,
): AnyPlayer {
  if (typeof entry === 'function') return entry;
  if (isSolved(entry)) return entry.revive(prepared[spec.prepared ?? '']);
  if ('forRuleSet' in entry) return entry.forRuleSet(ruleSet);
  const params = handedOver(entry.params, withDefaults(entry.params ?? {}, spec.params ?? {}));
  const player = entry.setup(handedOver(ruleSet.game.rules, ruleSet.rules), params);
  if (typeof player === 'function' || player instanceof Dice) return player;
  if (isObject(player) && typeof player.eachGame === 'function') return player;
  throw new ContractError(
    `setup() of the strategy ${quoted(spec.label)} must return a function, dice, or an object with eachGame().`,
  );
}
