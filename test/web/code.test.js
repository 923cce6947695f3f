import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { link } from '../../src/web/code/link.js';
import { webCode } from '../../src/web/code/web-code.js';

const { stackTraceLimit } = Error;
beforeAll(() => vi.stubGlobal('postMessage', () => {}));
afterAll(() => {
  vi.unstubAllGlobals();
  Error.stackTraceLimit = stackTraceLimit;
});

/** Runs the first file as a worker of the page would. */
function exportsOf(texts) {
  const kinds = { json: 'json', txt: 'text', cjs: 'script' };
  const files = Object.entries(texts).map(([name, text]) => ({
    name,
    text,
    kind: kinds[name.split('.')[1]] ?? 'module',
    imports: {},
  }));
  const bundle = link(files, files[0].name);
  const host = webCode(0.05, () => bundle);
  return host.guard({ bundles: [bundle], hasUserCode: true }).run(() => host.evaluate(bundle));
}

test('a page runs TypeScript with its imports of every kind', () => {
  const found = exportsOf({
    'game.ts': `import { die, type Game } from 'dicesim';
      import { twice } from './helper.js';
      import data from './data.json' with { type: 'json' };
      import old from './old.cjs';
      import words from './words.txt';
      enum Suit { Hearts = 2, Spades }
      class Box<T> { #kept: T; constructor(readonly size: number, kept: T) { this.#kept = kept; } get kept() { return this.#kept; } }
      let sum = 0;
      outer: for (const a of [1, 2, 3]) for (let b = 0; b < 3; b++) if (b > a) continue outer; else do sum++; while (false)
      export default [twice(data.n), old.one, words, Suit.Spades, new Box(1, 'x').kept, sum, typeof die] satisfies unknown[];`,
    'helper.ts': 'export const twice = (n: number): number => 2 * n;',
    'data.json': '{ "n": 21 }',
    'old.cjs': 'loose = 1; exports.one = loose; delete globalThis.loose;',
    'words.txt': 'a\nb',
  });
  expect(found.default).toEqual([42, 1, 'a\nb', 3, 'x', 8, 'function']);
});

test.each([
  ['let a = 1;\nlet a = 2;', /^game\.ts:2: Identifier 'a' has already been declared/],
  ["\nimport { readFileSync } from 'node:fs';\nreadFileSync;", /^game\.ts:2: This page cannot import 'node:fs'/],
  ["import { fail } from './helper';\n\nfail();", /^helper\.ts:2: TypeError: .* \(called from game\.ts:3\)$/],
  ['\n\nMath.random();', /^game\.ts:3: Math\.random\(\) would not reproduce/],
  [
    "import { count } from './helper';\nwhile (true) {\n  for (let i = 0; i < 5; i++) count();\n}",
    /^game\.ts:2: One step ran/,
  ],
  ['for (;;)\n  try {\n    for (;;);\n  } catch {}', /^game\.ts:[13]: One step ran/],
  ['\nconst both = (n) => (n === 0 ? 0 : both(n - 1) + both(n - 1));\nboth(99);', /^game\.ts:2: One step ran/],
])('a fault in %j is told with its line', (text, message) => {
  const helper = 'export function fail() {\n  null.x;\n}\nexport function count() {\n  for (let i = 0; i < 3; i++);\n}';
  expect(() => exportsOf({ 'game.ts': text, 'helper.ts': helper })).toThrow(message);
});
