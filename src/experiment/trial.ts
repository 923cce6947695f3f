import { InputError } from '../engine/errors.js';
import { Match } from '../engine/match.js';
import { RuleSet } from '../engine/ruleset.js';
import { isSolved, recordedStrategy } from '../strategies/catalogue.js';
import { actionsVary } from './actions.js';
import { type Cell, type Plan, searches, specsOf } from './experiment.js';
import { matchFor } from './players.js';
import type { Sources } from './sources.js';

const MOST = { cells: 50, games: 10, steps: 100 };

function tryCell(plan: Plan, cell: Cell, sources: Sources): void {
  const { n, maxSteps } = plan.experiment;
  const definition = sources.game(plan.game);
  if (specsOf(plan, cell).some(({ name = '' }) => isSolved(recordedStrategy(definition, name)))) return;
  if (specsOf(plan, cell).some(searches)) return;
  if (specsOf(plan, cell)[0].ban === undefined && !actionsVary(new RuleSet(definition, cell.rules))) return;
  const match = matchFor(Match, plan, cell, sources);
  const steps = Math.min(maxSteps ?? Infinity, MOST.steps);
  for (let game = 1; game <= Math.min(n, MOST.games); game++) {
    match.begin(game);
    for (let step = 0; step < steps && match.ending() === undefined; step++) match.takeStep();
  }
}

/** Plays the first games of cells with a fixed action, a mix or a ban, so that one that cannot be kept is refused before any run. */
export function tryMixes(plan: Plan, sources: Sources): void {
  const mixed = plan.cells.filter((cell) =>
    specsOf(plan, cell).some(({ mix, ban }) => ban !== undefined || (sources.hasUserCode && mix !== undefined)),
  );
  for (const cell of mixed.slice(0, MOST.cells)) {
    sources.guard.run(() => {
      try {
        tryCell(plan, cell, sources);
      } catch (error) {
        // The run meets any other fault too, and tells which game to replay.
        if (error instanceof InputError) throw error;
      }
    });
  }
}
