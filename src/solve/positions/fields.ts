/** States as a table, with a column for each of their fields. It works on tokens, so that no state is built. */
import { isObject, keyOf } from '../../engine/plain-data.js';
import type { StateCodec } from '../explore/state-codec.js';
import { StateIndex } from '../explore/state-index.js';

/** A number, a word or a flag as it is, and anything else as text. Null where a state lacks the field. */
export type Level = string | number | boolean | null;

export interface Field {
  /** As in code: `turn`, `scores[0]`, `hero.hp`. */
  name: string;
  /** In order. */
  levels: Level[];
  /** By row: an index into the levels. */
  of: Int32Array;
}

/** A list longer than this is one field, as is one whose length varies. */
const MOST_ITEMS = 16;
const SMALL = 1024;

/** One place in the states. It has parts only if it holds an object in every state, or a list of one length. */
class Place {
  readonly parts = new Map<string | number, Place>();
  isWhole = false;
  private kind: 'object' | number | undefined;
  private readonly partsByToken = new Map<number, Place[]>();
  private latest: { token?: number; parts?: Place[] } = { token: undefined, parts: undefined };
  /** The distinct values, and by row the number of one, plus one. `ofSmall` has the same for small whole numbers. */
  column: { values: StateIndex; of: Int32Array; ofSmall: Int32Array } | undefined;

  constructor(readonly name: string) {}

  /** The places of the values that follow this token, or undefined if this place is one field. */
  partsAfter(token: number, codec: StateCodec): Place[] | undefined {
    if (this.isWhole) return undefined;
    if (token !== this.latest.token)
      this.latest = { token, parts: this.partsByToken.get(token) ?? this.learn(token, codec) };
    return this.latest.parts;
  }

  private learn(token: number, codec: StateCodec): Place[] | undefined {
    const keys = codec.keysAfter(token);
    const kind = typeof keys === 'number' ? keys : 'object';
    this.kind ??= kind;
    this.isWhole = keys === undefined || kind !== this.kind || (kind !== 'object' && kind > MOST_ITEMS);
    if (this.isWhole || keys === undefined) return undefined;
    const parts = (typeof keys === 'number' ? [...Array(keys).keys()] : keys).map((key) => {
      const name = typeof key === 'number' ? `${this.name}[${key}]` : this.name === '' ? key : `${this.name}.${key}`;
      this.parts.set(key, this.parts.get(key) ?? new Place(name));
      return this.parts.get(key) as Place;
    });
    this.partsByToken.set(token, parts);
    return parts;
  }

  get wholes(): Place[] {
    return this.isWhole ? [this] : [...this.parts.values()].flatMap((part) => part.wholes);
  }
}

function levelOf(value: unknown): Level {
  if (!isObject(value))
    return typeof value === 'number' && !Number.isFinite(value) ? String(value) : ((value ?? null) as Level);
  const isWord = (item: unknown) => !isObject(item) && /^\S+$/.test(String(item));
  return Array.isArray(value) && value.length > 0 && value.every(isWord) ? value.join(' ') : keyOf(value);
}

/** Numbers go by size, also within text. */
function inOrder(levels: readonly Level[]): number[] {
  const keys = levels.map((level) =>
    typeof level === 'number' ? level : String(level ?? '').replace(/\d+/g, (digits) => digits.padStart(12, '0')),
  );
  const before = (a: string | number, b: string | number) => (typeof a === typeof b ? a < b : typeof a === 'number');
  return [...levels.keys()].sort((a, b) => Number(before(keys[b], keys[a])) - Number(before(keys[a], keys[b])));
}

function fieldAt({ name, column }: Place): Field {
  const { values, of } = column as NonNullable<Place['column']>;
  const found = [null, ...Array.from({ length: values.size }, (_, number) => levelOf(values.state(number)))];
  const order = inOrder(found).filter((index) => index > 0 || of.includes(0));
  const ranks = new Int32Array(found.length);
  for (const [rank, index] of order.entries()) ranks[index] = rank;
  for (let row = 0; row < of.length; row++) of[row] = ranks[of[row]];
  return { name: name || 'state', levels: order.map((index) => found[index]), of };
}

/** With a row for each of these nodes. */
export function fieldsOf(states: StateIndex, nodes: Int32Array): Field[] {
  const { codec, tokens } = states;
  const root = new Place('');
  /** Returns where the value that starts `at` ends. */
  const walk = (place: Place, at: number, row: number): number => {
    const token = tokens[at];
    const { column } = place;
    if (column !== undefined && token >= 0 && token < SMALL) {
      column.ofSmall[token] ||= 1 + column.values.addTokens(tokens, at, 1);
      column.of[row] = column.ofSmall[token];
      return at + 1;
    }
    const parts = place.partsAfter(token, codec);
    if (parts === undefined) {
      const end = codec.endOf(tokens, at);
      if (column !== undefined) column.of[row] = 1 + column.values.addTokens(tokens, at, end - at);
      return end;
    }
    let next = at + 1;
    for (let part = 0; part < parts.length; part++) next = walk(parts[part], next, row);
    return next;
  };
  const walkAll = (): void => {
    for (let row = 0; row < nodes.length; row++) walk(root, states.startOf(nodes[row]), row);
  };
  // Once to learn the places, and once to fill them in.
  walkAll();
  const { wholes } = root;
  for (const place of wholes)
    place.column = { values: new StateIndex(codec), of: new Int32Array(nodes.length), ofSmall: new Int32Array(SMALL) };
  walkAll();
  return wholes.map(fieldAt);
}

/** The rows, sorted by the first field, then by the second, and so on. */
export function rowsInOrder(fields: readonly Field[], count: number): Int32Array {
  let [rows, sorted] = [new Int32Array(count), new Int32Array(count)];
  for (let row = 0; row < count; row++) rows[row] = row;
  for (const { levels, of } of fields.toReversed()) {
    const starts = new Int32Array(levels.length + 1);
    for (let row = 0; row < count; row++) starts[of[row] + 1]++;
    for (let level = 1; level < starts.length; level++) starts[level] += starts[level - 1];
    for (let at = 0; at < count; at++) sorted[starts[of[rows[at]]]++] = rows[at];
    [rows, sorted] = [sorted, rows];
  }
  return rows;
}
