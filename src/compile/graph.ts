/** Arithmetic on four games at once, as a graph without branches. Equal nodes are shared, and constants are folded. */
import { type Place, Refusal, TOO_MUCH_CODE } from './refusal.js';
import { TableNumbers } from './table-numbers.js';

/** A `bool` is all bits or none. A `float` is a double, and so behaves exactly as a number of JavaScript does. */
export type Kind = 'int' | 'bool' | 'float';
export type Num = Node | number;
export type Bool = Node | boolean;
export type Arithmetic = 'add' | 'sub' | 'mul' | 'div' | 'min' | 'max';
export type Bitwise = 'add' | 'sub' | 'and' | 'or' | 'xor' | 'shl' | 'shr' | 'sar';
export type Rounding = 'floor' | 'ceil' | 'trunc';
type Source = 'column' | 'row' | 'load' | 'draw';
export type Op = Arithmetic | Bitwise | Rounding | Source | 'not' | 'eq' | 'lt' | 'select' | 'clamp' | 'convert';

/** A vector takes every branch, so with more than this the plain player is the quicker. */
const MOST_NODES = 8000;
export const [LEAST_INT, MOST_INT] = [-(2 ** 31), 2 ** 31 - 1];

export class Node {
  /** Its `not`, which is asked for at every `and` and `or`. */
  opposite: Node | undefined;

  constructor(
    readonly id: number,
    readonly kind: Kind,
    readonly op: Op,
    readonly args: readonly (Node | number | boolean)[],
    /** Bounds that hold in every game that gets this far without being handed over. */
    readonly low: number,
    readonly high: number,
    /** The table of a `load`, or for a `draw` the bound of each outcome (see `boundsOf`), die after die. */
    readonly table: readonly number[] | Int32Array = [],
  ) {}
}

export const isInt = (value: unknown): value is Num =>
  value instanceof Node ? value.kind === 'int' : typeof value === 'number' && (value | 0) === value;
export const lowOf = (value: Num): number => (value instanceof Node ? value.low : value);
export const highOf = (value: Num): number => (value instanceof Node ? value.high : value);
export const isOp = <Named extends Op>(value: unknown, op: Named): value is Node & { op: Named } =>
  value instanceof Node && value.op === op;

const FOLD: Record<Arithmetic, (a: number, b: number) => number> = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  div: (a, b) => a / b,
  min: Math.min,
  max: Math.max,
};

/** Whether it chooses among a few constants, so that what is done to it can be done to those. */
const isTree = (value: unknown, depth = 3): boolean =>
  typeof value === 'number' ||
  (isOp(value, 'select') && depth > 0 && isTree(value.args[1], depth - 1) && isTree(value.args[2], depth - 1));

/** All that a mask is made of by `and`, from the first on. */
export const conditionsOf = (mask: Bool): Bool[] => {
  const conditions = [];
  let rest = mask;
  for (; isOp(rest, 'and'); rest = rest.args[0] as Bool) conditions.push(rest.args[1] as Bool);
  return [rest, ...conditions.reverse()];
};

function contradict(a: Bool, b: Bool): boolean {
  if ((isOp(a, 'not') && a.args[0] === b) || (isOp(b, 'not') && b.args[0] === a)) return true;
  if (!isOp(a, 'eq') || !isOp(b, 'eq') || a.args[0] !== b.args[0]) return false;
  return typeof a.args[1] === 'number' && typeof b.args[1] === 'number' && a.args[1] !== b.args[1];
}

export class Graph {
  private readonly known = new Map<string, Node>();
  private readonly tables = new TableNumbers();

  constructor(private readonly placesNow: () => Place[]) {}

