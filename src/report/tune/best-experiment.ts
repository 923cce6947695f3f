/** Flags cannot name a mix, so the best rule set of a search with one is handed over as an experiment file. */
import type { Provenance } from '../../analysis/provenance.js';
import type { TuneResult } from '../../analysis/tuning/results.js';
import { isParameterSweep } from '../../experiment/rule-sets.js';
import { isObjectId } from '../../experiment/sources.js';
import { splitParameters } from '../../experiment/strategy-specs.js';

/** Undefined where flags will do, and where a program handed over an object. Paths start at the run folder. */
export function bestExperiment(record: TuneResult & Provenance): string | undefined {
  const { candidates, run, experiment, plan, files, base } = record;
  const [best] = candidates;
  const ids = [plan.game, ...plan.strategies.map(({ source }) => source ?? '')];
  if (best === undefined || run !== null || ids.some(isObjectId)) return undefined;

  const pathOf = (id: string): string => {
    const path = files.find((file) => file.id === id)?.path;
    return path === undefined ? id : /^(\/|\w:)/.test(path) ? path : `${base || '.'}/${path}`;
  };
  const lineup = plan.pending?.[0].lineup ?? [];
  const players = best.strategies.map((label, player) => {
    const { mix, source } = plan.strategies[lineup[player]] ?? {};
    if (mix !== undefined) return { name: label, mix: Object.fromEntries(mix) };
    return source === undefined ? label : [pathOf(source), splitParameters(label)[1]].filter(Boolean).join(':');
  });
  const varied = Object.entries(best.varied).filter(([name]) => !isParameterSweep(name));
  const keys = {
    game: pathOf(plan.game),
    preset: experiment.preset ?? undefined,
    rules: { ...experiment.rules, ...Object.fromEntries(varied) },
    ...(experiment.seats.length > 0 ? { seats: [players] } : { strategies: [players[0]] }),
    ...(experiment.seats.length === 0 && players.length > 1 && { opponents: [players[1]] }),
    swapSeats: experiment.swapSeats,
    maxSteps: experiment.maxSteps ?? undefined,
  };
  return `${JSON.stringify(keys, null, 2)}\n`;
}
