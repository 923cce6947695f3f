import type { AnyRecord } from '../../analysis/provenance.js';
import { printRuleValue } from '../../engine/rules.js';
import { isObjectId } from '../../experiment/sources.js';
import { strategyFamily } from './factors.js';

const MOST_STRATEGIES = 12;

function samplingFlags({ experiment: { n, precision, confidence, rng, maxSteps, seed } }: AnyRecord) {
  return [
    ...['--n', n],
    ...(precision === null ? [] : ['--precision', precision]),
    ...(confidence === 0.95 ? [] : ['--confidence', confidence]),
    ...(rng === 'alea' ? ['--rng', rng] : []),
    ...(maxSteps === null ? [] : ['--max-steps', maxSteps]),
    ...(seed.startsWith('-') ? [`--seed=${seed}`] : ['--seed', seed]),
  ];
}

/** The run as flags, for a reader who has the page but not its folder. None where flags cannot say it briefly. */
export function flagWords(record: AnyRecord): (string | number)[] | undefined {
  const { kind, experiment, plan, files, cells } = record;
  const nameable = plan.strategies.every(
    ({ label, mix, source }) =>
      source === undefined && (mix === undefined || (mix.length === 1 && mix[0][0] === label)),
  );
  if (kind === 'solve' || !nameable || isObjectId(plan.game) || experiment.variants.length > 0) return undefined;
  const named = (side: 'strategy' | 'opponent') =>
    [...new Set(cells.map((cell) => strategyFamily(cell, side)))].filter(Boolean);
  const [strategies, opponents] = experiment.roundRobin
    ? [experiment.strategies, []]
    : [named('strategy'), named('opponent')];
  const sweeps = Object.entries(experiment.sweep).filter(([name]) => !(experiment.roundRobin && name.includes('.')));
  // Actions come and go with the rules, so a list of them may not hold in every cell of a sweep.
  const uneven = sweeps.length > 0 && plan.strategies.some(({ mix }) => mix !== undefined);
  if (uneven || strategies.length + opponents.length > MOST_STRATEGIES) return undefined;
  return [
    kind,
    files.find(({ id }) => id === plan.game)?.path ?? plan.game,
    ...strategies.flatMap((label) => ['--strategy', label]),
    ...opponents.flatMap((label) => ['--opponent', label]),
    ...(experiment.roundRobin ? ['--round-robin'] : experiment.swapSeats ? ['--swap-seats'] : []),
    ...(experiment.preset === null ? [] : ['--preset', experiment.preset]),
    ...Object.entries(experiment.rules)
      .filter(([name]) => !(name in experiment.sweep))
      .flatMap(([name, value]) => ['--set', `${name}=${printRuleValue(value)}`]),
    ...sweeps.flatMap(([name, values]) => ['--sweep', `${name}=${values.map(printRuleValue).join(',')}`]),
    ...(kind === 'run' ? samplingFlags(record) : []),
  ];
}
