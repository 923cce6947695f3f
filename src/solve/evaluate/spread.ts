/** Moves the chances of all nodes one step on. It is WebAssembly, since JavaScript's checks of each index take most of the time. */
import {
  compile,
  double,
  either,
  get,
  isAbove,
  plus,
  type Routine,
  repeat,
  set,
  when,
  whole,
  wordAt,
} from '../../engine/wasm.js';
import type { Chain } from './chain.js';

/** The parameters are addresses in bytes. `EDGES` is where each node's edges end, up to `LAST`. */
const [FROM, TO, EDGES, LAST, TARGETS, CHANCES] = [0, 1, 2, 3, 4, 5];
const [EDGE, END, TARGET, SIZE, HERE, MOVED, DROPPED] = [6, 7, 8, 9, 10, 11, 12];
/** The sums of what was moved and dropped come first in memory. */
const SUMS = 2;

/** It returns how many nodes held more than dust. */
function routineOf(dust: number): Routine {
  const onwards = (local: number, bytes: number) => set(local, plus(get(local), whole(bytes)));
  const add = (local: number) => set(local, double.plus(get(local), get(HERE)));
  const sent = double.times(get(HERE), double.at(plus(get(CHANCES), plus(get(EDGE), get(EDGE))), 0));
  const alongEdge = [
    set(TARGET, plus(get(TO), wordAt(plus(get(TARGETS), get(EDGE)), 0))),
    double.store(get(TARGET), 0, double.plus(double.at(get(TARGET), 0), sent)),
    onwards(EDGE, 4),
  ];
  const hasEdges = isAbove(get(END), get(EDGE));
  const fromNode = [
    set(HERE, double.at(get(FROM), 0)),
    double.store(get(FROM), 0, double.of(0)),
    set(END, wordAt(get(EDGES), 0)),
    either(
      double.isBelow(get(HERE), double.of(dust)),
      [add(DROPPED), set(EDGE, get(END))],
      [add(MOVED), onwards(SIZE, 1), when(hasEdges, repeat(alongEdge, hasEdges))],
    ),
    onwards(FROM, 8),
    onwards(EDGES, 4),
  ];
  const sums = [MOVED, DROPPED].map((local, at) => double.store(whole(0), 8 * at, get(local)));
  const body = [repeat(fromNode, isAbove(get(LAST), get(EDGES))), sums, get(SIZE)];
  return { parameters: EDGE, integers: HERE - EDGE, vectors: 0, doubles: 3, body };
}

export interface Spreader {
  /** By node. A step empties one into the other. */
  fronts: Float64Array[];
  step(from: Float64Array, to: Float64Array): { going: number; ended: number; dropped: number; size: number };
}

/** For a graph in which every game can end. Chances below `dust` are dropped. Undefined without WebAssembly. */
export function spreaderOf(graph: Chain['graph'], cutOff: number, dust: number): Spreader | undefined {
  const { nodes, firstEdge, targets, chances } = graph;
  // Two more places in each front gather the games that end and those that are cut off.
  const [endedAt, cutAt, places] = [nodes, nodes + 1, nodes + 2];
  const chancesAt = 8 * (SUMS + 2 * places);
  const targetsAt = chancesAt + 8 * targets.length;
  const edgesAt = targetsAt + 4 * targets.length;
  const bytes = edgesAt + 4 * nodes;
  const program = bytes < 2 ** 31 ? compile([routineOf(dust)], bytes) : undefined;
  if (program === undefined) return undefined;
  const doubles = new Float64Array(program.memory);
  const words = new Int32Array(program.memory);
  doubles.set(chances, chancesAt / 8);
  for (let edge = 0; edge < targets.length; edge++) {
    const target = targets[edge];
    words[targetsAt / 4 + edge] = 8 * (target >= 0 ? target : target === cutOff ? cutAt : endedAt);
  }
  for (let node = 0; node < nodes; node++) words[edgesAt / 4 + node] = 4 * firstEdge[node + 1];
  return {
    fronts: [SUMS, SUMS + places].map((start) => doubles.subarray(start, start + nodes)),
    step(from, to) {
      const size = program.routines[0](from.byteOffset, to.byteOffset, edgesAt, bytes, targetsAt, chancesAt);
      const gathered = doubles.subarray(to.byteOffset / 8 + endedAt, to.byteOffset / 8 + places);
      const [[moved, dropped], [ended, cut]] = [doubles, gathered];
      gathered.fill(0);
      return { going: Math.max(0, moved - ended - cut), ended, dropped, size };
    },
  };
}
