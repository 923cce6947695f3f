/** Finds the metrics that a step does not count from its state, actions and dice alone. */
import { UNDER_WAY } from '../../engine/ending.js';
import { copyData, isObject, keyOf, whyNotPlain } from '../../engine/plain-data.js';
import type { Sliced } from '../work.js';
import { sampler } from './branches.js';
import type { Explorer } from './explorer.js';
import { StateIndex } from './state-index.js';

/** Runs of the step. A game with a declared structure is cheap to solve, and this should not be most of its cost. */
const BUDGET = { whole: 150_000, structured: 1000, walks: 20_000, structuredWalks: 3000 };
const STEPS_A_WALK = 200;
const TASK = 'Finding the metrics that need notes';

interface Position {
  state: unknown;
  notes: unknown;
}

/** Calls `onRead` when anything is learnt from the notes. Reaching for a part of them tells nothing yet. */
function watched(notes: unknown, onRead: () => void): unknown {
  if (!isObject(notes) || Object.isFrozen(notes)) {
    onRead();
    return notes;
  }
  const told = <T>(answer: T): T => {
    onRead();
    return answer;
  };
  return new Proxy(notes, {
    get: (target, key) => watched(Reflect.get(target, key), onRead),
    has: (target, key) => told(Reflect.has(target, key)),
    ownKeys: (target) => told(Reflect.ownKeys(target)),
    getOwnPropertyDescriptor: (target, key) => told(Reflect.getOwnPropertyDescriptor(target, key)),
  });
}

/**
 * Follows the game with its notes, and runs each step again with blank ones, as the solver does. If that covers every
 * position, it proves which metrics need notes. Otherwise a metric passes only if it is counted, and always before the
 * step has read its notes, in all those positions and in walks that seek out unusual notes.
 */
export class Uncountable {
  /** Columns of the explorer. */
  private readonly differs = new Set<number>();
  private readonly seen = new Set<number>();
  private readonly afterReading = new Set<number>();
  private readonly watchesRacers = new Set<number>();
  private readonly draw = sampler();
  private readonly opening: Position;
  private readonly unusual = new Map<string, Position>();

  constructor(private readonly explorer: Explorer) {
    const { play } = explorer.ruleSet;
    this.opening = { state: play.start(), notes: play.notes?.() };
  }

  /** The columns that need notes, and those that depend on the other seats in a declared race. */
  *find(): Sliced<{ notes: number[]; structure: number[] }> {
    const { play } = this.explorer.ruleSet;
    const columns = [...this.explorer.counted.keys()];
    if (whyNotPlain(this.opening.notes, '') !== undefined) return { notes: columns, structure: [] };
    let proven = play.notes === undefined;
    try {
      proven ||= yield* this.everyPosition(play.structure ? BUDGET.structured : BUDGET.whole);
      if (!proven || play.structure?.race) yield* this.walk(play.structure ? BUDGET.structuredWalks : BUDGET.walks);
    } catch {
      // This tries actions that no strategy may take, so a fault here costs the metrics and not the whole answer.
      return play.notes === undefined ? { notes: [], structure: columns } : { notes: columns, structure: [] };
    }
    const inDoubt = (column: number) => !proven && (this.afterReading.has(column) || !this.seen.has(column));
    return {
      notes: columns.filter((column) => this.differs.has(column) || inDoubt(column)),
      structure: [...this.watchesRacers],
    };
  }

  /** Returns whether there were few enough. */
  private *everyPosition(budget: number): Sliced<boolean> {
    const { explorer } = this;
    const positions = new StateIndex();
    const last = explorer.runs + budget;
    positions.add(this.opening);
    for (let at = 0; at < positions.size; at++) {
      const position = positions.state(at) as Position;
      for (const actions of this.choicesAt(position.state, explorer.deciders(position.state))) {
        explorer.branches.reset();
        do {
          const next = this.step(position, actions);
          if (next !== undefined) positions.add(next);
          if (explorer.runs > last) return false;
          if (explorer.work.isDue(3, TASK)) yield;
        } while (explorer.branches.next());
      }
    }
    return true;
  }

