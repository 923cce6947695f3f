import { InputError, RunError } from '../../engine/errors.js';
import type { Options } from '../../node/options.js';
import { adviceIntroduction, adviceText } from '../../report/words/advice.js';
import type { Screen } from './console/screen.js';
import type { Advise } from './hand-game.js';
import { peopleIn, type Seat } from './seating.js';
import type { Setting, Watch } from './setting.js';

/** Gives hints for as long as it can. Where it cannot, that is said once and play goes on. */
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
  const { openAdvice } = await import('../../analysis/advice.js');
  // The hints keep the options that they were opened with, but each piece of work has a progress display of its own.
  let display: Options['onProgress'];
  const solving = <T>(work: (options: Options) => Promise<T>): Promise<T | undefined> =>
    watch((options) => {
      display = options.onProgress;
      return work({ ...options, onProgress: (progress) => display?.(progress) });
    }).catch(giveUp);
  const advice = await solving((options) => openAdvice(setting, peopleIn(seats), options));
  if (advice === undefined) return undefined;
  screen.say(adviceIntroduction(advice), 'hint');
  let failed = false;
  return async (match, seat) => {
    const found = failed ? undefined : await solving(async () => ({ hint: await advice.at(match, seat) }));
    if (found === undefined) failed = true;
    else if (found.hint !== undefined) screen.say(adviceText(advice, found.hint, seat, seats[seat].name), 'hint');
  };
}
