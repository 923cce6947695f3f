import type { RuleSet } from '../engine/ruleset.js';
import type { Components } from './components.js';
import { type Explored, optionsOf } from './explore/explore.js';
import type { ActionOdds } from './explore/odds.js';
import type { Goal } from './goal.js';
import { BOTH, type Graph } from './graph.js';
import { heldTo, type Plays, weightsAt } from './optimise/plays.js';
import { isEndless, Values } from './optimise/values.js';
import { PolicyWriter, type SeatPolicy } from './policy.js';
import type { Sliced, Work } from './work.js';

export interface Solved extends Explored {
  components: Components;
  /** Seat 0, or the one open seat. */
  valuesFor: number;
  goal: Goal;
  /** By node: what that seat gains from there on. */
  values: Float64Array;
  plays: Plays;
  exploitability: number;
}

/** The best play of the open seats, and what can be read from it. */
export class Solution {
  /** Weighs any choice by the values that were found. */
  readonly worth: Values;
  private fixed: Graph | undefined;

  constructor(
    readonly ruleSet: RuleSet,
    readonly solved: Solved,
    readonly work: Work,
  ) {
    this.worth = new Values(solved.graph, solved.goal, 1, solved.values);
  }

  /** The game with every seat held to this play. */
  get chain(): Graph {
    this.fixed ??= heldTo(this.solved.graph, this.solved.plays);
    return this.fixed;
  }

  /** The objective's value for an open seat, from this node on. Null where no play is sure to end, and one must. */
  valueAt(node: number, seat: number): number | null {
    const { goal, values, valuesFor } = this.solved;
    if (isEndless(values[node])) return null;
    return goal.zero + goal.unit * (seat === valuesFor ? values[node] : -values[node]);
  }

  actionsAt(node: number, seat: number): readonly unknown[] {
    const steady = this.solved.allowed !== undefined || typeof this.ruleSet.play.actions !== 'function';
    return optionsOf(this.ruleSet, this.solved, steady ? undefined : this.solved.states.state(node), seat);
  }

  /** Undefined where the seat has no open decision. */
  movesAt(node: number, seat: number): ActionOdds | undefined {
    const { graph, plays } = this.solved;
    const weights = weightsAt(graph, plays, node, seat);
    if (weights === undefined) return undefined;
    const actions = this.actionsAt(node, seat);
    return weights.map(([index, weight]) => [actions[index], weight]);
  }

  async policy(seat: number): Promise<SeatPolicy | null> {
    return (await this.work.run(this.written(seat))).finish(this.solved.states);
  }

  private *written(seat: number): Sliced<PolicyWriter> {
    const { graph } = this.solved;
    const writer = new PolicyWriter();
    for (let node = 0; node < graph.nodes; node++) {
      const moves = this.movesAt(node, seat);
      if (moves !== undefined) writer.add(node, moves);
      if (this.work.isDue(1, 'Writing the strategy down', node, graph.nodes)) yield;
    }
    return writer;
  }

  /** How many actions a seat has at the first node where it decides. */
  actionCount(seat: number): number {
    const { graph, states } = this.solved;
    const node = graph.movers.findIndex((mover) => mover === seat || mover === BOTH);
    return node < 0 ? 0 : this.ruleSet.actions(states.state(node), seat).length;
  }
}
