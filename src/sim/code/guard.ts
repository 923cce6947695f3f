import type { Profiler } from 'node:inspector';
import { createRequire } from 'node:module';
import { createContext, Script } from 'node:vm';
import { ContractError, codeOf } from '../../engine/errors.js';
import { plural } from '../../engine/words.js';
import type { Bundle } from './bundle.js';
import { faultAt, scriptName, sourcePlace, toFault } from './fault.js';

export const DEFAULT_STEP_TIMEOUT = 10;
/** Callers keep a guarded slice of work well under this, so that only one long step can reach the timeout. */
const SLICE_ALLOWANCE_MS = 500;
const PROFILED_MS = 400;
const TIMED_OUT = 'ERR_SCRIPT_EXECUTION_TIMEOUT';

let caller: { script: Script; context: { work?: () => unknown } } | undefined;

/** Only a script's timeout can break into an endless loop on the same thread. */
function withTimeout<T>(work: () => T, timeout: number): T {
  caller ??= { script: new Script('work()'), context: createContext({}) };
  caller.context.work = work;
  return caller.script.runInContext(caller.context, { timeout: Math.ceil(timeout), displayErrors: false });
}

function forbid(): () => void {
  const { exit } = process;
  const { random } = Math;
  process.exit = () => {
    throw new ContractError('A game or strategy must not call process.exit().');
  };
  Math.random = () => {
    throw new ContractError(
      'Math.random() would not reproduce. Use table.roll() or table.pick() in a game, and luck in a strategy.',
    );
  };
  return () => {
    process.exit = exit;
    Math.random = random;
  };
}

/** A timeout leaves no stack, so the work runs again under the profiler, whose last samples are in the loop. */
function placeOfHang(again: () => unknown, bundles: readonly Bundle[]): string[] {
  const { Session }: typeof import('node:inspector') = createRequire(import.meta.url)('node:inspector');
  const session = new Session();
  let places: string[] = [];
  session.connect();
  session.post('Profiler.enable');
  // Coverage throws optimised code away. The profiler cannot see into what was compiled before it started.
  session.post('Profiler.startPreciseCoverage', { callCount: true });
  session.post('Profiler.start');
  let hung = false;
  try {
    withTimeout(again, PROFILED_MS);
  } catch (error) {
    hung = codeOf(error) === TIMED_OUT;
  }
  session.post('Profiler.stop', (error, answer) => {
    if (!error && hung) places = lastPlaces(answer.profile, bundles);
  });
  session.post('Profiler.stopPreciseCoverage');
  session.disconnect();
  return places;
}

/** The line that most of the profile's last samples in users' code fall on, if there are any. */
function lastPlaces({ nodes, samples = [] }: Profiler.Profile, bundles: readonly Bundle[]): string[] {
  const parents = new Map(nodes.flatMap((node) => node.children?.map((child) => [child, node] as const) ?? []));
  const placesOf = (node: Profiler.ProfileNode | undefined): string[] => {
    if (node === undefined) return [];
    const bundle = bundles.find((candidate) => scriptName(candidate) === node.callFrame.url);
    const [busiest] = node.positionTicks?.toSorted((a, b) => b.ticks - a.ticks) ?? [];
    const place = bundle && sourcePlace(bundle, busiest ? busiest.line - 1 : node.callFrame.lineNumber, 1000);
    return place === undefined ? placesOf(parents.get(node.id)) : [place];
  };
  const placesById = new Map(nodes.map((node) => [node.id, placesOf(node)]));
  const late = samples.flatMap((id) => placesById.get(id) ?? []).slice(-40);
  const hits = (place: string) => late.filter((other) => other === place).length;
  return late.toSorted((a, b) => hits(b) - hits(a)).slice(0, 1);
}

/** Runs users' code so that whatever goes wrong in it becomes an error that names their file and line. */
export class Guard {
  private inside = false;

  constructor(
    private readonly bundles: () => readonly Bundle[],
    private readonly watches: () => boolean,
    readonly stepTimeout = DEFAULT_STEP_TIMEOUT,
  ) {}

  /** `again` leads back to the same step after a timeout, where running `work` once more would not. */
  run<T>(work: () => T, again: () => unknown = work): T {
    if (this.inside) return work();
    const restore = this.watches() ? forbid() : undefined;
    this.inside = true;
    try {
      return restore === undefined ? work() : withTimeout(work, this.stepTimeout * 1000 + SLICE_ALLOWANCE_MS);
    } catch (thrown) {
      const bundles = this.bundles();
      if (codeOf(thrown) !== TIMED_OUT) throw toFault(thrown, bundles);
      const cause = `One step ran for more than ${plural(this.stepTimeout, 'second')}, so it may be an endless loop. If it is only slow, raise --step-timeout.`;
      throw faultAt(placeOfHang(again, bundles), cause, bundles);
    } finally {
      this.inside = false;
      restore?.();
    }
  }
}
