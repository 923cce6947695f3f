import { type Bool, Graph, highOf, isInt, isOp, lowOf, Node, type Num } from '../graph.js';
import { type Place, type Reason, Unsupported, unsupported } from '../refusal.js';
import { alternatives, Choice, isBool, isConstant, isNumber, NEVER, type Value } from './values.js';

const MOST_SELECTS = 64;
const MOST_LISTED = 1024;
/** A number without near bounds is listed for these values only. */
const USUAL = [-1, 62];

const isReached = (value: Value): boolean => value !== NEVER;

/** The games of a vector as they go through one step together. Both sides of a branch are taken, each under a mask. */
export class Lanes {
  readonly graph = new Graph(() => this.places.toReversed());
  /** The games that take the path being traced. */
  live: Bool = true;
  /** Games that meet any of these are handed to the plain player, so what is computed for them no longer matters. */
  readonly doubts: { when: Bool; reason: Reason }[] = [];
  /** For each function under way, outermost first: the code being traced. */
  readonly places: Place[] = [];
  /** Goes up with every roll, decision and count. */
  effects = 0;

  /** `stale` are the objects of a real game's state, which code outside the state may hold on to. */
  constructor(private readonly stale: ReadonlySet<Value> = new Set()) {}

  doubt(when: Bool, why: string): void {
    const mask = this.graph.and(this.live, when);
    if (mask !== false) this.doubts.push({ when: mask, reason: { why, places: this.places.toReversed() } });
  }

  /** Traces `work` for the games in which `when` holds. If it cannot be compiled, only they are lost. */
  under(when: Bool, work: () => Value): Value {
    const before = this.live;
    this.live = this.graph.and(before, when);
    const value = this.attempt(work);
    this.live = before;
    return value;
  }

  /** A failure hands over the games that came this way, and leaves none live. */
  attempt(work: () => Value): Value {
    const [{ live }, depth] = [this, this.places.length];
    if (live === false) return NEVER;
    try {
      return work();
    } catch (thrown) {
      if (!(thrown instanceof Unsupported)) throw thrown;
      this.live = live;
      if (thrown.why !== '') this.doubt(true, thrown.why);
      this.places.length = depth;
      this.live = false;
      return NEVER;
    }
  }

  /** Gives up a path on which every game has been handed over already. */
  reached(value: Value): Value {
    if (alternatives(value).some((each) => this.stale.has(each)))
      unsupported('it reaches the state through a variable outside it');
    return value === NEVER ? unsupported('') : value;
  }

  choice(index: Num, given: readonly Value[]): Value {
    if (typeof index === 'number') return given[index];
    const some = given.find(isReached);
    if (some === undefined && !given.some(isReached)) return NEVER;
    const values = given.includes(NEVER) ? given.map((value) => (value === NEVER ? some : value)) : given.slice();
    let [differ, computed, nested] = [false, false, false];
    for (let at = 0; at < values.length; at++) {
      differ ||= !Object.is(values[at], some);
      computed ||= values[at] instanceof Node;
      nested ||= values[at] instanceof Choice;
    }
    if (!differ) return some;
    if (!nested && !(computed && (values.every(isNumber) || values.every(isBool)))) return new Choice(index, values);
    const [first, ...others] = new Set(values);
    if (others.length > MOST_SELECTS) unsupported('it chooses among too many values');
    return others.reduce(
      (rest, value) =>
        this.select(
          this.where(new Choice(index, values), (each) => each === value),
          value,
          rest,
        ),
      first,
    );
  }

  /** The games in which a value is one that passes the test. */
  where(value: Value, test: (alternative: Value) => boolean): Bool {
    return value instanceof Choice ? this.graph.test(value.index, value.values.map(test)) : test(value);
  }

  /** The same value, for use where it is known to pass the test. */
  narrowed(value: Value, test: (alternative: Value) => boolean): Value {
    const kept = alternatives(value).map((each) => (test(each) ? each : NEVER));
    return value instanceof Choice ? this.choice(value.index, kept) : kept[0];
  }

  select(when: Bool, a: Value, b: Value): Value {
    const { graph } = this;
    if (typeof when === 'boolean' || Object.is(a, b)) return when ? a : b;
    if (a === NEVER || b === NEVER) return a === NEVER ? b : a;
    if (
      a instanceof Choice &&
      b instanceof Choice &&
      a.index === b.index &&
      a.values.every((value, at) => Object.is(value, b.values[at]))
    )
      return a;
    const both = [...alternatives(a), ...alternatives(b)];
    if (both.every(isBool)) return graph.select(when, this.truth(a), this.truth(b));
    const values = [...new Set(both)];
    const exact = (value: Value) => (value instanceof Choice ? value.values.every(isInt) : isNumber(value));
    if (exact(a) && exact(b) && (values.length > 3 || !values.every(isConstant)))
      return graph.select(when, this.number(a), this.number(b));
    const places = new Map(values.map((value, place) => [value, place]));
    const placeOf = (value: Value) => this.numbered(value, (each) => places.get(each) as number);
    return values.length === 1 ? a : new Choice(graph.select(when, placeOf(a), placeOf(b)), values);
  }

  /** A whole number for each value that this can be. */
  numbered(value: Value, numberOf: (alternative: Value) => number): Num {
    return value instanceof Choice ? this.graph.lookUp(value.index, value.values.map(numberOf)) : numberOf(value);
  }

