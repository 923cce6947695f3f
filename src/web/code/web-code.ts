/** The part of the browser's host that runs users' code. It is for workers only. */
import { ContractError, GameFault } from '../../engine/errors.js';
import { beat } from '../../engine/pulse.js';
import { plural, quoted } from '../../engine/words.js';
import * as authoring from '../../experiment/authoring.js';
import type { Bundle, CodeHost, Guard, GuardedCode } from '../../experiment/code-host.js';
import { faultAmong, refuseRandom, toFault } from '../../experiment/fault.js';
import { showLife } from '../workers/life.js';
import { CallClock, EndlessCall } from './call-clock.js';

/** A bundle's map: each file's name, and how many lines come before it. */
export type FileStarts = [name: string, above: number][];

type Body = (exports: unknown, require: (called: string) => unknown, module: { exports: unknown }) => void;

const scriptName = (bundle: Bundle): string => `dicesim-user-${bundle.id.slice(0, 16)}`;

function placeOf(bundle: Bundle, line: number): string {
  const starts: FileStarts = JSON.parse(bundle.sourceMap);
  const [name, above] = starts.findLast((start) => start[1] < line) ?? starts[0];
  return `${name}:${line - above}`;
}

/** The places in users' files that a stack trace passes through, innermost first. */
function placesIn(thrown: unknown, bundles: readonly Bundle[]): string[] {
  const stack = thrown instanceof Error ? (thrown.stack ?? '') : '';
  return [...stack.matchAll(/(dicesim-user-\w+):(\d+):\d+/g)].flatMap(([, script, line]) =>
    bundles.filter((bundle) => scriptName(bundle) === script).map((bundle) => placeOf(bundle, Number(line))),
  );
}

function evaluate(bundle: Bundle, clock: CallClock, stepTimeout: number): unknown {
  const modules = new Map<string, { imports: Map<string, string>; body: Body; module?: { exports: unknown } }>();
  const define = (name: string, imports: [string, string][], body: Body) =>
    modules.set(name, { imports: new Map(imports), body });
  const tick = (line: number, inLoop: boolean): number => {
    try {
      return clock.tick(line, inLoop);
    } catch (thrown) {
      if (!(thrown instanceof EndlessCall)) throw thrown;
      const cause = `One step ran for more than ${plural(stepTimeout, 'second')}, so it may be an endless loop. It was stopped.`;
      throw new GameFault(`${placeOf(bundle, thrown.line)}: ${cause}`);
    }
  };
  const load = (name: string): unknown => {
    const found = modules.get(name);
    if (found === undefined) throw new ContractError(`A game in a browser cannot import ${quoted(name)}.`);
    if (found.module === undefined) {
      found.module = { exports: {} };
      const require = (called: string) =>
        called === 'dicesim' ? authoring : load(found.imports.get(called) ?? called);
      found.body.call(found.module.exports, found.module.exports, require, found.module);
    }
    return found.module.exports;
  };
  // biome-ignore lint/security/noGlobalEval: this runs the game, and unlike `new Function` it moves no line.
  const run = globalThis.eval(
    `(function(__define,__tick){var __fuel=0;${bundle.code}})\n//# sourceURL=${scriptName(bundle)}`,
  );
  run(define, tick);
  return load(bundle.path);
}

function guardOf(code: GuardedCode): Guard {
  const at = (places: string[], cause: string) =>
    faultAmong(
      places,
      cause,
      code.bundles.map(({ path }) => path),
    );
  return {
    fault: (cause) => at([], cause),
    run(work) {
      const { random } = Math;
      if (code.hasUserCode) Math.random = refuseRandom;
      beat();
      try {
        return work();
      } catch (thrown) {
        throw toFault(thrown, (cause) => at(placesIn(thrown, code.bundles), cause));
      } finally {
        Math.random = random;
      }
    },
  };
}

/** `bundle` makes the script of one of the page's files. */
export function webCode(stepTimeout: number, bundle: (name: string) => Bundle): CodeHost {
  const clock = new CallClock(stepTimeout, showLife);
  // V8 keeps ten frames by default, and the clock tells loops apart by their depth.
  Object.assign(Error, { stackTraceLimit: 50 });
  return {
    hasFile: () => false,
    shownPath: (path) => path,
    bundle: async (name) => bundle(name),
    evaluate: (script) => evaluate(script, clock, stepTimeout),
    guard: guardOf,
  };
}
