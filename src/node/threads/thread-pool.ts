import { RunError } from '../../engine/errors.js';
import type { Bundle } from '../../experiment/code-host.js';
import type { Backend, Task, TaskResult } from '../../sim/task.js';
import { type Board, boardInUse } from '../code/watch.js';
import { newThread, type Thread } from './thread.js';

/** A run that has lasted this long, or has this many games for each worker, is no short one. */
const SHORT_RUN = { milliseconds: 600, games: 2e6 };

export interface WorkerData {
  bundles: readonly Bundle[];
  stepTimeout?: number;
}

/** A thread's first message. */
export interface Setup extends WorkerData {
  board: Board | undefined;
}

/** Starts a thread only when the others are busy, which also replaces one that has crashed. */
export class ThreadPool implements Backend {
  readonly taskMilliseconds = 100;
  readonly groupMilliseconds = 1000;
  private closing: Promise<void> | undefined;
  private firstTaskAt: number | undefined;
  private threads: Thread[] = [];

  constructor(
    private readonly most: number,
    private readonly workerData: WorkerData,
    /** V8 optimises a thread's code on another core. In a short run, that gains more than a thread on the last core. */
    private sparesOne = false,
  ) {}

  get workers(): number {
    return this.sparesOne ? Math.max(1, this.most - 1) : this.most;
  }

  async play(task: Task, gamesLeft = 0): Promise<TaskResult> {
    if (this.closing !== undefined) throw new RunError('The worker threads have ended.');
    this.sparesOne &&= this.isShort(gamesLeft);
    return this.leastBusy().play(task);
  }

  close(): Promise<void> {
    this.closing ??= Promise.all(this.threads.map((thread) => thread.end())).then(() => {});
    return this.closing;
  }

  private isShort(gamesLeft: number): boolean {
    this.firstTaskAt ??= performance.now();
    const fewGames = gamesLeft < SHORT_RUN.games * this.most;
    return fewGames && performance.now() - this.firstTaskAt < SHORT_RUN.milliseconds;
  }

  private leastBusy(): Thread {
    this.threads = this.threads.filter(({ stopped }) => !stopped);
    const fewest = Math.min(...this.threads.map(({ tasks }) => tasks));
    const found = this.threads.find(({ tasks }) => tasks === fewest);
    if (found !== undefined && (fewest === 0 || this.threads.length >= this.workers)) return found;
    const thread = newThread();
    thread.setUp({ ...this.workerData, board: boardInUse() });
    this.threads.push(thread);
    return thread;
  }
}
