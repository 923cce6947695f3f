import { setMaxListeners } from 'node:events';
import { type Job, WaitingError, Worker } from 'bullmq';
import { messageOf } from '../../engine/errors.js';
import { cached } from '../../engine/memo.js';
import { sha256 } from '../../engine/portable.js';
import type { Bundle } from '../../experiment/code-host.js';
import { attemptFor, unlessAborted } from '../waiting.js';
import type { Link } from './link.js';
import { whyNotPlayed } from './manifest.js';
import type { PoolShare, Pools } from './pools.js';
import { BEAT_MS, digestOf, type JobData, type Message, type WorkerIdentity } from './protocol.js';
import { PREFIX, type RunKeys } from './run-keys.js';

/** The jobs of a worker that has been silent for this long go to others. */
const LOCK_MS = 4000;
const HAND_BACK_MS = 300;

/** Takes the jobs of one run from its BullMQ queue, plays them, and posts the results. */
export class JobTaker {
  private readonly worker: Worker<unknown>;
  private readonly pool: PoolShare;
  private readonly prepared = new Map<string, Promise<unknown>>();
  private readonly stop = new AbortController();

  constructor(
    link: Link,
    private readonly keys: RunKeys,
    private readonly identity: WorkerIdentity,
    private readonly bundles: readonly Bundle[],
    pools: Pools,
  ) {
    setMaxListeners(0, this.stop.signal);
    this.pool = pools.share(bundles);
    this.worker = new Worker(keys.id, (job, token) => this.process(job, token), {
      connection: link.redis,
      prefix: PREFIX,
      // A few jobs are fetched ahead, so that no thread waits for the network.
      concurrency: Math.ceil(pools.threads * 1.25),
      lockDuration: LOCK_MS,
      lockRenewTime: BEAT_MS,
      runRetryDelay: BEAT_MS,
      skipStalledCheck: true,
    });
    this.worker.on('error', link.report);
  }

  /** Hands its jobs back, if the server is there to take them. */
  async close(): Promise<void> {
    const paused = this.worker.pause();
    this.stop.abort();
    await Promise.all([attemptFor(HAND_BACK_MS, paused), this.pool.release()]);
    await attemptFor(HAND_BACK_MS, this.worker.close(true));
  }

  /** A throw removes the job without an answer, and the run then sends it again. */
  private async process(job: Job<unknown>, token: string | undefined): Promise<void> {
    // Only the id is left of a job whose run is being removed.
    if (!job.name) return;
    const { signal } = this.stop;
    const answer = await unlessAborted(this.answer(job), signal).catch(async (error) => {
      if (!signal.aborted) throw error;
      await job.moveToWait(token);
      throw new WaitingError();
    });
    await this.keys.post(JSON.stringify(answer));
  }

  private async answer({ name, data }: Job<unknown>): Promise<Message> {
    const about = { worker: this.identity, task: name };
    const reason = whyNotPlayed(data, this.bundles);
    if (reason !== undefined) return { kind: 'failed', ...about, reason };
    const job = data as JobData;
    const fetching = Object.entries(job.prepared).map(async ([id, hash]) => [id, await this.solved(hash)]);
    const prepared = await Promise.all(fetching);
    if (prepared.some(([, solved]) => solved === undefined))
      return { kind: 'failed', ...about, reason: 'a solved strategy on the server does not match its hash.' };
    try {
      const result = await this.pool.play({ ...job, prepared: Object.fromEntries(prepared) }, this.stop.signal);
      return { kind: 'played', ...about, digest: digestOf(job), result };
    } catch (error) {
      return { kind: 'failed', ...about, reason: messageOf(error) };
    }
  }

  /** Fetched once for the run. Undefined if what the server holds is not what the hash says. */
  private solved(hash: string): Promise<unknown> {
    const fetch = async () => {
      const json = await this.keys.prepared(hash);
      if (json === null) throw new Error('The server has lost a solved strategy.');
      return sha256(json) === hash ? JSON.parse(json) : undefined;
    };
    const solved = cached(this.prepared, hash, fetch);
    solved.catch(() => this.prepared.delete(hash));
    return solved;
  }
}
