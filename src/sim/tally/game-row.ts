import { playerIn } from '../../engine/ask.js';
import type { Ending } from '../../engine/ending.js';
import type { Match } from '../../engine/match.js';

export type Outcome = 'win' | 'draw' | 'loss' | 'unfinished';

export function outcomeOf(ending: Ending | undefined): Outcome {
  if (ending === undefined) return 'unfinished';
  if (ending.drawn) return 'draw';
  return ending.seats.length > 0 ? 'win' : 'loss';
}

/** The players, from 1, who won or shared the draw. */
export function playersOf(ending: Ending | undefined, { rotation, players }: Match): number[] {
  return ending?.seats.map((seat) => playerIn(seat, rotation, players) + 1).sort((a, b) => a - b) ?? [];
}

export function scoresByPlayer(ending: Ending | undefined, { rotation, players }: Match): number[] {
  return ending?.scores?.map((_, player, bySeat) => bySeat[(player + rotation) % players]) ?? [];
}

export const gameColumns = (metrics: readonly string[]): string[] => [
  'cell',
  'game',
  'winner',
  'length',
  ...metrics,
  'outcome',
  'drawn_among',
  'scores',
];

/** A row of games.csv. It holds only numbers and fixed words, so nothing needs quoting. */
export function gameRow(cell: number, game: number, ending: Ending | undefined, match: Match, metrics: string): string {
  const outcome = outcomeOf(ending);
  const named = playersOf(ending, match).join(' ');
  const [winner, drawn] = outcome === 'win' ? [named, ''] : ['', named];
  const scores = scoresByPlayer(ending, match);
  // A spreadsheet would run "-3 5" as a formula.
  const mark = scores.length > 1 && scores[0] < 0 ? "'" : '';
  return `${cell},${game},${winner},${match.length},${metrics}${outcome},${drawn},${mark}${scores.join(' ')}\n`;
}
