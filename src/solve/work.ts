import { InputError } from '../engine/errors.js';
import { nextTurn } from '../engine/portable.js';
import { capitalised, grouped } from '../engine/words.js';
import type { Highs } from './optimise/linear-programme.js';

const DEFAULT_MAX_STATES = 2_000_000;
const SLICE_MS = 50;
/** The clock is read after at most this much effort, and sooner where the game's steps are slow. */
const LONGEST_STRIDE = 64;

/** Long work yields now and then, so that it can report and be aborted. */
export type Sliced<T> = Generator<void, T, void>;

export interface WorkOptions {
  /** What the user can do without the solver, such as "leave out --exact". It ends every refusal. */
  instead?: string;
  loadHighs(): Promise<Highs>;
  maxStates?: number;
  signal?: AbortSignal;
  onProgress?(task: string, done: number, total: number): void;
  /** Runs a slice, which calls the game's code. */
  guard?<T>(slice: () => T): T;
}

/** The solver's budget and its pace. */
export class Work {
  readonly maxStates: number;
  /** Runs of a step, transitions kept, and transitions followed in arithmetic, each for one solution. */
  readonly budget: { steps: number; edges: number; arithmetic: number };
  instead: string | undefined;

  private sliceEnd = 0;
  private sinceClock = 0;
  private stride = 1;
  private clock = 0;
  private progress: [task: string, done: number, total: number] = ['', 0, 0];

  constructor(readonly options: WorkOptions) {
    this.maxStates = options.maxStates ?? DEFAULT_MAX_STATES;
    this.instead = options.instead;
    const scale = Math.max(this.maxStates, 100_000);
    this.budget = { steps: 25 * scale, edges: 15 * scale, arithmetic: 2500 * scale };
  }

  /** The reason, then the ways out that fit what the user asked for. */
  advised(reason: string, ...mends: string[]): string {
    const ways = this.instead === undefined ? mends : [...mends, this.instead];
    return ways.length === 0 ? reason : `${reason} ${capitalised(ways.join(', or '))}.`;
  }

  decline(reason: string, ...mends: string[]): never {
    throw new InputError(this.advised(reason, ...mends));
  }

  /** Declines a game that is over the budget. */
  refuse(cause: string, mend = `raise --max-states (now ${grouped(this.maxStates)})`): never {
    this.decline(`This game is too large to work out exactly: ${cause}.`, mend);
  }

  /** Whether to yield, after `effort` more units of work, each about one step of a game. */
  isDue(effort: number, task?: string, done = 0, total = 0): boolean {
    this.sinceClock += effort;
    if (this.sinceClock < this.stride) return false;
    const now = performance.now();
    this.stride = now - this.clock > SLICE_MS ? 1 : Math.min(2 * this.stride, LONGEST_STRIDE);
    this.sinceClock = 0;
    this.clock = now;
    if (now < this.sliceEnd) return false;
    if (task !== undefined) this.report(task, done, total);
    return true;
  }

  /** Sets the progress that is shown between slices. */
  report(task: string, done: number, total: number): void {
    this.progress = [task, done, total];
  }

  /** Makes one short call of the game's code. */
  guarded<T>(call: () => T): T {
    return this.options.guard === undefined ? call() : this.options.guard(call);
  }

  /** Does work that calls the game's code, each slice under the guard. */
  run<T>(work: Sliced<T>): Promise<T> {
    return this.inSlices(() => {
      this.stride = 1;
      return this.guarded(() => work.next());
    });
  }

  /** Does the solver's own arithmetic. It stays outside the guard, which would blame its errors on the game. */
  compute<T>(work: Sliced<T>): Promise<T> {
    return this.inSlices(() => work.next());
  }

  private async inSlices<T>(slice: () => IteratorResult<void, T>): Promise<T> {
    const { signal, onProgress } = this.options;
    for (;;) {
      if (performance.now() >= this.sliceEnd) {
        if (this.progress[0] !== '') onProgress?.(...this.progress);
        await nextTurn();
        signal?.throwIfAborted();
        this.sliceEnd = performance.now() + SLICE_MS;
      }
      const next = slice();
      if (next.done) return next.value;
    }
  }
}
