import type { RuleSet } from '../engine/ruleset.js';
import type { Components } from './components.js';
import type { Explored } from './explore/explore.js';
import type { ActionOdds } from './explore/odds.js';
import { BOTH, type Graph } from './graph.js';
import { Move } from './optimise/equilibrium.js';
import { heldTo, type Plays, weightsAt } from './optimise/plays.js';
import { Values } from './optimise/values.js';
import { PolicyWriter, type SeatPolicy } from './policy.js';
import type { Sliced, Work } from './work.js';

const MOST_STEPS_TO_FIRST_MOVE = 2000;
const CLEAR = 1e-12;

export interface Solved extends Explored {
  components: Components;
  /** By ending and by node: what seat 0, or the one open seat, gets over a draw. */
  gains: Float64Array;
  values: Float64Array;
  plays: Plays;
  exploitability: number;
}

/** The best play of the open seats, and what can be read from it. */
export class Solution {
  private fixed: Graph | undefined;

  constructor(
    private readonly ruleSet: RuleSet,
    readonly solved: Solved,
    private readonly work: Work,
  ) {}

  /** The game with every seat held to this play. */
  get chain(): Graph {
    this.fixed ??= heldTo(this.solved.graph, this.solved.plays);
    return this.fixed;
  }

  /** Undefined where the seat has no open decision. */
  movesAt(node: number, seat: number): ActionOdds | undefined {
    const { graph, plays, states, allowed } = this.solved;
    const weights = weightsAt(graph, plays, node, seat);
    if (weights === undefined) return undefined;
    const steady = typeof this.ruleSet.play.actions !== 'function';
    const actions = allowed?.[seat] ?? this.ruleSet.actions(steady ? undefined : states.state(node), seat);
    return weights.map(([index, weight]) => [actions[index], weight]);
  }

  *policy(seat: number): Sliced<SeatPolicy | null> {
    const { graph, states } = this.solved;
    const writer = new PolicyWriter();
    for (let node = 0; node < graph.nodes; node++) {
      const moves = this.movesAt(node, seat);
      if (moves !== undefined) writer.add(node, moves);
      if (this.work.isDue(1, 'Writing the strategy down', node, graph.nodes)) yield;
    }
    return writer.finish(states);
  }

  /** The seat's first move, over all the ways that the game can lead up to it. */
  firstMove(seat: number): ActionOdds {
    const weights = new Map<string, [unknown, number]>();
    let front = new Map([[0, 1]]);
    for (let steps = 0; front.size > 0 && steps < MOST_STEPS_TO_FIRST_MOVE; steps++) {
      const next = new Map<number, number>();
      for (const [node, chance] of front) {
        const moves = this.movesAt(node, seat);
        for (const [action, weight] of moves ?? []) {
          const text = this.ruleSet.print(action);
          weights.set(text, [action, (weights.get(text)?.[1] ?? 0) + chance * weight]);
        }
        if (moves !== undefined || chance < 1e-15) continue;
        const { firstEdge, targets, chances } = this.chain;
        for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
          if (targets[edge] >= 0) next.set(targets[edge], (next.get(targets[edge]) ?? 0) + chance * chances[edge]);
        }
      }
      front = next;
    }
    const total = [...weights.values()].reduce((sum, [, weight]) => sum + weight, 0);
    return [...weights.values()]
      .map(([action, weight]) => [action, weight / total] as const)
      .sort(([, a], [, b]) => b - a);
  }

  /** How many actions a seat has at the first node where it decides. */
  actionCount(seat: number): number {
    const { graph, states } = this.solved;
    const node = graph.movers.findIndex((mover) => mover === seat || mover === BOTH);
    return node < 0 ? 0 : this.ruleSet.actions(states.state(node), seat).length;
  }

  /** In a simultaneous opening: seat 0's actions that another matches against every reply, and beats against some. */
  dominated(): { action: unknown; by: unknown }[] {
    const { graph, gains, values, states } = this.solved;
    if (graph.movers[0] !== BOTH) return [];
    const worth = new Values(graph, gains);
    worth.ofNode.set(values);
    const { rows, columns, payoffs } = new Move(worth, 0).matrix(values[0]);
    const table = Array.from({ length: rows }, (_, row) => payoffs.subarray(row * columns, (row + 1) * columns));
    const totals = table.map((row) => row.reduce((sum, payoff) => sum + payoff));
    const strongestFirst = [...table.keys()].sort((a, b) => totals[b] - totals[a]);
    const actions = this.ruleSet.actions(states.state(0), 0);
    return table.flatMap((row, index) => {
      const by = strongestFirst.find(
        (other) =>
          totals[other] > totals[index] + CLEAR &&
          table[other].every((payoff, column) => payoff >= row[column] - CLEAR),
      );
      return by === undefined ? [] : [{ action: actions[index], by: actions[by] }];
    });
  }
}
