import { ContractError, type GameFault } from '../../engine/errors.js';
import { beat } from '../../engine/pulse.js';
import { plural } from '../../engine/words.js';
import type { Guard, GuardedCode } from '../../experiment/code-host.js';
import { toFault } from '../../experiment/fault.js';
import { faultAt, placesIn, placesOf } from './fault.js';
import { EndlessCall, watched } from './watch.js';

const DEFAULT_STEP_TIMEOUT = 10;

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

/** Has a watchdog thread break into a call that takes too long. */
export class WatchedGuard implements Guard {
  private inside = false;

  constructor(
    private readonly code: GuardedCode,
    private readonly stepTimeout = DEFAULT_STEP_TIMEOUT,
  ) {}

  fault(cause: string): GameFault {
    return faultAt([], cause, this.code.bundles);
  }

  run<T>(work: () => T): T {
    beat();
    if (this.inside) return work();
    const restore = this.code.hasUserCode ? forbid() : undefined;
    this.inside = true;
    try {
      return restore === undefined ? work() : watched(work, this.stepTimeout);
    } catch (thrown) {
      const { bundles } = this.code;
      if (!(thrown instanceof EndlessCall))
        throw toFault(thrown, (cause) => faultAt(placesIn(thrown, bundles), cause, bundles));
      const cause = `One step ran for more than ${plural(this.stepTimeout, 'second')}, so it may be an endless loop. If it is only slow, raise --step-timeout.`;
      throw faultAt(placesOf(thrown.frames, bundles), cause, bundles);
    } finally {
      this.inside = false;
      restore?.();
    }
  }
}
