import type { CellView } from '../analysis/cell-view.js';
import type { Comparison, Group, Result, RoundRobin } from '../analysis/results.js';
import { isRate } from '../engine/objective.js';
import type { RuleValues } from '../engine/rules.js';
import { objectiveFor } from '../experiment/objective.js';

/** A result of any kind, as the words, tables and charts that all kinds share see it. */
export interface ResultView extends Pick<Result, 'game' | 'facts' | 'experiment' | 'finding' | 'warnings'> {
  /** Whether the figures are estimates. */
  sampled: boolean;
  /** Whether the cells compete for the lead. */
  ranked: boolean;
  cells: CellView[];
  /** The rules that were played, in a result without cells. */
  ruleSets?: RuleValues[];
  groups: Group[];
  roundRobins: RoundRobin[];
  comparisons: Comparison[];
}

export const hasDraws = (cells: readonly CellView[]): boolean => cells.some(({ outcomes }) => outcomes.draw > 0);
/** A game that is played alone for its score is always won, and says nothing by that. */
export const showsWins = (view: ResultView): boolean =>
  !view.facts.playedForScore ||
  isRate(objectiveFor(view).measure) ||
  view.cells.some(({ outcomes }) => outcomes.loss + outcomes.draw > 1e-12);
export const openTitle = ({ sampled }: ResultView): string => (sampled ? 'Unfinished' : 'Never ends');

/** What a table gives beside the wins, in games or else in chances. */
export function outcomeColumns(view: ResultView): [heading: string, read: (cell: CellView) => number][] {
  const columns: ReturnType<typeof outcomeColumns> = [
    ['Draws', (cell) => cell.outcomes.draw],
    [openTitle(view), (cell) => cell.outcomes.open],
    ['Games', (cell) => cell.games ?? 0],
  ];
  return columns.filter(([heading, read]) => (heading === 'Games' ? view.sampled : view.cells.some(read)));
}