  private *choicesAt(state: unknown, [seat, ...rest]: readonly number[]): Generator<unknown[]> {
    if (seat === undefined) yield [];
    else {
      for (const action of this.explorer.ruleSet.actions(state, seat))
        for (const others of this.choicesAt(state, rest)) yield Object.assign(others, { [seat]: action });
    }
  }

  /** Every answer of the dice is as likely as any other here, so that rare events are not. */
  private *walk(budget: number): Sliced<void> {
    const { explorer, draw } = this;
    const { play } = explorer.ruleSet;
    const anyOf = <T>(items: readonly T[]): T => items[draw(items.map(() => 1))];
    for (let [walks, last] = [0, explorer.runs + budget]; explorer.runs < last; walks++) {
      const fromOpening = walks % 2 === 0 || this.unusual.size === 0;
      let position: Position | undefined = fromOpening ? this.opening : anyOf([...this.unusual.values()].slice(-50));
      const solos = fromOpening && play.structure?.race && Array.from({ length: play.players }, () => play.start());
      for (let steps = 0; position !== undefined && steps < STEPS_A_WALK; steps++) {
        const actions: unknown[] = [];
        for (const seat of explorer.deciders(position.state))
          actions[seat] = anyOf(explorer.ruleSet.actions(position.state, seat));
        explorer.branches.reset([], (odds) => draw(odds.map((chance) => Number(chance > 0))));
        position = this.step(position, actions);
        if (solos) this.raceAlone(solos, steps % play.players, actions);
        if (explorer.work.isDue(4, TASK)) yield;
      }
    }
  }

  /** The solver has each racer run alone, so the step that was just taken must count the same that way. */
  private raceAlone(solos: unknown[], seat: number, actions: readonly unknown[]): void {
    const { explorer } = this;
    explorer.ruleSet.play.structure?.race?.giveTurn(solos[seat], seat);
    this.compare(solos[seat], actions, this.watchesRacers);
    solos[seat] = explorer.after;
  }

  /** Takes the branch that is due, and returns the next position, if the game goes on. */
  private step({ state, notes }: Position, actions: readonly unknown[]): Position | undefined {
    const { explorer } = this;
    const { counted } = explorer;
    let beforeReading: Float64Array | undefined;
    const onRead = (): void => {
      beforeReading ??= counted.slice();
    };
    explorer.run(state, actions, watched(copyData(notes), onRead));
    counted.forEach((amount, column) => {
      if (amount !== 0) this.seen.add(column);
      if (beforeReading !== undefined && amount !== beforeReading[column]) this.afterReading.add(column);
    });
    // The watched notes may by now hold watched parts, so the next position comes from a run with plain ones.
    const kept = copyData(notes);
    explorer.branches.again();
    explorer.run(state, actions, kept);
    const next = explorer.result === UNDER_WAY && !explorer.cutOff ? { state: explorer.after, notes: kept } : undefined;
    this.compare(state, actions, this.differs);
    if (next === undefined) return undefined;
    if (whyNotPlain(kept, '') !== undefined) {
      for (const column of counted.keys()) this.differs.add(column);
      return undefined;
    }
    if (!this.unusual.has(keyOf(kept))) this.unusual.set(keyOf(kept), next);
    return next;
  }

  /** Repeats the last run from this state with blank notes, and adds the columns that come out otherwise to `found`. */
  private compare(state: unknown, actions: readonly unknown[], found: Set<number>): void {
    const { explorer } = this;
    const before = explorer.counted.slice();
    explorer.branches.again();
    explorer.run(state, actions);
    for (const [column, amount] of before.entries()) if (amount !== explorer.counted[column]) found.add(column);
  }
}
