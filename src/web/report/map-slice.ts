/** What a map of the best action shows, for the fields and values that the reader has picked. */
import type { Field } from '../../solve/positions/fields.js';

export const ANY = -1;
/** More levels than this would be thinner than a pixel. */
export const MOST_LEVELS = 600;

/** A field with more levels is easier to read from a menu than from a side of the map. */
const MOST_LEVELS_AT_FIRST = 200;

export interface Picks {
  across: number;
  /** The same as `across` for a map of one row. */
  up: number;
  /** By field: a level, or ANY. */
  levels: number[];
}

export interface Slice {
  /** The levels that occur, in order. */
  columns: number[];
  rows: number[];
  /** By `row * columns.length + column`: how many positions have each action as their best, commonest first. */
  tiles: Map<number, [action: number, positions: number][]>;
}

/** How well a field alone tells the best action, less the credit that many levels earn by chance. */
function telling({ levels, of }: Field, actions: Field): number {
  const pairs = new Map<number, number>();
  const totals = new Float64Array(levels.length);
  const stride = 1 + 2 * Math.floor(of.length / 100_000);
  for (let row = 0; row < of.length; row += stride) {
    const pair = actions.of[row] * levels.length + of[row];
    pairs.set(pair, (pairs.get(pair) ?? 0) + 1);
    totals[of[row]]++;
  }
  let agreeing = 0;
  for (const [pair, count] of pairs) agreeing += (count * (count - 1)) / Math.max(1, totals[pair % levels.length] - 1);
  return (agreeing * stride) / of.length;
}

/** The two fields that say most about the best action, with the others as in `start`. */
export function firstPicks(fields: readonly Field[], actions: Field, start: Record<string, unknown>): Picks {
  const scores = fields.map((field) => telling(field, actions));
  const fitting = [...fields.keys()].filter((field) => fields[field].levels.length <= MOST_LEVELS_AT_FIRST);
  const [up = 0, across = up] = fitting.sort((a, b) =>
    Math.abs(scores[a] - scores[b]) < 0.005 ? a - b : scores[b] - scores[a],
  );
  const levels = fields.map(({ name, levels }) => Math.max(0, (levels as unknown[]).indexOf(start[name])));
  // A screen has more room across.
  return fields[up].levels.length > 2 * fields[across].levels.length
    ? { across: up, up: across, levels }
    : { across, up, levels };
}

export function sliceOf(fields: readonly Field[], actions: Field, { across, up, levels }: Picks): Slice {
  const held = [...fields.keys()].filter((field) => field !== across && field !== up && levels[field] !== ANY);
  const shown: number[] = [];
  for (let row = 0; row < actions.of.length; row++)
    if (held.every((field) => fields[field].of[row] === levels[field])) shown.push(row);
  const columnOf = (row: number) => fields[across].of[row];
  const rowOf = (row: number) => (up === across ? 0 : fields[up].of[row]);
  const [columns, rows] = [columnOf, rowOf].map((levelOf) => [...new Set(shown.map(levelOf))].sort((a, b) => a - b));
  const [columnAt, rowAt] = [columns, rows].map((found) => new Map(found.map((level, at) => [level, at])));
  const tiles: Slice['tiles'] = new Map();
  for (const row of shown) {
    const tile = (rowAt.get(rowOf(row)) ?? 0) * columns.length + (columnAt.get(columnOf(row)) ?? 0);
    const counts = tiles.get(tile) ?? [];
    const count = counts.find(([action]) => action === actions.of[row]);
    if (count === undefined) tiles.set(tile, [...counts, [actions.of[row], 1]]);
    else count[1]++;
  }
  for (const counts of tiles.values()) counts.sort((a, b) => b[1] - a[1]);
  return { columns, rows, tiles };
}

/** Up one column: the stretches of rows that have one best action. It is ANY where the positions disagree. */
export function stretchesIn({ columns, rows, tiles }: Slice, column: number) {
  const stretches: { action: number; from: number; to: number }[] = [];
  for (const [row, level] of rows.entries()) {
    const counts = tiles.get(row * columns.length + column);
    if (counts === undefined) continue;
    const action = counts.length === 1 ? counts[0][0] : ANY;
    const last = stretches.at(-1);
    if (last?.action === action) last.to = level;
    else stretches.push({ action, from: level, to: level });
  }
  return stretches;
}
