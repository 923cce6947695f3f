import { ContractError, type GameFault, InputError, messageOf, PastLimit, RunError } from '../engine/errors.js';

const FROZEN = /^.*(read only property|object is not extensible|Cannot delete property).*$/s;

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