  node(kind: Kind, op: Op, args: Node['args'], low = LEAST_INT, high = MOST_INT, table?: Node['table']): Node {
    let key = kind + op;
    for (const arg of args) key += arg instanceof Node ? `#${arg.id}` : Object.is(arg, -0) ? ' -0' : ` ${arg}`;
    if (table !== undefined) key += `:${this.tables.numberOf(table)}`;
    const known = this.known.get(key);
    if (known !== undefined) return known;
    const node = new Node(this.known.size, kind, op, args, low, high, table);
    if (this.known.set(key, node).size > MOST_NODES) throw new Refusal(TOO_MUCH_CODE, this.placesNow());
    return node;
  }

  /** Whether all of it could be worked out a second way. */
  get isRoomy(): boolean {
    return 3 * this.known.size < MOST_NODES;
  }

  not(a: Bool): Bool {
    if (typeof a === 'boolean') return !a;
    a.opposite ??= a.op === 'not' ? (a.args[0] as Node) : this.node('bool', 'not', [a]);
    return a.opposite;
  }

  and(a: Bool, b: Bool): Bool {
    if (a === false || b === false || this.implies(a, this.not(b)) || this.implies(b, this.not(a))) return false;
    if (this.implies(a, b)) return a;
    return this.implies(b, a) ? b : this.node('bool', 'and', [a, b]);
  }

  or(a: Bool, b: Bool): Bool {
    if (this.implies(a, b)) return b;
    if (this.implies(b, a)) return a;
    return a === this.not(b) || this.node('bool', 'or', [a, b]);
  }

  /** True only if it is plain to see. */
  implies(a: Bool, b: Bool): boolean {
    if (a === false || b === true || a === b) return true;
    for (let rest: unknown = a; isOp(rest, 'and'); rest = rest.args[0]) if (rest.args.includes(b)) return true;
    return false;
  }

  /** Whether no game can be in both. True only if it is plain to see. */
  excludes(a: Bool, b: Bool): boolean {
    const others = conditionsOf(b);
    return conditionsOf(a).some((one) => others.some((other) => contradict(one, other)));
  }

  /** A value as it is in the games of this mask, without the selects that the mask settles. */
  given(mask: Bool, value: Num): Num {
    if (!isOp(value, 'select')) return value;
    const [when, a, b] = value.args as [Node, Num, Num];
    return this.implies(mask, when) ? this.given(mask, a) : this.excludes(mask, when) ? this.given(mask, b) : value;
  }

  /** Both are numbers, or both are booleans. */
  select<T extends Num | Bool>(when: Bool, a: T, b: T): T | Node {
    if (typeof when === 'boolean' || Object.is(a, b)) return when ? a : b;
    if (when.op === 'not') return this.select(when.args[0] as Node, b, a);
    if (isOp(a, 'select') && a.args[0] === when) return this.select(when, a.args[1] as T, b);
    if (isOp(b, 'select') && b.args[0] === when) return this.select(when, a, b.args[2] as T);
    if (typeof a === 'boolean') return (a ? this.or(when, b as Bool) : this.and(this.not(when), b as Bool)) as T;
    if (typeof b === 'boolean') return (b ? this.or(this.not(when), a as Bool) : this.and(when, a as Bool)) as T;
    if (a instanceof Node && a.kind === 'bool')
      return isOp(a, 'not') && a.args[0] === b
        ? this.node('bool', 'xor', [when, b])
        : this.node('bool', 'select', [when, a, b]);

    // `list[at] += more` adds to each item under a mask, where it would pick one out and put it back.
    const adds = (isOp(a, 'add') || isOp(a, 'sub')) && a.kind === 'int' && a.args.length === 2;
    if (adds && a.args[0] !== b && this.given(when, a.args[0] as Num) === b)
      return this.select<Num>(when, this.arithmetic(a.op, b, a.args[1] as Num), b) as T;
    const [low, high] = [Math.min(lowOf(a), lowOf(b)), Math.max(highOf(a), highOf(b))];
    if (isInt(a) && isInt(b)) return this.node('int', 'select', [when, a, b], low, high);
    return this.node('float', 'select', [when, this.float(a), this.float(b)], low, high);
  }

