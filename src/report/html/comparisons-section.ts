/** "Compare any two": the menus' data, and the comparisons that the result holds. */
import { objectiveOf, objectiveValue } from '../../analysis/cell-view.js';
import { type PairTest, pairKey } from '../../analysis/compare/every-pair.js';
import { areLevel, differenceFor, isClear } from '../../analysis/compare/groups.js';
import { signOf } from '../../engine/objective.js';
import { grouped } from '../../engine/words.js';
import { hasRate, intervalTitle, type ResultView } from '../view.js';
import { basisOf } from '../words/basis.js';
import { areComparable, comparisonColumns, comparisonsIn, isContest } from '../words/comparisons.js';
import { pText, unsigned } from '../words/figures.js';
import { groupSetting, labelInGroup } from '../words/labels.js';
import type { Obstacle, PairFigures, Pairs } from '../words/pair-verdict.js';
import { scaleOf } from '../words/scale.js';
import { dataScript, html, Markup } from './markup.js';
import { sentences } from './measures.js';
import { plainTable } from './plain-table.js';

/** The pairs are those among the 120 allocations of seven dice, and a few more. */
const MOST = { pairs: 7500, groups: 200, rows: 100, openRows: 15 };

/** Gives the tests of all pairs within each list of cells. Exact figures need none. */
export type Tester = (lists: number[][]) => PairTest[];

function figuresFor(view: ResultView, tests: readonly PairTest[] | undefined) {
  const [scale, comparable] = [scaleOf(view), areComparable(view)];
  const byPair = new Map(tests?.map((test) => [pairKey(test.cell, test.baseline), test]));
  return (ahead: number, behind: number): PairFigures | Obstacle => {
    const both = [ahead, behind].map((number) => view.cells[number - 1]);
    if (!comparable(ahead, behind)) return 'tables';
    if (!both.every(hasRate)) return 'unended';
    if (both.some((cell) => objectiveOf(cell) === null)) return 'unmeasured';
    const [first, second] = both.map(objectiveValue);
    if (tests === undefined)
      return [areLevel(first, second) ? 'close' : 'clear', unsigned(scale.gap({ value: Math.abs(first - second) }))];
    const test = byPair.get(pairKey(ahead, behind));
    if (test === undefined) return 'unmeasured';
    const lead = differenceFor(test, signOf(scale) > 0 ? ahead : behind);
    const verdict = isClear(test.verdict) ? 'clear' : test.verdict === 'undecided' ? 'open' : 'close';
    return [verdict, unsigned(scale.gap(lead)), unsigned(scale.gapRange(lead)), pText(test.pHolm)];
  };
}

function pairsOf(view: ResultView, lists: number[][], tester?: Tester): Pairs {
  const [{ cells, groups }, { noun, direction, gapUnit }] = [view, scaleOf(view)];
  const [{ differsIn }] = groups;
  const figures = figuresFor(view, tester?.(lists));
  const more = `gives a ${direction === 'maximize' ? 'higher' : 'lower'} ${noun} than`;
  return {
    words: {
      ahead: isContest(differsIn) ? 'does better than' : more,
      tied: basisOf(view).tied,
      gapUnit,
      interval: intervalTitle(view),
    },
    fields: lists.map((numbers) => ({
      setting: groupSetting(cells[numbers[0] - 1], differsIn),
      labels: numbers.map((number) => labelInGroup(cells[number - 1], differsIn)),
      pairs: numbers.map((behind, at) => numbers.slice(0, at).map((ahead) => figures(ahead, behind))),
    })),
  };
}

/** On a phone, what comes last is out of sight. */
const verdictFirst = ([pair, ...rest]: readonly string[]): string[] => [pair, ...rest.slice(-1), ...rest.slice(0, -1)];

function recordedTable(view: ResultView): Markup | false {
  const { groups, cells, comparisons } = view;
  const [{ differsIn }] = groups;
  const { headings, row } = comparisonColumns(view, differsIn);
  const rows: string[][] = [];
  for (const group of groups) {
    if (rows.length >= MOST.rows) break;
    const setting = groups.length > 1 ? [groupSetting(cells[group.ranking[0] - 1], differsIn)] : [];
    rows.push(...comparisonsIn(view, group).map((each) => [...verdictFirst(row(each)), ...setting]));
  }
  const shown = rows.slice(0, MOST.rows);
  const { noun, isRate } = scaleOf(view);
  const note = sentences(
    `Each row is the first one's ${noun} less the second's${isRate ? ', in percentage points' : ''}.`,
    "Holm's p allows for the number of pairs, so it is stricter than the interval.",
    shown.length < comparisons.length &&
      `These are ${shown.length} of the ${grouped(comparisons.length)} in comparisons.csv.`,
  );
  return (
    shown.length > 0 &&
    html`<details${shown.length <= MOST.openRows && html` open`}><summary>Comparisons with the leader and with the first one listed</summary>
${plainTable('The comparisons', [...verdictFirst(headings), ...(groups.length > 1 ? ['Setting'] : [])], shown)}
<p class="note">${note}</p></details>`
  );
}

export function comparisonsSection(view: ResultView, tester?: Tester): Markup | false {
  const { groups, cells, ranked } = view;
  if (!ranked || groups.length === 0 || (tester !== undefined && view.comparisons.length === 0)) return false;
  const shown = groups.slice(0, MOST.groups);
  const leading = Math.floor(0.5 + Math.sqrt(0.25 + (2 * MOST.pairs) / shown.length));
  const lists = shown.map(({ ranking }) => ranking.slice(0, leading));
  const setting = groups.length === 1 ? groupSetting(cells[groups[0].ranking[0] - 1], groups[0].differsIn) : '';
  const note = sentences(
    `By ${scaleOf(view).noun}${setting && ` ${setting}`}.`,
    shown.some(({ ranking }) => ranking.length > leading) &&
      `The menus have the leading ${leading}. To compare others, run fewer.`,
    shown.length < groups.length && `Only the first ${MOST.groups} of ${grouped(groups.length)} settings are offered.`,
  );
  return html`<section id="compare">
<h2>Compare any two</h2>
<p class="note">${note}</p>
<div class="pair-picker">${new Markup(dataScript('pairs', pairsOf(view, lists, tester)))}</div>
${recordedTable(view)}
</section>`;
}
