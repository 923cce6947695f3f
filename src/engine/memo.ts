/** The functions that `memo` has made. Calling one early changes nothing, so the compiler may list its values. */
export const remembering = new WeakSet<object>();

/** Builds each of the values numbered below `size` on first use. It is an array, since a Map costs more than a roll. */
export function memo<Built>(size: number, build: (index: number) => Built): (index: number) => Built {
  const built = new Array<Built | undefined>(size).fill(undefined);
  const at = (index: number): Built => {
    built[index] ??= build(index);
    return built[index];
  };
  remembering.add(at);
  return at;
}

type Store<Key, Value> = Pick<Map<Key, Value>, 'get' | 'has'> & { set(key: Key, value: Value): unknown };

/** What a Map or a WeakMap holds for the key. If it holds nothing yet, that is made and kept. */
export function cached<Key, Value>(known: Store<Key, Value>, key: Key, make: () => NoInfer<Value>): Value {
  if (!known.has(key)) known.set(key, make());
  return known.get(key) as Value;
}
