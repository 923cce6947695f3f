import type { Objective } from '../../engine/objective.js';
import { objectiveOf, withObjective } from '../cell-view.js';
import type { CellResult, ExactCheck } from '../results.js';
import type { ExactCell } from '../solving/cell-results.js';
import { exactView } from '../solving/exact-view.js';

const MOST_ERRORS = 4.5;

export type ExactFigures = Pick<ExactCheck, 'winRate' | 'share' | 'meanLength' | 'sdLength' | 'objective'>;

export const exactFigures = (cell: ExactCell, objective: Objective): ExactFigures => ({
  winRate: cell.winRate.value,
  share: cell.share.value,
  meanLength: cell.length?.mean ?? null,
  sdLength: cell.length?.sd ?? null,
  ...(objective.measure !== 'share' && { objective: objectiveOf(withObjective(exactView(cell, 0), objective))?.value }),
});

/** The signed root of the likelihood ratio: the usual standard errors for large counts, and still right for tiny ones. */
function errorsOfCount(count: number, games: number, chance: number): number {
  const expected = games * Math.min(1 - 1e-13, Math.max(1e-13, chance));
  const term = (seen: number, due: number) => (seen === 0 ? 0 : seen * Math.log(seen / due));
  return (
    Math.sign(count - expected) *
    Math.sqrt(Math.max(0, 2 * (term(count, expected) + term(games - count, games - expected))))
  );
}

/** Unfinished games may yet be wins, and they hide the longest lengths, so the check allows for both. */
export function checkAgainst({ games, wins, unfinished, length }: CellResult, exact: ExactFigures): ExactCheck {
  const { winRate, share, meanLength, sdLength, objective } = exact;
  const nearest = Math.min(Math.max(winRate * games, wins[0]), wins[0] + unfinished);
  const winRateErrors = games === 0 ? null : errorsOfCount(nearest, games, winRate);
  const comparable = length !== null && meanLength !== null && sdLength !== null && unfinished === 0;
  // A floor of one unit in one game keeps a length that hardly ever varies from looking far off.
  const lengthErrors = comparable
    ? (length.mean - meanLength) / Math.max(sdLength / Math.sqrt(games), 1 / games)
    : null;
  const flagged = [winRateErrors, lengthErrors].some((errors) => Math.abs(errors ?? 0) > MOST_ERRORS);
  return { winRate, share, meanLength, sdLength, winRateErrors, lengthErrors, flagged, objective };
}
