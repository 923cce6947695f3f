import type { RuleSet } from '../engine/ruleset.js';
import type { Components } from './components.js';
import type { Explored } from './explore/explore.js';
import type { ActionOdds } from './explore/odds.js';
import { BOTH, type Graph } from './graph.js';
import { heldTo, type Plays, weightsAt } from './optimise/plays.js';
import { Values } from './optimise/values.js';
import { PolicyWriter, type SeatPolicy } from './policy.js';
import type { Sliced, Work } from './work.js';

export interface Solved extends Explored {
  components: Components;
  /** Seat 0, or the one open seat. */
  valuesFor: number;
  /** By ending and by node: what that seat gets over a draw. */
  gains: Float64Array;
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
    this.worth = new Values(solved.graph, solved.gains, 1, solved.values);
  }

  /** The game with every seat held to this play. */
  get chain(): Graph {
    this.fixed ??= heldTo(this.solved.graph, this.solved.plays);
    return this.fixed;
  }

  actionsAt(node: number, seat: number): readonly unknown[] {
    const { states, allowed } = this.solved;
    const steady = typeof this.ruleSet.play.actions !== 'function';
    return allowed?.[seat] ?? this.ruleSet.actions(steady ? undefined : states.state(node), seat);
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
