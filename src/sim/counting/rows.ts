import { type Ending, endingOf, UNDER_WAY } from '../../engine/ending.js';
import { gameResult } from '../game-result.js';
import { LENGTH, RESULT, type Sheet } from '../sheet.js';

/** What a row of games.csv needs to know beside its game. */
export interface RowLayout {
  cell: number;
  /** The most in any cell of the run. */
  players: number;
}

export const gameColumns = (metrics: readonly string[]): string[] => [
  ...['cell', 'game', 'winner', 'length', ...metrics, 'outcome', 'drawn_among', 'scores'],
];

function endingAt({ numbers, width, scores, players }: Sheet, row: number): Ending | undefined {
  const result = numbers[row * width + RESULT];
  const scored = !Number.isNaN(scores[row * players]);
  return result === UNDER_WAY
    ? undefined
    : endingOf(result, scored ? scores.subarray(row * players, (row + 1) * players) : undefined);
}

/** Rows of games.csv. They hold only numbers and fixed words, so nothing needs quoting. */
export function gameRows(sheet: Sheet, layout: RowLayout): string {
  const { first, games, numbers, width, columns, players, seatings } = sheet;
  let text = '';
  for (let row = 0; row < games; row++) {
    const [rotation, length] = [sheet.rotationAt(row), numbers[row * width + LENGTH]];
    const { outcome, players: named, scores } = gameResult(endingAt(sheet, row), { rotation, seatings, length });
    let metrics = '';
    for (let column = 0; column < columns.length; column++) {
      metrics += `${numbers[row * width + sheet.placeOf(column, rotation)]},`;
      if (columns[column].player === players) metrics += ','.repeat(layout.players - players);
    }
    const [winner, drawn] = outcome === 'win' ? [named.join(' '), ''] : ['', named.join(' ')];
    // A spreadsheet would run "-3 5" as a formula.
    const mark = scores.length > 1 && scores[0] < 0 ? "'" : '';
    text += `${layout.cell},${first + row},${winner},${length},${metrics}${outcome},${drawn},${mark}${scores.join(' ')}\n`;
  }
  return text;
}
