import { UNDER_WAY } from '../../engine/base-table.js';
import type { Ending } from '../../engine/ending.js';
import { keyOf } from '../../engine/plain-data.js';
import { requirePlainState } from '../../engine/ruleset.js';
import { grouped } from '../../engine/words.js';
import { BOTH, type Graph, GraphBuilder, NOBODY } from '../graph.js';
import type { Sliced, Work } from '../work.js';
import { leastStates } from './census.js';
import type { Explorer } from './explorer.js';
import type { ActionOdds, OddsIn } from './odds.js';
import type { Rounds } from './rounds.js';
import { StateIndex } from './state-index.js';

const STATES_CHECKED_IN_FULL = 200;
/** A game that has come this far is worth sizing up, so that a huge one is refused without using the whole budget. */
const STATES_BEFORE_CENSUS = 50_000;
const CENSUS_MARGIN = 1.5;
const TOKENS_PER_STATE = 64;
/** Runs after which the cost so far says enough about the cost to come. */
const FAIR_SAMPLE = 50_000;

export interface Scope {
  /** By seat: the only actions to try where its decision is open. */
  allowed?: readonly (readonly unknown[])[];
  /** States to explore even if those actions never lead there. */
  alsoFrom?: readonly unknown[];
}

export interface Exploration extends Scope {
  explorer: Explorer;
  rounds: Rounds | undefined;
  work: Work;
  start: unknown;
  /** By seat. A seat without odds is left open. */
  seats: readonly (OddsIn | undefined)[];
  /** Changes each state before it is stored. */
  adjust?(state: unknown): void;
}

export interface Explored extends Pick<Scope, 'allowed'> {
  graph: Graph;
  states: StateIndex;
}

/** Every way to take one item from each list, the last changing fastest, as indices in one reused array. */
function* combinations(lists: readonly ActionOdds[]): Generator<number[]> {
  const indices = lists.map(() => 0);
  for (let place = 0; place >= 0; ) {
    yield indices;
    for (place = lists.length - 1; place >= 0 && ++indices[place] === lists[place].length; place--) indices[place] = 0;
  }
}

class Search {
  readonly states = new StateIndex();
  private readonly builder = new GraphBuilder();
  private readonly endings: (Ending | undefined)[] = [];
  private readonly endingNumbers = new Map<string | number, number>();
  private readonly runsBefore: number;
  private readonly budget: Work['budget'];
  /** For the node being expanded, by a round's effect. */
  private afterEffects: { target: number; length: number }[] = [];

  constructor(private readonly given: Exploration) {
    this.runsBefore = given.explorer.runs;
    this.budget = given.work.budget;
  }

  *graph(): Sliced<Graph> {
    const { explorer, work, seats, start, allowed, alsoFrom = [] } = this.given;
    const { states, builder } = this;
    const actions: unknown[] = [];
    for (const state of [start, ...alsoFrom]) this.store(state);
    for (let node = 0; node < states.size; node++) {
      if (node === STATES_BEFORE_CENSUS && (yield* leastStates(this.given)) > CENSUS_MARGIN * work.maxStates) {
        work.refuse(`games played at random show that it has more than ${grouped(work.maxStates)} states`);
      }
      const state = states.state(node);
      const deciders = explorer.deciders(state);
      // Open seats go first, so that all that belongs to one choice comes together.
      const open = deciders.filter((seat) => seats[seat] === undefined);
      const order =
        open.length === deciders.length || open.length === 0
          ? deciders
          : [...open, ...deciders.filter((seat) => !open.includes(seat))];
      const lists = order.map(
        (seat) =>
          seats[seat]?.(state, seat) ??
          (allowed?.[seat] ?? explorer.ruleSet.actions(state, seat)).map((action) => [action, 1] as const),
      );
      const total = lists.reduce((count, list) => count * list.length, 1);
      const perChoice = lists.slice(open.length).reduce((count, list) => count * list.length, 1);
      if (total > this.budget.steps / 10) work.refuse(`one step has ${grouped(total)} combinations of actions`);
      builder.addNode(open.length > 1 ? BOTH : (open[0] ?? NOBODY), open.length > 1 ? lists[1].length : 1);
      this.afterEffects = [];
      let done = 0;
      for (const indices of combinations(lists)) {
        if (done++ % perChoice === 0) builder.addChoice();
        let weight = 1;
        for (let place = 0; place < order.length; place++) {
          actions[order[place]] = lists[place][indices[place]][0];
          weight *= lists[place][indices[place]][1];
        }
        const before = explorer.runs;
        this.addEdges(state, actions, weight, deciders.length === explorer.players);
        this.checkBudget(node + done / total);
        const [finished, all] = node === 0 ? [done, total] : [node, states.size];
        if (
          work.isDue(
            1 + explorer.runs - before,
            node === 0 ? 'Exploring the first step' : 'Exploring states',
            finished,
            all,
          )
        )
          yield;
      }
    }
    return builder.build(this.endings);
  }

