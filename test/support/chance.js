import seedrandom from 'seedrandom';
import { startGame, takeBank } from '../../src/engine/random/stream.js';
import { Streams } from '../../src/engine/random/streams.js';

/** Makes this game of this seed the one whose streams the thread draws from. */
export function enterGame(seed, game = 1, players = 2) {
  takeBank(new Streams(seed));
  startGame(game, players);
}

/** How many standard errors `count` is from what `trials` with this chance lead one to expect. */
export const errorsOff = (count, trials, chance) =>
  Math.abs(count - trials * chance) / Math.sqrt(trials * chance * (1 - chance));

/** How often each value occurs, by its JSON. */
export function countsOf(values) {
  const counts = new Map();
  for (const key of values.map((value) => JSON.stringify(value))) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

/** Every way that `size` dice with these faces can fall. */
export function everyRoll(size, faces = [1, 2, 3, 4, 5, 6]) {
  return size === 0 ? [[]] : everyRoll(size - 1, faces).flatMap((roll) => faces.map((face) => [...roll, face]));
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Draws from the standard normal distribution. */
export function normals(seed) {
  const random = seedrandom.alea(seed);
  return () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}
