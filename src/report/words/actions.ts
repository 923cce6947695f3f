/** The figures for player 1's actions in words, for the terminal and the page alike. */
import type { CellResult } from '../../analysis/results.js';
import type { ActionFigures } from '../../analysis/sampled/action-figures.js';
import { grouped, listed, plural, printable } from '../../engine/words.js';
import { MOST_ACTIONS } from '../../sim/tally/parts/actions.js';
import type { Ratio } from '../../stats/ratios.js';
import type { ResultView } from '../view.js';
import { level, percent, unsigned, widthOf } from './figures.js';
import { cellLabel } from './labels.js';
import { type Scale, scaleOf } from './scale.js';

const MOST_NAMED = 3;

/** A rate without an interval would get all the digits of an exact one. */
const rough = (rate: Ratio): Ratio => (widthOf(rate) > 0 ? rate : { ...rate, low: 0, high: 0.1 });

export const rateText = (rate: Ratio | null): string =>
  rate === null ? '' : Number.isInteger(rate.value) ? level(rate.value) : percent(rough(rate));

const playsAtRandom = ({ strategies }: CellResult): boolean => /^random( |$)/.test(strategies[0]);

/** What a strategy never takes or always takes, which leaves nothing to compare. Empty if there is none. */
function habitsOf({ actions = [] }: CellResult): string {
  const habits = (['never', 'always'] as const).flatMap((when) => {
    const names = actions.filter(({ verdict }) => verdict === `${when} taken`).map(nameOf);
    return names.length > 0 ? `${when} takes ${listed(names, when === 'never' ? 'or' : 'and', MOST_NAMED + 1)}` : [];
  });
  return habits.join(', and ');
}

const nameOf = ({ action }: ActionFigures): string => {
  const name = printable(action);
  return name.length > 40 ? `${name.slice(0, 39)}…` : name;
};

export class ActionWords {
  readonly scale: Scale;
  /** Those in which games were played. */
  readonly cells: readonly CellResult[];

  constructor(
    private readonly view: ResultView,
    cells: readonly CellResult[],
  ) {
    this.scale = scaleOf(view);
    this.cells = cells.filter(({ actions }) => actions !== undefined);
  }

  /** With the longer arm of its interval. */
  mean(ratio: Ratio | null): string {
    if (ratio === null) return '';
    const { value, low, high } = ratio;
    const text = this.scale.isRate ? rateText(ratio) : this.scale.text(ratio);
    if (low === null || high === null || low === high) return text;
    return `${text} ±${unsigned(this.gap({ ...ratio, value: Math.max(value - low, high - value) }))}`;
  }

  gap(difference: Ratio | null): string {
    return difference === null ? '' : this.scale.gap(this.scale.isRate ? rough(difference) : difference);
  }

  gapRange(difference: Ratio | null): string {
    if (difference === null || difference.low === null || difference.high === null) return '';
    return [difference.low, difference.high].map((value) => this.gap({ ...difference, value })).join(' to ');
  }

  gapInFull(difference: Ratio | null): string {
    return `${this.gap(difference)}${this.scale.gapUnit} (${this.gapRange(difference)})`;
  }

  /** Empty where there is only one. */
  label(cell: CellResult): string {
    return this.view.cells.length > 1 ? printable(cellLabel(cell)) : '';
  }

  /** The headings of `row`. One that starts with ">" is of figures. */
  headings({ actions = [] }: CellResult): string[] {
    return [
      ...['Action', '>On offer', '>Taken', ...(actions.some(({ forced }) => forced > 0) ? ['>Forced'] : [])],
      ...['>When taken', '>Passed over', this.scale.isRate ? '>Points' : '>Difference'],
      ...[`>${level(this.view.experiment.confidence)} interval`, 'Verdict'],
    ];
  }

  rows({ actions = [] }: CellResult, name = nameOf): string[][] {
    const anyForced = actions.some(({ forced }) => forced > 0);
    return actions.map((row) => [
      ...[name(row), grouped(row.offered), rateText(row.takeRate), ...(anyForced ? [grouped(row.forced)] : [])],
      ...[this.mean(row.whenTaken), this.mean(row.whenPassed), this.gap(row.difference)],
      ...[this.gapRange(row.difference), row.verdict],
    ]);
  }

  title(cell: CellResult): string {
    const label = this.label(cell);
    return `${this.scale.title}${this.scale.direction === 'minimize' ? ' (less is better)' : ''} when player 1 took an action, and when it passed it over${label && `: ${label}`}`;
  }

  /** What a cell's table leaves out, or cannot tell. */
  gaps(cell: CellResult): string[] {
    const { games, actionSums } = cell;
    if (actionSums === undefined) return [];
    const without = games - actionSums.games;
    return [
      actionSums.games > 0 && actionSums.choices === 0 && 'Player 1 never had two actions to choose from.',
      without > 0 &&
        `${plural(without, 'game')} had no value of the objective, and ${without === 1 ? 'is' : 'are'} left out.`,
      actionSums.cut &&
        `There are more than ${grouped(MOST_ACTIONS)} actions. Only those with the shortest names were counted.`,
      actionSums.choices > 0 &&
        !playsAtRandom(cell) &&
        'Where a strategy goes by the position, so do these figures. To compare the actions, use --strategy random.',
    ].filter((gap) => gap !== false);
  }

  get caution(): string[] {
    return [
      'This shows association, not cause: an action also looks good if it is taken when the game is going well.',
      'For cause, --ban ACTION plays the same games without it.',
    ];
  }

  get method(): string {
    return 'The intervals allow for several decisions in one game, and those of the differences for the number of actions.';
  }

  /** Which actions stand out, in a sentence. Empty if none could be judged. */
  finding(cell: CellResult): string {
    const { noun } = this.scale;
    const habits = playsAtRandom(cell) ? '' : habitsOf(cell);
    if (habits !== '') return `${printable(cell.strategies[0])} ${habits}, so its games cannot rank all the actions.`;
    const rows = cell.actions ?? [];
    const [best, ...others] = rows.filter(({ verdict }) => verdict === 'better');
    const named = best ?? rows.findLast(({ verdict }) => verdict === 'worse');
    if (named === undefined) {
      const judged = rows.some(({ verdict }) => verdict === 'no clear difference');
      return judged ? `No action goes with a clearly better or worse ${noun}.` : '';
    }
    const next = others.slice(0, MOST_NAMED - 1).map((row) => `${nameOf(row)} (${this.gap(row.difference)})`);
    const rest = next.length === 0 ? '' : `; next ${next.length > 1 ? 'come' : 'comes'} ${listed(next)}`;
    const doubt = playsAtRandom(cell) ? '' : ` That may only reflect when ${printable(cell.strategies[0])} takes it.`;
    return `Of the actions, ${nameOf(named)} looks ${best ? 'strongest' : 'weakest'}: the ${noun} differs by ${this.gapInFull(named.difference)} when it is taken rather than passed over${rest}.${doubt}`;
  }
}

/** The run's finding, followed by that of a lone cell's actions. */
export function withActions(finding: string, view: ResultView, cells: readonly CellResult[]): string {
  const more = cells.length === 1 ? new ActionWords(view, cells).finding(cells[0]) : '';
  return more === '' ? finding : `${finding} ${more}`;
}
