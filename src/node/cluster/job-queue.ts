import { Queue, Worker } from 'bullmq';
import { cached } from '../../engine/memo.js';
import { sha256 } from '../../engine/portable.js';
import type { Task } from '../../sim/task.js';
import type { Link } from './link.js';
import { BEAT_MS, type JobData } from './protocol.js';
import { PREFIX, type RunKeys } from './run-keys.js';

/** A run's own BullMQ queue, from the side that fills it. */
export class JobQueue {
  private readonly queue: Queue<JobData>;
  private readonly stallChecker: Worker;
  private readonly hashes = new Map<string, string>();
  private readonly storing = new Map<string, Promise<void>>();

  constructor(
    link: Link,
    private readonly keys: RunKeys,
  ) {
    const common = { connection: link.redis, prefix: PREFIX };
    this.queue = new Queue(keys.id, {
      ...common,
      // Results come back through the inbox, so nothing of a job needs keeping.
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true, stackTraceLimit: 0 },
      streams: { events: { maxLen: 100 } },
    });
    // This takes no jobs. It has BullMQ requeue those of dead workers, a check that writes a key: done here, it ends
    // with the run.
    this.stallChecker = new Worker(keys.id, null, {
      ...common,
      autorun: false,
      skipVersionCheck: true,
      stalledInterval: BEAT_MS,
      maxStalledCount: 1e9,
    });
    this.queue.on('error', link.report);
    this.stallChecker.on('error', link.report);
  }

  async start(): Promise<void> {
    await this.queue.waitUntilReady();
    await this.stallChecker.startStalledCheckTimer();
  }

  dataOf(task: Task): JobData {
    const hashOf = (id: string) => cached(this.hashes, id, () => sha256(JSON.stringify(task.prepared[id])));
    const prepared = Object.keys(task.prepared).map((id) => [id, hashOf(id)]);
    return { ...task, prepared: Object.fromEntries(prepared) };
  }

  /** Stores any solved strategy that the server lacks, and then adds the job. */
  async add(name: string, jobId: string, task: Task): Promise<void> {
    const data = this.dataOf(task);
    await Promise.all(Object.entries(data.prepared).map(([id, hash]) => this.store(hash, task.prepared[id])));
    await this.queue.add(name, data, { jobId });
  }

  /** The ids of the jobs that are waiting or being played. */
  async held(): Promise<Set<string>> {
    return new Set(await this.queue.getRanges(['wait', 'active'], 0, -1));
  }

  async close(): Promise<void> {
    await Promise.all([this.stallChecker.close(true), this.queue.close()]);
  }

  private store(hash: string, data: unknown): Promise<void> {
    const json = () => JSON.stringify(data);
    return cached(this.storing, hash, () =>
      this.keys.storePrepared(hash, json).finally(() => this.storing.delete(hash)),
    );
  }
}
