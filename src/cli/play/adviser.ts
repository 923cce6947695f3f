import type { Hint } from '../../analysis/hints.js';
import { InputError, RunError } from '../../engine/errors.js';
import { isRate, SHARE } from '../../engine/objective.js';
import { listed } from '../../engine/words.js';
import type { Options } from '../../node/options.js';
import { aimClause, valueName } from '../../report/words/solved-aim.js';
import type { Screen } from './console/screen.js';
import type { Advise } from './hand-game.js';
import { peopleIn, type Seat } from './seating.js';
import type { Setting, Watch } from './setting.js';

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

/** Gives hints for as long as the solver can. Where it cannot, that is said once and play goes on. */
export async function openAdviser(
  screen: Screen,
  setting: Setting,
  seats: readonly Seat[],
  watch: Watch,
): Promise<Advise | undefined> {
  const giveUp = (error: unknown): undefined => {
    if (!(error instanceof InputError || error instanceof RunError)) throw error;
    screen.say(`Playing on without hints. ${error.message}`, 'notice');
  };
  const { openHints } = await import('../../analysis/hints.js');
  // The hints keep the options that they were opened with, but each piece of work has a progress display of its own.
  let display: Options['onProgress'];
  const solving = <T>(work: (options: Options) => Promise<T>): Promise<T | undefined> =>
    watch((options) => {
      display = options.onProgress;
      return work({ ...options, onProgress: (progress) => display?.(progress) });
    }).catch(giveUp);
  const hints = await solving((options) => openHints(setting, peopleIn(seats), options));
  if (hints === undefined) return undefined;
  const { objective = SHARE, assumption } = hints;
  const given = objective.measure === 'share' ? 'chance of winning' : valueName(objective.measure);
  screen.say(`Hints give the exact ${given}, ${assumption}${aimClause(objective)}.`, 'hint');
  let failed = false;
  return async (state, steps, seat) => {
    const hint = failed ? undefined : await solving(() => hints.at(state, steps));
    if (hint === undefined) failed = true;
    else screen.say(hintText(hint, seat, seats[seat].name, objective), 'hint');
  };
}
