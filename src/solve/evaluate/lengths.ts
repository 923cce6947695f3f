import type { Sliced, Work } from '../work.js';
import type { Chain } from './chain.js';

/** The distribution is followed until games with this chance are still going. */
const TAIL = 1e-13;
const LONGEST = 200_000;
/** A chance this small is dropped and counted in the tail, which also ends circles that add nothing to the length. */
const DUST = 2e-20;
/** A front that holds one node in this many is quicker to scan than to keep a list of. */
const CROWDED = 32;

/** The chance of being at each node at one length. */
class Front {
  readonly chances: Float64Array;
  total = 0;
  size = 0;
  private isInOrder = false;
  private readonly nodes: Int32Array;

  constructor(nodes: number) {
    this.chances = new Float64Array(nodes);
    this.nodes = new Int32Array(nodes);
  }

  add(node: number, chance: number): void {
    if (this.chances[node] === 0 && chance > 0) this.nodes[this.size++] = node;
    this.chances[node] += chance;
    this.total += chance;
  }

  /** Empties the list of nodes into `taken`. A long one is put in order, so that memory is read from front to back. */
  take(taken: Int32Array): number {
    const { size, chances } = this;
    if (this.isInOrder || size < chances.length / CROWDED) taken.set(this.nodes.subarray(0, size));
    else for (let node = 0, at = 0; at < size; node++) if (chances[node] > 0) taken[at++] = node;
    this.size = 0;
    this.isInOrder = false;
    return size;
  }

  /** Lists the nodes anew, after their chances were written directly. Games that cannot end are followed no further. */
  relist(canEnd: Uint8Array): void {
    const { chances, nodes } = this;
    let size = 0;
    let total = 0;
    for (let node = 0; node < chances.length; node++) {
      if (chances[node] === 0) continue;
      if (canEnd[node] === 0) chances[node] = 0;
      else nodes[size++] = node;
      total += chances[node];
    }
    this.size = size;
    this.total = total;
    this.isInOrder = true;
  }
}

/** Moves the chances at the listed nodes one step on, where every step adds 1 to the length. */
function spread(graph: Chain['graph'], cutOff: number, nodes: Int32Array, from: Float64Array, to: Float64Array) {
  const { firstEdge, targets, chances } = graph;
  let ended = 0;
  let dropped = 0;
  let effort = 0;
  for (let at = 0; at < nodes.length; at++) {
    const node = nodes[at];
    const here = from[node];
    from[node] = 0;
    if (here < DUST) {
      dropped += here;
      continue;
    }
    const end = firstEdge[node + 1];
    effort += end - firstEdge[node];
    for (let edge = firstEdge[node]; edge < end; edge++) {
      const target = targets[edge];
      if (target >= 0) to[target] += here * chances[edge];
      else if (target !== cutOff) ended += here * chances[edge];
    }
  }
  return { ended, dropped, effort };
}

export interface Lengths {
  /** By length: the chance of ending there. */
  chances: number[];
  tail: number;
  /** By length, then by column: the mean count in the step from there. */
  counts: number[][];
}

/** Follows all games forward together, one length at a time. Returns undefined if they go on too long for that. */
export function* lengthsOf({ graph, canEnd }: Chain, work: Work, counting: boolean): Sliced<Lengths | undefined> {
  const { firstEdge, targets, chances, lengths, endings } = graph;
  const reach = 1 + lengths.reduce((most, length) => Math.max(most, length), 0);
  if (reach * graph.nodes > work.budget.edges * 2) return undefined;
  const fronts = Array.from({ length: reach }, () => new Front(graph.nodes));
  const ended: number[] = [];
  const counts: number[][] = [];
  const width = counting ? graph.width : 0;
  const nodes = new Int32Array(graph.nodes);
  let dropped = 0;

  const spreads = !counting && reach === 2 && !lengths.includes(0);
  /** The target of branches that were cut off, or 0, which is no ending's. */
  const cutOff = endings.includes(undefined) ? ~endings.indexOf(undefined) : 0;

  const advance = (front: Front, length: number): number => {
    const size = front.take(nodes);
    const ahead = fronts.map((_, added) => fronts[(length + added) % reach]);
    if (spreads && size >= graph.nodes / CROWDED) {
      const step = spread(graph, cutOff, nodes.subarray(0, size), front.chances, ahead[1].chances);
      ahead[1].relist(canEnd);
      front.total = 0;
      ended[length + 1] += step.ended;
      dropped += step.dropped;
      return step.effort;
    }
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
