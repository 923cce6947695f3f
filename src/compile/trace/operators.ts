/** JavaScript's operators, on traced values. */
import { isObject } from '../../engine/plain-data.js';
import { type Bool, highOf, isInt, lowOf, Node, type Num } from '../graph.js';
import { Unsupported, unsupported } from '../refusal.js';
import type { Lanes } from './lanes.js';
import { alternatives, Callable, Choice, isBool, isConstant, isNullish, isNumber, type Value } from './values.js';

const MOST_COMBINATIONS = 20_000;

/** Whole numbers have no negative zero, so whatever can tell it from the other is left to the plain player. */
export const signOfZero = (): never => unsupported('its result depends on the sign of a zero');

const REAL: Record<string, (a: number, b: number) => unknown> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => (b === 0 && a !== 0 ? signOfZero() : a / b),
  '%': (a, b) => a % b,
  '**': (a, b) => (a === 0 && b < 0 ? signOfZero() : a ** b),
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  '&': (a, b) => a & b,
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
  '<<': (a, b) => a << b,
  '>>': (a, b) => a >> b,
  '>>>': (a, b) => a >>> b,
  // biome-ignore lint/suspicious/noDoubleEquals: this is the game's own loose comparison.
  '==': (a, b) => a == b,
};

const isPrimitive = (value: Value): boolean =>
  !isObject(value) && !['function', 'symbol', 'bigint'].includes(typeof value);
const isKnown = (value: Value): boolean => alternatives(value).every(isConstant);

/** Whether the operands are constants that all follow from one index, so that no combinations multiply. */
export function followOneIndex(operands: readonly Value[]): boolean {
  const indices = new Set(operands.flatMap((operand) => (operand instanceof Choice ? [operand.index] : [])));
  return indices.size < 2 && operands.every(isKnown);
}

function ran(run: (operands: Value[]) => Value, operands: Value[]): Value {
  if (!operands.every(isConstant)) unsupported('an object of the game is handed to a built-in function');
  try {
    return run(operands);
  } catch (thrown) {
    if (thrown instanceof Unsupported) throw thrown;
    return unsupported('it throws an error');
  }
}

/** Runs real JavaScript, which must have no effects, on every combination of values that the operands can have. */
export function tabulated(lanes: Lanes, given: readonly Value[], run: (operands: Value[]) => Value): Value {
  const operands = given.map((operand) => lanes.listed(operand));
  const choices = operands.filter((operand) => operand instanceof Choice);
  const sizes = new Map(choices.map(({ index, values }) => [index, values.length]));
  if (sizes.size > 1 && [...sizes.values()].reduce((product, size) => product * size) > MOST_COMBINATIONS)
    unsupported('too many combinations of values would have to be listed');
  const first = choices[0];
  if (first === undefined) return ran(run, operands);
  const at = (place: number) =>
    operands.map((each) =>
      each instanceof Choice && each.index === first.index
        ? each.values[Math.min(place, each.values.length - 1)]
        : each,
    );
  const alone = choices.filter(({ index }) => index === first.index).length === 1;
  return lanes.each(
    first,
    (_, place) => (sizes.size === 1 ? ran(run, at(place)) : tabulated(lanes, at(place), run)),
    alone,
  );
}

export function equal(lanes: Lanes, a: Value, b: Value): Bool {
  const { graph } = lanes;
  if (followOneIndex([a, b])) return lanes.truth(tabulated(lanes, [a, b], ([x, y]) => x === y));
  if (a instanceof Node && !(b instanceof Node)) return equal(lanes, b, a);
  const comparable = (each: Value) => isNumber(each) && !Number.isNaN(each);
  if (alternatives(b).every(comparable)) {
    const number = lanes.narrowed(a, comparable);
    const when = lanes.where(a, comparable);
    return when !== false && graph.and(when, graph.compare('eq', lanes.number(number), lanes.number(b)));
  }
  if (a instanceof Choice) return lanes.truth(lanes.each(a, (each) => equal(lanes, b, each)));
  if (b instanceof Choice) return lanes.truth(lanes.each(b, (each) => equal(lanes, a, each)));
  return isBool(a) && isBool(b) ? graph.select(a, b, graph.not(b)) : a === b;
}

function remainder(lanes: Lanes, a: Num, b: Num): Num {
  const { graph } = lanes;
  if (typeof b === 'number' && b > 0 && lowOf(a) >= 0) {
    if (highOf(a) < b) return a;
    if ((b & (b - 1)) === 0) return graph.bitwise('and', a, b - 1);
    if (highOf(a) < 2 * b)
      return graph.clamp(graph.select(graph.compare('lt', a, b), a, graph.arithmetic('sub', a, b)), b - 1);
  }
  const times = graph.rounded('trunc', divided(lanes, a, b));
  const left = graph.arithmetic('sub', a, graph.arithmetic('mul', times, b));
  const most = Math.max(-lowOf(b), highOf(b)) - 1;
  return isInt(left) ? left : graph.truncated(left as Node, lowOf(a) < 0 ? -most : 0, most);
}

