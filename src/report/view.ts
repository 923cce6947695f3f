import type { CellView } from '../analysis/cell-view.js';
import type { Comparison, Group, Result, RoundRobin } from '../analysis/results.js';
import { isRate } from '../engine/objective.js';
import type { RuleValues } from '../engine/rules.js';
import { objectiveFor } from '../experiment/objective.js';
import { basisOf } from './words/basis.js';
import { level } from './words/figures.js';

/** A result of any kind, as the words, tables and charts that all kinds share see it. */
export interface ResultView extends Pick<Result, 'game' | 'facts' | 'experiment' | 'finding' | 'warnings'> {
  /** Whether the figures are estimates. Words that depend on it come from `basisOf`. */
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
/** Such as "95% interval", where the figures have one. */
export const intervalTitle = (view: ResultView): string | false =>
  basisOf(view).interval(level(view.experiment.confidence));

/** Where no game ends, the 0% of wins would read as a rout. */
export const hasRate = (cell: CellView): boolean => cell.length !== null;

export const openPart = ({ outcomes, games }: CellView): number => outcomes.open / ((games ?? 1) || 1);

/** With fewer games left open, no figure is far off for it. */
const MOST_OPEN = 0.01;

/** Whether so many games have no end that its figures would mislead without a word on it. */
export const isCutShort = (cell: CellView): boolean => openPart(cell) > MOST_OPEN;

/** Where the cap on steps stopped most games, a rate says more of the cap than of the game. */
export const hasTellingRate = (cell: CellView): boolean =>
  hasRate(cell) && (cell.games === null || openPart(cell) <= 0.5);

/** What a table gives beside the wins, in games or else in chances. */
export function outcomeColumns(view: ResultView): [heading: string, read: (cell: CellView) => number][] {
  const columns: ReturnType<typeof outcomeColumns> = [
    ['Draws', (cell) => cell.outcomes.draw],
    [basisOf(view).openTitle, (cell) => cell.outcomes.open],
    ['Games', (cell) => cell.games ?? 0],
  ];
  return columns.filter(([, read]) => view.cells.some(read));
}
