/** The likeliest positions of a solution as a table, for the terminal and the page. */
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

/** A heading that starts with ">" is set to the right. */
export function likeliestTable(cell: SolvedCell, { likeliest }: Guide) {
  const { measure } = objectiveIn(cell);
  const amount = (value: number | null) => (value === null ? '' : amountText(measure, value));
  const all = Object.keys(likeliest[0]?.state ?? {});
  const textOf = ({ state }: LikelyPosition, field: string) => printable(String(state[field] ?? ''));
  const varies = (field: string) => likeliest.some((each) => textOf(each, field) !== textOf(likeliest[0], field));
  const fields = all.length > MOST_FIELD_COLUMNS ? all.filter(varies) : all;
  const same = all
    .filter((field) => !fields.includes(field))
    .map((field) => `${printable(field)} ${textOf(likeliest[0], field)}`);
  const movers = cell.winChances.length > 1 && cell.strategies[0] !== 'best-response';
  const value = `${movers ? "the mover's" : 'the'} ${valueName(measure)}`;
  return {
    headings: [
      ...(movers ? ['Mover'] : []),
      ...fields.map(printable),
      ...['>Per game', 'Best', '>Value', 'Next best', '>Cost'],
    ],
    rows: likeliest.map((position) => [
      ...(movers ? [`seat ${position.mover}`] : []),
      ...fields.map((field) => textOf(position, field)),
      position.visits.toPrecision(3),
      printable(bestText(position)),
      amount(position.value),
      printable(position.nextBest ?? ''),
      amount(position.cost),
    ]),
    key: [
      same.length > 0 && `In all of these: ${same.join(', ')}.`,
      `${capitalised(`value is ${value}`)}, and cost is what taking the next best once would lose of it.`,
    ].filter((line) => line !== false),
  };
}
