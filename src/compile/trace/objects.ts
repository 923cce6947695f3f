/** Reading and writing the fields of objects and the items of arrays. */
import { isObject } from '../../engine/plain-data.js';
import { type Bool, highOf, Node, type Num } from '../graph.js';
import { unsupported } from '../refusal.js';
import type { Lanes } from './lanes.js';
import { binary, followOneIndex, tabulated } from './operators.js';
import {
  alternatives,
  Callable,
  Choice,
  Fields,
  HOLE,
  isList,
  isNullish,
  isNumber,
  List,
  NEVER,
  Sequence,
  type Value,
} from './values.js';

export const MOST_ITEMS = 256;
const MOST_KEYS = 100_000;
const OUT_OF_RANGE = 'an index is out of range';

/** What a variable or a field holds after a write by the live games. */
export const written = (lanes: Lanes, born: Bool, value: Value, old: Value): Value =>
  lanes.graph.implies(born, lanes.live) ? value : lanes.select(lanes.live, value, old);

export const listOf = (lanes: Lanes, items: Value[], length: Value = items.length): List =>
  items.length > MOST_ITEMS ? unsupported('an array is too long') : new List(items, length, lanes.live);

export const fieldsOf = (lanes: Lanes, entries: Iterable<readonly [string, Value]>, sealed = false): Fields =>
  new Fields(Object.assign(Object.create(null), Object.fromEntries(entries)), lanes.live, sealed);

/** Any array, for reading. */
export function asList(lanes: Lanes, value: Value): List {
  if (value instanceof List) return value;
  if (!(value instanceof Choice)) {
    if (!Array.isArray(value)) unsupported('something that is no array is used as one');
    return listOf(
      lanes,
      Array.from(value, (item, at) => (at in value ? item : HOLE)),
    );
  }
  lanes.doubt(
    lanes.where(value, (each) => !isList(each)),
    'something that is no array is used as one',
  );
  const lists = lanes.reached(lanes.narrowed(value, isList));
  const itemsOf = (each: Value) => (each instanceof List ? each.items : (each as Value[]));
  const room = alternatives(lists).reduce<number>((most, each) => Math.max(most, itemsOf(each).length), 0);
  const itemAt = (at: number) =>
    lanes.each(lists, (each) => (at >= itemsOf(each).length ? NEVER : at in itemsOf(each) ? itemsOf(each)[at] : HOLE));
  return listOf(
    lanes,
    Array.from({ length: room }, (_, at) => itemAt(at)),
    lanes.each(lists, (each) => (each as List).length),
  );
}

export const within = (lanes: Lanes, index: Value, { length }: List): Bool =>
  lanes.truth(binary(lanes, '<', index, lanes.seen(length)));

const filled = (lanes: Lanes, item: Value): Value =>
  alternatives(item).includes(HOLE)
    ? lanes.each(item, (each) => (each === HOLE ? unsupported('an array has a hole') : each))
    : item;

/** An item whose index is known to be within the list. */
export function itemAt(lanes: Lanes, { items }: List, index: Value): Value {
  if (items.length === 0) return NEVER;
  if (index instanceof Node || (index instanceof Choice && !followOneIndex([index])))
    return filled(
      lanes,
      lanes.choice(
        lanes.graph.clamp(lanes.integer(index), items.length - 1),
        items.map((item) => lanes.seen(item)),
      ),
    );
  return filled(
    lanes,
    lanes.each(index, (at) => ((at as number) in items ? lanes.seen(items[at as number]) : NEVER)),
  );
}

export function requireIndex(lanes: Lanes, list: List, index: Num): void {
  const { graph } = lanes;
  lanes.doubt(graph.or(graph.compare('lt', index, 0), graph.not(within(lanes, index, list))), OUT_OF_RANGE);
}

/** A constant with whole numbers for keys, as a table with one more place for every other number. */
export function atNumber(lanes: Lanes, object: Value, key: Num): Value {
  const table = Object(object) as Record<number, Value>;
  const keys = Object.keys(table).map(Number).filter(Number.isInteger);
  if (keys.length === 0) return undefined;
  const [low, high] = [keys.reduce((a, b) => Math.min(a, b)), keys.reduce((a, b) => Math.max(a, b))];
  if (high - low > MOST_KEYS) unsupported('a table is too large');
  const index = lanes.offset(key, low, high - low + 1);
  return lanes.choice(
    index,
    Array.from({ length: highOf(index) + 1 }, (_, at) => table[low + at]),
  );
}

export const isComputed = (key: Value): boolean =>
  key instanceof Node ? isNumber(key) : key instanceof Choice && key.values.some((each) => each instanceof Node);

