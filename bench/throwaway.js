// The loop that a designer would otherwise write: a game's own step, with Math.random and no checks, counting seat 1's
// wins. Usage: node bench/throwaway.js GAME.ts SECONDS [STRATEGY [--actions]]
import { buildSync } from 'esbuild';
import * as dicesim from '../dist/node/index.js';

const [file, seconds, named, listsActions] = process.argv.slice(2);

function load() {
  const { outputFiles } = buildSync({
    entryPoints: [file],
    bundle: true,
    write: false,
    format: 'cjs',
    external: ['dicesim'],
  });
  const module = { exports: {} };
  new Function('module', 'require', outputFiles[0].text)(module, () => dicesim);
  return module.exports.default;
}

const usual = (rules = {}) => Object.fromEntries(Object.entries(rules).map(([name, rule]) => [name, rule.default]));
const game = load();
const rules = usual(game.rules);
const play = game.setup(rules, {});
const strategy = game.strategies?.[named];
const choose = strategy?.setup ? strategy.setup(rules, usual(strategy.params)) : strategy;
const listed = listsActions && typeof play.actions === 'function' ? play.actions : undefined;

const chancesOf = new Map();
let [state, winner] = [];
const ending = (seat) => {
  winner = seat;
};
const table = {
  roll(dice) {
    const chances = chancesOf.get(dice) ?? chancesOf.set(dice, dice.chances()).get(dice);
    let at = 0;
    for (let left = Math.random() - chances[0][1]; left >= 0 && at + 1 < chances.length; left -= chances[at][1]) at++;
    return chances[at][0];
  },
  pick(weights) {
    let at = 0;
    const total = weights.reduce((sum, weight) => sum + weight);
    for (let left = Math.random() * total - weights[0]; left >= 0 && at + 1 < weights.length; left -= weights[at]) at++;
    return at;
  },
  deal: (cards) => cards.splice(Math.floor(Math.random() * cards.length), 1)[0],
  ask(seat) {
    // dicesim has to list them to catch an illegal action, and that time is the game's own.
    if (listed?.(state, seat).length === 0) throw new Error('There is no legal action.');
    return choose(play.view ? play.view(state, seat) : state, seat);
  },
  askAll: () => Array.from({ length: play.players }, (_, seat) => table.ask(seat)),
  win: ending,
  draw: () => ending(-1),
  lose: () => ending(-1),
  finish: (scores) => ending(scores.indexOf(Math.max(...scores))),
  count() {},
  add() {},
  track() {},
  tick() {},
};

let [games, wins] = [0, 0];
const started = performance.now();
while (performance.now() - started < 1000 * seconds) {
  for (const end = games + 1000; games < end; games++) {
    state = play.start();
    winner = undefined;
    while (winner === undefined) play.step(state, table);
    if (winner === 0) wins++;
  }
}
console.log(JSON.stringify({ gamesPerSecond: (1000 * games) / (performance.now() - started), winRate: wins / games }));
