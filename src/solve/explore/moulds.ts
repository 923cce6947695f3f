/**
 * A game's states mostly have one shape, and code that is written for it copies and encodes them several times faster
 * than code for any data. Whatever part of a state does not fit goes the general way, so no result depends on this.
 */
import { cached } from '../../engine/memo.js';
import { copyData, isObject } from '../../engine/plain-data.js';

/** Calls after which a mould is worth making. */
export const WORTH_A_MOULD = 300;
const LONGEST_LIST = 32;
const MOST_CONTAINERS = 40;
const MOST_KEPT = 100;

/** The text of the functions for one object or list, `value`, whose parts have been handled by the calls in `parts`. */
interface Wording {
  /** For a part that has no function of its own. */
  otherwise(part: string): string;
  body(sample: object, parts: string[]): string;
  /** For functions that read `value` as a whole, where others take it apart: the code that sets `fits`. */
  fitTest?(sample: object): string;
}

/** By their text. The rule sets of a sweep share them, and with that the work of V8's optimiser. */
const made = new Map<string, unknown>();

function fitTest(sample: object): string {
  if (Array.isArray(sample)) return `const fits = Array.isArray(value) && value.length === ${sample.length};`;
  const keys = Object.keys(sample).map((key, at) => `at === ${at} ? key === ${JSON.stringify(key)} : `);
  return `let at = 0;
    if (typeof value === 'object') for (const key in value) at = (${keys.join('')}false) ? at + 1 : -1;
    const fits = at === ${keys.length} && value.constructor === Object;`;
}

function isMouldable(part: unknown): part is object {
  if (Array.isArray(part)) return part.length <= LONGEST_LIST;
  // In a literal, that key would set the prototype.
  return isObject(part) && Object.keys(part).length > 0 && !Object.hasOwn(part, '__proto__');
}

/** A function of `(value, out, general)`. Undefined where code cannot be made from text, as on some pages. */
export function mould<Made>(sample: unknown, wording: Wording): Made | undefined {
  const { otherwise, body } = wording;
  const pathTo = (key: string | number) => (wording.fitTest ? 'value' : `value[${JSON.stringify(key)}]`);
  const functions: string[] = [];
  const callFor = (part: unknown, path: string): string => {
    if (!isMouldable(part) || functions.length === MOST_CONTAINERS) return otherwise(path);
    const number = functions.push('') - 1;
    const keys = Array.isArray(part) ? [...part.keys()] : Object.keys(part);
    const parts = keys.map((key) => callFor(Reflect.get(part, key), pathTo(key)));
    functions[number] = `function part${number}(value, out, general) { let item; ${(wording.fitTest ?? fitTest)(part)}
      if (!fits) return ${otherwise('value')}; ${body(part, parts)} }`;
    return `part${number}(${path}, out, general)`;
  };
  callFor(sample, 'value');
  if (functions.length === 0) return undefined;
  const text = `'use strict'; ${functions.join('\n')} return part0;`;
  if (made.size === MOST_KEPT) made.clear();
  try {
    return cached(made, text, () => new Function(text)()) as Made;
  } catch {
    return undefined;
  }
}

/** The text of an object or list like the sample, with these parts. */
export function literalOf(sample: object, parts: string[]): string {
  if (Array.isArray(sample)) return `[${parts}]`;
  return `{ ${Object.keys(sample).map((key, at) => `${JSON.stringify(key)}: ${parts[at]}`)} }`;
}

const COPYING: Wording = {
  otherwise: (part) => `(typeof (item = ${part}) === 'object' ? general(item) : item)`,
  body: (sample, parts) => `return ${literalOf(sample, parts)};`,
};

/** Does what `copyData` does, and sooner once it knows the shape. */
export class Copier {
  private copies = 0;
  private moulded: ((value: unknown, out: undefined, general: typeof copyData) => unknown) | undefined = undefined;

  copy(state: unknown): unknown {
    if (this.moulded !== undefined) return this.moulded(state, undefined, copyData);
    if (++this.copies === WORTH_A_MOULD) this.moulded = mould(state, COPYING);
    return copyData(state);
  }
}