export function get(lanes: Lanes, object: Value, key: Value): Value {
  if (object instanceof Choice) {
    if (key instanceof Choice && followOneIndex([object, key]))
      return tabulated(lanes, [object, key], ([from, name]) => get(lanes, from, name));
    if (isComputed(key) && object.values.every(isList)) return get(lanes, asList(lanes, object), key);
    return lanes.each(object, (each) => get(lanes, each, key));
  }
  if (isNullish(object)) unsupported(`it reads a field of ${object}`);
  if (object instanceof Node || object instanceof Callable) unsupported('it reads a field of a number or a function');
  if (isComputed(key) && object instanceof List) {
    const index = lanes.integer(key);
    requireIndex(lanes, object, index);
    return itemAt(lanes, object, index);
  }
  if (isComputed(key) && !(object instanceof Fields)) return atNumber(lanes, object, lanes.integer(key));
  if (key instanceof Node || key instanceof Choice)
    return lanes.each(lanes.listed(key), (each) => get(lanes, object, each));
  if (isObject(key) || typeof key === 'function') unsupported('an object is used as a key');
  const name = String(key);
  if (object instanceof Sequence && !object.isIterator && name === 'size') return lanes.seen(object.lists[0].length);
  if (object instanceof Fields) {
    if (name in object.fields) return lanes.seen(object.fields[name]);
    return object.sealed || name in {} ? unsupported(`it uses .${name}`) : undefined;
  }
  if (!(object instanceof List)) return (object as Record<string, Value>)[name];
  if (name === 'length') return lanes.seen(object.length);
  if (!Object.hasOwn(object.items, name)) return name in [] ? unsupported(`it uses .${name} of an array`) : undefined;
  const exists = within(lanes, Number(name), object);
  return lanes.select(
    exists,
    lanes.under(exists, () => itemAt(lanes, object, Number(name))),
    undefined,
  );
}

/** The operator `in`. */
export function has(lanes: Lanes, key: Value, object: Value): Value {
  return lanes.each(object, (each) => {
    const keys = each instanceof Fields && !each.sealed ? { ...each.fields } : each;
    const optional = each instanceof Fields ? each.optional : undefined;
    return tabulated(
      lanes,
      [key, keys],
      ([name, owner]) => optional?.get(String(name)) ?? (name as string) in (owner as object),
    );
  });
}

/** Writes an item whose index is known to be within the room of the list. */
export function setItem(lanes: Lanes, list: List, index: Value, value: Value): void {
  for (const at of list.items.keys()) {
    lanes.under(lanes.truth(binary(lanes, '===', index, at)), () => {
      list.items[at] = written(lanes, list.born, value, list.items[at]);
    });
  }
}

export function push(lanes: Lanes, list: List, value: Value): void {
  const length = lanes.seen(list.length);
  if (list.items.length > MOST_ITEMS) unsupported('an array is too long');
  if (highOf(lanes.integer(length)) >= list.items.length) list.items.push(NEVER);
  setItem(lanes, list, length, value);
  list.length = written(lanes, list.born, binary(lanes, '+', length, 1), list.length);
}

function shorten(lanes: Lanes, list: List, length: Num): void {
  const { graph } = lanes;
  const longer = lanes.truth(binary(lanes, '>', length, lanes.seen(list.length)));
  lanes.doubt(graph.or(graph.compare('lt', length, 0), longer), 'an array has a hole');
  list.length = written(lanes, list.born, graph.clamp(length, list.items.length), list.length);
}

export function put(lanes: Lanes, object: Value, key: Value, value: Value): void {
  if (object instanceof Choice) lanes.branch(object, (each) => put(lanes, each, key, value));
  else if (object instanceof List) {
    if (key === lanes.seen(object.length)) push(lanes, object, value);
    else if (key === 'length') shorten(lanes, object, lanes.integer(value));
    else {
      const index = lanes.integer(key);
      requireIndex(lanes, object, index);
      setItem(lanes, object, key instanceof Choice ? key : index, value);
    }
  } else if (!(object instanceof Fields) || object.sealed) unsupported('it changes something outside the state');
  else if (key instanceof Node || key instanceof Choice)
    lanes.branch(lanes.listed(key), (each) => put(lanes, object, each, value));
  else {
    const name = isObject(key) || key === '__proto__' ? unsupported('an object is used as a key') : String(key);
    const { optional } = object;
    const before = optional?.get(name);
    if (before !== undefined || (!(name in object.fields) && !lanes.graph.implies(object.born, lanes.live))) {
      if (optional === undefined || name in {}) unsupported(`only some games give an object the field ${name}`);
      optional.set(name, lanes.graph.or(before ?? false, lanes.live));
    }
    object.fields[name] = written(lanes, object.born, value, object.fields[name]);
  }
}
