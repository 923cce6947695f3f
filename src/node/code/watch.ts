/** A thread's side of the watch for endless calls. `watchdog.ts` is the other. */

import type { Session } from 'node:inspector';
import { createRequire } from 'node:module';
import { compileFunction, runInThisContext } from 'node:vm';
import { getEnvironmentData, setEnvironmentData, threadId, Worker } from 'node:worker_threads';
import { RunError } from '../../engine/errors.js';
import { packageFile } from '../package.js';
import { CallTimer, type Frame } from './call-timer.js';

const SLOTS = 4096;
const BOARD = `dicesim watch ${import.meta.url}`;

/** Work begins in a script of its own, which marks its place in the stack even where this file is bundled with others. */
const ENTRY_SCRIPT = `${import.meta.url}#work`;
const begin = compileFunction('return work()', ['work'], { filename: ENTRY_SCRIPT }) as <T>(work: () => T) => T;

/** Memory shared with the watchdog, with a slot for each thread. */
export interface Board {
  /** Names the global symbol under which a thread can be reached. */
  key: string;
  /** The number of the piece of work that the thread is in, or 0. */
  runs: Int32Array;
  threads: Int32Array;
  /** How many sessions of the inspector the watchdog has open. */
  visits: Int32Array;
}

/** One call of a user's code used up its time. */
export class EndlessCall {
  /** `frames` are where it was stuck, innermost first. */
  constructor(readonly frames: readonly Frame[]) {}
}

/** A thread hands its board to those that work for it, so that one watchdog serves them all. */
export const boardInUse = () => getEnvironmentData(BOARD) as Board | undefined;
export const useBoard = (board: Board): void => setEnvironmentData(BOARD, board);

function startWatchdog(): Board {
  const shared = (length: number) => new Int32Array(new SharedArrayBuffer(4 * length));
  const board = { key: BOARD, runs: shared(SLOTS), threads: shared(SLOTS), visits: shared(1) };
  // The host's flags, such as a loader, are not meant for this thread.
  new Worker(packageFile('dist/node/code/watchdog.js'), { workerData: board, execArgv: [], env: {} })
    .on('error', (error) => process.emitWarning(`dicesim cannot watch for endless loops: ${error.message}`))
    .unref();
  // Node prints a notice about a debugger if the process exits during a visit.
  process.once('exit', () => {
    for (let waits = 0; waits < 100 && Atomics.load(board.visits, 0) > 0; waits++)
      Atomics.wait(board.visits, 0, board.visits[0], 5);
  });
  useBoard(board);
  return board;
}

class Watch {
  private readonly session: Session;
  private readonly board: Board;
  private readonly slot = threadId === 0 ? 0 : 1 + (threadId % (SLOTS - 1));
  private readonly entry = { expression: `globalThis[Symbol.for(${JSON.stringify(BOARD)})].enter()` };
  private readonly stopping = new Int32Array(new SharedArrayBuffer(4));
  private run = 0;
  private work: (() => void) | undefined;
  private timer: CallTimer | undefined;

  constructor() {
    const inspector: typeof import('node:inspector') = createRequire(import.meta.url)('node:inspector');
    this.session = new inspector.Session();
    this.session.connect();
    this.board = boardInUse() ?? startWatchdog();
    this.board.threads[this.slot] = threadId;
    // A test runner may give this module a global object other than the one that the inspector sees.
    Object.defineProperty(runInThisContext('globalThis'), Symbol.for(BOARD), { value: this, configurable: true });
  }

  /** The work runs as an evaluation by the inspector, since stopping a thread unwinds it only as far as that. */
  over<T>(work: () => T, seconds: number): T {
    if (this.timer !== undefined) return work();
    const timer = new CallTimer(seconds, ENTRY_SCRIPT);
    let outcome: { value: T } | { thrown: unknown } | undefined;
    this.work = () => {
      this.timer = timer;
      this.board.runs[this.slot] = this.run;
      try {
        outcome = { value: begin(work) };
      } catch (thrown) {
        outcome = { thrown };
      }
    };
    this.run = (this.run % 2 ** 30) + 1;
    this.session.post('Runtime.evaluate', this.entry);
    this.work = this.timer = undefined;
    this.board.runs[this.slot] = 0;
    if (Atomics.exchange(this.stopping, 0, 0) === 1) throw new EndlessCall(timer.frames);
    if (outcome === undefined) throw new RunError("The game's code was stopped from outside.");
    if ('thrown' in outcome) throw outcome.thrown;
    return outcome.value;
  }

  enter(): void {
    this.work?.();
    // If the call has ended after all, the stop that is on its way must not land in other code.
    while (Atomics.load(this.stopping, 0) === 1);
  }

  /** Called by the watchdog in the middle of the work. True asks it to stop the work. */
  look(): boolean {
    if (this.timer === undefined || this.stopping[0] === 1) return false;
    // This comes first, since a look can fail for want of room on the stack.
    this.board.runs[this.slot] = this.run;
    if (!this.timer.isOverdue()) return false;
    Atomics.store(this.stopping, 0, 1);
    return true;
  }
}

/** Null where Node allows no inspector or no threads. */
let watch: Watch | null | undefined;

/** Runs `work`, and throws an `EndlessCall` if one call of a user's code in it takes `seconds` of processor time. */
export function watched<T>(work: () => T, seconds: number): T {
  if (watch === undefined) {
    try {
      watch = new Watch();
    } catch {
      watch = null;
    }
  }
  return watch === null ? work() : watch.over(work, seconds);
}
