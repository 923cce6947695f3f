import { sumSimple } from 'simple-statistics';
import { EXACT_TIE } from '../../analysis/compare/groups.js';
import type { CellResult, ExactResult, RunResult, SolveResult } from '../../analysis/results.js';
import { momentsIn } from '../../analysis/sampled/objective.js';
import { reachOf } from '../../analysis/sampled/stop-rule.js';
import type { ExactCell } from '../../analysis/solving/cell-results.js';
import { isRate } from '../../engine/objective.js';
import { grouped, plural } from '../../engine/words.js';
import { DEFAULT_MAX_STEPS } from '../../experiment/experiment.js';
import { objectiveFor } from '../../experiment/objective.js';
import { restsOnFew } from '../../stats/leaning-mean.js';
import { level } from './figures.js';
import { whereAmong } from './settings.js';

const partlyScored = (where: string): string =>
  `Some games${where} end without scores, and the score figures leave those out. Pass scores to every win(), draw() and lose().`;

const teamWarning = ({ experiment, facts }: RunResult | ExactResult | SolveResult): string | false =>
  experiment.roundRobin &&
  facts.cooperative === true &&
  'These players win or lose together, so none can win at the cost of another. To compare teams, give --seats for each.';

export function runWarnings(result: RunResult): string[] {
  const { cells, experiment } = result;
  const { n, precision, maxSteps } = experiment;
  const objective = objectiveFor(result);
  const ofRate = isRate(objective.measure);
  const sum = (part: 'games' | 'unfinished') => cells.reduce((total, cell) => total + cell[part], 0);
  const scored = (cell: CellResult) => sumSimple(Object.values(cell.scoreCounts[0] ?? {}));
  const isRough = (cell: CellResult) => precision !== null && reachOf(cell, objective) > precision;
  const skewed = cells.filter(({ objectiveSums: sums }) => !ofRate && !!sums && restsOnFew(momentsIn(sums)));
  const open = cells.filter((cell) => cell.unfinished > 0);
  const abandoned = cells.filter((cell) => cell.stoppedBy === 'unfinished');
  const rough = cells.filter((cell) => cell.stoppedBy === 'n' && cell.games >= n && isRough(cell));
  const partly = cells.filter((cell) => scored(cell) > 0 && scored(cell) < cell.games - cell.unfinished);
  const flagged = cells.filter((cell) => cell.exact?.flagged === true);
  const example = (cell: CellResult) =>
    `game ${cell.firstUnfinished}${cells.length === 1 ? '' : ` with --cell ${cells.indexOf(cell) + 1}`}`;
  return [
    cells.some((cell) => cell.stoppedBy === 'interrupt') &&
      `The run was interrupted after ${plural(sum('games'), 'game')}, so these results are partial.`,
    open.length > 0 &&
      `${plural(sum('unfinished'), 'game')}${whereAmong(cells, open)} reached the cap of ${plural(maxSteps ?? DEFAULT_MAX_STEPS, 'step')} ` +
        `and stayed unfinished: neither won, drawn nor lost. Replay ${example(open[0])} to see why, or raise --max-steps.`,
    abandoned.length > 0 &&
      `Play stopped early${whereAmong(cells, abandoned)}, as most games did not finish. Set --max-steps to play all ${grouped(n)}.`,
    rough.length > 0 &&
      `The precision of ±${ofRate ? level(precision ?? 0) : precision} was not reached${whereAmong(cells, rough)} within ${plural(n, 'game')}. Raise --n.`,
    skewed.length > 0 &&
      `A few unusual games weigh heavily on ${objective.measure}${whereAmong(cells, skewed)}, so its interval is only rough. Raise --n.`,
    teamWarning(result),
    partly.length > 0 && partlyScored(whereAmong(cells, partly)),
    flagged.length > 0 &&
      `The estimate${whereAmong(cells, flagged)} is more than 4.5 standard errors from the exact value. Run \`sim check\` on the game and its strategies.`,
  ].filter((warning) => typeof warning === 'string');
}

const isPartlyScored = ({ scores: [first], neverEnds }: ExactCell): boolean =>
  first !== undefined && sumSimple(Object.values(first.chances)) + neverEnds < 1 - 1e-9;

export function exactWarnings(result: ExactResult | SolveResult): string[] {
  const { experiment, cells } = result;
  const unlisted = cells.filter((cell) => cell.length !== null && Object.keys(cell.lengthChances).length === 0);
  // Of a lone cell, the finding or the notes say so.
  const endless = cells.length > 1 ? cells.filter((cell) => cell.neverEnds > EXACT_TIE) : [];
  const some = endless.every((cell) => cell.length === null) ? 'The game never ends' : 'Some games never end';
  const counted = result.kind === 'solve' ? 'count as draws in the share' : 'are neither won, drawn nor lost';
  return [
    endless.length > 0 && `${some}${whereAmong(cells, endless)}. Such games ${counted}.`,
    cells.some(isPartlyScored) && partlyScored(''),
    teamWarning(result),
    experiment.actions && 'Figures for each action come from played games, so --actions needs `sim run`.',
    experiment.maxSteps !== null && 'Exact answers follow every game to its end, so --max-steps does not apply.',
    unlisted.length > 0 &&
      `Games${whereAmong(cells, unlisted)} can run too long to list their lengths. The chances and the mean are still exact.`,
  ].filter((warning) => typeof warning === 'string');
}
