import { ContractError } from '../../engine/errors.js';
import { beat } from '../../engine/pulse.js';
import { plural } from '../../engine/words.js';
import type { Bundle } from './bundle.js';
import { faultAt, placesOf, toFault } from './fault.js';
import { EndlessCall, watched } from './watch.js';

export const DEFAULT_STEP_TIMEOUT = 10;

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

/** Runs users' code so that whatever goes wrong in it becomes an error that names their file and line. */
export class Guard {
  private inside = false;

  constructor(
    private readonly bundles: () => readonly Bundle[],
    private readonly watches: () => boolean,
    readonly stepTimeout = DEFAULT_STEP_TIMEOUT,
  ) {}

  /** The work may take any time: only one call of a user's code is limited. A run inside another costs nothing. */
  run<T>(work: () => T): T {
    beat();
    if (this.inside) return work();
    const restore = this.watches() ? forbid() : undefined;
    this.inside = true;
    try {
      return restore === undefined ? work() : watched(work, this.stepTimeout);
    } catch (thrown) {
      const bundles = this.bundles();
      if (!(thrown instanceof EndlessCall)) throw toFault(thrown, bundles);
      const cause = `One step ran for more than ${plural(this.stepTimeout, 'second')}, so it may be an endless loop. If it is only slow, raise --step-timeout.`;
      throw faultAt(placesOf(thrown.frames, bundles), cause, bundles);
    } finally {
      this.inside = false;
      restore?.();
    }
  }
}
