import type { Hint, Hints } from '../../analysis/hints.js';
import { isRate, SHARE } from '../../engine/objective.js';
import { listed } from '../../engine/words.js';
import { aimClause, valueName } from './solved-aim.js';

const MOST_MOVES_NAMED = 8;

/** Rounding never turns a possibility into a certainty. */
function percent(chance: number): string {
  const text = (chance * 100).toFixed(2);
  if (text === '0.00' && chance > 1e-12) return 'under 0.01%';
  return text === '100.00' && chance < 1 - 1e-12 ? 'over 99.99%' : `${text}%`;
}

function bestMoveText(weights: Readonly<Record<string, number>>): string {
  const moves = Object.entries(weights).filter(([, weight]) => weight > 0);
  if (moves.length < 2) return moves.map(([move]) => ` The best move is ${move}.`).join('');
  const total = moves.reduce((sum, [, weight]) => sum + weight, 0);
  const mix = moves.sort((a, b) => b[1] - a[1]).map(([move, weight]) => `${move} (${percent(weight / total)})`);
  return ` The best move is to draw lots among ${listed(mix, 'and', MOST_MOVES_NAMED)}.`;
}

export function hintText({ chances, values, best }: Hint, seat: number, name: string, objective = SHARE): string {
  const { measure } = objective;
  const value = values?.[seat];
  if (value === null) return 'Hint: no way to play from here is sure to end the game.';
  const outlook =
    value === undefined
      ? `chance of winning is ${percent(chances[seat])}`
      : `${valueName(measure)} is ${isRate(measure) ? percent(value) : value.toFixed(2)}`;
  return `Hint: ${name}'s ${outlook}.${bestMoveText(best[seat] ?? {})}`;
}

export function hintsIntroduction({ objective = SHARE, assumption }: Hints): string {
  const given = objective.measure === 'share' ? 'chance of winning' : valueName(objective.measure);
  return `Hints give the exact ${given}, ${assumption}${aimClause(objective)}.`;
}
