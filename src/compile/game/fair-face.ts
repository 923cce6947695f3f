import type { Graph, Node, Num } from '../graph.js';

const MOST_SIDES = 16;

/** It rises with the word, except that the last word of all gives too much. */
const threeQuarters = (word: number): number => (word - ((word + 1) >>> 2)) >>> 0;

/**
 * The face of a fair die with 2, 3, 4, 6, 8, 12 or 16 sides, from 0: the top bits of the word, or of three quarters of
 * it. Undefined unless that changes at exactly these bounds.
 */
export function fairFace(graph: Graph, word: Node, bounds: readonly number[]): Num | undefined {
  const sides = bounds.length;
  if (sides < 2 || sides > MOST_SIDES) return undefined;
  const shift = Math.clz32(sides - 1);
  const fits = (scaled: (word: number) => number) =>
    scaled(2 ** 32 - 2) >>> shift === sides - 1 &&
    bounds
      .slice(0, -1)
      .every((bound, face) => scaled(bound - 1) >>> shift === face && scaled(bound) >>> shift === face + 1);
  if (fits((each) => each)) return graph.bitwise('shr', word, shift);
  if (!fits(threeQuarters)) return undefined;
  const scaled = graph.bitwise('sub', word, graph.bitwise('shr', graph.bitwise('add', word, 1), 2));
  return graph.clamp(graph.bitwise('shr', scaled, shift), sides - 1);
}
