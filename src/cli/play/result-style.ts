import type { GameResult } from '../../sim/game-result.js';
import type { Style } from './console/screen.js';

/** Good news if one of these seats won. */
export function resultStyle({ outcome, players }: GameResult, seats: readonly number[]): Style {
  const among = seats.some((seat) => players.includes(seat + 1));
  if (outcome === 'unfinished' || (outcome === 'draw' && among)) return 'notice';
  return among ? 'good' : 'bad';
}
