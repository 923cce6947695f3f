import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratch, sim, start, until } from './sim.js';

export const times = (count, answer = '') => new Array(count).fill(answer);

const words = (args) => ['play', ...(typeof args === 'string' ? args.split(' ').filter(Boolean) : args)];

/** Pipes all the answers in at once, a line each. */
export const play = (args, answers, options) =>
  sim(words(args), { input: answers.map((answer) => `${answer}\n`).join(''), ...options });

/** Leaves the input open. */
export const startPlay = (args) => start(words(args), { input: null });

/** Plays one game by hand: gives the `opening` answers, then `reply(prompt)` at each prompt until asked to play again. */
export function playOneGame(args, opening, reply = () => '') {
  const waiting = [...opening];
  return sim(words(args), {
    reply(stdout, stdin) {
      const prompt = stdout.slice(stdout.lastIndexOf('\n') + 1);
      if (!prompt.endsWith(' ')) return;
      stdin.write(`${waiting.shift() ?? (prompt.startsWith('Play again?') ? 'n' : reply(prompt))}\n`);
    },
  });
}

export const shows = (output, text) => until(() => output.stdout.includes(text));

/** Writes a game whose `setup` returns the given source, and returns its path. */
export function gameFile(playSource, fields = '') {
  const path = join(scratch(), 'game.ts');
  const source = `import { defineGame, die, integer } from 'dicesim';
const d6 = die(6);
export default defineGame({ name: 'own', ${fields} setup: (rules) => (${playSource}) });`;
  writeFileSync(path, source);
  return path;
}

/** Each seat rolls a die in secret; then each guesses in turn, and the first to guess the other's die wins. */
export const SECRET_DICE = `{
  players: 2,
  start: () => ({ dice: [0, 0], turn: -1 }),
  actions: [1, 2, 3, 4, 5, 6],
  view: ({ dice }, seat) => ({ mine: dice[seat] }),
  step(state, table) {
    if (state.turn < 0) state.dice = [table.roll(d6, 0), table.roll(d6, 1)];
    else if (table.ask(state.turn % 2) === state.dice[1 - (state.turn % 2)]) table.win(state.turn % 2);
    else table.say?.('A miss by ' + table.name(state.turn % 2) + '.');
    state.turn++;
  },
}`;
