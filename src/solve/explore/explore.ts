import { type Ending, UNDER_WAY } from '../../engine/ending.js';
import { type RuleSet, requirePlainState } from '../../engine/ruleset.js';
import { grouped, plural } from '../../engine/words.js';
import { BOTH, type Graph, GraphBuilder, NOBODY } from '../graph.js';
import type { Sliced, Work } from '../work.js';
import { Arrivals } from './arrivals.js';
import { leastStates } from './census.js';
import type { Explorer } from './explorer.js';
import type { ActionOdds, OddsIn } from './odds.js';
import { addWeighted, type Rounds } from './rounds.js';
import { StateIndex } from './state-index.js';

const STATES_CHECKED_IN_FULL = 200;
/** A game that has come this far is worth sizing up, so that a huge one is refused without using the whole budget. */
const STATES_BEFORE_CENSUS = 50_000;
const CENSUS_MARGIN = 1.5;
const TOKENS_PER_STATE = 64;
/** Runs after which the cost so far says enough about the cost to come. */
const FAIR_SAMPLE = 50_000;
/** From this many combinations of actions in one choice, a round's chances are kept for other states with the same odds. */
const WORTH_KEEPING = 16;
const MOST_KEPT = 200;
/** How long exploring goes on before its progress says how much longer it can take. */
const PATIENCE_MS = 3000;

export interface Scope {
  /** By seat: the only actions to try where its decision is open. */
  allowed?: readonly (readonly unknown[])[];
  /** States to explore even if those actions never lead there. */
  alsoFrom?: readonly unknown[];
  /** Takes banned actions out of the legal ones. */
  narrow?(legal: readonly unknown[], seat: number): readonly unknown[];
}

