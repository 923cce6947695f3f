import type { Gains } from '../goal.js';
import type { Graph } from '../graph.js';

/** Below this, two values differ by rounding alone. */
export const TIE = 1e-13;
export const SETTLED = 1e-14;

/** The worth of play that may never end, where it must. It is finite, so that no chance times it is NaN. */
export const ENDLESS = -1e250;
export const isEndless = (worth: number): boolean => worth < -1e20;

/** Gains that add up can pass 1, and their rounding grows with them. */
const sizeOf = (worth: number): number => (worth > 1 ? worth : worth < -1 ? -worth : 1);
export const movement = (before: number, after: number): number => Math.abs(after - before) / sizeOf(after);

/** What each node is worth. */
export class Values {
  /** Of the choice last weighed: the chance of leaving its node, and the worth of doing so times that chance. */
  leaving = 0;
  gained = 0;

  constructor(
    readonly graph: Graph,
    readonly gains: Gains,
    /** Below 1, later is worth less, so that no player can put off a loss or a win for ever. */
    private readonly discount = 1,
    readonly ofNode: Float64Array = new Float64Array(graph.nodes),
  ) {}

  weigh(node: number, choice: number): void {
    const { firstEdge, targets, chances } = this.graph;
    const { ofEnding, ofChoice } = this.gains;
    let leaving = 0;
    let gained = ofChoice === undefined ? 0 : ofChoice[choice];
    for (let edge = firstEdge[choice]; edge < firstEdge[choice + 1]; edge++) {
      const target = targets[edge];
      if (target === node) leaving += chances[edge] * (1 - this.discount);
      else {
        leaving += chances[edge];
        gained += chances[edge] * (target < 0 ? ofEnding[~target] : this.discount * this.ofNode[target]);
      }
    }
    this.leaving = leaving;
    this.gained = gained;
  }

  /** The worth of taking this choice whenever the game is at this node. */
  ofChoice(node: number, choice: number): number {
    this.weigh(node, choice);
    if (this.leaving > 0) return this.gained / this.leaving;
    return !this.gains.mustEnd ? 0 : this.gained > TIE ? Infinity : ENDLESS;
  }

  /**
   * Updates the node's pick and returns its worth. A pick is kept on a tie, since an equal choice may only lead in a
   * circle; on the first visit, a tie goes to the choice that moves on soonest.
   */
  improve(node: number, picks: Int32Array, sign: number): number {
    const first = this.graph.firstChoice[node];
    const kept = picks[node];
    let pick = Math.max(kept, 0);
    let best = sign * this.ofChoice(node, first + pick);
    let soonest = this.leaving;
    for (let choice = first; choice < this.graph.endChoice[node]; choice++) {
      if (choice === first + Math.max(kept, 0)) continue;
      const worth = sign * this.ofChoice(node, choice);
      const tie = TIE * sizeOf(best);
      if (worth > best + tie || (kept < 0 && worth > best - tie && this.leaving > soonest + TIE)) {
        pick = choice - first;
        best = worth;
        soonest = this.leaving;
      }
    }
    picks[node] = pick;
    return sign * best;
  }
}
