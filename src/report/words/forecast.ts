import { duration, plural } from '../../engine/words.js';
import type { Plan } from '../../experiment/experiment.js';

const WORTH_TELLING_SECONDS = 10;

/** How long a run with `search` is likely to take, before it starts. */
export function forecastNotice({ forecast, experiment, cells }: Plan): string | undefined {
  if (forecast === undefined) return undefined;
  const { n, precision, untilBest } = experiment;
  const { secondsPerGame, choseGames } = forecast;
  const each = cells.length > 1 ? ' each' : '';
  const took = (games: number) =>
    `search thinks before each move: ${plural(games, 'game')}${each} will take roughly ${duration(games * secondsPerGame)} on one core.`;
  if (precision !== null) return took(1000);
  if (choseGames) return `${took(n)} --n sets the ${untilBest ? 'most' : 'number of'} games.`;
  return n * secondsPerGame >= WORTH_TELLING_SECONDS ? took(n) : undefined;
}
