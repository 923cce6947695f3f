import { InputError } from '../../engine/errors.js';
import type { RuleValues } from '../../engine/rules.js';
import type { Skip } from './gauge.js';
import { blamed } from './rule-sets.js';

/** The solver may work for long before it gives up, so it is not asked for ever. */
const MOST_REFUSALS_AT_FIRST = 4;

/** Tells a rule set that is too much for the solver, which is skipped, from a game that is. */
export class Solvability {
  private solvedAny = false;
  private refusals = 0;

  async attempt<T>(varied: RuleValues, solve: () => Promise<T>): Promise<T | Skip> {
    try {
      const solved = await solve();
      this.solvedAny = true;
      return solved;
    } catch (error) {
      if (!(error instanceof InputError)) throw blamed(error, varied);
      if (!this.solvedAny && ++this.refusals >= MOST_REFUSALS_AT_FIRST) throw error;
      return { why: 'unsolved', message: error.message, games: 0 };
    }
  }
}
