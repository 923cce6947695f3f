/** States, actions and dice outcomes are plain data: numbers, text, booleans, null, arrays and object literals. */

type Fields = Record<string, unknown>;

export function isObject(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null;
}

/** Text that is equal for equal data, whatever the order of an object's keys. */
export function keyOf(value: unknown): string {
  if (!isObject(value)) return typeof value === 'string' ? JSON.stringify(value) : String(value);
  if (Array.isArray(value)) return `[${value.map(keyOf).join(',')}]`;
  const names = Object.keys(value).filter((name) => value[name] !== undefined);
  const fields = names.sort().map((name) => `${JSON.stringify(name)}:${keyOf(value[name])}`);
  return `{${fields.join(',')}}`;
}

export function sameData(left: unknown, right: unknown): boolean {
  if (left === right) return true;
  if (!isObject(left) || !isObject(right) || Array.isArray(left) !== Array.isArray(right)) return false;
  if (Array.isArray(left)) {
    const items = right as unknown as unknown[];
    for (let at = 0; at < left.length; at++) if (left[at] !== items[at] && !sameData(left[at], items[at])) return false;
    return left.length === right.length;
  }
  let unmatched = 0;
  for (const name in left) {
    if (!sameData(left[name], right[name])) return false;
    if (left[name] !== undefined) unmatched--;
  }
  for (const name in right) if (right[name] !== undefined) unmatched++;
  return unmatched === 0;
}

/** Where a list has this item or its equal, or -1. */
export function placeOf(item: unknown, items: readonly unknown[]): number {
  const place = items.indexOf(item);
  return place >= 0 || !isObject(item) ? place : items.findIndex((other) => sameData(other, item));
}

export function copyData<T>(value: T): T {
  if (!isObject(value)) return value;
  if (Array.isArray(value)) {
    const items = value.slice();
    for (let at = 0; at < items.length; at++) if (isObject(items[at])) items[at] = copyData(items[at]);
    return items as T;
  }
  const fields: Fields = { ...value };
  for (const name in fields) if (isObject(fields[name])) fields[name] = copyData(fields[name]);
  return fields as T;
}

export function freezeData<T>(value: T): T {
  if (!isObject(value) || Object.isFrozen(value)) return value;
  for (const name in value) freezeData(value[name]);
  return Object.freeze(value);
}

/** Says what in `value` is not plain data, or returns undefined. Frozen parts, such as outcomes, may be shared. */
export function whyNotPlain(value: unknown, path: string): string | undefined {
  const flaw = flawIn(value, new Set());
  return flaw && path + flaw;
}

/** The path is spelled out only on the way back from a flaw, since a state may have very many parts. */
function flawIn(value: unknown, seen: Set<object>): string | undefined {
  if (typeof value === 'number') return Number.isNaN(value) ? ' is NaN' : undefined;
  if (['function', 'symbol', 'bigint'].includes(typeof value)) return ` is a ${typeof value}`;
  if (!isObject(value)) return undefined;
  const kind = Object.getPrototypeOf(value)?.constructor?.name ?? 'Object';
  if (kind !== 'Object' && kind !== 'Array') return ` is a ${kind}`;
  if (seen.has(value)) return ' is the same object as another part';
  seen.add(value);
  const parts = Object.values(value);
  for (let at = 0; at < parts.length; at++) {
    const flaw = flawIn(parts[at], seen);
    if (flaw === undefined) continue;
    const name = Object.keys(value)[at];
    return (Array.isArray(value) ? `[${name}]` : `.${name}`) + flaw;
  }
  if (Object.isFrozen(value)) seen.delete(value);
  return undefined;
}
