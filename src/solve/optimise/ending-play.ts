/** For objectives that have no value in an endless game: the best among the ways to play that are sure to end. */
import type { Components } from '../components.js';
import type { Gains } from '../goal.js';
import type { Graph } from '../graph.js';
import type { Sliced, Work } from '../work.js';
import { nodeByNode, type Problem, type Reply, settle } from './settle.js';
import { ENDLESS, isEndless, movement, SETTLED, Values } from './values.js';

/** Where steps cost something, values rise from the cost of this many. */
const MOST_COSTLY_STEPS = 1e7;
const SWEEPS_A_CHECK = 64;

/** Going round a circle of positions gains more each time, so no play is best. */
export class Unbounded extends Error {}

class EndingPlay {
  readonly values: Values;
  readonly picks: Int32Array;
  /** By node: whether it is known to lead out of its component, and whether its value rose in the last sweep. */
  private readonly leadsOut: Uint8Array;
  private readonly rose: Uint8Array;
  private floor = 0;
  private hasCosts = false;

  constructor(
    private readonly graph: Graph,
    private readonly components: Components,
    private readonly gains: Gains,
    private readonly work: Work,
  ) {
    this.values = new Values(graph, gains);
    this.picks = new Int32Array(graph.nodes).fill(-1);
    this.leadsOut = new Uint8Array(graph.nodes);
    this.rose = new Uint8Array(graph.nodes);
  }

  /** Starts from play that ends. A pick changes only for a gain, so it never turns to a circle that gains nothing. */
  enter(members: Int32Array): void {
    const { ofNode } = this.values;
    for (let live = members; ; ) {
      const stuck = this.stuckAmong(live, (node) => this.pickWayOut(node));
      if (stuck.length === 0) {
        this.setFloor(live);
        for (const node of live) ofNode[node] = this.floor;
        return;
      }
      for (const node of stuck) {
        ofNode[node] = ENDLESS;
        this.picks[node] = 0;
        this.leadsOut[node] = 0;
      }
      live = live.filter((node) => !isEndless(ofNode[node]));
    }
  }

  readonly sweep = nodeByNode((node) => this.update(node));

  private update(node: number): number {
    const { ofNode } = this.values;
    const before = ofNode[node];
    if (isEndless(before)) return 0;
    const worth = this.values.improve(node, this.picks, 1);
    if (worth === Infinity) throw new Unbounded();
    ofNode[node] = isEndless(worth) ? ENDLESS : worth;
    const moved = movement(before, ofNode[node]);
    this.rose[node] = Number(worth > before && moved > SETTLED);
    return moved;
  }

  swept(members: Int32Array, sweeps: number, isLast: boolean): void {
    if (!isLast && sweeps % SWEEPS_A_CHECK !== 0) return;
    const { ofNode } = this.values;
    const live = members.filter((node) => !isEndless(ofNode[node]));
    const circling = this.stuckAmong(live, (node) => this.leaves(node, this.picks[node]));
    if (circling.some((node) => this.rose[node] === 1)) throw new Unbounded();
    if (isLast && (circling.length > 0 || (this.hasCosts && live.some((node) => ofNode[node] < this.floor))))
      this.work.refuse('it circles among many states for too long', 'choose another objective');
  }

  /** The nodes for which `leaves` never comes to hold, as more and more of them are found to lead out. */
  private stuckAmong(nodes: Int32Array, leaves: (node: number) => boolean): Int32Array {
    const { leadsOut } = this;
    for (const node of nodes) leadsOut[node] = 0;
    for (let left = nodes; ; ) {
      const before = left.length;
      left = left.filter((node) => {
        leadsOut[node] = Number(leaves(node));
        return leadsOut[node] === 0;
      });
      if (left.length === before) return left;
      left.reverse();
    }
  }

  private pickWayOut(node: number): boolean {
    const { firstChoice, endChoice } = this.graph;
    for (let pick = 0; pick < endChoice[node] - firstChoice[node]; pick++) {
      this.picks[node] = pick;
      if (this.leaves(node, pick)) return true;
    }
    return false;
  }

  /** Whether a pick may lead out of the component, and cannot lead to where the game may never end. */
  private leaves(node: number, pick: number): boolean {
    const { firstChoice, firstEdge, targets } = this.graph;
    const { of } = this.components;
    const choice = firstChoice[node] + pick;
    let leaves = false;
    for (let edge = firstEdge[choice]; edge < firstEdge[choice + 1]; edge++) {
      const target = targets[edge];
      if (target >= 0 && isEndless(this.values.ofNode[target])) return false;
      leaves ||= target < 0 || of[target] !== of[node] || this.leadsOut[target] === 1;
    }
    return leaves;
  }

  private setFloor(live: Int32Array): void {
    const { firstChoice, endChoice, firstEdge, targets } = this.graph;
    const { ofEnding, ofChoice } = this.gains;
    let [worstExit, worstStep] = [0, 0];
    for (const node of live) {
      for (let choice = firstChoice[node]; choice < endChoice[node]; choice++)
        worstStep = Math.min(worstStep, ofChoice?.[choice] ?? 0);
      for (let edge = firstEdge[firstChoice[node]]; edge < firstEdge[endChoice[node]]; edge++) {
        const worth = targets[edge] < 0 ? ofEnding[~targets[edge]] : this.values.ofNode[targets[edge]];
        if (!isEndless(worth)) worstExit = Math.min(worstExit, worth);
      }
    }
    this.hasCosts = worstStep < 0;
    this.floor = worstExit + worstStep * MOST_COSTLY_STEPS;
  }
}

/** A node from which no play is sure to end is worth ENDLESS. Throws Unbounded. */
export function* bestEndingPlay(problem: Problem): Sliced<Reply> {
  const play = new EndingPlay(problem.graph, problem.components, problem.gains, problem.work);
  yield* settle(problem, play);
  return { values: play.values.ofNode, picks: play.picks };
}
