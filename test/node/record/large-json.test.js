import fc from 'fast-check';
import { expect, test } from 'vitest';
import { jsonPieces, parseLarge } from '../../../src/node/record/large-json.js';

test('a record that is too long for one string is written and read in pieces', () => {
  const read = (text) => parseLarge(Buffer.from(text), 3);
  const roundTrips = fc.property(fc.jsonValue({ stringUnit: 'binary' }), (value) => {
    const text = JSON.stringify(value);
    expect([...jsonPieces(value, 2)].join('')).toBe(text);
    for (const saved of [text, JSON.stringify(value, null, 2)]) expect(JSON.stringify(read(saved))).toBe(text);
  });
  fc.assert(roundTrips, { seed: 1, numRuns: 500 });
  const text = JSON.stringify({ cells: [{ 'a"]': [1, 2] }, { b: '},' }] });
  for (let cut = 0; cut < text.length; cut++) expect(() => read(text.slice(0, cut))).toThrow(SyntaxError);
});