  float(a: Num): Num {
    return a instanceof Node && a.kind === 'int' ? this.node('float', 'convert', [a], a.low, a.high) : a;
  }

  /** Right only where `a` is a whole number of 32 bits. */
  truncated(a: Node, low = a.low, high = a.high): Node {
    return this.node(
      'int',
      'convert',
      [a],
      low >= LEAST_INT ? Math.floor(low) : LEAST_INT,
      high <= MOST_INT ? Math.ceil(high) : MOST_INT,
    );
  }

  /** In whole numbers where the bounds rule out an overflow, and otherwise in doubles. */
  arithmetic(op: Arithmetic, a: Num, b: Num): Num {
    if (typeof a === 'number' && typeof b === 'number') return FOLD[op](a, b);
    if (op === 'sub' && typeof a === 'number' && isInt(a) && isInt(b) && isTree(b, 1))
      return this.mapTree(b, (y) => a - y);
    if (typeof a === 'number' && op !== 'sub' && op !== 'div') return this.arithmetic(op, b, a);
    if (b === (op === 'mul' || op === 'div' ? 1 : op === 'add' || op === 'sub' ? 0 : a)) return a;
    if ((op === 'min' || op === 'max') && isInt(a) && (isInt(b) || typeof b === 'number')) {
      if (highOf(a) <= lowOf(b)) return op === 'min' ? a : b;
      if (highOf(b) <= lowOf(a)) return op === 'min' ? b : a;
    }
    const corners = [lowOf(a), highOf(a)].flatMap((x) => [lowOf(b), highOf(b)].map((y) => FOLD[op](x, y)));
    const unbounded = corners.some(Number.isNaN) || (op === 'div' && lowOf(b) <= 0 && highOf(b) >= 0);
    const [low, high] = unbounded ? [-Infinity, Infinity] : [Math.min(...corners), Math.max(...corners)];
    if (op !== 'div' && isInt(a) && isInt(b) && low >= LEAST_INT && high <= MOST_INT)
      return low === high ? low + 0 : this.node('int', op, [a, b], low + 0, high + 0);
    return this.node('float', op, [this.float(a), this.float(b)], low, high);
  }

  rounded(op: Rounding, a: Num): Num {
    if (typeof a === 'number') return Math[op](a);
    return a.kind === 'int' ? a : this.node('float', op, [a], Math[op](a.low), Math[op](a.high));
  }

  /** On 32 bits, which wrap round. A shift is by a constant. */
  bitwise(op: Bitwise, a: Num, b: Num): Node {
    if (op === 'xor' && typeof b === 'number' && a instanceof Node && isTree(a, 1))
      return this.mapTree(a, (x) => x ^ b) as Node;
    if (op === 'or' && a === 0 && b instanceof Node) return b;
    if (op === 'sar') return this.node('int', op, [a, b], lowOf(a) >> (b as number), highOf(a) >> (b as number));
    if (op === 'shr' && b !== 0) return this.node('int', op, [a, b], 0, -1 >>> (b as number));
    const tops = [a, b].map((each) => (lowOf(each) < 0 ? Infinity : 2 ** (32 - Math.clz32(highOf(each))) - 1));
    const high = op === 'and' ? Math.min(...tops) : op === 'or' || op === 'xor' ? Math.max(...tops) : Infinity;
    // A sum that may wrap must not be taken for one that has bounds.
    const args = op === 'add' || op === 'sub' ? [a, b, true] : [a, b];
    return high < Infinity ? this.node('int', op, args, 0, high) : this.node('int', op, args);
  }

  /** `a` if it is from 0 to `most`, and otherwise `most`. */
  clamp(a: Num, most: number): Num {
    if (lowOf(a) >= 0 && highOf(a) <= most) return a;
    return typeof a === 'number' || most === 0 ? most : this.node('int', 'clamp', [a, most], 0, most);
  }

