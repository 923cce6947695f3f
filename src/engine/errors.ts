import { grouped, quoted } from './words.js';

class Expected extends Error {
  /** The run folder that holds the work done until then, if there is one. */
  folder: string | undefined;
}

/** Something the user asked for cannot be done as asked. The message names the cause and the mend. */
export class InputError extends Expected {
  override name = 'InputError';
  /** @internal The key of the experiment that is at fault, so that a file can give its line. */
  where: readonly (string | number)[] | undefined;
}

/** Marks an input error as being about this key of the experiment. */
export function throwAbout(where: readonly (string | number)[], error: unknown): never {
  if (error instanceof InputError) error.where ??= where;
  throw error;
}

export function about<T>(where: readonly (string | number)[], read: () => T): T {
  try {
    return read();
  } catch (error) {
    throwAbout(where, error);
  }
}

/** The input was sound, but the work failed. The message is complete without a stack trace. */
export class RunError extends Expected {
  override name = 'RunError';
}

/** A game or a strategy failed. Where it happened in a game, `game` and `cell` say which, counting from 1. */
export class GameFault extends RunError {
  override name = 'GameFault';
  game: number | undefined;
  cell: number | undefined;
  seed: string | undefined;
  /** @internal Where the game is in no cell of the experiment: the words after `sim replay`, or none. */
  replay: string[] | undefined;
}

/** A game or a strategy broke the contract of the interface. */
export class ContractError extends Error {
  override name = 'ContractError';
}

/** Users' code asked for more than a documented limit, which is bad input and not a fault of the code. */
export class PastLimit extends ContractError {}

export function requireCount(what: string, count: number, least: number, most: number): void {
  if (Number.isInteger(count) && count >= least && count <= most) return;
  const message = `${what} must be a whole number from ${least} to ${grouped(most)}; got ${quoted(count)}.`;
  throw count > most ? new PastLimit(message) : new ContractError(message);
}

export function messageOf(thrown: unknown): string {
  if (typeof thrown === 'object' && thrown !== null && 'message' in thrown) return String(thrown.message);
  return String(thrown);
}

/** The code of a system error, such as ENOENT. */
export function codeOf(thrown: unknown): string | undefined {
  return typeof thrown === 'object' && thrown !== null && 'code' in thrown ? String(thrown.code) : undefined;
}
