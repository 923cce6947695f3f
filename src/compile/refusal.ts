/** A place in the text of a function. */
export interface Place {
  source: string;
  start: number;
  end: number;
}

/** Why a game, or a path through it, is left to the plain player. */
export interface Reason {
  /** Completes "it cannot be compiled: ...". */
  why: string;
  /** Innermost first. */
  places: readonly Place[];
}

/** The path being traced cannot be compiled. Games that take it go to the plain player. It is too common for a stack. */
export class Unsupported {
  constructor(readonly why: string) {}
}

/** Nothing of this cell can be compiled. */
export class Refusal implements Reason {
  constructor(
    readonly why: string,
    readonly places: readonly Place[] = [],
  ) {}
}

export const TOO_MUCH_CODE = 'with its loops written out, a step is too much code by the time it gets here';

export function unsupported(why: string): never {
  throw new Unsupported(why);
}
