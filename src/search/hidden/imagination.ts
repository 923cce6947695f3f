import { ContractError, InputError } from '../../engine/errors.js';
import { luckFrom } from '../../engine/game-table.js';
import { copyData, sameData } from '../../engine/plain-data.js';
import { beat } from '../../engine/pulse.js';
import { requirePlainState } from '../../engine/ruleset.js';
import { grouped } from '../../engine/words.js';
import type { Effort } from '../effort.js';
import { fingerprint } from '../fingerprint.js';
import type { SearchTask } from '../task.js';
import { scrambled, spread, Words } from '../words.js';
import type { Sightings } from './sightings.js';
import { MOST_MENDS, Story } from './story.js';

const PLAYOUTS_FOR_A_STATE = 4;
const MOST_STATES = 2000;

/** Like states stand far apart, so that the first few, which are all that the first round meets, are a fair sample. */
function evenlyOrdered(states: readonly unknown[], seed: number, effort: Effort): unknown[] {
  const alike = states.map((state) => ({ state, key: fingerprint(state, effort) })).sort((a, b) => a.key - b.key);
  // Equal states become one, so that what a playout learns of it holds for all.
  for (let at = 1; at < alike.length; at++)
    if (alike[at].key === alike[at - 1].key && sameData(alike[at].state, alike[at - 1].state))
      alike[at] = alike[at - 1];
  const order = states.map((_, index) => ({ index, word: spread(seed, index) >>> 0 })).sort((a, b) => a.word - b.word);
  const ordered: unknown[] = [];
  for (const [rank, { index }] of order.entries()) ordered[index] = alike[rank].state;
  return ordered;
}

/** Imagines the states that a seat may be in, from its sightings alone. */
export class Imagination {
  private story: Story | undefined;

  constructor(
    private readonly task: SearchTask,
    private readonly sightings: Sightings,
    private readonly effort: Effort,
  ) {}

  states(seed: number): unknown[] {
    const { task, sightings } = this;
    const count = Math.min(Math.ceil(task.budget / PLAYOUTS_FOR_A_STATE), MOST_STATES);
    if (task.ruleSet.play.imagine !== undefined) return this.offered(count, seed);
    this.story ??= new Story(task, sightings, this.effort);
    const states = this.story.states(count, seed);
    if (states.length > 0) return evenlyOrdered(states, scrambled(seed), this.effort);
    throw new InputError(
      `search found no state that fits what seat ${sightings.seat + 1} has seen, in ${grouped(MOST_MENDS)} tries, and it ` +
        'never looks at the true one. Give the game imagine(view, seat, luck), which makes up a state that fits a view.',
    );
  }

  private offered(count: number, seed: number): unknown[] {
    const { ruleSet } = this.task;
    const { seat, list } = this.sightings;
    const view = this.sightings.viewBefore(list.length - 1);
    const luck = luckFrom(new Words(seed));
    return Array.from({ length: count }, (_, index) => {
      beat();
      const state = ruleSet.play.imagine?.(copyData(view), seat, luck);
      if (index === 0) requirePlainState(state);
      if (!sameData(ruleSet.view(state, seat), view))
        throw new ContractError(`imagine() made up a state in which seat ${seat + 1} would see something else.`);
      if (!sameData(ruleSet.actions(state, seat), list[list.length - 1].options))
        throw new ContractError(`imagine() made up a state in which seat ${seat + 1} would have other actions.`);
      return state;
    });
  }
}
