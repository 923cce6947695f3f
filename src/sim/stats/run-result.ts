import { STREAM_VERSION } from '../../engine/random/stream.js';
import { grouped, listed, plural } from '../../engine/words.js';
import { DEFAULT_MAX_STEPS, type Plan } from '../experiment/experiment.js';
import { type CellResult, FORMAT_VERSION, type RunResult } from '../results.js';
import { compareCells } from './comparisons.js';
import { level } from './figures.js';
import { findingOf } from './finding.js';
import { halfWidth } from './intervals.js';
import { roundRobinsOf } from './round-robin.js';

export function commonFields({ experiment, facts }: Plan) {
  return { format: FORMAT_VERSION, stream: STREAM_VERSION, game: facts.name, facts, experiment };
}

export const partlyScored = (where: string): string =>
  `Some games${where} end without scores, and the score figures leave those out. Pass scores to every win(), draw() and lose().`;

function warningsOf(cells: readonly CellResult[], { experiment }: Plan): string[] {
  const numbers = (holds: (cell: CellResult) => boolean) =>
    cells.flatMap((cell, index) => (holds(cell) ? [index + 1] : []));
  const inCells = (some: number[]) =>
    cells.length === 1 ? '' : ` in ${some.length === 1 ? 'cell' : 'cells'} ${listed(some, 'and', 5)}`;
  const sum = (part: 'games' | 'unfinished') => cells.reduce((total, cell) => total + cell[part], 0);
  const warnings: string[] = [];
  if (cells.some((cell) => cell.stoppedBy === 'interrupt')) {
    warnings.push(`The run was interrupted after ${plural(sum('games'), 'game')}, so these results are partial.`);
  }
  const open = numbers((cell) => cell.unfinished > 0);
  if (open.length > 0) {
    const example = `game ${cells[open[0] - 1].firstUnfinished}${cells.length === 1 ? '' : ` of cell ${open[0]}`}`;
    warnings.push(
      `${plural(sum('unfinished'), 'game')}${inCells(open)} reached the cap of ${plural(experiment.maxSteps ?? DEFAULT_MAX_STEPS, 'step')} ` +
        `and stayed unfinished: neither won, drawn nor lost. Replay ${example} to see why, or raise --max-steps.`,
    );
  }
  const abandoned = numbers((cell) => cell.stoppedBy === 'unfinished');
  if (abandoned.length > 0) {
    warnings.push(
      `Play stopped early${inCells(abandoned)}, as most games did not finish. Set --max-steps to play all ${grouped(experiment.n)}.`,
    );
  }
  const { precision } = experiment;
  const rough = numbers(
    ({ stoppedBy, winRate }) => stoppedBy === 'n' && winRate !== null && halfWidth(winRate) > (precision ?? 1),
  );
  if (rough.length > 0) {
    warnings.push(
      `The precision of ±${level(precision ?? 0)} was not reached${inCells(rough)} within ${plural(experiment.n, 'game')}. Raise --n.`,
    );
  }
  const scored = (cell: CellResult) =>
    Object.values(cell.scoreCounts[0] ?? {}).reduce((total, games) => total + games, 0);
  const partly = numbers((cell) => scored(cell) > 0 && scored(cell) < cell.games - cell.unfinished);
  if (partly.length > 0) warnings.push(partlyScored(inCells(partly)));
  const flagged = numbers((cell) => cell.exact?.flagged === true);
  if (flagged.length > 0) {
    warnings.push(
      `The estimate${inCells(flagged)} is more than 4.5 standard errors from the exact value. Run \`sim check\` on the game and its strategies.`,
    );
  }
  return warnings;
}

/** Without `judge`, the costly comparisons are left out, as they are while a run is saving its progress. */
export function runResult(plan: Plan, cells: CellResult[], judge = true): RunResult {
  const { experiment } = plan;
  const { comparisons, groups } =
    judge && !experiment.roundRobin ? compareCells(cells, experiment) : { comparisons: [], groups: [] };
  const roundRobins = judge && experiment.roundRobin ? roundRobinsOf(cells, experiment.confidence) : [];
  return {
    kind: 'run',
    ...commonFields(plan),
    seed: experiment.seed,
    complete: cells.every((cell) => cell.stoppedBy !== 'interrupt'),
    finding: judge ? findingOf({ experiment, cells, groups, roundRobins, comparisons }) : 'The run is not finished.',
    warnings: [...plan.warnings, ...warningsOf(cells, plan)],
    cells,
    comparisons,
    groups,
    roundRobins,
  };
}
