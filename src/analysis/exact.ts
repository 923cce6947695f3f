/** What are the chances, without sampling? */

import type { Cell } from '../experiment/experiment.js';
import { objectiveFor } from '../experiment/objective.js';
import { seatingsFor } from '../experiment/seating.js';
import type { OddsIn } from '../solve/explore/odds.js';
import { exactGroups } from './compare/comparisons.js';
import { exactRoundRobins } from './compare/round-robin.js';
import type { Question } from './question.js';
import type { ExactResult } from './results.js';
import { identityOf } from './sampled/cell-result.js';
import type { ExactCell } from './solving/cell-results.js';
import type { CellSolvers } from './solving/cell-solvers.js';
import { exactCell } from './solving/exact-cell.js';
import { cellByCell } from './solving/solve-cells.js';

export async function evaluatedCell(solvers: CellSolvers, cell: Cell): Promise<ExactCell> {
  const lineup = await solvers.lineupOf(cell);
  const evaluations = [];
  for (const rotation of solvers.rotations(cell)) {
    evaluations.push(await solvers.solverFor(cell).evaluate(solvers.seated(cell, lineup, rotation) as OddsIn[]));
  }
  return exactCell(identityOf(solvers.plan, cell), seatingsFor(solvers.plan.experiment, cell.players), evaluations);
}

export const exact: Question<ExactResult> = cellByCell<ExactResult>({
  purpose: 'exact',
  cell: evaluatedCell,
  conclude(common, cells) {
    // Cells that are still to come could overturn any ranking.
    const ranked = common.complete ? cells : [];
    const { roundRobin } = common.experiment;
    const [groups, roundRobins] = roundRobin
      ? [[], exactRoundRobins(ranked, objectiveFor(common))]
      : [exactGroups(ranked, objectiveFor(common)), []];
    return { kind: 'exact', ...common, cells, groups, roundRobins };
  },
  figures: ({ winRate, winChances, drawChance, neverEnds, length }) => {
    return { winRate, winChances, drawChance, neverEnds, meanLength: length?.mean };
  },
});
