// Shut the Box, for one player. Roll two dice and shut open tiles that add up to the roll. Shutting them all wins;
// a roll that cannot be matched ends the game. The score is the sum of the tiles left open, so lower is better.
import { defineGame, definePlay, die, integer, pool } from 'dicesim';

const sum = (tiles: readonly number[]): number => tiles.reduce((total, tile) => total + tile, 0);

const knownWays = new Map<number, number[][]>();

/** Every set of the open tiles that adds up to `roll`, those with the highest tiles first. */
function ways(open: readonly number[], roll: number): number[][] {
  if (roll === 0) return [[]];
  // A cache may outlive a game, as long as it never changes an answer.
  const key = open.reduce((bits, tile) => bits | (1 << tile), roll << 16);
  let found = knownWays.get(key);
  if (found === undefined) {
    found = open
      .filter((tile) => tile <= roll)
      .reverse()
      .flatMap((tile) => ways(open.slice(0, open.indexOf(tile)), roll - tile).map((rest) => [tile, ...rest]));
    knownWays.set(key, found);
  }
  return found;
}

export default defineGame({
  name: 'shut-the-box',
  title: 'Shut the Box',
  about: 'Shut tiles that add up to each roll, until all are shut or a roll cannot be matched.',
  unit: 'roll',
  rules: { tiles: integer(9, { min: 1, max: 12, about: 'The highest tile' }) },

  setup({ tiles }) {
    const twoDice = pool(2, die(6)).sum();
    const allTiles = Array.from({ length: tiles }, (_, index) => index + 1);
    return definePlay({
      players: 1,
      start: () => ({ open: [...allTiles], roll: 0 }),
      actions: (state: { open: number[]; roll: number }) => ways(state.open, state.roll),
      notation: { print: (shut) => shut.join('+') },
      status: ({ open, roll }) => `Open: ${open.join(' ')}.${roll > 0 ? ` Shut tiles that add up to ${roll}.` : ''}`,
      // The choice depends on the roll, so they are two steps, and only rolls count towards the length.
      countsLength: true,
      step(state, table) {
        if (state.roll === 0) {
          table.tick();
          state.roll = table.roll(twoDice, 0);
          if (ways(state.open, state.roll).length === 0) table.lose([sum(state.open)]);
          return;
        }
        const shut = table.ask(0);
        state.open = state.open.filter((tile) => !shut.includes(tile));
        state.roll = 0;
        if (state.open.length === 0) table.win(0, [0]);
      },
    });
  },

  strategies: {
    highest: ({ open, roll }) => ways(open, roll)[0],
    most: ({ open, roll }) => ways(open, roll).reduce((best, way) => (way.length > best.length ? way : best)),
  },
});
