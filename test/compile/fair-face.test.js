import { expect, test } from 'vitest';
import { routineOf } from '../../src/compile/emit/kernel.js';
import { COLUMN_BYTES, Memory } from '../../src/compile/emit/memory.js';
import { fairFace } from '../../src/compile/game/fair-face.js';
import { Graph } from '../../src/compile/graph.js';
import { die } from '../../src/engine/dice/dice.js';
import { boundsOf, Lookup } from '../../src/engine/dice/lookup.js';
import { compile } from '../../src/engine/wasm.js';

const graph = new Graph(() => []);
const word = graph.node('int', 'column', [0]);

/** What the compiled code makes of these words. */
function facesOf(face, words) {
  const memory = new Memory(3);
  const routine = routineOf({ stores: new Map([[2, face]]), floats: new Set() }, memory);
  const program = compile([routine], memory.bytes);
  const all = new Int32Array(program.memory);
  for (const table of memory.tables) all.set(table.words, table.address / 4);
  all.set(words);
  program.routines[0](4 * words.length);
  return [...all.subarray(COLUMN_BYTES / 2, COLUMN_BYTES / 2 + words.length)];
}

// Seeded games would hardly ever meet these words.
test.each([2, 3, 4, 6, 8, 12, 16])('a d%i changes its face at the very words where the plain player does', (sides) => {
  const distribution = die(sides).distribution();
  const bounds = [...boundsOf(distribution)];
  const words = bounds.flatMap((bound) => [-3, -2, -1, 0, 1, 2].map((off) => (bound + off) | 0));
  const lookup = new Lookup(distribution);
  expect(facesOf(fairFace(graph, word, bounds), words)).toEqual(words.map((each) => lookup.find(each) - 1));
});

test('other dice get no short cut, even if they are one word away from fair', () => {
  const fair = [...boundsOf(die(6).distribution())];
  const others = [5, 7, 10, 20].map((sides) => [...boundsOf(die(sides).distribution())]);
  for (const bounds of [
    ...others,
    fair.with(2, fair[2] + 1),
    fair.with(0, fair[0] - 1),
    fair.slice(0, 2).concat(2 ** 32),
  ])
    expect(fairFace(graph, word, bounds)).toBeUndefined();
});