  /** A value as the live games see it, without the selects that their mask settles. */
  seen(value: Value): Value {
    const { graph, live } = this;
    const selected = value instanceof Choice ? value.index : value;
    if (!isOp(selected, 'select')) return value;
    const [when, a, b] = selected.args;
    const side = graph.implies(live, when as Node) ? a : graph.implies(live, graph.not(when as Node)) ? b : undefined;
    if (side === undefined) return value;
    return this.seen(value instanceof Choice ? this.choice(side as Num, value.values) : side);
  }

  /** Applies something without effects to each value that this can be. */
  each(value: Value, apply: (alternative: Value, place: number) => Value, once = true): Value {
    if (!(value instanceof Choice)) return apply(value, 0);
    const results = new Map<Value, Value>();
    let failure: Unsupported | undefined;
    const values = value.values.map((each, place) => {
      if (once && results.has(each)) return results.get(each);
      try {
        return results.set(each, apply(each, place)).get(each);
      } catch (thrown) {
        if (!(thrown instanceof Unsupported)) throw thrown;
        failure ??= thrown;
        return results.set(each, failure).get(each);
      }
    });
    if (failure === undefined) return this.choice(value.index, values);
    if (values.every((each) => each === failure)) throw failure;
    this.doubt(
      this.graph.test(
        value.index,
        values.map((each) => each === failure),
      ),
      failure.why,
    );
    return this.choice(
      value.index,
      values.map((each) => (each === failure ? NEVER : each)),
    );
  }

  /** Traces `work` for each value that this can be, under its mask. */
  branch(value: Value, work: (alternative: Value) => Value): Value {
    if (!(value instanceof Choice)) return work(value);
    const distinct = [...new Set(value.values)];
    if (distinct.length > MOST_SELECTS) unsupported('it chooses among too many values');
    const results = new Map(
      distinct.map((one) => [
        one,
        this.under(
          this.where(value, (each) => Object.is(each, one)),
          () => work(one),
        ),
      ]),
    );
    return this.reached(
      this.choice(
        value.index,
        value.values.map((each) => results.get(each)),
      ),
    );
  }

  /** A computed value as a choice among constants, so that the real JavaScript can be run on each. */
  listed(value: Value): Value {
    const { graph } = this;
    if (value instanceof Choice)
      return value.values.some((each) => each instanceof Node) ? this.each(value, (each) => this.listed(each)) : value;
    if (!(value instanceof Node)) return value;
    if (value.kind === 'bool') return new Choice(graph.select(value, 1, 0), [false, true]);
    const whole = this.integer(value);
    let [low, high] = [lowOf(whole), highOf(whole)];
    if (high - low > MOST_LISTED)
      [low, high] = [Math.min(Math.max(low, USUAL[0]), high), Math.max(Math.min(high, USUAL[1]), low)];
    this.doubt(graph.outside(whole, low, high), 'a number is too large for what is done with it');
    return this.choice(
      this.offset(whole, low, high - low),
      Array.from({ length: high - low + 1 }, (_, at) => low + at),
    );
  }

  /** `whole - low` if that is from 0 to `most`, and otherwise `most`. */
  offset(whole: Num, low: number, most: number): Num {
    const { graph } = this;
    const less = graph.arithmetic('sub', whole, low);
    return graph.clamp(isInt(less) ? less : graph.bitwise('add', whole, -low | 0), most);
  }

  truth(value: Value): Bool {
    const { graph } = this;
    if (value instanceof Choice) {
      const truths = value.values.map((each) => this.truth(each));
      if (truths.every(isConstant)) return graph.test(value.index, truths as boolean[]);
      return this.truth(this.choice(value.index, truths));
    }
    if (!(value instanceof Node)) return Boolean(value);
    if (value.kind === 'bool') return value;
    return graph.and(graph.not(graph.compare('eq', value, 0)), graph.compare('eq', value, value));
  }

  /** Booleans count as 0 and 1. Anything else that is no number hands the game over. */
  number(value: Value): Num {
    const { graph } = this;
    if (isBool(value)) return graph.select(value, 1, 0);
    if (!(value instanceof Choice))
      return isNumber(value) && !Number.isNaN(value)
        ? value
        : unsupported('something that is no number is used as one');
    const numbers = this.each(value, (each) => this.number(each));
    if (!(numbers instanceof Choice)) return numbers as Num;
    if (numbers.values.every(isInt)) return graph.lookUp(numbers.index, numbers.values as number[]);
    const [first, ...others] = new Set(numbers.values as number[]);
    if (others.length > MOST_SELECTS) unsupported('it has too many different fractions');
    return others.reduce<Num>(
      (rest, one) =>
        graph.select<Num>(
          this.where(numbers, (each) => each === one),
          one,
          rest,
        ),
      first,
    );
  }

  /** A number that has to be whole, and to fit in 32 bits. */
  integer(value: Value): Num {
    const { graph } = this;
    const why = 'a fraction or a huge number stands where a whole number is needed';
    if (value instanceof Choice) return this.number(this.each(value, (each) => this.integer(each)));
    if (!isNumber(value)) return unsupported('something that is no number is used as one');
    if (isInt(value)) return value;
    if (typeof value === 'number') return unsupported(why);
    const whole = graph.truncated(value);
    this.doubt(graph.not(graph.compare('eq', whole, value)), why);
    return whole;
  }
}
