import { randomUUID } from 'node:crypto';
import { hostname } from 'node:os';
import { RunError } from '../../engine/errors.js';
import { listed, plural } from '../../engine/words.js';
import type { Bundle } from '../../experiment/code-host.js';
import { shownPath } from '../paths.js';
import { attemptFor, pause, unlessAborted } from '../waiting.js';
import type { Address } from './address.js';
import { JobTaker } from './job-taker.js';
import { Link, type Notify } from './link.js';
import { whyNotServed } from './manifest.js';
import { Pools } from './pools.js';
import { BEAT_MS, type Message, manifestSchema, readJson } from './protocol.js';
import { liveRuns, RunKeys } from './run-keys.js';

const LOOK_EVERY_MS = 200;
const FAREWELL_MS = 200;

export interface ServeOptions {
  /** The users' files that it serves, beside the built-in games. */
  bundles: readonly Bundle[];
  threads: number;
  stepTimeout?: number;
  notify: Notify;
  signal: AbortSignal;
}

interface KnownRun {
  keys: RunKeys;
  greeted: number;
  refusal?: string;
  taker?: JobTaker;
}

/** A worker process: it finds the runs of a queue, and takes jobs from those that it has the code for. */
class Service {
  private readonly identity = { id: randomUUID(), name: `${hostname()}:${process.pid}` };
  private readonly runs = new Map<string, KnownRun>();
  private readonly pools: Pools;

  constructor(
    private readonly link: Link,
    private readonly options: ServeOptions,
  ) {
    this.pools = new Pools(options.threads, options.stepTimeout);
  }

  async lookForRuns(): Promise<void> {
    const live = await liveRuns(this.link.redis);
    for (const id of live) if (!this.runs.has(id)) await this.join(id);
    for (const [id, run] of this.runs) await (live.includes(id) ? this.greet(run) : this.leave(run));
  }

  async close(): Promise<void> {
    const runs = [...this.runs.values()];
    const farewells = runs.map((run) => this.post(run, { kind: 'gone', worker: this.identity }));
    await Promise.all([attemptFor(FAREWELL_MS, Promise.all(farewells)), ...runs.map((run) => run.taker?.close())]);
  }

  private async join(id: string): Promise<void> {
    const { bundles, notify, signal } = this.options;
    const keys = new RunKeys(this.link.redis, id);
    const text = await keys.manifest();
    if (text === null || signal.aborted) return;
    const manifest = readJson(manifestSchema, text);
    const refusal = manifest ? whyNotServed(manifest, bundles) : 'it cannot read what the run needs.';
    const run: KnownRun = { keys, greeted: -Infinity, refusal };
    this.runs.set(id, run);
    if (manifest === undefined || refusal !== undefined) {
      notify(`This worker cannot serve run ${id.slice(0, 8)}: ${refusal}`);
      return;
    }
    const needed = bundles.filter((bundle) => manifest.files.some((file) => file.id === bundle.id));
    const game = manifest.files.find((file) => file.id === manifest.game)?.inputs[0].name ?? manifest.game;
    notify(`Serving run ${id.slice(0, 8)} (${game}).`);
    run.taker = new JobTaker(this.link, keys, this.identity, needed, this.pools);
  }

  private async greet(run: KnownRun): Promise<void> {
    if (performance.now() - run.greeted < BEAT_MS || this.options.signal.aborted) return;
    run.greeted = performance.now();
    await this.post(run, { kind: 'here', worker: this.identity, threads: this.pools.threads, refusal: run.refusal });
  }

  private async leave({ keys, taker }: KnownRun): Promise<void> {
    this.runs.delete(keys.id);
    if (taker === undefined) return;
    await taker.close();
    this.options.notify(`Left run ${keys.id.slice(0, 8)}.`);
    // A job that ended after the run did may have written a key.
    if (!(await keys.isLeased())) await keys.remove();
  }

  private post({ keys }: KnownRun, message: Message): Promise<void> {
    return keys.post(JSON.stringify(message));
  }
}

/** Serves a queue until the signal aborts. */
export async function serve(address: Address, options: ServeOptions): Promise<void> {
  const { bundles, threads, notify, signal } = options;
  const link = await Link.open(address, notify, signal);
  const service = new Service(link, options);
  try {
    await unlessAborted(liveRuns(link.redis), signal).catch((error) => {
      throw signal.aborted ? error : new RunError(link.refusal(error));
    });
    const code = listed(['the built-in games', ...bundles.map((bundle) => shownPath(bundle.path))]);
    notify(`Ready at ${address} with ${plural(threads, 'thread')}, for ${code}.`);
    while (!signal.aborted) {
      await unlessAborted(service.lookForRuns(), signal).catch(link.report);
      await pause(LOOK_EVERY_MS, signal);
    }
  } finally {
    await service.close();
    link.close();
  }
}
