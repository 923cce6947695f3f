/** Sets and Maps: those that a step makes for itself, as lists of keys and values, and lookups in any others. */
import { type Bool, Node } from '../graph.js';
import { unsupported } from '../refusal.js';
import { forEach, READING } from './arrays.js';
import type { Lanes } from './lanes.js';
import { asList, atNumber, get, itemAt, listOf, push, setItem } from './objects.js';
import { binary } from './operators.js';
import { Callable, isNullish, isNumber, Sequence, type Value } from './values.js';
import { Walk } from './walk.js';

const unused = (): Value => undefined;

/** As keys, NaN equals itself and -0 is 0, so a computed one has to be whole. */
const asKey = (lanes: Lanes, key: Value): Value =>
  lanes.each(key, (each) => (each instanceof Node && isNumber(each) ? lanes.integer(each) : each === 0 ? 0 : each));

/** `new Set(items)` or `new Map(items)`. */
export function collectionOf(lanes: Lanes, kind: SetConstructor | MapConstructor, items: Value): Sequence {
  const keys = listOf(lanes, []);
  const values = kind === Set ? keys : listOf(lanes, []);
  const lists = [keys, values];
  const pairs = () =>
    listOf(
      lanes,
      forEach(lanes, keys, (key, at) => listOf(lanes, [key, itemAt(lanes, values, at)])),
      keys.length,
    );
  const made = new Sequence(kind === Set ? () => keys : pairs, lists, false);
  const find = (key: Value): { place: Value; found: Bool } => {
    const place = READING.indexOf(lanes, keys, [asKey(lanes, key)], unused);
    return { place, found: lanes.truth(binary(lanes, '>=', place, 0)) };
  };
  const has = (key: Value) => lanes.truth(READING.includes(lanes, keys, [asKey(lanes, key)], unused));
  const put = (key: Value, value: Value): Value => {
    const { place, found } = kind === Set ? { place: 0, found: has(key) } : find(key);
    if (kind === Map) lanes.under(found, () => setItem(lanes, values, place, value));
    lanes.under(lanes.graph.not(found), () => {
      push(lanes, keys, asKey(lanes, key));
      if (kind === Map) push(lanes, values, value);
    });
    return made;
  };
  const valueAt = (key: Value): Value => {
    const { place, found } = find(key);
    return lanes.select(
      found,
      lanes.under(found, () => itemAt(lanes, values, lanes.integer(place))),
      undefined,
    );
  };
  const methods: Record<string, Callable['call']> = {
    has: ([key]) => has(key),
    keys: () => new Sequence(() => keys, lists),
    values: () => new Sequence(() => values, lists),
    entries: () => new Sequence(pairs, lists),
    ...(kind === Set
      ? { add: ([key]) => put(key, key) }
      : { set: ([key, value]) => put(key, value), get: ([key]) => valueAt(key) }),
  };
  for (const [name, call] of Object.entries(methods))
    made.fields[name] = new Callable((args, self) =>
      self === made ? call(args) : unsupported(`it borrows .${name}()`),
    );
  if (!isNullish(items)) {
    forEach(lanes, new Walk(lanes, items).list, (item) =>
      kind === Set
        ? put(item, item)
        : put(...([0, 1].map((at) => get(lanes, asList(lanes, item), at)) as [Value, Value])),
    );
  }
  return made;
}

/** `get` or `has` of a Map or a Set outside the step, with a key that is a computed number. */
export function lookUpIn(lanes: Lanes, owner: Map<Value, Value> | Set<Value>, gets: boolean, key: Value): Value {
  const table: Record<number, Value> = {};
  for (const [each, value] of owner.entries()) if (Number.isInteger(each)) table[each as number] = gets ? value : true;
  const found = atNumber(lanes, table, lanes.integer(key));
  return gets ? found : lanes.truth(found);
}
