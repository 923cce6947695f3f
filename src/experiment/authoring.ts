/** What a game or strategy file needs. It is all that a worker thread loads of the library. */
export { always, combine, type Dice, die, weighted } from '../engine/dice/dice.js';
export { dice } from '../engine/dice/notation/written-dice.js';
export { type Pool, pool } from '../engine/dice/pool.js';
export { defineGame, definePlay, type Game, type Play, type Table } from '../engine/game.js';
export { choice, decimal, flag, integer, integers } from '../engine/rules.js';
export { defineStrategy, type Luck, type Strategy } from '../engine/strategy.js';
export { goal } from '../games/goal.js';
export { mud } from '../games/mud.js';
export { battle } from '../strategies/catalogue.js';
