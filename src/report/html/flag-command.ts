import type { AnyRecord } from '../../analysis/provenance.js';
import { cellsOf } from '../../analysis/results.js';
import { banIn } from '../../experiment/bans.js';
import { settingWords } from '../../experiment/resolved.js';
import { isObjectId } from '../../experiment/sources.js';
import type { Outline } from '../presenters/outline.js';
import { strategyFamily } from './factors.js';

const MOST_STRATEGIES = 12;

/** The run as flags, for a reader who has the page but not its folder. None where flags cannot say it briefly. */
export function flagWords(record: AnyRecord, outline?: Outline): (string | number)[] | undefined {
  const { kind, experiment, plan, files } = record;
  const cells = cellsOf(record);
  const game = files.find(({ id }) => id === plan.game)?.path ?? plan.game;
  const nameable = plan.strategies.every(
    ({ label, mix, source, rollouts }) =>
      (source ?? rollouts?.source) === undefined && (mix === undefined || (mix.length === 1 && mix[0][0] === label)),
  );
  if (!nameable || isObjectId(plan.game) || experiment.variants.length > 0) return undefined;
  if (outline !== undefined) return outline.words?.(game);
  const named = (side: 'strategy' | 'opponent') =>
    [...new Set(cells.filter((cell) => banIn(cell) === undefined).map((cell) => strategyFamily(cell, side)))].filter(
      Boolean,
    );
  const responds = named('strategy').includes('best-response');
  const [strategies, opponents] =
    kind === 'solve'
      ? [[], responds ? named('opponent') : []]
      : experiment.roundRobin || experiment.seats.length > 0
        ? [experiment.strategies, []]
        : [named('strategy'), named('opponent')];
  const sweeps = Object.entries(experiment.sweep).filter(([name]) => !(experiment.roundRobin && name.includes('.')));
  // Actions come and go with the rules, so a list of them may not hold in every cell of a sweep.
  const uneven = sweeps.length > 0 && plan.strategies.some(({ mix }) => mix !== undefined);
  if (uneven || strategies.length + opponents.length + experiment.seats.length > MOST_STRATEGIES) return undefined;
  const rules = Object.entries(experiment.rules).filter(([name]) => !(name in experiment.sweep));
  const swapSeats = experiment.swapSeats && !experiment.roundRobin;
  const typed = {
    strategies,
    opponents,
    swapSeats,
    rules: Object.fromEntries(rules),
    sweep: Object.fromEntries(sweeps),
  };
  return [kind, game, ...settingWords({ ...experiment, ...typed }, kind === 'run')];
}
