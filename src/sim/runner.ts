import type { Plan } from '../experiment/experiment.js';
import { type CellProgress, gamesIn } from './cell-progress.js';
import { type ScheduleOptions, Scheduler } from './scheduler.js';
import type { Backend } from './task.js';

const REPORT_EVERY_MS = 100;

/** How far a long piece of work has come. */
export interface Progress {
  stage: 'playing' | 'solving';
  /** Games played, or steps of the solver's present task. */
  done: number;
  /** The best estimate so far, which may change. */
  total: number;
  /** What the solver or a search is doing. A search's `total` is its budget. */
  task?: string;
  /** While playing: threads here, or those connected to the queue. */
  workers?: number;
  /** In a race, how many cells are still playing. `total` then reaches only to the next checkpoint. */
  racing?: { left: number; of: number };
}

export interface PlayOptions extends ScheduleOptions {
  signal?: AbortSignal;
  /** Called at the start, ten times a second and at the end. If it throws, play ends. */
  onProgress?(progress: Progress): void;
}

/** Owns a warm backend, and plays any cells over any range of games, as often as it is asked. */
export class Runner {
  /** How many workers there were when it last played. */
  workers = 1;
  private backend: Promise<Backend> | undefined;

  constructor(private readonly open: () => Promise<Backend>) {}

  /** Starts the workers, if they are not running yet. */
  start(): Promise<Backend> {
    this.backend ??= this.open();
    return this.backend;
  }

  /** Plays until every cell has stopped or the signal aborts. The cells hold what was played, also after an error. */
  async play(plan: Omit<Plan, 'cells'>, cells: readonly CellProgress[], options: PlayOptions = {}): Promise<void> {
    const backend = await this.start();
    const scheduler = new Scheduler(plan, cells, backend, options);
    const { signal, onProgress } = options;
    const due: (() => void)[] = [];
    let inFlight = 0;
    let wake = (): void => {};
    const soon = (act: () => void = () => {}): void => {
      due.push(act);
      wake();
    };
    const report = (): void => {
      this.workers = backend.workers;
      const total = cells.reduce((sum, cell) => sum + cell.expectedGames, 0);
      onProgress?.({ stage: 'playing', done: gamesIn(cells), total, workers: backend.workers });
    };
    const onAbort = (): void => soon();
    const timer = setInterval(() => soon(report), REPORT_EVERY_MS);
    signal?.addEventListener('abort', onAbort);
    try {
      // The first tasks go out before the first report, which may save a record.
      soon(report);
      while (!scheduler.finished && !signal?.aborted) {
        for (; inFlight < 2 * Math.max(1, backend.workers); inFlight++) {
          const task = scheduler.nextTask();
          if (task === undefined) break;
          backend.play(task, scheduler.unissued).then(
            (result) =>
              soon(() => {
                inFlight--;
                scheduler.accept(task, result);
              }),
            (error) =>
              soon(() => {
                throw error;
              }),
          );
        }
        if (due.length === 0) {
          await new Promise<void>((resolve) => {
            wake = resolve;
          });
        }
        for (const act of due.splice(0)) act();
      }
      report();
    } finally {
      clearInterval(timer);
      signal?.removeEventListener('abort', onAbort);
    }
  }

  /** Abandons the tasks in flight and ends the workers. A backend that never opened has failed elsewhere. */
  async close(): Promise<void> {
    await (await this.backend?.catch(() => undefined))?.close();
  }
}