function divided(lanes: Lanes, a: Num, b: Num): Num {
  if (b === 0) unsupported('it divides by zero');
  lanes.doubt(lanes.graph.compare('eq', b, 0), 'it divides by zero');
  return lanes.graph.arithmetic('div', a, b);
}

/** As the operands of `|` are: cut to a whole number. */
const bitsOf = (lanes: Lanes, value: Value): Num => lanes.integer(lanes.graph.rounded('trunc', lanes.number(value)));

function shifted(lanes: Lanes, op: string, a: Num, by: number): Num {
  const { graph } = lanes;
  if (typeof a === 'number') return REAL[op](a, by) as number;
  if (op === '<<') return by === 0 ? a : graph.bitwise('shl', a, by);
  if (op === '>>>') lanes.doubt(graph.compare('lt', a, 0), 'a negative number is shifted without its sign');
  return by === 0 ? a : graph.bitwise('sar', a, by);
}

function numeric(lanes: Lanes, op: string, a: Value, b: Value): Value {
  const { graph } = lanes;
  if (op === '%') return remainder(lanes, lanes.integer(a), lanes.integer(b));
  const bitwise = ({ '&': 'and', '|': 'or', '^': 'xor' } as const)[op];
  if (bitwise !== undefined) {
    const [x, y] = [bitsOf(lanes, a), bitsOf(lanes, b)];
    return y === 0 && op !== '&'
      ? x
      : typeof x === 'number' && typeof y === 'number'
        ? REAL[op](x, y)
        : graph.bitwise(bitwise, x, y);
  }
  if (['<<', '>>', '>>>'].includes(op)) {
    const [bits, by] = [bitsOf(lanes, a), lanes.listed(binary(lanes, '&', b, 31))];
    return lanes.each(by, (each) => shifted(lanes, op, bits, each as number));
  }
  const [x, y] = op[0] === '>' ? [lanes.number(b), lanes.number(a)] : [lanes.number(a), lanes.number(b)];
  if (op === '<' || op === '>') return graph.compare('lt', x, y);
  if (op === '<=' || op === '>=')
    return isInt(x) && isInt(y)
      ? graph.not(graph.compare('lt', y, x))
      : graph.or(graph.compare('lt', x, y), graph.compare('eq', x, y));
  if (op === '==') return graph.compare('eq', x, y);
  if (op === '/') return divided(lanes, x, y);
  return graph.arithmetic(op === '+' ? 'add' : op === '-' ? 'sub' : 'mul', x, y);
}

export function binary(lanes: Lanes, op: string, a: Value, b: Value): Value {
  if (op === '!==' || op === '!=') return lanes.graph.not(lanes.truth(binary(lanes, `=${op.slice(1)}`, a, b)));
  if (op === '===') return equal(lanes, a, b);
  if (op === '==' && (isNullish(a) || isNullish(b))) return lanes.where(isNullish(a) ? b : a, isNullish);
  if (!Object.hasOwn(REAL, op)) unsupported(`it uses the operator ${op}`);
  if (typeof a === 'number' && typeof b === 'number') return REAL[op](a, b);
  if (op === '**' && b === 2 && a instanceof Node) return numeric(lanes, '*', a, a);
  const hasText = [a, b].some((operand) => alternatives(operand).some((each) => typeof each === 'string'));
  if (!followOneIndex([a, b]) && !hasText && op !== '**') return numeric(lanes, op, a, b);
  const plain = [a, b].map((operand) =>
    lanes.each(operand, (each) =>
      each instanceof Node || isPrimitive(each) ? each : unsupported('an object is used as a number or as text'),
    ),
  );
  return tabulated(lanes, plain, ([x, y]) => REAL[op](x as number, y as number));
}

function typeOf(value: Value): string {
  if (value instanceof Node) return value.kind === 'bool' ? 'boolean' : 'number';
  return value instanceof Callable ? 'function' : typeof value;
}

export function unary(lanes: Lanes, op: string, value: Value): Value {
  if (op === '!') return lanes.graph.not(lanes.truth(value));
  if (op === 'typeof') return lanes.each(value, typeOf);
  if (op === 'void') return undefined;
  if (op === '~') return binary(lanes, '^', value, -1);
  return op === '-' || op === '+' ? binary(lanes, '*', value, op === '-' ? -1 : 1) : unsupported(`it uses ${op}`);
}
