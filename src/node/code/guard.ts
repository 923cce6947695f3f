import { ContractError } from '../../engine/errors.js';
import { beat } from '../../engine/pulse.js';
import { plural } from '../../engine/words.js';
import type { Guard, GuardedCode } from '../../experiment/code-host.js';
import { refuseRandom, toFault } from '../../experiment/fault.js';
import { faultAt, framesIn } from './fault.js';
import { EndlessCall, watched } from './watch.js';

const DEFAULT_STEP_TIMEOUT = 10;

function forbid(): () => void {
  const { exit } = process;
  const { random } = Math;
  process.exit = () => {
    throw new ContractError('A game or strategy must not call process.exit().');
  };
  Math.random = refuseRandom;
  return () => {
    process.exit = exit;
    Math.random = random;
  };
}

/** Has a watchdog thread break into a call that takes too long. */
export function watchedGuard(code: GuardedCode, stepTimeout = DEFAULT_STEP_TIMEOUT): Guard {
  let inside = false;
  function run<T>(work: () => T): T {
    beat();
    if (inside) return work();
    const restore = code.hasUserCode ? forbid() : undefined;
    inside = true;
    try {
      return restore === undefined ? work() : watched(work, stepTimeout);
    } catch (thrown) {
      if (!(thrown instanceof EndlessCall))
        throw toFault(thrown, (cause) => faultAt(framesIn(thrown), cause, code.bundles));
      const cause = `One step ran for more than ${plural(stepTimeout, 'second')}, so it may be an endless loop. If it is only slow, raise --step-timeout.`;
      throw faultAt(thrown.frames, cause, code.bundles);
    } finally {
      inside = false;
      restore?.();
    }
  }
  return { run, fault: (cause) => faultAt([], cause, code.bundles) };
}
