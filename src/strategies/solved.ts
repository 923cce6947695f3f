import type { SolvedStrategy } from '../engine/strategy.js';

const todo: SolvedStrategy = { about: '', prepare: (solver) => solver.optimal(), revive: () => () => 0 };
export const [optimal, nash, counter, bestResponse] = [todo, todo, todo, todo];
