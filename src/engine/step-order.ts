import { ContractError } from './errors.js';

const MEND = 'A step holds at most one decision, and takes it first: make the choice a step of its own.';

/** The solver and the console run a step again from a copy of the state, which needs its decision to come first. */
export function requireDecisionFirst(asked: boolean, rolled: boolean, changed: boolean): void {
  if (asked) throw new ContractError(`This step asks for a second decision. ${MEND}`);
  if (rolled) throw new ContractError(`This step takes a decision after a roll. ${MEND}`);
  if (changed) throw new ContractError(`This step takes a decision after changing the state. ${MEND}`);
}