  compare(op: 'eq' | 'lt', a: Num, b: Num): Bool {
    if (typeof a === 'number' && typeof b === 'number') return op === 'eq' ? a === b : a < b;
    if (typeof a === 'number' && op === 'eq') return this.compare(op, b, a);
    // Only a double can be NaN, which no bound tells of.
    if ([a, b].every((each) => typeof each === 'number' || isInt(each))) {
      if (highOf(a) < lowOf(b)) return op === 'lt';
      if (op === 'lt' ? lowOf(a) >= highOf(b) : lowOf(a) > highOf(b)) return false;
      if (a === b) return op === 'eq';
    }
    if (typeof b === 'number' && isTree(a)) return this.mapTree(a, (x) => this.compare(op, x, b));
    if (typeof a === 'number' && isTree(b)) return this.mapTree(b, (y) => this.compare(op, a, y));
    // Such as the greatest of a list of whole numbers, which is -Infinity for an empty one.
    if (
      isInt(a) &&
      isOp(b, 'select') &&
      b.kind === 'float' &&
      typeof b.args[2] === 'number' &&
      isOp(b.args[1], 'convert')
    )
      return this.select(
        b.args[0] as Node,
        this.compare(op, a, b.args[1].args[0] as Node),
        this.compare(op, a, b.args[2]),
      );
    if (op === 'eq' && isInt(a) && typeof b === 'number' && !isInt(b)) return false;
    if (!isInt(a) || !isInt(b)) return this.node('bool', op, [this.float(a), this.float(b)]);
    // Of two possible values, one test serves both.
    if (op === 'eq' && b === lowOf(a) && highOf(a) === b + 1) return this.not(this.compare(op, a, b + 1));
    return this.node('bool', op, [a, b]);
  }

  outside(a: Num, low: number, high: number): Bool {
    return this.or(this.compare('lt', a, low), this.compare('lt', high, a));
  }

  /** `table[index]`, where the table holds whole numbers. */
  lookUp(index: Num, table: readonly number[]): Num {
    if (isTree(index)) return this.mapTree(index, (at) => table[at] ?? table[0]);
    const at = index as Node;
    if (at.op === 'load' && at.table.length <= 4096)
      return this.lookUp(
        at.args[0] as Node,
        Array.from(at.table, (inner) => table[inner] ?? table[0]),
      );
    if (table.every((value) => value === table[0])) return table[0];
    if (table.every((value, place) => value === table[0] + place))
      return this.arithmetic('add', this.clamp(at, table.length - 1), table[0]);
    if (table.length === 2) return this.select(this.compare('eq', at, 1), table[1], table[0]);
    return this.load(at, table);
  }

  load(index: Node, table: Node['table']): Node {
    let [low, high] = [Infinity, -Infinity];
    for (const value of table) [low, high] = [Math.min(low, value), Math.max(high, value)];
    return this.node('int', 'load', [index], low, high, table);
  }

  /** `table[index]`, where the table holds booleans. */
  test(index: Num, table: readonly boolean[]): Bool {
    if (isTree(index)) return this.mapTree(index, (at) => table[at] ?? false);
    const changes = [...table.keys()].filter((at) => at > 0 && table[at] !== table[at - 1]);
    if (changes.length === 0) return table[0];
    const single = [true, false].find((odd) => table.indexOf(odd) === table.lastIndexOf(odd));
    const holds = (when: Bool, value: boolean) => (value ? when : this.not(when));
    if (single !== undefined) return holds(this.compare('eq', index, table.indexOf(single)), single);
    if (changes.length === 1) return holds(this.compare('lt', index, changes[0]), table[0]);
    return this.compare('eq', this.lookUp(index, table.map(Number)), 1);
  }

  private mapTree<T extends Num | Bool>(tree: Num, change: (value: number) => T): T | Node {
    if (typeof tree === 'number') return change(tree);
    const [when, a, b] = tree.args as [Node, Num, Num];
    return this.select<T | Node>(when, this.mapTree(a, change), this.mapTree(b, change));
  }
}
