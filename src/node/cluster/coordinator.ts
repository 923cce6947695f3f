import { randomUUID } from 'node:crypto';
import { RunError } from '../../engine/errors.js';
import type { Bundle } from '../../experiment/code-host.js';
import type { Backend, Task, TaskResult } from '../../sim/task.js';
import { attemptFor, pause, unlessAborted } from '../waiting.js';
import type { Address } from './address.js';
import { JobQueue } from './job-queue.js';
import { Link, type Notify } from './link.js';
import { manifestOf } from './manifest.js';
import { BEAT_MS, digestOf, type Message, messageSchema, readJson } from './protocol.js';
import { whyNotResultOf } from './result-check.js';
import { Roster } from './roster.js';
import { liveRuns, RunKeys } from './run-keys.js';

const TIDY_MS = 5000;
const TIDY_AFTER_ABORT_MS = 400;

interface Pending {
  task: Task;
  /** New for each sending, since BullMQ ignores a job whose id it has any trace of. */
  jobId: string;
  sending: Promise<void> | undefined;
  /** Whether the server lacked the job at the last look. */
  missed: boolean;
  resolve(result: TaskResult): void;
  reject(error: Error): void;
}

/** Plays the tasks of one run on the workers of a queue. What is in flight is known here, so the server may forget it. */
export class Coordinator implements Backend {
  /** Below the time at which a worker cuts a task short, with room for a slower machine. */
  readonly taskMilliseconds = 250;
  private readonly keys: RunKeys;
  private readonly jobs: JobQueue;
  private readonly pending = new Map<string, Pending>();
  private readonly stop = new AbortController();
  private tasks = 0;
  private sendings = 0;
  private closing: Promise<void> | undefined;

  private constructor(
    private readonly link: Link,
    private readonly roster: Roster,
    private readonly manifest: string,
    private readonly signal: AbortSignal,
  ) {
    this.keys = new RunKeys(link.redis, randomUUID());
    this.jobs = new JobQueue(link, this.keys);
  }

  static async open(
    address: Address,
    game: string,
    bundles: readonly Bundle[],
    notify: Notify,
    signal: AbortSignal = new AbortController().signal,
  ): Promise<Coordinator> {
    const link = await Link.open(address, notify, signal);
    const manifest = JSON.stringify(manifestOf(game, bundles));
    const coordinator = new Coordinator(link, new Roster(address, notify), manifest, signal);
    try {
      await unlessAborted(coordinator.start(), signal);
    } catch (error) {
      await coordinator.close();
      signal.throwIfAborted();
      throw new RunError(link.refusal(error));
    }
    return coordinator;
  }

  get workers(): number {
    return this.roster.threads;
  }

  play(task: Task): Promise<TaskResult> {
    return new Promise((resolve, reject) => {
      const name = String(++this.tasks);
      const pending: Pending = { task, jobId: '', sending: undefined, missed: false, resolve, reject };
      this.pending.set(name, pending);
      this.send(name, pending);
    });
  }

  close(): Promise<void> {
    this.closing ??= this.shutDown();
    return this.closing;
  }

  private async start(): Promise<void> {
    await this.keys.renew(this.manifest);
    await this.jobs.start();
    if (this.stop.signal.aborted) return;
    void this.listen();
    void this.keepBeating();
  }

  private send(name: string, pending: Pending): void {
    pending.jobId = `job-${++this.sendings}`;
    pending.missed = false;
    // A job that could not be added is found missing, and sent again.
    pending.sending = this.jobs
      .add(name, pending.jobId, pending.task)
      .catch(this.link.report)
      .finally(() => {
        pending.sending = undefined;
      });
  }

  private async listen(): Promise<void> {
    const listener = this.link.redis.duplicate();
    while (!this.stop.signal.aborted) {
      try {
        const messages = await this.keys.receive(listener);
        for (const text of this.stop.signal.aborted ? [] : messages) this.take(readJson(messageSchema, text));
      } catch (error) {
        this.link.report(error);
        await pause(BEAT_MS, this.stop.signal);
      }
    }
  }

  private take(message: Message | undefined): void {
    if (message?.kind === 'here') this.roster.greet(message.worker, message.threads, message.refusal);
    else if (message?.kind === 'gone') this.roster.drop(message.worker.id);
    else if (message !== undefined) this.settle(message);
  }

  /** The first answer settles a task, so one that was played twice counts once. */
  private settle(message: Extract<Message, { task: string }>): void {
    const pending = this.pending.get(message.task);
    if (pending === undefined) return;
    this.pending.delete(message.task);
    const fail = (what: string) => pending.reject(new RunError(`The worker ${message.worker.name} ${what}`));
    if (message.kind === 'failed') {
      fail(`could not play a job: ${message.reason}`);
      return;
    }
    const asSent = message.digest === digestOf(this.jobs.dataOf(pending.task));
    const flaw = asSent ? whyNotResultOf(pending.task, message.result) : 'it played something else than was sent';
    if (flaw === undefined) pending.resolve(message.result as TaskResult);
    else fail(`returned a result that does not fit its job (${flaw}). It was not counted.`);
  }

  private async keepBeating(): Promise<void> {
    const { signal } = this.stop;
    for (await pause(BEAT_MS, signal); !signal.aborted; await pause(BEAT_MS, signal)) {
      await this.beat().catch(this.link.report);
    }
  }

  private async beat(): Promise<void> {
    const sent = [...this.pending].filter(([, pending]) => pending.sending === undefined);
    await this.keys.renew(this.manifest);
    const held = await this.jobs.held();
    if (this.stop.signal.aborted) return;
    const refused = this.roster.beat();
    if (refused !== undefined) for (const pending of this.pending.values()) pending.reject(refused);
    for (const [name, pending] of sent) {
      // A job that has just gone may have its result in the inbox, so it is sent again only when missed twice.
      if (held.has(pending.jobId) || !this.pending.has(name)) pending.missed = false;
      else if (pending.missed) this.send(name, pending);
      else pending.missed = true;
    }
  }

  private async shutDown(): Promise<void> {
    this.stop.abort();
    const tidied = this.tidy().catch(this.link.report);
    if (this.link.connected) {
      await attemptFor(TIDY_MS, unlessAborted(tidied, this.signal));
      await attemptFor(TIDY_AFTER_ABORT_MS, tidied);
    }
    this.link.close();
  }

  /** If this is cut short, the lease runs out, and a worker or the next run removes the keys. */
  private async tidy(): Promise<void> {
    await Promise.all([this.jobs.close(), ...[...this.pending.values()].map((pending) => pending.sending)]);
    await this.keys.remove();
    await liveRuns(this.link.redis);
  }
}
