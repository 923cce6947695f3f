/** The random streams of engine/random, as nodes of the graph. */
import { ROTATIONS, ROUNDS } from '../../engine/random/threefry.js';
import type { Bool, Graph, Node, Num } from '../graph.js';
import type { Lanes } from '../trace/lanes.js';
import { written } from '../trace/objects.js';
import type { Frame } from './columns.js';

/** The stream that a word comes from: one of these, in the games that its mask names. */
export type Source = readonly (readonly [stream: number, when: Bool])[];

const WORDS = [0, 1, 2, 3];
const columnOf = (stream: number, word: number): string => `stream ${stream} ${word}`;

const turned = (graph: Graph, word: Num, bits: number): Node =>
  graph.bitwise('or', graph.bitwise('shl', word, bits), graph.bitwise('shr', word, 32 - bits));

/** Starts a stream by Threefry. The parameters are the first game's low and high words, and the key's schedule. */
export function startStream(graph: Graph, frame: Frame, stream: number, schedule: Int32Array): void {
  const parameter = (place: number) => graph.node('int', 'parameter', [place]);
  const add = (a: Num, b: Num) =>
    typeof a === 'number' && typeof b === 'number' ? (a + b) | 0 : graph.bitwise('add', a, b);
  const words: Num[] = [add(parameter(0), graph.node('int', 'row', [])), parameter(1), stream, 0];
  const inject = (count: number) => {
    for (const word of WORDS)
      words[word] = add(words[word], (schedule[(count + word) % 5] + (word === 3 ? count : 0)) | 0);
  };
  const mix = (sum: number, other: number, bits: number) => {
    words[sum] = add(words[sum], words[other]);
    words[other] = graph.bitwise('xor', turned(graph, words[other], bits), words[sum]);
  };
  inject(0);
  for (let round = 0; round < ROUNDS; round++) {
    mix(0, round % 2 ? 3 : 1, ROTATIONS[round % 8][0]);
    mix(2, round % 2 ? 1 : 3, ROTATIONS[round % 8][1]);
    if (round % 4 === 3) inject((round + 1) / 4);
  }
  for (const word of WORDS) frame.write(columnOf(stream, word), words[word]);
}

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
      const [first, ...others] = source.map(([stream]) => lanes.seen(this.stateOf(stream)[word]) as Num);
      return others.reduce<Num>((rest, other, at) => graph.select(source[at + 1][1], other, rest), first);
    });
    const [ac, bd] = [xor(a, c), xor(b, d)];
    const next = [xor(a, bd), xor(b, ac), xor(ac, graph.bitwise('shl', b, 9)), turned(graph, bd, 11)];
    for (const [stream, when] of source) {
      lanes.under(when, () =>
        this.states.set(
          stream,
          this.stateOf(stream).map((old, word) => written(lanes, this.underWay, next[word], old) as Num),
        ),
      );
    }
    lanes.effects++;
    return graph.bitwise('add', turned(graph, graph.bitwise('add', a, d), 7), a);
  }

  store(): void {
    for (const [stream, state] of this.states)
      for (const word of WORDS) this.frame.write(columnOf(stream, word), state[word]);
  }

  private stateOf(stream: number): Num[] {
    return this.states.get(stream) ?? WORDS.map((word) => this.frame.read(columnOf(stream, word)));
  }
}
