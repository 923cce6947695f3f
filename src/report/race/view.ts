/** A race's standings, with the names and phrases that the terminal, the files and the page share. */
import type { CellView } from '../../analysis/cell-view.js';
import { comparable } from '../../analysis/compare/groups.js';
import type { RaceResult, Standing } from '../../analysis/race/results.js';
import type { Group, RunResult } from '../../analysis/results.js';
import { plural } from '../../engine/words.js';
import type { ResultView } from '../view.js';
import { level } from '../words/figures.js';
import { groupSetting, labelInGroup } from '../words/labels.js';
import { type Scale, scaleOf } from '../words/scale.js';

export interface Placed extends Omit<Standing, 'cell'> {
  cell: CellView;
  label: string;
  games: number;
  /** It left because most of its games did not finish. */
  stuck: boolean;
  /** How its race ended for it, and when. */
  outcome: string;
}

export interface RaceView extends Omit<RaceResult, 'standings'> {
  /** What its cells have in common; it may be empty. */
  setting: string;
  /** The leader first. */
  placed: Placed[];
}

export interface RacesView {
  view: ResultView;
  scale: Scale;
  differsIn: Group['differsIn'];
  races: RaceView[];
}

/** A difference in the objective that the user gave, such as "0.5 points". */
export const amountText = (amount: number, { gapFactor, gapUnit }: Scale): string =>
  `${Number((amount * gapFactor).toPrecision(12))}${amount * gapFactor === 1 ? gapUnit.replace(/s$/, '') : gapUnit}`;

export function racesView({ races = [], cells }: RunResult, view: ResultView): RacesView {
  const { differsIn } = comparable(cells);
  const labelOf = (number: number) => labelInGroup(cells[number - 1], differsIn);
  const viewOf = ({ standings, ...race }: RaceResult): RaceView => {
    const leader = standings[0].cell;
    const placed = standings.map((standing): Placed => {
      const { cell, droppedAt, droppedBy } = standing;
      const { games, stoppedBy } = cells[cell - 1];
      const stuck = stoppedBy === 'unfinished';
      const ahead = race.best === null ? 'leads' : standings.length > 1 ? 'best' : 'no rival';
      const state = stuck ? 'mostly unfinished' : cell === leader && games > 0 ? ahead : 'still in';
      const outcome =
        droppedAt === null || droppedBy === null
          ? `${state} after ${plural(games, 'game')}`
          : `dropped at ${plural(droppedAt, 'game')}${droppedBy === leader ? '' : `, by ${labelOf(droppedBy)}`}`;
      return { ...standing, cell: view.cells[cell - 1], label: labelOf(cell), games, stuck, outcome };
    });
    return { ...race, setting: groupSetting(cells[leader - 1], differsIn), placed };
  };
  return { view, scale: scaleOf(view), differsIn, races: races.map(viewOf) };
}

export const gapHeading = ({ isRate }: Scale): string => (isRate ? 'Points from the leader' : 'From the leader');

export const intervalHeading = ({ experiment }: ResultView): string => `${level(experiment.confidence)} interval`;

export const UNEVEN_GAMES = 'Go by the distance from the leader, which is over the games that both played.';
export const WIDENED =
  'Intervals are widened to hold wherever play stops. Each leaves once its gap is clear, often only just.';
