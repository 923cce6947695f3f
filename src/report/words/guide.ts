/** The likeliest positions of a solution as a table, for the terminal and the page. */
import { groupBy } from '../../analysis/compare/groups.js';
import type { SolvedCell } from '../../analysis/solving/cell-results.js';
import type { Guide, LikelyPosition } from '../../analysis/solving/guide.js';
import { capitalised, listed, printable } from '../../engine/words.js';
import { amountText, objectiveIn, valueName } from './solved-aim.js';

const MOST_FIELD_COLUMNS = 6;

function bestText({ best }: LikelyPosition): string {
  if (best.length < 2) return best[0]?.[0] ?? '';
  return listed(
    best.map(([action, weight]) => `${action} ${(weight * 100).toFixed(1)}%`),
    'and',
    4,
  );
}

/** Where there are many fields, the items of a list share a column. */
function columnsOf(positions: readonly LikelyPosition[]): { name: string; texts: string[] }[] {
  const fields = Object.keys(positions[0]?.state ?? {});
  const columnOf = (field: string) => (fields.length > MOST_FIELD_COLUMNS ? field.replace(/(\[\d+\])+$/, '') : field);
  return groupBy(fields, columnOf).map((own) => ({
    name: printable(columnOf(own[0])),
    texts: positions.map(({ state }) => printable(own.map((field) => state[field] ?? '').join(' '))),
  }));
}

/** A heading that starts with ">" is set to the right. */
export function likeliestTable(cell: SolvedCell, { likeliest }: Guide) {
  const { measure } = objectiveIn(cell);
  const amount = (value: number | null) => (value === null ? '' : amountText(measure, value));
  const all = columnsOf(likeliest);
  const same = all.length > MOST_FIELD_COLUMNS ? all.filter(({ texts }) => new Set(texts).size === 1) : [];
  const fields = all.filter((column) => !same.includes(column));
  const movers = cell.winChances.length > 1 && cell.strategies[0] !== 'best-response';
  const value = `${movers ? "the mover's" : 'the'} ${valueName(measure)}`;
  return {
    headings: [
      ...(movers ? ['Mover'] : []),
      ...fields.map(({ name }) => name),
      ...['>Per game', 'Best', '>Value', 'Next best', '>Cost'],
    ],
    rows: likeliest.map((position, row) => [
      ...(movers ? [`seat ${position.mover}`] : []),
      ...fields.map(({ texts }) => texts[row]),
      position.visits.toPrecision(3),
      printable(bestText(position)),
      amount(position.value),
      printable(position.nextBest ?? ''),
      amount(position.cost),
    ]),
    key: [
      same.length > 0 && `In all of these: ${same.map(({ name, texts }) => `${name} ${texts[0]}`).join(', ')}.`,
      `${capitalised(`value is ${value}`)}, and cost is what taking the next best once would lose of it.`,
    ].filter((line) => line !== false),
  };
}
