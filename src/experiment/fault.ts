import { ContractError, GameFault, InputError, messageOf, PastLimit, RunError } from '../engine/errors.js';

const FROZEN = /^.*(read only property|object is not extensible|Cannot delete property).*$/s;

/** Stands in for `Math.random` while users' code runs. */
export function refuseRandom(): never {
  throw new ContractError(
    'Math.random() would not reproduce. Use table.roll() or table.pick() in a game, and luck in a strategy.',
  );
}

/** A fault at the first of these places, which go from the innermost out. Without one, it is in one of the files. */
export function faultAmong(places: readonly string[], cause: string, files: readonly string[]): GameFault {
  const [place = files.join(' or '), caller] = new Set(places);
  return new GameFault(`${place && `${place}: `}${cause}${caller === undefined ? '' : ` (called from ${caller})`}`);
}

/** What a game or a strategy threw, as an error for its author. `placed` puts the file and the line to a cause. */
export function toFault(thrown: unknown, placed: (cause: string) => GameFault): Error {
  if (thrown instanceof InputError || thrown instanceof RunError) return thrown;
  const kind = thrown instanceof Error && !(thrown instanceof ContractError) ? `${thrown.name}: ` : '';
  const fault = placed(
    thrown instanceof Error
      ? kind + messageOf(thrown).replace(FROZEN, `$&. Outcomes and actions are frozen, so copy one to change it.`)
      : `The code threw ${messageOf(thrown)}.`,
  );
  return thrown instanceof PastLimit ? new InputError(fault.message) : Object.assign(fault, { cause: thrown });
}
