import type { Sliced, Work } from '../work.js';
import type { Chain } from './visits.js';

/** The distribution is followed until games with this chance are still going. */
const TAIL = 1e-13;
const LONGEST = 200_000;
/** Steps that add nothing to the length can circle; a chance this small is dropped, and counted in the tail. */
const DUST = 1e-30;

/** The chance of being at each node at one length. */
class Front {
  readonly chances: Float64Array;
  nodes: number[] = [];

  constructor(size: number) {
    this.chances = new Float64Array(size);
  }

  add(node: number, chance: number): void {
    if (this.chances[node] === 0) this.nodes.push(node);
    this.chances[node] += chance;
  }

  total(): number {
    let sum = 0;
    for (const node of this.nodes) sum += this.chances[node];
    return sum;
  }
}

export interface Lengths {
  /** By length: the chance of ending there. */
  chances: number[];
  tail: number;
}

/** Follows all games forward together, one length at a time. Returns undefined if they go on too long for that. */
export function* lengthsOf({ graph, canEnd }: Chain, work: Work): Sliced<Lengths | undefined> {
  const { firstEdge, targets, chances, lengths, endings } = graph;
  const reach = 1 + lengths.reduce((most, length) => Math.max(most, length), 0);
  if (reach * graph.nodes > work.budget.edges * 2) return undefined;
  const fronts = Array.from({ length: reach }, () => new Front(graph.nodes));
  const ended: number[] = [];
  let dropped = 0;

  const advance = (front: Front, length: number): number => {
    const { nodes } = front;
    let effort = 0;
    front.nodes = [];
    for (const node of nodes) {
      const here = front.chances[node];
      front.chances[node] = 0;
      if (here < DUST) dropped += here;
      for (let edge = firstEdge[node]; here >= DUST && edge < firstEdge[node + 1]; edge++, effort++) {
        const target = targets[edge];
        if (target >= 0 && canEnd[target]) fronts[(length + lengths[edge]) % reach].add(target, here * chances[edge]);
        else if (target < 0 && endings[~target] !== undefined) ended[length + lengths[edge]] += here * chances[edge];
      }
    }
    return effort;
  };

  if (canEnd[0]) fronts[0].add(0, 1);
  for (let [length, arithmetic] = [0, work.budget.arithmetic / 2]; length <= LONGEST; length++) {
    const going = fronts.reduce((sum, front) => sum + front.total(), 0);
    if (going < TAIL) return { chances: ended, tail: going + dropped };
    while (ended.length < length + reach) ended.push(0);
    for (const front = fronts[length % reach]; front.nodes.length > 0; ) {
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
