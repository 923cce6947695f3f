/** Every phrase that depends on whether figures were sampled or worked out exactly. Nothing else needs to ask. */
import type { CellView } from '../../analysis/cell-view.js';
import { grouped, plural } from '../../engine/words.js';
import type { Estimate } from '../../stats/intervals.js';
import { chance, points, pointsRange, unsigned } from './figures.js';

export interface Basis {
  /** An outcome's games or its chance, what that is counted in, and the heading for the wins. */
  amount(outcome: number): string;
  amountUnit: string;
  winsTitle: string;
  /** An amount out of `total` games of this kind. */
  partOf(amount: number, total: number, games: string): string;
  /** Of the games without an end: a heading, a clause for some, and one for all. */
  openTitle: string;
  someOpen(amount: number): string;
  allOpen: string;
  /** The sentence for a figure that no cell has. */
  lacking(noun: string): string;
  /** Comes between two that are not set apart. */
  tied: string;
  /** Of a match-up that neither side wins: its mark, and what that means. */
  closeMark: string;
  close: string;
  /** Each is empty, or ends in a space. */
  clear: string;
  clearly: string;
  /** A seat edge where there is room for one figure. */
  edge(edge: Estimate): string;
  /** The heading of intervals at this level, where there are any. */
  interval(level: string): string | false;
}

const SAMPLED: Basis = {
  amount: grouped,
  amountUnit: 'games',
  winsTitle: 'Wins',
  partOf: (amount, total, games) => `${grouped(amount)} of ${plural(total, games)}`,
  openTitle: 'Unfinished',
  someOpen: (amount) => `${plural(amount, 'game')} did not finish`,
  allOpen: 'no game finished',
  lacking: (noun) => `There is no ${noun} to give.`,
  tied: 'cannot be told from',
  closeMark: '~',
  close: 'neither is clearly ahead',
  clear: 'clear ',
  clearly: 'clearly ',
  edge: (edge) => unsigned(pointsRange(edge)),
  interval: (level) => `${level} interval`,
};

const EXACT: Basis = {
  amount: chance,
  amountUnit: '% of games',
  winsTitle: 'Win rate',
  partOf: (amount, total) => `Chance: ${chance(amount / total)}`,
  openTitle: 'Never ends',
  someOpen: (amount) => `${chance(amount)} of games never end`,
  allOpen: 'the game never ends',
  lacking: (noun) => `The ${noun} cannot be worked out exactly. \`sim run\` estimates it.`,
  tied: 'is level with',
  closeMark: '=',
  close: 'the two are level',
  clear: '',
  clearly: '',
  edge: (edge) => unsigned(points(edge)),
  interval: () => false,
};

/** Of a whole result, or of one cell. */
export const basisOf = (of: { sampled: boolean } | CellView): Basis =>
  ('sampled' in of ? of.sampled : of.games !== null) ? SAMPLED : EXACT;
