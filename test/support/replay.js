import { tellGame } from '../../src/analysis/replay.js';
import { findGame } from '../../src/node/find-game.js';

/** What `sim replay --json` prints, without a process. `what` is a game's name or a run folder. */
export async function replayed(what, which, flags = {}, cell = 1) {
  const telling = tellGame(await findGame(what, String(which), String(cell), flags, {}));
  const steps = [];
  let next = telling.next();
  for (; !next.done; next = telling.next()) steps.push(next.value);
  return { ...next.value, steps };
}
