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

interface ServeOptions {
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

/** Until the signal aborts: finds the runs of a queue, and takes jobs from those that this process has the code for. */
export async function serve(address: Address, options: ServeOptions): Promise<void> {
  const { bundles, threads, stepTimeout, notify, signal } = options;
  const link = await Link.open(address, notify, signal);
  const worker = { id: randomUUID(), name: `${hostname()}:${process.pid}` };
  const runs = new Map<string, KnownRun>();
  const pools = new Pools(threads, stepTimeout);
  const post = ({ keys }: KnownRun, message: Message) => keys.post(JSON.stringify(message));

  async function join(id: string): Promise<void> {
    const keys = new RunKeys(link.redis, id);
    const text = await keys.manifest();
    if (text === null || signal.aborted) return;
    const manifest = readJson(manifestSchema, text);
    const refusal = manifest ? whyNotServed(manifest, bundles) : 'it cannot read what the run needs.';
    const run: KnownRun = { keys, greeted: -Infinity, refusal };
    runs.set(id, run);
    if (manifest === undefined || refusal !== undefined)
      return notify(`This worker cannot serve run ${id.slice(0, 8)}: ${refusal}`);
    const needed = bundles.filter((bundle) => manifest.files.some((file) => file.id === bundle.id));
    const game = manifest.files.find((file) => file.id === manifest.game)?.inputs[0].name ?? manifest.game;
    notify(`Serving run ${id.slice(0, 8)} (${game}).`);
    run.taker = new JobTaker(link, keys, worker, needed, pools);
  }

  async function greet(run: KnownRun): Promise<void> {
    if (performance.now() - run.greeted < BEAT_MS || signal.aborted) return;
    run.greeted = performance.now();
    await post(run, { kind: 'here', worker, threads, refusal: run.refusal });
  }

  async function leave({ keys, taker }: KnownRun): Promise<void> {
    runs.delete(keys.id);
    if (taker === undefined) return;
    await taker.close();
    notify(`Left run ${keys.id.slice(0, 8)}.`);
    // A job that ended after the run did may have written a key.
    if (!(await keys.isLeased())) await keys.remove();
  }

  async function lookForRuns(): Promise<void> {
    const live = await liveRuns(link.redis);
    for (const id of live) if (!runs.has(id)) await join(id);
    for (const [id, run] of runs) await (live.includes(id) ? greet(run) : leave(run));
  }

  try {
    await unlessAborted(liveRuns(link.redis), signal).catch((error) => {
      throw signal.aborted ? error : new RunError(link.refusal(error));
    });
    const code = listed(['the built-in games', ...bundles.map((bundle) => shownPath(bundle.path))]);
    notify(`Ready at ${address} with ${plural(threads, 'thread')}, for ${code}.`);
    while (!signal.aborted) {
      await unlessAborted(lookForRuns(), signal).catch(link.report);
      await pause(LOOK_EVERY_MS, signal);
    }
  } finally {
    const known = [...runs.values()];
    const farewells = known.map((run) => post(run, { kind: 'gone', worker }));
    await Promise.all([attemptFor(FAREWELL_MS, Promise.all(farewells)), ...known.map(({ taker }) => taker?.close())]);
    link.close();
  }
}
