import type { CellResult, ExactCell, ExactResult, RunResult, SolveResult } from '../../analysis/results.js';
import { grouped, listed, plural } from '../../engine/words.js';
import { DEFAULT_MAX_STEPS } from '../../experiment/experiment.js';
import { halfWidth } from '../../stats/intervals.js';
import { level } from './figures.js';

const partlyScored = (where: string): string =>
  `Some games${where} end without scores, and the score figures leave those out. Pass scores to every win(), draw() and lose().`;

export function runWarnings({ cells, experiment }: RunResult): string[] {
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

function isPartlyScored({ scores: [first], neverEnds }: ExactCell): boolean {
  return (
    first !== undefined && Object.values(first.chances).reduce((sum, chance) => sum + chance, neverEnds) < 1 - 1e-9
  );
}

export function exactWarnings({ experiment, cells }: ExactResult | SolveResult): string[] {
  const unlisted = cells.flatMap((cell, index) =>
    cell.length !== null && Object.keys(cell.lengthChances).length === 0 ? [index + 1] : [],
  );
  const where = cells.length === 1 ? '' : ` in cell ${listed(unlisted, 'and', 5)}`;
  return [
    ...(cells.some(isPartlyScored) ? [partlyScored('')] : []),
    ...(experiment.maxSteps === null
      ? []
      : ['Exact answers follow every game to its end, so --max-steps does not apply.']),
    ...(unlisted.length === 0
      ? []
      : [`Games${where} can run too long to list their lengths. The chances and the mean are still exact.`]),
  ];
}
