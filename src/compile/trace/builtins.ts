/** Functions that are not traced: those of JavaScript, and those that make dice. */
import * as makers from '../../engine/dice/dice.js';
import { pool } from '../../engine/dice/pool.js';
import { isObject } from '../../engine/plain-data.js';
import { highOf, isInt, lowOf, Node, type Num } from '../graph.js';
import { unsupported } from '../refusal.js';
import { append, forEach, made } from './arrays.js';
import { lookUpIn } from './collections.js';
import { assign, keysOf, listByKey } from './keys.js';
import type { Lanes } from './lanes.js';
import { asList, fieldsOf, get, isComputed, listOf, within } from './objects.js';
import { binary, followOneIndex, signOfZero, tabulated } from './operators.js';
import {
  alternatives,
  Callable,
  Fields,
  HOLE,
  isConstant,
  isList,
  isNumber,
  List,
  NEVER,
  Sequence,
  type Value,
} from './values.js';
import { Walk } from './walk.js';

export type Call = (callee: Value, args: Value[], self?: Value) => Value;
type StandIn = (lanes: Lanes, args: Value[], call: Call) => Value;

const methodsOf = (owner: object): unknown[] =>
  Object.values(Object.getOwnPropertyDescriptors(owner)).map(({ value }) => value);

const LOOKUPS: unknown[] = [Map.prototype.get, Map.prototype.has, Set.prototype.has];

/** These change nothing, and give the same for the same. */
const PURE = new Set<unknown>([
  ...[Math, Number, Number.prototype, String.prototype]
    .flatMap(methodsOf)
    .filter((each) => typeof each === 'function' && each.name !== 'random'),
  ...[String, Boolean, ...LOOKUPS, pool, makers.die, makers.always],
]);
// While a game runs, Math.random is a function of ours that throws.
PURE.delete(Math.random);

/** Of all items that a list has. `Math.max(...list)` comes here without its arguments being spread. */
export function extremeOf(lanes: Lanes, op: 'min' | 'max', list: List): Num {
  const { graph } = lanes;
  const numbers = forEach(lanes, list, (item) => lanes.number(item));
  const known = numbers.filter((number) => number !== NEVER) as Num[];
  const none = op === 'min' ? Infinity : -Infinity;
  // Starting from a bound in place of Infinity keeps whole numbers whole.
  const bound = op === 'min' ? Math.max(...known.map(highOf)) : Math.min(...known.map(lowOf));
  let found: Num = known.length > 0 && known.every(isInt) ? bound : none;
  for (const [index, number] of numbers.entries()) {
    if (number !== NEVER)
      found = graph.select(within(lanes, index, list), graph.arithmetic(op, found, number as Num), found);
  }
  return graph.select(within(lanes, 0, list), found, none);
}

function rounding(lanes: Lanes, op: 'floor' | 'ceil' | 'trunc' | 'round', value: Value): Num {
  const { graph } = lanes;
  const number = lanes.number(value);
  if (isInt(number)) return number;
  if (op !== 'round') return lanes.integer(graph.rounded(op, number));
  const up = graph.rounded('ceil', number);
  return graph.arithmetic(
    'sub',
    lanes.integer(up),
    lanes.number(graph.compare('lt', number, graph.arithmetic('sub', up, 0.5))),
  );
}

function absolute(lanes: Lanes, number: Num): Num {
  const { graph } = lanes;
  const either = graph.arithmetic('max', number, graph.arithmetic('sub', 0, number));
  return lowOf(number) >= 0 ? number : isInt(either) ? graph.clamp(either, highOf(either)) : either;
}

function arrayFrom(lanes: Lanes, [source, change]: Value[], call: Call): List {
  const changed = (item: Value, index: number) => (change === undefined ? item : call(change, [item, index]));
  if (!alternatives(source).every((each) => isList(each) || each instanceof Sequence)) {
    if (String(keysOf(source)) !== 'length') unsupported('Array.from() is given something that is no array');
    return made(lanes, get(lanes, source, 'length'), (index) => changed(undefined, index));
  }
  const copy = listOf(lanes, []);
  const walk = new Walk(lanes, source);
  append(lanes, copy, walk.list);
  const items = forEach(lanes, copy, changed);
  walk.requireUnchanged();
  return listOf(lanes, items, copy.length);
}

function assignAll(lanes: Lanes, [target, ...sources]: Value[]): Value {
  if (!alternatives(target).every((each) => each instanceof Fields))
    unsupported('Object.assign() is given no object of the game');
  for (const source of sources) assign(lanes, target, source);
  return target;
}