/** The actions that are tried where a seat's decision is open. */
export function optionsOf(ruleSet: RuleSet, { allowed, narrow }: Scope, state: unknown, seat: number) {
  if (allowed !== undefined) return allowed[seat];
  const legal = ruleSet.actions(state, seat);
  return narrow?.(legal, seat) ?? legal;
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

export interface Explored extends Pick<Scope, 'allowed' | 'narrow'> {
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

/** One node's step: the seats that decide in it, open ones first, and what each might do. */
interface Step {
  node: number;
  state: unknown;
  order: readonly number[];
  lists: readonly ActionOdds[];
  /** Combinations of actions: in all, and in one choice of the open seats. */
  total: number;
  perChoice: number;
}

/** Puts one combination into `actions`, by seat, and returns its chance. */
function takeActions({ order, lists }: Step, indices: readonly number[], actions: unknown[]): number {
  let weight = 1;
  for (let place = 0; place < order.length; place++) {
    actions[order[place]] = lists[place][indices[place]][0];
    weight *= lists[place][indices[place]][1];
  }
  return weight;
}

/** By choice, then by a round's effect. */
type RoundChances = number[][];

/** Finds every state that can be reached, by running the game's own step. */
export class Search {
  private readonly states = new StateIndex();
  private readonly builder: GraphBuilder;
  private readonly arrivals: Arrivals;
  private readonly endings: (Ending | undefined)[] = [];
  private readonly endingNumbers = new Map<string | number, number>();
  private readonly runsBefore: number;
  private readonly keptRounds = new Map<string, RoundChances>();
  private readonly started = performance.now();
  private reported = 0;

  constructor(private readonly given: Exploration) {
    this.runsBefore = given.explorer.runs;
    this.builder = new GraphBuilder(given.explorer.counted.length);
    this.arrivals = new Arrivals(this.states, this.builder);
  }

  *explore(): Sliced<Explored> {
    const { explorer, rounds, work, seats, start, allowed, narrow, alsoFrom = [] } = this.given;
    const { states, builder } = this;
    const optionsIn: OddsIn = (state, seat) =>
      seats[seat]?.(state, seat) ??
      optionsOf(explorer.ruleSet, this.given, state, seat).map((action) => [action, 1] as const);
    for (const state of [start, ...alsoFrom]) states.add(this.readied(state));
    for (let node = 0; node < states.size; node++) {
      if (node === STATES_BEFORE_CENSUS) this.checkCensus(yield* leastStates(this.given, optionsIn), node);
      const state = states.state(node);
      const deciders = explorer.deciders(state);
      // Open seats go first, so that all that belongs to one choice comes together.
      const open = deciders.filter((seat) => seats[seat] === undefined);
      const order =
        open.length === deciders.length || open.length === 0
          ? deciders
          : [...open, ...deciders.filter((seat) => !open.includes(seat))];
      const lists = order.map((seat) => optionsIn(state, seat));
      const total = lists.reduce((count, list) => count * list.length, 1);
      const perChoice = lists.slice(open.length).reduce((count, list) => count * list.length, 1);
      if (total > work.budget.steps / 10) work.refuse(`one step has ${grouped(total)} combinations of actions`);
      builder.addNode(open.length > 1 ? BOTH : (open[0] ?? NOBODY), open.length > 1 ? lists[1].length : 1);
      const step: Step = { node, state, order, lists, total, perChoice };
      if (rounds !== undefined && deciders.length === explorer.players) yield* this.addRound(step, rounds);
      else yield* this.addBranches(step);
    }
    return { graph: builder.build(this.endings), states, allowed, narrow };
  }

  private *addBranches(step: Step): Sliced<void> {
    const { explorer, work } = this.given;
    const { builder, arrivals } = this;
    const actions: unknown[] = [];
    let [done, weight] = [0, 1];
    const run = () => explorer.run(step.state, actions);
    const add = (chance: number): void => {
      if (this.goesOn) arrivals.atState(this.readied(explorer.after), weight * chance, explorer.length);
      else arrivals.atEnding(this.endingOfRun(), weight * chance, explorer.length);
      builder.addCounts(explorer.counted, weight * chance);
    };
    for (const indices of combinations(step.lists)) {
      if (done++ % step.perChoice === 0) builder.addChoice();
      weight = takeActions(step, indices, actions);
      yield* explorer.enumerate(run, add);
      arrivals.flush();
      this.takeStock(step, done);
      if (work.isDue(1)) yield;
    }
  }

  private *addRound(step: Step, rounds: Rounds): Sliced<void> {
    const { explorer, work } = this.given;
    const { builder, keptRounds } = this;
    const key =
      step.perChoice < WORTH_KEEPING ? undefined : `${step.order} ${step.perChoice} ${rounds.keyOfOdds(step.lists)}`;
    const byChoice = (key && keptRounds.get(key)) || (yield* this.roundChances(step, rounds));
    if (keptRounds.size >= MOST_KEPT) keptRounds.clear();
    if (key !== undefined) keptRounds.set(key, byChoice);
    const afterEffects: { target: number; length: number; counted: Float64Array }[] = [];
    for (const chances of byChoice) {
      builder.addChoice();
      for (let effect = 0; effect < chances.length; effect++) {
        if (chances[effect] === 0) continue;
        if (afterEffects[effect] === undefined) {
          const before = explorer.runs;
          rounds.replay(effect, step.state);
          afterEffects[effect] = {
            target: this.goesOn ? this.states.add(this.readied(explorer.after)) : this.endingOfRun(),
            length: explorer.length,
            counted: explorer.counted.slice(),
          };
          if (work.isDue(explorer.runs - before)) yield;
        }
        builder.addEdge(afterEffects[effect].target, chances[effect], afterEffects[effect].length);
        builder.addCounts(afterEffects[effect].counted, chances[effect]);
      }
    }
    this.takeStock(step, step.total);
  }

  private *roundChances(step: Step, rounds: Rounds): Sliced<RoundChances> {
    const actions: unknown[] = [];
    const byChoice: RoundChances = [];
    let done = 0;
    for (const indices of combinations(step.lists)) {
      const weight = takeActions(step, indices, actions);
      let chances = rounds.known(actions);
      if (chances === undefined) {
        chances = yield* rounds.workOut(actions);
        this.takeStock(step, done + 1);
      }
      if (step.perChoice === 1 && weight === 1) byChoice.push(chances);
      else {
        if (done % step.perChoice === 0) byChoice.push([]);
        addWeighted(byChoice[byChoice.length - 1], chances, weight);
      }
      done++;
      if (this.given.work.isDue(1)) yield;
    }
    return byChoice;
  }

  /** Checks the budget and reports progress, when `done` of a step's combinations of actions have been followed. */
  private takeStock({ node, total }: Step, done: number): void {
    const { explorer, work } = this.given;
    this.checkBudget(node + done / total);
    if (node === 0) work.report('Exploring the first step', done, total);
    else if (done === total) {
      // The clock is slow to read, beside a small step.
      if (explorer.runs + this.builder.edges - this.reported < 256) return;
      this.reported = explorer.runs + this.builder.edges;
      work.report(`Exploring states${this.timeLeft(node + 1)}`, node, this.states.size);
    }
  }

  /** The number of states is known only at the end, but the budget's end can be foreseen. */
  private timeLeft(expanded: number): string {
    const { explorer, work } = this.given;
    const now = performance.now();
    if (now - this.started < PATIENCE_MS) return '';
    const { budget } = work;
    const runs = explorer.runs - this.runsBefore;
    const used = Math.max(expanded / work.maxStates, runs / budget.steps, this.builder.edges / budget.edges);
    const minutes = Math.ceil(((now - this.started) / 60_000) * (1 / used - 1));
    const left = minutes > 120 ? plural(Math.round(minutes / 60), 'hour') : plural(Math.max(minutes, 1), 'minute');
    return ` (done or refused within about ${left})`;
  }

  private get goesOn(): boolean {
    const { explorer } = this.given;
    return explorer.result === UNDER_WAY && !explorer.cutOff;
  }

  private endingOfRun(): number {
    const { explorer } = this.given;
    const key = explorer.cutOff ? 'cut' : explorer.scored ? `${explorer.result} ${explorer.scores}` : explorer.result;
    const number =
      this.endingNumbers.get(key) ?? this.endings.push(explorer.cutOff ? undefined : explorer.ending()) - 1;
    this.endingNumbers.set(key, number);
    return ~number;
  }

  private readied(state: unknown): unknown {
    if (this.states.size < STATES_CHECKED_IN_FULL && this.given.explorer.runs - this.runsBefore < FAIR_SAMPLE)
      requirePlainState(state);
    this.given.adjust?.(state);
    return state;
  }

  private checkCensus(least: number, expanded: number): void {
    const { work, rounds } = this.given;
    if (least > CENSUS_MARGIN * work.maxStates)
      work.refuse(`games played at random show that it has more than ${grouped(work.maxStates)} states`);
    // Only in a game of rounds is every state as costly as the first ones.
    if (rounds !== undefined) this.checkBudget(expanded, least / CENSUS_MARGIN);
  }

  /** The states already found must all be expanded, so their cost is foreseen and a refusal comes early. */
  private checkBudget(expanded: number, foreseen = this.states.size): void {
    const { states } = this;
    const { work, explorer } = this.given;
    const { budget } = work;
    const runs = explorer.runs - this.runsBefore;
    const growth = runs + this.builder.edges < FAIR_SAMPLE ? 1 : (expanded < 1 ? 1 : foreseen) / expanded;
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
