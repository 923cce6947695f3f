/** Going through the keys of objects. */
import { isObject } from '../../engine/plain-data.js';
import { unsupported } from '../refusal.js';
import type { Lanes } from './lanes.js';
import { fieldsOf, get, listOf, push, put } from './objects.js';
import { alternatives, Fields, isNullish, type List, Sequence, type Value } from './values.js';

/** The keys of an object, which must be the same in every game. */
export function keysOf(object: Value): string[] {
  const [first, ...others] = [...new Set(alternatives(object))].map((each) => {
    if (each instanceof Fields && each.optional?.size) unsupported('objects differ in their keys');
    if (each instanceof Fields && !(each instanceof Sequence)) return Object.keys(each.fields);
    const plain = isObject(each) && [Object.prototype, null].includes(Object.getPrototypeOf(each));
    return plain ? Object.keys(each) : unsupported('it lists the keys of something that is no plain object');
  });
  return others.every((keys) => JSON.stringify(keys) === JSON.stringify(first))
    ? first
    : unsupported('objects differ in their keys');
}

/** A field that is null at times has keys only in the games where it is not. */
function present(lanes: Lanes, value: Value): Value {
  lanes.doubt(lanes.where(value, isNullish), 'it lists the keys of null');
  return lanes.reached(lanes.narrowed(value, (each) => !isNullish(each)));
}

const isIndex = (key: string): boolean => /^(0|[1-9]\d{0,8})$/.test(key);

/** A list with an item for each of an object's keys. Games may differ in keys that are whole numbers, whose order is fixed. */
export function listByKey(lanes: Lanes, given: Value, itemOf: (key: string, value: Value) => Value): List {
  const object = present(lanes, given);
  const optional = object instanceof Fields ? object.optional : undefined;
  if (!optional?.size || ![...optional.keys()].every(isIndex))
    return listOf(
      lanes,
      keysOf(object).map((key) => itemOf(key, get(lanes, object, key))),
    );
  const list = listOf(lanes, []);
  for (const key of Object.keys((object as Fields).fields))
    lanes.under(optional.get(key) ?? true, () => push(lanes, list, itemOf(key, get(lanes, object, key))));
  return list;
}

export function assign(lanes: Lanes, target: Value, given: Value): void {
  const source = present(lanes, given);
  for (const key of keysOf(source)) put(lanes, target, key, get(lanes, source, key));
}

/** A new object with the fields that a pattern has not `taken`. */
export function restOf(lanes: Lanes, object: Value, taken: readonly Value[]): Fields {
  if (!taken.every((key) => typeof key === 'string')) unsupported('objects differ in their keys');
  const keys = keysOf(object).filter((key) => !taken.includes(key));
  return fieldsOf(
    lanes,
    keys.map((key) => [key, get(lanes, object, key)]),
  );
}
