/** The methods of arrays, on arrays whose length may differ from game to game. */
import { type Bool, highOf, lowOf } from '../graph.js';
import { unsupported } from '../refusal.js';
import type { Lanes } from './lanes.js';
import { asList, itemAt, listOf, push, requireIndex, setItem, within, written } from './objects.js';
import { binary, equal, tabulated } from './operators.js';
import { inOrder } from './sort.js';
import {
  alternatives,
  type Callable,
  Choice,
  HOLE,
  isBool,
  isList,
  isNumber,
  List,
  NEVER,
  Sequence,
  type Value,
} from './values.js';

const MOST_SORTED = 12;
const MOST_MADE = 32;

/** `visited` names the games that get this far, in a form that holds outside the visit too. */
type Visit = (item: Value, index: number, visited: Bool) => Value;
/** `callback` is the first argument, as something to call. */
type Method = (lanes: Lanes, list: List, args: Value[], callback: Callable['call']) => Value;

/** Traces `visit` for each item in turn, in the games whose list has it and in which `goesOn` holds. */
export function forEach(
  lanes: Lanes,
  list: List,
  visit: Visit,
  goesOn: () => Bool = () => true,
  backwards = false,
): Value[] {
  const { length } = list;
  const indices = [...list.items.keys()];
  const results = (backwards ? indices.reverse() : indices).map((index) => {
    const visited = lanes.graph.and(within(lanes, index, list), goesOn());
    return lanes.under(visited, () => visit(lanes.reached(itemAt(lanes, list, index)), index, visited));
  });
  return list.length === length ? results : unsupported('an array changes its length while it is gone through');
}

/** An array of a length that may be computed. */
export function made(lanes: Lanes, length: Value, itemOf: (index: number) => Value): List {
  const { graph } = lanes;
  const whole = lanes.integer(length);
  const room = lowOf(whole) === highOf(whole) ? lowOf(whole) : Math.min(highOf(whole), MOST_MADE);
  lanes.doubt(graph.outside(whole, 0, room), 'an array is too long');
  const list = listOf(
    lanes,
    new Array(Math.max(0, room)).fill(NEVER),
    length instanceof Choice ? length : graph.clamp(whole, Math.max(0, room)),
  );
  list.items = list.items.map((_, index) => lanes.under(within(lanes, index, list), () => itemOf(index)));
  return list;
}

/** Holes become undefined, as in a spread. */
export function append(lanes: Lanes, list: List, items: Value): void {
  const source = asList(lanes, items);
  const dense = listOf(
    lanes,
    source.items.map((item) => (item === HOLE ? undefined : item)),
    lanes.seen(source.length),
  );
  if (list.length === 0 && lanes.graph.implies(list.born, lanes.live))
    Object.assign(list, { items: dense.items, length: dense.length });
  else forEach(lanes, dense, (item) => push(lanes, list, item));
}

export function pushAll(lanes: Lanes, self: Value, items: List): Value {
  return lanes.branch(self, (list) => {
    if (!(list instanceof List)) unsupported('it changes an array outside the state');
    append(lanes, list, items);
    return lanes.seen(list.length);
  });
}

function search(lanes: Lanes, list: List, test: Visit, backwards = false): { found: Bool; index: Value; item: Value } {
  const { graph } = lanes;
  const result: { found: Bool; index: Value; item: Value } = { found: false, index: -1, item: undefined };
  const visit: Visit = (item, index, visited) => {
    const here = graph.and(visited, lanes.truth(test(item, index, visited)));
    result.index = lanes.select(here, index, result.index);
    result.item = lanes.select(here, item, result.item);
    result.found = graph.or(result.found, here);
  };
  forEach(lanes, list, visit, () => graph.not(result.found), backwards);
  return result;
}

function extreme(lanes: Lanes, op: 'min' | 'max', a: Value, b: Value): Value {
  return lanes.graph.arithmetic(op, lanes.integer(a), lanes.integer(b));
}

/** A position as `slice` reads it: from the end if it is negative, and never outside. */
function position(lanes: Lanes, { length }: List, given: Value, otherwise: Value): Value {
  if (given === undefined) return otherwise;
  const negative = lanes.truth(binary(lanes, '<', given, 0));
  return extreme(
    lanes,
    'max',
    0,
    extreme(lanes, 'min', length, lanes.select(negative, binary(lanes, '+', length, given), given)),
  );
}

function slice(lanes: Lanes, list: List, from: Value, to: Value): List {
  const length = extreme(lanes, 'max', 0, binary(lanes, '-', to, from));
  const items = list.items.slice(0, highOf(lanes.integer(length)));
  return listOf(
    lanes,
    items.map((_, index) =>
      lanes.under(lanes.truth(binary(lanes, '<', index, length)), () =>
        itemAt(lanes, list, binary(lanes, '+', from, index)),
      ),
    ),
    length,
  );
}

