import { type Ending, UNDER_WAY } from '../../engine/ending.js';
import { type RuleSet, requirePlainState } from '../../engine/ruleset.js';
import { duration, grouped } from '../../engine/words.js';
import { BOTH, type Graph, GraphBuilder, NOBODY } from '../graph.js';
import type { Sliced, Work } from '../work.js';
import { Arrivals } from './arrivals.js';
import { leastStates } from './census.js';
import { addWeighted } from './effects.js';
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

/** One node's step: the seats that decide in it, open ones first, and what each might do. */
interface Step {
  node: number;
  state: unknown;
  order: readonly number[];
  lists: readonly ActionOdds[];
  /** Combinations of actions: in all, in one choice of the open seats, and followed so far. */
  total: number;
  perChoice: number;
  done: number;
  /** Of the combination that is being followed: its chance, and how many ways of its dice have been run. */
  weight: number;
  branches: number;
}

/** Puts the combination that is due into `actions`, by seat, and returns its chance. The last seat changes fastest. */
function takeActions({ order, lists, total, done }: Step, actions: unknown[]): number {
  let weight = 1;
  for (let place = 0, stride = total; place < order.length; place++) {
    const list = lists[place];
    stride /= list.length;
    const odds = list[Math.floor(done / stride) % list.length];
    actions[order[place]] = odds[0];
    weight *= odds[1];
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
  private readonly actions: unknown[] = [];
  /** By seat, where its options are the same in every state. */
  private readonly steadyOptions: ActionOdds[] = [];

  constructor(private readonly given: Exploration) {
    this.runsBefore = given.explorer.runs;
    this.builder = new GraphBuilder(given.explorer.counted.length);
    this.arrivals = new Arrivals(this.states, this.builder);
  }

  *explore(): Sliced<Explored> {
    const { explorer, rounds, start, allowed, narrow, alsoFrom = [] } = this.given;
    const { states, builder } = this;
    for (const state of [start, ...alsoFrom]) states.add(this.readied(state));
    for (let node = 0; node < states.size; node++) {
      if (node === STATES_BEFORE_CENSUS)
        this.checkCensus(yield* leastStates(this.given, (state, seat) => this.optionsIn(state, seat)), node);
      const step = this.stepAt(node);
      if (rounds !== undefined && step.order.length === explorer.players) yield* this.addRound(step, rounds);
      else
        while (!this.follow(step)) yield* explorer.pause(step.branches, () => explorer.run(step.state, this.actions));
      if (node + 1 === states.size) this.arrivals.flush();
    }
    return { graph: builder.build(this.endings), states, allowed, narrow };
  }

  private optionsIn(state: unknown, seat: number): ActionOdds {
    const { explorer, seats, allowed } = this.given;
    const known = seats[seat]?.(state, seat) ?? this.steadyOptions[seat];
    if (known !== undefined) return known;
    const options = optionsOf(explorer.ruleSet, this.given, state, seat).map((action) => [action, 1] as const);
    if (allowed !== undefined || typeof explorer.ruleSet.play.actions !== 'function')
      this.steadyOptions[seat] = options;
    return options;
  }

  private stepAt(node: number): Step {
    const { explorer, work, seats } = this.given;
    const state = this.states.state(node);
    let order = explorer.deciders(state);
    // Open seats go first, so that all that belongs to one choice comes together.
    if (order.length > 1)
      order = order.toSorted((a, b) => Number(seats[a] !== undefined) - Number(seats[b] !== undefined));
    const lists = new Array<ActionOdds>(order.length);
    let open = 0;
    let total = 1;
    let perChoice = 1;
    for (let place = 0; place < order.length; place++) {
      lists[place] = this.optionsIn(state, order[place]);
      total *= lists[place].length;
      if (seats[order[place]] === undefined) open++;
      else perChoice *= lists[place].length;
    }
    if (total > work.budget.steps / 10) work.refuse(`one step has ${grouped(total)} combinations of actions`);
    this.builder.addNode(open > 1 ? BOTH : open === 1 ? order[0] : NOBODY, open > 1 ? lists[1].length : 1);
    return { node, state, order, lists, total, perChoice, done: 0, weight: 1, branches: 0 };
  }

  /**
   * Goes on through a step's actions and dice. Returns false where it has to pause. It is no generator, since making
   * those would cost more than a small step does.
   */
  private follow(step: Step): boolean {
    const { explorer, work } = this.given;
    const { builder, arrivals, actions } = this;
    const { branches } = explorer;
    while (step.done < step.total) {
      if (step.branches++ > 0) explorer.run(step.state, actions);
      else {
        if (step.done % step.perChoice === 0) arrivals.addChoice();
        step.weight = takeActions(step, actions);
        explorer.runFirstBranch(step.state, actions);
      }
      const chance = step.weight * branches.chance;
      if (this.goesOn) arrivals.addState(this.readied(explorer.after), chance, explorer.length);
      else arrivals.add(this.endingOfRun(), chance, explorer.length);
      builder.addCounts(explorer.counted, chance);
      if (!branches.next()) {
        step.branches = 0;
        this.takeStock(step, ++step.done);
      }
      if (work.isDue(1) || explorer.wantsSizing(step.branches)) return false;
    }
    return true;
  }

  private *addRound(step: Step, rounds: Rounds): Sliced<void> {
    const { explorer, work } = this.given;
    const { builder, keptRounds } = this;
    this.arrivals.flush();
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
    for (; step.done < step.total; step.done++) {
      const weight = takeActions(step, actions);
      let chances = rounds.known(actions);
      if (chances === undefined) {
        chances = yield* rounds.workOut(actions);
        this.takeStock(step, step.done + 1);
      }
      if (step.perChoice === 1 && weight === 1) byChoice.push(chances);
      else {
        if (step.done % step.perChoice === 0) byChoice.push([]);
        addWeighted(byChoice[byChoice.length - 1], chances, weight);
      }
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
    const seconds = ((now - this.started) / 1000) * (1 / used - 1);
    return ` (done or refused within about ${duration(seconds)})`;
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
