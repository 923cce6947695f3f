/** The random streams of engine/random, as nodes of the graph. */
import type { Bool, Graph, Node, Num } from '../graph.js';
import type { Lanes } from '../trace/lanes.js';

import type { Frame } from './columns.js';

/** The stream that a word comes from: one of these, in the games that its mask names. */
export type Source = readonly (readonly [stream: number, when: Bool])[];

const WORDS = [0, 1, 2, 3];
/** A stream's four columns are first asked for in order, and so lie side by side. */
export const streamColumn = (stream: number, word: number): string => `stream ${stream} ${word}`;

const turned = (graph: Graph, word: Num, bits: number): Node =>
  graph.bitwise('or', graph.bitwise('shl', word, bits), graph.bitwise('shr', word, 32 - bits));

export class TracedStreams {
  /** The state of xoshiro128++, for each stream that the step draws from. */
  readonly states = new Map<number, Num[]>();

  constructor(
    private readonly lanes: Lanes,
    private readonly frame: Frame,
    /** The streams of any other games may run on, since they are over. */
    private readonly underWay: Bool,
  ) {}

  /** The next word, for the live games only. */
  word(source: Source): Node {
    const { lanes } = this;
    const { graph } = lanes;
    const xor = (a: Num, b: Num) => graph.bitwise('xor', a, b);
    const [a, b, c, d] = WORDS.map((word) => {
      const [first, ...others] = source.map(([stream]) => this.stateOf(stream)[word]);
      return others.reduce<Num>((rest, other, at) => graph.select(source[at + 1][1], other, rest), first);
    });
    const [ac, bd] = [xor(a, c), xor(b, d)];
    const last = turned(graph, bd, 11);
    // Flipping bits under a mask takes fewer instructions than choosing between two states.
    const flips = [bd, ac, xor(a, graph.bitwise('shl', b, 9)), xor(d, last)];
    for (const [stream, when] of source) {
      const mask = graph.and(lanes.live, when);
      const all = graph.implies(this.underWay, mask);
      const next = (old: Num, word: number) =>
        all && word === 3 ? last : xor(old, all ? flips[word] : graph.select<Num>(mask, flips[word], 0));
      this.states.set(stream, this.stateOf(stream).map(next));
    }
    lanes.effects++;
    return graph.bitwise('add', turned(graph, graph.bitwise('add', a, d), 7), a);
  }

  store(): void {
    for (const [stream, state] of this.states)
      for (const word of WORDS) this.frame.write(streamColumn(stream, word), state[word]);
  }

  private stateOf(stream: number): Num[] {
    return this.states.get(stream) ?? WORDS.map((word) => this.frame.read(streamColumn(stream, word)));
  }
}
