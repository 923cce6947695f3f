import { extent } from 'simple-statistics';
import { type Highs, solveProgramme } from './linear-programme.js';

/** The row player's payoffs, row by row. */
export interface Matrix {
  rows: number;
  columns: number;
  payoffs: Float64Array;
}

export type Mixes = readonly [rows: Float64Array, columns: Float64Array];

const NO_GAIN = 1e-13;

/** Each side's best pure reply to the other's mix, and what it gets. The two meet at an equilibrium. */
export function bestReplies({ rows, columns, payoffs }: Matrix, [down, across]: Mixes) {
  const ofRows = new Float64Array(rows);
  const ofColumns = new Float64Array(columns);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      ofRows[row] += payoffs[row * columns + column] * across[column];
      ofColumns[column] += payoffs[row * columns + column] * down[row];
    }
  }
  const most = ofRows.reduce((a, b) => Math.max(a, b));
  const least = ofColumns.reduce((a, b) => Math.min(a, b));
  return { row: ofRows.indexOf(most), column: ofColumns.indexOf(least), most, least };
}

function spreadOver(size: number, indices: readonly number[], weights: readonly number[]): Float64Array {
  const kept = weights.map((weight) => (weight > 1e-12 ? weight : 0));
  const total = kept.reduce((sum, weight) => sum + weight);
  const mix = new Float64Array(size);
  for (const [at, index] of indices.entries()) mix[index] = kept[at] / total;
  return mix;
}

/** The equilibrium among some rows and columns. HiGHS misreads tiny payoffs, so they are stretched to between 1 and 2. */
function solveAmong(matrix: Matrix, rows: readonly number[], columns: readonly number[], highs: Highs): Mixes {
  const table = columns.map((column) => rows.map((row) => matrix.payoffs[row * matrix.columns + column]));
  const [least, most] = extent(table.flat());
  const range = most - least;
  if (range === 0) return [spreadOver(matrix.rows, [rows[0]], [1]), spreadOver(matrix.columns, [columns[0]], [1])];
  const stretched = table.map((payoffs) => payoffs.map((payoff) => 1 + (payoff - least) / range));
  const { Columns, Rows } = solveProgramme(highs, (sum) => [
    'Maximize v Subject To',
    ...stretched.map((payoffs, at) => `c${at}: ${sum(payoffs)} - v >= 0`),
    `whole: ${sum(rows.map(() => 1))} = 1`,
    'End',
  ]);
  const down = rows.map((_, at) => Columns[`x${at}`].Primal);
  const across = columns.map((_, at) => Math.abs(Rows[at].Dual));
  return [spreadOver(matrix.rows, rows, down), spreadOver(matrix.columns, columns, across)];
}

const support = (mix: Float64Array): number[] => [...mix.keys()].filter((index) => mix[index] > 0);

/** The double oracle: solve among a few actions, add each side's best reply, and repeat until neither gains. */
export function solveMatrixGame(matrix: Matrix, highs: Highs, guess?: Mixes): Mixes {
  let mixes = guess ?? solveAmong(matrix, [0], [0], highs);
  const [rows, columns] = mixes.map(support);
  for (let solved = false; ; solved = true) {
    const { row, column, most, least } = bestReplies(matrix, mixes);
    const nothingNew = solved && rows.includes(row) && columns.includes(column);
    if (most - least <= NO_GAIN || nothingNew) return mixes;
    if (!rows.includes(row)) rows.push(row);
    if (!columns.includes(column)) columns.push(column);
    mixes = solveAmong(matrix, rows, columns, highs);
  }
}
