import { InputError, throwAbout } from '../engine/errors.js';
import type { Game } from '../engine/game.js';
import { findName, unknownName } from '../engine/names.js';
import { checkRules, RuleSet, requirePlainState } from '../engine/ruleset.js';
import { printable, quoted } from '../engine/words.js';
import { builtInGames } from '../strategies/catalogue.js';

import { withObjectiveSettled } from './aiming.js';
import { isCodeFile } from './code-host.js';
import type { Cell, Experiment, GameFacts, Plan } from './experiment.js';
import { Lineups } from './lineups.js';
import { withOverrides } from './overrides.js';
import { primerOf } from './primer.js';
import { seedWarnings, withoutQuotes } from './quotes.js';
import { readSettings, strategyKeys } from './resolved.js';
import { expandRuleSets } from './rule-sets.js';
import { withSearchSettled } from './searching.js';
import type { Sources } from './sources.js';
import { filesNamed, StrategyReader } from './strategy-specs.js';
import { requireCellCount } from './sweep.js';
import { checkThousands } from './thousands.js';
import { tryMixes } from './trial.js';
import { checkWatching } from './watching.js';

const MOST_WARNINGS = 8;
const NOT_TUNED = 'Only `sim tune` reads vary and target. These figures are for the rules as they are set.';

const aboutAsync = <T>(where: string[], work: Promise<T>): Promise<T> =>
  work.catch((error) => throwAbout(where, error));

/** Adds a game to the sources, and returns its id there. */
export async function addGame(game: Experiment['game'], sources: Sources): Promise<string> {
  if (game === undefined) throw new InputError(`Name a game: ${Object.keys(builtInGames).join(', ')} or a file.`);
  if (typeof game !== 'string') return sources.addObject(game);
  if (isCodeFile(game)) return sources.addFile(game);
  const name = findName(game, Object.keys(builtInGames));
  if (name !== undefined) return name;
  const file = ['ts', 'js'].map((extension) => `${game}.${extension}`).find((path) => sources.host.hasFile(path));
  if (file !== undefined) throw new InputError(`Unknown game ${quoted(game)}. Did you mean ${quoted(file)}?`);
  throw new InputError(unknownName('game', game, Object.keys(builtInGames)));
}

function factsOf(game: Game): GameFacts {
  const rules = Object.entries(game.rules ?? {}).map(([name, rule]) => {
    const { about, houseRule, follows } = rule;
    return [name, { default: rule.default, about, houseRule, follows: follows?.text }];
  });
  const metrics = Object.entries(game.metrics ?? {}).map(([name, metric]) => [name, { perPlayer: false, ...metric }]);
  return {
    name: printable(game.name),
    title: printable(game.title ?? game.name),
    unit: printable(game.unit ?? 'step'),
    actionName: printable(game.actionName ?? 'action'),
    rules: Object.fromEntries(rules),
    metrics: Object.fromEntries(metrics),
    ...(game.tracks && { tracks: game.tracks }),
  };
}

/** An experiment with its game loaded and any flags laid over it. */
interface Opened {
  gameId: string;
  game: Game;
  experiment: Experiment;
  /** The rules that flags set. */
  pinned: Experiment['rules'];
  doubts: string[];
}

export async function openExperiment(
  typed: Experiment,
  sources: Sources,
  typedFlags: Partial<Experiment>,
): Promise<Opened> {
  const [given, flags] = [withoutQuotes(typed), withoutQuotes(typedFlags)];
  const gameId = await aboutAsync(['game'], addGame(given.game, sources));
  const game = sources.game(gameId);
  const experiment = withOverrides(given, flags, game);
  return { gameId, game, experiment, pinned: flags.rules, doubts: checkThousands(experiment, game.rules ?? {}) };
}

/** Checks an experiment, with any flags laid over it, and expands it to cells. Its code is added to `sources`. */
export async function planExperiment(
  typed: Experiment,
  sources: Sources,
  flags: Partial<Experiment> = {},
): Promise<Plan> {
  return planOpened(await openExperiment(typed, sources, flags), sources);
}

export async function planOpened(opened: Opened, sources: Sources): Promise<Plan> {
  const { gameId, game, experiment } = opened;
  const read = readSettings(experiment, game);
  const tunes = Object.keys({ ...experiment.vary, ...experiment.target }).length > 0;
  const doubts = [...seedWarnings(read.seed), ...opened.doubts, ...(tunes ? [NOT_TUNED] : [])];
  const fileIds = new Map<string, string>();
  for (const key of strategyKeys) {
    for (const file of filesNamed(experiment[key] ?? []))
      fileIds.set(file, await aboutAsync([key], sources.addFile(file)));
  }

  const { points, settings, warnings } = expandRuleSets(game, experiment, opened.pinned);
  const lineups = new Lineups(experiment, new StrategyReader(game, sources, fileIds), sources.gameText(gameId));
  const cells: Cell[] = [];
  for (const { rules, variant, swept } of points) {
    sources.guard.run(() => {
      warnings.push(...checkRules(game, rules));
      const ruleSet = new RuleSet(game, rules);
      requirePlainState(ruleSet.play.start());
      const { players } = ruleSet.play;
      const found = lineups.under(ruleSet);
      requireCellCount(Math.max(cells.length + found.length, cells.length === 0 ? found.length * points.length : 0));
      for (const each of found)
        cells.push({ rules, variant, swept: { ...swept, ...each.swept }, players, lineup: each.lineup });
    });
  }

  const distinct = [...new Set([...doubts, ...lineups.warnings, ...warnings])];
  const more = distinct.splice(MOST_WARNINGS);
  const plan: Plan = {
    experiment: {
      ...read,
      ...settings,
      sweep: { ...settings.sweep, ...lineups.sweep },
      ...lineups.labels,
      swapSeats: read.roundRobin || read.swapSeats,
    },
    game: gameId,
    facts: { ...factsOf(game), primer: primerOf(game, points[0].rules, lineups.strategies, sources) },
    strategies: lineups.strategies,
    prepared: {},
    cells,
    warnings: more.length > 0 ? [...distinct, `There are ${more.length} more warnings about the rules.`] : distinct,
  };
  checkWatching(plan);
  tryMixes(plan, sources);
  const aimed = withObjectiveSettled(plan, experiment, sources);
  const isSized = experiment.n !== undefined || experiment.precision !== undefined;
  return withSearchSettled(aimed, isSized, sources);
}