const reversed = (lanes: Lanes, list: List): List =>
  listOf(
    lanes,
    forEach(lanes, list, (_, index) => itemAt(lanes, list, binary(lanes, '-', list.length, index + 1))),
    list.length,
  );

function sorted(lanes: Lanes, list: List, [order]: Value[], callback: Callable['call']): List {
  if (list.items.length > MOST_SORTED) unsupported('it sorts a long array');
  const items = forEach(lanes, list, (item) =>
    lanes.each(item, (each) => (each === undefined ? unsupported('it sorts undefined') : each)),
  );
  const isDigit = (each: Value) => isNumber(each) && lowOf(lanes.integer(each)) >= 0 && highOf(each) <= 9;
  const text = (item: Value) =>
    items.every((each) => alternatives(each).every(isDigit)) ? item : binary(lanes, '+', '', item);
  const isBefore = (a: Value, b: Value) => {
    const sign = order === undefined ? undefined : callback([a, b]);
    if (alternatives(sign).some(isBool)) unsupported('the order of a sort is given as true or false');
    return sign === undefined ? binary(lanes, '<', text(a), text(b)) : binary(lanes, '<', sign, 0);
  };
  const goesBefore = (later: number, earlier: number): Bool => {
    const exists = within(lanes, later, list);
    const before = lanes.under(exists, () => isBefore(lanes.reached(items[later]), lanes.reached(items[earlier])));
    return before !== NEVER && lanes.graph.and(exists, lanes.truth(before));
  };
  return listOf(lanes, inOrder(lanes, items, goesBefore), list.length);
}

/** Gives a list the contents of another. */
function replace(lanes: Lanes, list: List, { items, length }: List): List {
  for (const [at, item] of items.entries())
    list.items[at] = written(lanes, list.born, item, at in list.items ? list.items[at] : NEVER);
  list.length = written(lanes, list.born, length, list.length);
  return list;
}

function joined(lanes: Lanes, parts: readonly Value[], into = listOf(lanes, [])): List {
  for (const part of parts)
    lanes.branch(
      lanes.each(part, (each) => isList(each)),
      (many) =>
        many
          ? forEach(lanes, asList(lanes, lanes.narrowed(part, isList)), (item) => push(lanes, into, item)) && undefined
          : push(
              lanes,
              into,
              lanes.narrowed(part, (each) => !isList(each)),
            ),
    );
  return into;
}

export function splice(lanes: Lanes, list: List, [start, count = list.length, ...added]: Value[]): List {
  const from = position(lanes, list, start, 0);
  const to = extreme(lanes, 'min', list.length, binary(lanes, '+', from, extreme(lanes, 'max', 0, count)));
  const taken = slice(lanes, list, from, to);
  const kept = slice(lanes, list, 0, from);
  for (const item of added) push(lanes, kept, item);
  append(lanes, kept, slice(lanes, list, to, list.length));
  kept.items.length = Math.min(kept.items.length, list.items.length + added.length);
  replace(lanes, list, kept);
  return taken;
}

function at(lanes: Lanes, list: List, index: Value): Value {
  const place = lanes.select(lanes.truth(binary(lanes, '<', index, 0)), binary(lanes, '+', list.length, index), index);
  const exists = lanes.graph.and(lanes.truth(binary(lanes, '>=', place, 0)), within(lanes, place, list));
  return lanes.select(
    exists,
    lanes.under(exists, () => itemAt(lanes, list, lanes.integer(place))),
    undefined,
  );
}

const visiting =
  (list: List, callback: Callable['call']): Visit =>
  (item, index) =>
    callback([item, index, list]);
const holding = (lanes: Lanes, list: List, args: Value[], backwards = false) =>
  args.length === 1
    ? search(lanes, list, (item) => equal(lanes, item, args[0]), backwards)
    : unsupported('a search of an array starts in the middle');

