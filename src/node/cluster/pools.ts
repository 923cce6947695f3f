import { cached } from '../../engine/memo.js';
import type { Bundle } from '../../experiment/code-host.js';
import type { Task, TaskResult } from '../../sim/task.js';
import { ThreadPool } from '../threads/thread-pool.js';

export interface PoolShare {
  /** Rejects without playing if the signal aborts while the task waits for its turn. */
  play(task: Task, signal: AbortSignal): Promise<TaskResult>;
  release(): Promise<void>;
}

/**
 * A worker's threads. Runs that use different files get different threads, so that a file that crashes or slows its
 * thread harms no other run. Over all of them, only `threads` tasks play at a time.
 */
export class Pools {
  private readonly byCode = new Map<string, { pool: ThreadPool; users: number }>();
  private readonly waiting: (() => void)[] = [];
  private playing = 0;

  constructor(
    readonly threads: number,
    private readonly stepTimeout: number | undefined,
  ) {}

  share(bundles: readonly Bundle[]): PoolShare {
    const code = bundles.map((bundle) => bundle.id).join();
    const open = () => ({ pool: new ThreadPool(this.threads, { bundles, stepTimeout: this.stepTimeout }), users: 0 });
    const shared = cached(this.byCode, code, open);
    shared.users++;
    return {
      play: (task, signal) => this.inTurn(signal, () => shared.pool.play(task)),
      release: async () => {
        if (--shared.users > 0) return;
        this.byCode.delete(code);
        await shared.pool.close();
      },
    };
  }

  private async inTurn<T>(signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    if (this.playing < this.threads) this.playing++;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
    try {
      signal.throwIfAborted();
      return await work();
    } finally {
      const next = this.waiting.shift();
      if (next === undefined) this.playing--;
      else next();
    }
  }
}
