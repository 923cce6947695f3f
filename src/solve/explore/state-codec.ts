import { ContractError } from '../../engine/errors.js';
import { type Growing, integers } from './growing.js';
import { literalOf, mould, WORTH_A_MOULD } from './moulds.js';

/**
 * Plain data as 32-bit tokens, which are several times quicker to hash than JSON. A token below ARRAY is that whole
 * number; then come an array with its length, and an entry of the dictionary: an object's keys or any other value.
 * Solved strategies in a record are stored this way, so the encoding is part of the format.
 */
const ARRAY = 1 << 29;
const ENTRY = 1 << 30;

export type Entry = { keys: string[] } | { text: string } | { literal: string };

const LITERALS: Record<string, unknown> = { true: true, false: false, null: null, undefined };

export class StateCodec {
  readonly dictionary: Entry[] = [];
  /** What `encode` last wrote. */
  readonly tokens = integers();
  private readonly values: unknown[] = [];
  private readonly atoms = new Map<unknown, number>();
  private readonly shapesByFirstKey = new Map<string | undefined, { keys: string[]; token: number }[]>();
  private position = 0;
  private appended = 0;
  private moulded: ((state: unknown, out: Growing<Int32Array>, general: StateCodec) => void) | undefined = undefined;
  private reader: ((tokens: Int32Array, out: undefined, general: StateCodec) => unknown) | undefined = undefined;

  constructor(dictionary: readonly Entry[] = []) {
    for (const entry of dictionary) {
      if ('keys' in entry) this.shape(entry.keys);
      else if ('text' in entry) this.atom(entry.text);
      else this.atom(Object.hasOwn(LITERALS, entry.literal) ? LITERALS[entry.literal] : Number(entry.literal));
    }
  }

  encode(state: unknown): void {
    this.tokens.length = 0;
    this.appendState(state, this.tokens);
  }

  decode(tokens: Int32Array, from: number): unknown {
    this.position = from;
    return this.reader === undefined ? this.read(tokens) : this.reader(tokens, undefined, this);
  }

  /** What follows a token: an object's keys, a list's length, or for any other value nothing. */
  keysAfter(token: number): string[] | number | undefined {
    if (token < ENTRY) return token < ARRAY ? undefined : token - ARRAY;
    const entry = this.dictionary[token - ENTRY];
    return 'keys' in entry ? entry.keys : undefined;
  }

  /** Just past the value that starts at `from`. */
  endOf(tokens: Int32Array, from: number): number {
    let end = from;
    for (let left = 1; left > 0; left--) {
      const keys = this.keysAfter(tokens[end++]) ?? 0;
      left += typeof keys === 'number' ? keys : keys.length;
    }
    return end;
  }

  appendState(state: unknown, tokens: Growing<Int32Array>): void {
    if (this.moulded !== undefined) this.moulded(state, tokens, this);
    else {
      this.append(state, tokens);
      if (++this.appended === WORTH_A_MOULD) this.mouldOn(state);
    }
  }

  appendNumber(value: number, tokens: Growing<Int32Array>): void {
    tokens.push((value << 2) >> 2 === value ? value : this.atom(value));
  }

  private mouldOn(state: unknown): void {
    const tokenOf = (part: object) => (Array.isArray(part) ? ARRAY + part.length : this.shape(Object.keys(part)));
    this.moulded = mould(state, {
      otherwise: (part) =>
        `(typeof (item = ${part}) === 'number' ? general.appendNumber(item, out) : general.append(item, out))`,
      body: (sample, parts) => `out.push(${tokenOf(sample)}); ${parts.join('; ')};`,
    });
    this.reader = mould(state, {
      fitTest: (sample) => `const fits = value[general.position] === ${tokenOf(sample)};`,
      otherwise: () =>
        `((item = value[general.position]) < ${ARRAY} ? (general.position++, item) : general.read(value))`,
      body: (sample, parts) => `general.position++; return ${literalOf(sample, parts)};`,
    });
  }

  append(value: unknown, tokens: Growing<Int32Array>): void {
    if (typeof value === 'number') this.appendNumber(value, tokens);
    else if (typeof value !== 'object' || value === null) tokens.push(this.atom(value));
    else if (Array.isArray(value)) {
      tokens.push(ARRAY + value.length);
      for (let index = 0; index < value.length; index++) this.append(value[index], tokens);
    } else {
      const prototype = Object.getPrototypeOf(value);
      if (prototype !== Object.prototype && prototype !== null) notPlain(value.constructor.name);
      tokens.push(this.shape(Object.keys(value)));
      for (const key in value) this.append((value as Record<string, unknown>)[key], tokens);
    }
  }

  private read(tokens: Int32Array): unknown {
    const token = tokens[this.position++];
    if (token < ARRAY) return token;
    if (token < ENTRY) {
      const items = [];
      for (let left = token - ARRAY; left > 0; left--) items.push(this.read(tokens));
      return items;
    }
    const entry = this.dictionary[token - ENTRY];
    if (!('keys' in entry)) return this.values[token - ENTRY];
    const fields: Record<string, unknown> = {};
    for (const key of entry.keys) fields[key] = this.read(tokens);
    return fields;
  }

  private atom(value: unknown): number {
    const known = this.atoms.get(value);
    if (known !== undefined) return known;
    if (['function', 'symbol', 'bigint'].includes(typeof value)) notPlain(typeof value);
    const token = this.add(typeof value === 'string' ? { text: value } : { literal: String(value) }, value);
    this.atoms.set(value, token);
    return token;
  }

  private shape(keys: string[]): number {
    const shapes = this.shapesByFirstKey.get(keys[0]) ?? [];
    for (const shape of shapes) {
      let same = shape.keys.length === keys.length;
      for (let index = 1; same && index < keys.length; index++) same = shape.keys[index] === keys[index];
      if (same) return shape.token;
    }
    const token = this.add({ keys }, undefined);
    this.shapesByFirstKey.set(keys[0], [...shapes, { keys, token }]);
    return token;
  }

  private add(entry: Entry, value: unknown): number {
    this.values.push(value);
    return ENTRY + this.dictionary.push(entry) - 1;
  }
}

function notPlain(kind: string): never {
  throw new ContractError(`The state must be plain data (numbers, text, arrays, objects), but it holds a ${kind}.`);
}