export const READING: Record<string, Method> = {
  at: (lanes, list, [index]) => at(lanes, list, index),
  map: (lanes, list, _, callback) => listOf(lanes, forEach(lanes, list, visiting(list, callback)), list.length),
  forEach: (lanes, list, _, callback) => void forEach(lanes, list, visiting(list, callback)),
  keys: (lanes, list) => new Sequence(() => listOf(lanes, [...list.items.keys()], list.length), [list]),
  values: (_, list) => new Sequence(() => list, [list]),
  entries(lanes, list) {
    const pairs = () => forEach(lanes, list, (item, index) => listOf(lanes, [index, item]));
    return new Sequence(() => listOf(lanes, pairs(), list.length), [list]);
  },
  filter(lanes, list, _, callback) {
    const kept = listOf(lanes, []);
    forEach(lanes, list, (item, index) =>
      lanes.under(lanes.truth(callback([item, index, list])), () => push(lanes, kept, item)),
    );
    return kept;
  },
  flatMap(lanes, list, _, callback) {
    const flat = listOf(lanes, []);
    forEach(lanes, list, (item, index) => joined(lanes, [callback([item, index, list])], flat));
    return flat;
  },
  flat: (lanes, list, args) =>
    args.length > 0 ? unsupported('flat() is given a depth') : READING.flatMap(lanes, list, [], ([item]) => item),
  reduce(lanes, list, args, callback) {
    let total = args.length > 1 ? args[1] : NEVER;
    if (args.length < 2) lanes.doubt(lanes.graph.not(within(lanes, 0, list)), 'it reduces an empty array');
    forEach(lanes, list, (item, index, visited) => {
      total = lanes.select(visited, total === NEVER ? item : callback([lanes.seen(total), item, index, list]), total);
    });
    return lanes.reached(total);
  },
  some: (lanes, list, _, callback) => search(lanes, list, visiting(list, callback)).found,
  every: (lanes, list, _, callback) =>
    lanes.graph.not(
      search(lanes, list, (item, index) => lanes.graph.not(lanes.truth(callback([item, index, list])))).found,
    ),
  find: (lanes, list, _, callback) => search(lanes, list, visiting(list, callback)).item,
  findIndex: (lanes, list, _, callback) => search(lanes, list, visiting(list, callback)).index,
  findLast: (lanes, list, _, callback) => search(lanes, list, visiting(list, callback), true).item,
  findLastIndex: (lanes, list, _, callback) => search(lanes, list, visiting(list, callback), true).index,
  includes(lanes, list, args) {
    // It would find NaN, which equals nothing.
    lanes.doubt(lanes.graph.not(equal(lanes, args[0], args[0])), 'it looks for NaN');
    return holding(lanes, list, args).found;
  },
  lastIndexOf: (lanes, list, args) => holding(lanes, list, args, true).index,
  with(lanes, list, [index, value]) {
    const copy = listOf(lanes, []);
    append(lanes, copy, list);
    const place = lanes.integer(index);
    requireIndex(lanes, copy, place);
    setItem(lanes, copy, place, value);
    return copy;
  },
  indexOf: (lanes, list, args) => holding(lanes, list, args).index,
  slice: (lanes, list, [from, to]) =>
    slice(lanes, list, position(lanes, list, from, 0), position(lanes, list, to, list.length)),
  concat: (lanes, list, args) => joined(lanes, [list, ...args]),
  toReversed: reversed,
  toSorted: sorted,
  join: (lanes, list, [between]) =>
    tabulated(lanes, [between, list.length, ...forEach(lanes, list, (item) => item)], ([text, length, ...items]) =>
      items.slice(0, length as number).join(text as string),
    ),
};

export const CHANGING: Record<string, Method> = {
  push(lanes, list, args) {
    for (const item of args) push(lanes, list, item);
    return lanes.seen(list.length);
  },
  pop(lanes, list) {
    const last = at(lanes, list, -1);
    list.length = written(lanes, list.born, extreme(lanes, 'max', 0, binary(lanes, '-', list.length, 1)), list.length);
    return last;
  },
  shift: (lanes, list) => at(lanes, splice(lanes, list, [0, 1]), 0),
  unshift: (lanes, list, args) => splice(lanes, list, [0, 0, ...args]) && lanes.seen(list.length),
  splice: (lanes, list, args) =>
    args.length === 0 || args.slice(0, 2).includes(undefined)
      ? unsupported('splice() lacks a position')
      : splice(lanes, list, args),
  fill(lanes, list, args) {
    if (args.length !== 1) unsupported('fill() is given positions');
    for (const index of list.items.keys()) setItem(lanes, list, index, args[0]);
    return list;
  },
  reverse: (lanes, list) => replace(lanes, list, reversed(lanes, list)),
  sort: (lanes, list, args, callback) => replace(lanes, list, sorted(lanes, list, args, callback)),
};

export function arrayMethod(lanes: Lanes, self: Value, name: string, args: Value[], callback: Callable['call']): Value {
  if (Object.hasOwn(READING, name) && !alternatives(self).some((each) => each instanceof List))
    return READING[name](lanes, asList(lanes, self), args, callback);
  const method = Object.hasOwn(READING, name)
    ? READING[name]
    : Object.hasOwn(CHANGING, name)
      ? CHANGING[name]
      : unsupported(`it uses .${name}() of an array`);
  return lanes.branch(self, (list) =>
    list instanceof List
      ? method(lanes, list, args, callback)
      : name in READING
        ? method(lanes, asList(lanes, list), args, callback)
        : unsupported('it changes an array outside the state'),
  );
}