  private addEdges(state: unknown, actions: readonly unknown[], weight: number, isRound: boolean): void {
    const { explorer, rounds } = this.given;
    const { builder } = this;
    if (rounds === undefined || !isRound) {
      explorer.forEachBranch(state, actions, (chance) =>
        builder.addEdge(this.targetOfRun(), weight * chance, explorer.length),
      );
      return;
    }
    const chances = rounds.chances(actions);
    for (let effect = 0; effect < chances.length; effect++) {
      if (chances[effect] === 0) continue;
      if (this.afterEffects[effect] === undefined) {
        rounds.replay(effect, state);
        this.afterEffects[effect] = { target: this.targetOfRun(), length: explorer.length };
      }
      builder.addEdge(this.afterEffects[effect].target, weight * chances[effect], this.afterEffects[effect].length);
    }
  }

  private targetOfRun(): number {
    const { explorer } = this.given;
    if (explorer.result === UNDER_WAY && !explorer.cutOff) return this.store(explorer.after);
    const plain = explorer.result >= 0 && explorer.scores === undefined;
    const key = explorer.cutOff ? 'cut' : plain ? explorer.result : keyOf(explorer.ending());
    const number =
      this.endingNumbers.get(key) ?? this.endings.push(explorer.cutOff ? undefined : explorer.ending()) - 1;
    this.endingNumbers.set(key, number);
    return ~number;
  }

  private store(state: unknown): number {
    if (this.states.size < STATES_CHECKED_IN_FULL && this.given.explorer.runs - this.runsBefore < FAIR_SAMPLE)
      requirePlainState(state);
    this.given.adjust?.(state);
    return this.states.add(state);
  }

  /** The states already found must all be expanded, so their cost is foreseen and a refusal comes early. */
  private checkBudget(expanded: number): void {
    const { states, budget } = this;
    const { work, explorer } = this.given;
    const runs = explorer.runs - this.runsBefore;
    const growth = runs + this.builder.edges < FAIR_SAMPLE ? 1 : (expanded < 1 ? 1 : states.size) / expanded;
    if (states.size + this.endings.length > work.maxStates)
      work.refuse(`it has more than ${grouped(work.maxStates)} states`);
    if (
      states.tokenCount > TOKENS_PER_STATE * Math.max(work.maxStates, 100_000) ||
      states.codec.dictionary.length > 4e6
    )
      work.refuse('its states are too large to keep');
    if (runs * growth > budget.steps) work.refuse(`it would take more than ${grouped(budget.steps)} steps to explore`);
    if (this.builder.edges * growth > budget.edges)
      work.refuse(`it has more than ${grouped(budget.edges)} transitions`);
  }
}

/** Finds every state that can be reached, by running the game's own step. */
export function* explore(given: Exploration): Sliced<Explored> {
  const search = new Search(given);
  return { graph: yield* search.graph(), states: search.states, allowed: given.allowed };
}
