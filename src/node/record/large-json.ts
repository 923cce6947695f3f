/** JSON that may be longer than the longest string that Node can hold. */
import { statSync } from 'node:fs';
import { readAtMost } from './files.js';

const MOST_AT_ONCE = 2 ** 27;
const [QUOTE, BACKSLASH, COMMA, COLON, OPEN_LIST, CLOSE_LIST, OPEN_MAP, CLOSE_MAP] = Buffer.from('"\\,:[]{}');

function trimmed(bytes: Buffer): Buffer {
  let [from, to] = [0, bytes.length];
  while (from < to && bytes[from] <= 32) from++;
  while (from < to && bytes[to - 1] <= 32) to--;
  return bytes.subarray(from, to);
}

/** Cuts at each `separator` that is outside all strings and brackets. */
function* split(bytes: Buffer, separator: number): Generator<Buffer> {
  let [from, depth] = [0, 0];
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) {
      for (at++; at < bytes.length && bytes[at] !== QUOTE; at++) if (bytes[at] === BACKSLASH) at++;
    } else if (byte === OPEN_LIST || byte === OPEN_MAP) depth++;
    else if (byte === CLOSE_LIST || byte === CLOSE_MAP) depth--;
    else if (byte === separator && depth === 0) {
      yield bytes.subarray(from, at);
      from = at + 1;
    }
  }
  yield bytes.subarray(from);
}

/** Parses a long list or map item by item. Anything malformed ends up with `JSON.parse`, which refuses it. */
export function parseLarge(text: Buffer, mostAtOnce = MOST_AT_ONCE): unknown {
  const bytes = trimmed(text);
  const closer = { [OPEN_LIST]: CLOSE_LIST, [OPEN_MAP]: CLOSE_MAP }[bytes[0]];
  if (bytes.length <= mostAtOnce || closer === undefined) return JSON.parse(bytes.toString());
  if (bytes.at(-1) !== closer) throw new SyntaxError('A bracket is not closed.');
  const inside = trimmed(bytes.subarray(1, -1));
  const items = inside.length === 0 ? [] : [...split(inside, COMMA)];
  if (closer === CLOSE_LIST) return items.map((item) => parseLarge(item, mostAtOnce));
  const fields = items.map((item) => {
    const [key] = split(item, COLON);
    return [JSON.parse(key.toString()), parseLarge(item.subarray(key.length + 1), mostAtOnce)];
  });
  return Object.fromEntries(fields);
}

export function readLargeJson(path: string): unknown {
  const bytes = readAtMost(path, statSync(path).size);
  return parseLarge(bytes.subarray(bytes.toString('utf8', 0, 3) === '\uFEFF' ? 3 : 0));
}

/** The text of a value in pieces, with its maps taken apart down to `depth`. */
export function* jsonPieces(value: unknown, depth: number): Generator<string> {
  const isMap = depth > 0 && typeof value === 'object' && value !== null && !Array.isArray(value);
  const fields = isMap ? Object.entries(value).filter(([, inner]) => inner !== undefined) : [];
  for (const [index, [key, inner]] of fields.entries()) {
    yield `${index === 0 ? '{' : ','}${JSON.stringify(key)}:`;
    yield* jsonPieces(inner, depth - 1);
  }
  yield fields.length > 0 ? '}' : JSON.stringify(value);
}
