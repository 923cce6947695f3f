import { Worker } from 'node:worker_threads';
import { messageOf, RunError } from '../../engine/errors.js';
import type { Task, TaskResult } from '../../sim/task.js';
import { packageFile } from '../package.js';

/** A worker thread. It is set up once, and then answers tasks in order. While it has none, the process may end. */
export class Thread {
  stopped = false;
  private readonly waiting: { resolve(result: TaskResult): void; reject(error: Error): void }[] = [];
  private readonly worker = new Worker(packageFile('dist/node/threads/entry.cjs'), {
    // The host's flags, such as --input-type or a loader, are not meant for these threads.
    execArgv: [],
    // Games make only short-lived garbage. A small nursery stays in the cache, and stops memory growing with n.
    resourceLimits: { maxYoungGenerationSizeMb: 12 },
  });

  constructor() {
    this.worker
      .on('message', (result: TaskResult) => {
        this.waiting.shift()?.resolve(result);
        if (this.tasks === 0 && !this.stopped) this.worker.unref();
      })
      .on('error', (error) => this.fail(messageOf(error)))
      .on('exit', (status) => this.fail(`it exited with status ${status}`))
      .unref();
  }

  get tasks(): number {
    return this.waiting.length;
  }

  setUp(setup: object): void {
    this.worker.postMessage(setup);
  }

  play(task: Task): Promise<TaskResult> {
    return new Promise((resolve, reject) => {
      this.worker.postMessage(task);
      this.worker.ref();
      this.waiting.push({ resolve, reject });
    });
  }

  async end(): Promise<void> {
    this.fail('it was told to');
    await this.worker.terminate();
  }

  private fail(cause: string): void {
    this.stopped = true;
    for (const { reject } of this.waiting.splice(0)) reject(new RunError(`A worker thread stopped: ${cause}`));
  }
}

let early: Thread | undefined;

/** Has the first thread start while this one loads the command and reads the experiment. */
export function startThreadEarly(): void {
  early = new Thread();
}

export function newThread(): Thread {
  const thread = early?.stopped === false ? early : new Thread();
  early = undefined;
  return thread;
}
