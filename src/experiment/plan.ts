import { about, InputError } from '../engine/errors.js';
import type { Game } from '../engine/game.js';
import { limits } from '../engine/limits.js';
import { findName, requireName, unknownName } from '../engine/names.js';
import type { Generator } from '../engine/random/streams.js';
import { checkRules, RuleSet, requirePlainState } from '../engine/ruleset.js';
import { printable, quoted } from '../engine/words.js';
import { builtInGames } from '../strategies/catalogue.js';
import { readCount, readFraction } from './amounts.js';
import { isCodeFile } from './code-host.js';
import type { Cell, Experiment, GameFacts, Plan } from './experiment.js';
import { Lineups } from './lineups.js';
import { withOverrides } from './overrides.js';
import { seedWarnings, withoutQuotes } from './quotes.js';
import { expandRuleSets } from './rule-sets.js';
import type { Sources } from './sources.js';
import { filesNamed, StrategyReader } from './strategy-specs.js';
import { requireCellCount } from './sweep.js';
import { checkThousands } from './thousands.js';
import { tryMixes } from './trial.js';

const MOST_WARNINGS = 8;

async function aboutAsync<T>(where: string[], work: Promise<T>): Promise<T> {
  return work.catch((error) =>
    about(where, () => {
      throw error;
    }),
  );
}

/** Adds a game to the sources, and returns its id there. */
export async function addGame(game: Experiment['game'], sources: Sources): Promise<string> {
  if (game === undefined) throw new InputError(`Name a game: ${Object.keys(builtInGames).join(', ')} or a file.`);
  if (typeof game !== 'string') return sources.addObject(game);
  if (isCodeFile(game)) return sources.addFile(game);
  const name = findName(game, Object.keys(builtInGames));
  const file = ['ts', 'js'].map((extension) => `${game}.${extension}`).find((path) => sources.host.hasFile(path));
  if (name === undefined && file !== undefined)
    throw new InputError(`Unknown game ${quoted(game)}. Did you mean ${quoted(file)}?`);
  if (name === undefined) throw new InputError(unknownName('game', game, Object.keys(builtInGames)));
  return name;
}

export function factsOf(game: Game): GameFacts {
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
  };
}

function readSeed(seed: Experiment['seed']): string {
  if (seed === undefined)
    return String(10n ** 11n + (crypto.getRandomValues(new BigUint64Array(1))[0] % (9n * 10n ** 11n)));
  if (String(seed).trim() === '')
    throw new InputError('The seed is empty. Give one, or leave it out to have one drawn.');
  return String(seed).normalize('NFC');
}

function readSampling(experiment: Experiment) {
  const read = <T>(key: keyof Experiment, reader: (given: unknown) => T): T | null =>
    experiment[key] === undefined ? null : about([key], () => reader(experiment[key]));
  const precision = read('precision', (given) => readFraction('precision', given, [0, 0.5], '0.001 or 0.1%'));
  return {
    n: read('n', (given) => readCount('n', given, limits.gamesPerCell)) ?? (precision === null ? 1e5 : 1e9),
    precision,
    confidence: read('confidence', (given) => readFraction('confidence', given, [0, 1], '0.99 or 99%')) ?? 0.95,
    seed: about(['seed'], () => readSeed(experiment.seed)),
    rng: (read('rng', (given) => requireName('rng', String(given), ['xoshiro', 'alea'])) ?? 'xoshiro') as Generator,
    maxSteps: read('maxSteps', (given) => readCount('maxSteps', given, limits.stepsPerGame)),
  };
}

/** Checks an experiment, with any flags laid over it, and expands it to cells. Its code is added to `sources`. */
export async function planExperiment(
  typed: Experiment,
  sources: Sources,
  typedFlags: Partial<Experiment> = {},
): Promise<Plan> {
  const [given, flags] = [withoutQuotes(typed), withoutQuotes(typedFlags)];
  const gameId = await aboutAsync(['game'], addGame(given.game, sources));
  const game = sources.game(gameId);
  const experiment = withOverrides(given, flags, game);
  const sampling = readSampling(experiment);
  const doubts = [...seedWarnings(sampling.seed), ...checkThousands(experiment, game.rules ?? {})];
  const fileIds = new Map<string, string>();
  for (const key of ['strategies', 'opponents'] as const) {
    for (const file of filesNamed(experiment[key] ?? [])) {
      fileIds.set(file, await aboutAsync([key], sources.addFile(file)));
    }
  }

  const { points, settings, warnings } = expandRuleSets(game, experiment, flags.rules);
  const lineups = new Lineups(experiment, new StrategyReader(game, sources, fileIds));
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

  const facts = factsOf(game);
  const roundRobin = experiment.roundRobin === true;
  const distinct = [...new Set([...doubts, ...warnings])];
  const more = distinct.splice(MOST_WARNINGS);
  const plan: Plan = {
    experiment: {
      name: printable(String(experiment.name ?? facts.name)).trim(),
      description: experiment.description?.trim() || null,
      game: facts.name,
      ...settings,
      sweep: { ...settings.sweep, ...lineups.sweep },
      strategies: [...lineups.labels.strategies],
      opponents: [...lineups.labels.opponents],
      roundRobin,
      swapSeats: roundRobin || experiment.swapSeats === true,
      ...sampling,
    },
    game: gameId,
    facts,
    strategies: lineups.strategies,
    prepared: {},
    cells,
    warnings: more.length > 0 ? [...distinct, `There are ${more.length} more warnings about the rules.`] : distinct,
  };
  tryMixes(plan, sources);
  return plan;
}
