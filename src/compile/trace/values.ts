/**
 * What a value of the game's code is while it is traced: a constant (any real value), a node of the graph, one of
 * several values, or an object that the traced code owns.
 */
import { type Bool, Node, type Num } from '../graph.js';

export type Value = unknown;

/** Stands where no game that is still followed can have a value. */
export const NEVER = Symbol('never');
/** An item of `new Array(n)`. */
export const HOLE = Symbol('hole');

/** One of `values`, none of which is a choice itself. It stays this way for as long as all that is done to it is known. */
export class Choice {
  constructor(
    readonly index: Num,
    readonly values: readonly Value[],
  ) {}
}

/** `born` is the mask under which it was made. Other games never see it, so a write under that mask needs no select. */
export class Fields {
  /** Only an object that began as `{}` has this: for each field that some games lack, the games that have it. */
  optional: Map<string, Bool> | undefined = undefined;

  constructor(
    readonly fields: Record<string, Value>,
    readonly born: Bool,
    /** Reading any other name is an error. */
    readonly sealed = false,
  ) {}
}

/** Items past `length` mean nothing. */
export class List {
  constructor(
    public items: Value[],
    public length: Value,
    readonly born: Bool,
  ) {}
}

/** A Set, a Map or an iterator. Its fields are its methods. */
export class Sequence extends Fields {
  isSpent = false;

  constructor(
    /** What going through it gives, as the `lists` stand. */
    readonly contents: () => List,
    readonly lists: readonly List[],
    /** An iterator has no size, and can be gone through once. */
    readonly isIterator = true,
  ) {
    super(Object.create(null), lists[0].born, true);
  }
}

/** A function that was written in the traced code, or one that the compiler stands in for. */
export class Callable {
  constructor(readonly call: (args: Value[], self?: Value) => Value) {}
}

export const isOwned = (value: Value): value is Fields | List => value instanceof Fields || value instanceof List;

export const isConstant = (value: Value): boolean =>
  !(value instanceof Node || value instanceof Choice || isOwned(value) || value instanceof Callable);

export const alternatives = (value: Value): readonly Value[] => (value instanceof Choice ? value.values : [value]);

export const isNumber = (value: Value): value is Num =>
  typeof value === 'number' || (value instanceof Node && value.kind !== 'bool');

export const isBool = (value: Value): value is Bool =>
  typeof value === 'boolean' || (value instanceof Node && value.kind === 'bool');

export const isNullish = (value: Value): boolean => value === undefined || value === null;

export const isList = (value: Value): boolean => value instanceof List || Array.isArray(value);
