import { UNDER_WAY } from '../../engine/ending.js';
import type { Sliced } from '../work.js';
import { sampler } from './branches.js';
import type { Exploration } from './explore.js';
import { integers } from './growing.js';
import type { OddsIn } from './odds.js';
import { StateIndex } from './state-index.js';

const STEPS = 200_000;
/** After this many, it stops if the estimate is no more than this part of the budget, which it then hardly ever passes. */
const FIRST_LOOK = { steps: STEPS / 4, part: 1 / 6 };
const MOST_STEPS_A_GAME = 1000;

/**
 * Estimates from below how many states a game has, by how seldom games played at random meet in one (Chao's estimator,
 * with each game as a sample).
 */
export function* leastStates({ explorer, work, start, adjust }: Exploration, optionsIn: OddsIn): Sliced<number> {
  const states = new StateIndex();
  const [gamesThere, lastGameThere] = [integers(), integers()];
  const draw = sampler();
  const actionOf = (state: unknown, seat: number): unknown => {
    const odds = optionsIn(state, seat);
    return odds[draw(odds.map(([, chance]) => chance))][0];
  };

  const metIn = (games: number) => gamesThere.done().reduce((count, there) => count + Number(there === games), 0);
  const estimate = () => states.size + (metIn(1) * (metIn(1) - 1)) / (2 * (metIn(2) + 1));

  for (let [game, steps, hasLooked] = [0, 0, false]; steps < STEPS; game++) {
    if (steps >= FIRST_LOOK.steps && !hasLooked) {
      if (estimate() <= FIRST_LOOK.part * work.maxStates) break;
      hasLooked = true;
    }
    let state = start;
    for (const last = steps + MOST_STEPS_A_GAME; steps < last; ) {
      const actions: unknown[] = [];
      for (const seat of explorer.deciders(state)) actions[seat] = actionOf(state, seat);
      explorer.branches.reset([], draw);
      explorer.run(state, actions);
      steps++;
      if (explorer.result !== UNDER_WAY || explorer.cutOff) break;
      state = explorer.after;
      adjust?.(state);
      const number = states.add(state);
      if (number === gamesThere.length) {
        gamesThere.push(0);
        lastGameThere.push(-1);
      }
      if (lastGameThere.items[number] !== game) gamesThere.items[number]++;
      lastGameThere.items[number] = game;
      if (work.isDue(2, 'Sizing the game up', steps, STEPS)) yield;
    }
  }
  return estimate();
}
