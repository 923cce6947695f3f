import { Piscina } from 'piscina';
import { messageOf, RunError } from '../../engine/errors.js';
import type { Bundle } from '../../experiment/code-host.js';
import type { Backend, Task, TaskResult } from '../../sim/task.js';
import { packageFile } from '../package.js';

export interface WorkerData {
  bundles: readonly Bundle[];
  stepTimeout?: number;
  /** V8's flags hold for the whole process, so only the command may set them. */
  ownsProcess?: boolean;
}

export class ThreadPool implements Backend {
  readonly taskMilliseconds = 100;
  private closing: Promise<void> | undefined;
  private readonly pool: Piscina<Task, TaskResult>;

  constructor(
    readonly workers: number,
    workerData: WorkerData,
  ) {
    this.pool = new Piscina({
      filename: packageFile('dist/node/threads/entry.cjs').href,
      minThreads: workers,
      maxThreads: workers,
      // A second task waits in each thread, which then never idles while the main thread is busy.
      concurrentTasksPerWorker: 2,
      workerData,
      // The host's flags, such as --input-type or a loader, are not meant for these threads.
      execArgv: [],
      // Games make only short-lived garbage. A small nursery stays in the cache, and stops memory growing with n.
      resourceLimits: { maxYoungGenerationSizeMb: 3 },
      atomics: 'disabled',
      recordTiming: false,
    });
    // The same error also rejects the tasks, which is where it is reported.
    this.pool.on('error', () => {});
  }

  play(task: Task): Promise<TaskResult> {
    return this.pool.run(task).catch((error) => {
      throw new RunError(`A worker thread stopped: ${messageOf(error)}`);
    });
  }

  close(): Promise<void> {
    this.closing ??= this.pool.destroy();
    return this.closing;
  }
}
