import type { Sliced, Work } from '../work.js';
import type { Chain } from './chain.js';
import { spreaderOf } from './spread.js';

/** The distribution is followed until games with this chance are still going. */
const TAIL = 1e-13;
const LONGEST = 200_000;
/** A chance this small is dropped and counted in the tail, which also ends circles that add nothing to the length. */
const DUST = 2e-20;
/** A front that holds one node in this many is quicker to scan than to keep a list of. */
const CROWDED = 32;
const SMALLEST_CROWD = 64;
/** A smaller graph does not pay for a spreader. */
const FEWEST_SPREAD = 500;

/** The chance of being at each node at one length. */
class Front {
  total = 0;
  size = 0;
  private readonly nodes: Int32Array;

  constructor(readonly chances: Float64Array) {
    this.nodes = new Int32Array(chances.length);
  }

  add(node: number, chance: number): void {
    if (this.chances[node] === 0 && chance > 0) this.nodes[this.size++] = node;
    this.chances[node] += chance;
    this.total += chance;
  }

  /** Empties the list of nodes into `taken`. A long one is put in order, so that memory is read from front to back. */
  take(taken: Int32Array): number {
    const { size, chances } = this;
    if (size < chances.length / CROWDED) taken.set(this.nodes.subarray(0, size));
    else for (let node = 0, at = 0; at < size; node++) if (chances[node] > 0) taken[at++] = node;
    this.size = 0;
    return size;
  }

  /** Lists the nodes anew, after their chances were written directly. */
  relist(): void {
    const { chances, nodes } = this;
    this.size = 0;
    for (let node = 0; node < chances.length; node++) if (chances[node] > 0) nodes[this.size++] = node;
  }
}

export interface Lengths {
  /** By length: the chance of ending there. */
  chances: number[];
  tail: number;
  /** By length, then by column: the mean count in the step from there. */
  counts: number[][];
}

/** Follows all games forward together, one length at a time. Returns undefined if they go on too long for that. */
export function* lengthsOf(
  { graph, order, canEnd }: Chain,
  work: Work,
  counting: boolean,
): Sliced<Lengths | undefined> {
  const { firstEdge, targets, chances, lengths, endings } = graph;
  const reach = 1 + lengths.reduce((most, length) => Math.max(most, length), 0);
  if (reach * graph.nodes > work.budget.edges * 2) return undefined;
  const ended: number[] = [];
  const counts: number[][] = [];
  const width = counting ? graph.width : 0;
  const nodes = new Int32Array(graph.nodes);
  let dropped = 0;

  const crowd = Math.max(graph.nodes / CROWDED, SMALLEST_CROWD);
  const spreads = !counting && reach === 2 && !lengths.includes(0) && order.every((node) => canEnd[node]);
  /** The target of branches that were cut off, or 0, which is no ending's. */
  const cutOff = endings.includes(undefined) ? ~endings.indexOf(undefined) : 0;
  const spreader = spreads && graph.nodes >= FEWEST_SPREAD ? spreaderOf(graph, cutOff, DUST) : undefined;
  const fronts = Array.from(
    { length: reach },
    (_, at) => new Front(spreader?.fronts[at] ?? new Float64Array(graph.nodes)),
  );

  const advance = (front: Front, length: number): number => {
    const ahead = fronts.map((_, added) => fronts[(length + added) % reach]);
    if (spreader !== undefined && front.size >= crowd) {
      const step = spreader.step(front.chances, ahead[1].chances);
      front.size = front.total = 0;
      // While the front stays crowded nothing reads its list, and the last size is near enough.
      ahead[1].size = step.size;
      ahead[1].total = step.going;
      if (step.size < crowd) ahead[1].relist();
      ended[length + 1] += step.ended;
      dropped += step.dropped;
      return (step.size * targets.length) / graph.nodes;
    }
    const size = front.take(nodes);
    if (counting) counts[length] ??= new Array(width).fill(0);
    let effort = 0;
    for (let at = 0; at < size; at++) {
      const node = nodes[at];
      const here = front.chances[node];
      front.chances[node] = 0;
      if (here < DUST) dropped += here;
      for (let column = 0; column < width; column++)
        counts[length][column] += here * graph.counts[node * width + column];
      for (let edge = firstEdge[node]; here >= DUST && edge < firstEdge[node + 1]; edge++, effort++) {
        const target = targets[edge];
        if (target >= 0 && canEnd[target]) ahead[lengths[edge]].add(target, here * chances[edge]);
        else if (target < 0 && target !== cutOff) ended[length + lengths[edge]] += here * chances[edge];
      }
    }
    if (front.size === 0) front.total = 0;
    return effort;
  };

  if (canEnd[0]) fronts[0].add(0, 1);
  for (let [length, arithmetic] = [0, work.budget.arithmetic / 2]; length <= LONGEST; length++) {
    const going = fronts.reduce((sum, front) => sum + front.total, 0);
    if (going < TAIL) return { chances: ended, tail: going + dropped, counts };
    while (ended.length < length + reach) ended.push(0);
    for (const front = fronts[length % reach]; front.size > 0; ) {
      const effort = 8 + advance(front, length);
      arithmetic -= effort;
      if (arithmetic < 0) return undefined;
      if (
        work.isDue(effort / 64, 'Following game lengths, in digits', Math.floor(-Math.log10(going)), -Math.log10(TAIL))
      )
        yield;
    }
  }
  return undefined;
}