/** `met` are the objects so far, since one that is there twice would have to stay one. */
function cloned(lanes: Lanes, value: Value, met = new Set<Value>()): Value {
  const cloneOne = (each: Value): Value => {
    if (each instanceof Callable || typeof each === 'function') unsupported('it clones a function');
    if (each instanceof Node || !isObject(each)) return each;
    if (met.has(each)) unsupported('it clones an object that is there twice');
    met.add(each);
    if (!isList(each))
      return fieldsOf(
        lanes,
        keysOf(each).map((key) => [key, cloned(lanes, get(lanes, each, key), met)]),
      );
    const list = asList(lanes, each);
    return listOf(
      lanes,
      forEach(lanes, list, (item) => cloned(lanes, item, met)),
      list.length,
    );
  };
  const isWhole = (each: Value) => each instanceof Node || !(isObject(each) || typeof each === 'function');
  return alternatives(value).every(isWhole) ? value : lanes.branch(value, cloneOne);
}

const FOR_NUMBERS = new Map<unknown, StandIn>([
  [Math.min, (lanes, args) => extremeOf(lanes, 'min', listOf(lanes, args))],
  [Math.max, (lanes, args) => extremeOf(lanes, 'max', listOf(lanes, args))],
  [Math.abs, (lanes, [value]) => absolute(lanes, lanes.number(value))],
  [
    Math.sign,
    (lanes, [value]) => binary(lanes, '-', binary(lanes, '>', lanes.integer(value), 0), binary(lanes, '<', value, 0)),
  ],
  ...(['floor', 'ceil', 'trunc', 'round'] as const).map((op): [unknown, StandIn] => [
    Math[op],
    (lanes, [value]) => rounding(lanes, op, value),
  ]),
  [Number, (lanes, [value]) => binary(lanes, '*', value, 1)],
  [Boolean, (lanes, [value]) => lanes.truth(value)],
]);

const FOR_OBJECTS = new Map<unknown, StandIn>([
  [
    Array,
    (lanes, args) =>
      args.length === 1 && alternatives(args[0]).every(isNumber)
        ? made(lanes, args[0], () => HOLE)
        : unsupported('Array() is given items'),
  ],
  [Array.from, arrayFrom],
  [Array.isArray, (lanes, [value]) => lanes.where(value, isList)],
  [Object.assign, assignAll],
  [
    structuredClone,
    (lanes, args) => (args.length === 1 ? cloned(lanes, args[0]) : unsupported('it transfers something')),
  ],
  [Object.keys, (lanes, [object]) => listByKey(lanes, object, (key) => key)],
  [Object.values, (lanes, [object]) => listByKey(lanes, object, (_, value) => value)],
  [Object.entries, (lanes, [object]) => listByKey(lanes, object, (key, value) => listOf(lanes, [key, value]))],
  [
    Object.fromEntries,
    (lanes, [given]) => {
      const { items, length } = asList(lanes, given);
      const entries = items.map((entry) => [get(lanes, entry, 0), get(lanes, entry, 1)] as [string, Value]);
      return length === items.length && entries.every(([key]) => typeof key === 'string')
        ? fieldsOf(lanes, entries)
        : unsupported('objects differ in their keys');
    },
  ],
]);

const isDice = (value: Value): boolean => value instanceof makers.Dice || (isObject(value) && 'keepHighest' in value);

const tellsZerosApart = (callee: Value, [a, b]: Value[]): boolean =>
  a === 0 && ((callee === Math.pow && Number(b) < 0) || (callee === Math.atan2 && Number(b) <= 0));

/** The stand-in for a function, or undefined if it has to be traced. */
export function builtIn(lanes: Lanes, callee: Value, self: Value, call: Call): Callable['call'] | undefined {
  const forObjects = FOR_OBJECTS.get(callee);
  if (forObjects !== undefined) return (args) => forObjects(lanes, args, call);
  if (!PURE.has(callee) && !alternatives(self).every(isDice)) return undefined;
  return (given) => {
    if (
      (self instanceof Map || self instanceof Set) &&
      LOOKUPS.includes(callee) &&
      isComputed(given[0]) &&
      alternatives(given[0]).every(isNumber)
    )
      return lookUpIn(lanes, self, callee === Map.prototype.get, given[0]);
    const standIn = FOR_NUMBERS.get(callee);
    if (standIn !== undefined && !followOneIndex(given)) return standIn(lanes, given, call);
    // Such as the faces of die([...]).
    const args = given.map((arg) =>
      callee === makers.die && arg instanceof List && arg.length === arg.items.length && arg.items.every(isConstant)
        ? arg.items
        : arg,
    );
    return tabulated(lanes, [self, ...args], ([owner, ...values]) => {
      return tellsZerosApart(callee, values) ? signOfZero() : Reflect.apply(callee as () => Value, owner, values);
    });
  };
}
