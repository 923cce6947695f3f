/**
 * The quick way to the best play, where every position has one best move. How a tie falls depends on the order of the
 * sweeps, and a seed's games depend on that, so at the first tie this gives way to the plain sweeps.
 */
import { type Components, inFlowOrder, largestOf } from '../components.js';
import { commonRatio } from '../geometric.js';
import type { Gains } from '../goal.js';
import type { Graph } from '../graph.js';
import type { Sliced } from '../work.js';
import { type Problem, type Reply, settle } from './settle.js';
import { Values } from './values.js';

/** Choices closer than this may be a tie. */
const CLEAR_LEAD = 1e-10;
/** A leap is only a better guess, which the next sweeps correct, so it may be this rough. */
const ROUGH = 0.2;
const MOST_LEAPS = 20;
const MOST_SWEEPS = 2000;
const UNCLEAR = Symbol('unclear');

class ClearPlay {
  readonly values: Values;
  readonly picks: Int32Array;
  private readonly leadsOut: Uint8Array;
  /** By place in the component: how far the value moved in this sweep, and in the one before. */
  private moves: Float64Array;
  private earlierMoves: Float64Array;
  private place = -1;
  private distance = 0;
  private sinceLeap = 0;
  private leaps = 0;
  private tied = false;

  constructor(
    private readonly graph: Graph,
    private readonly components: Components,
    gains: Gains,
    private readonly minimiser: number | undefined,
  ) {
    this.values = new Values(graph, gains);
    this.picks = new Int32Array(graph.nodes);
    this.leadsOut = new Uint8Array(graph.nodes);
    this.moves = new Float64Array(largestOf(components));
    this.earlierMoves = new Float64Array(this.moves.length);
  }

  enter(): void {
    this.place = this.distance = this.sinceLeap = this.leaps = 0;
  }

  update(node: number): number {
    const { firstChoice, movers } = this.graph;
    const { values } = this;
    const sign = movers[node] === this.minimiser ? -1 : 1;
    let best = -Infinity;
    let second = -Infinity;
    for (let choice = firstChoice[node]; choice < firstChoice[node + 1]; choice++) {
      const worth = sign * values.ofChoice(node, choice);
      if (worth > best) {
        second = best;
        best = worth;
        this.picks[node] = choice - firstChoice[node];
      } else if (worth > second) second = worth;
    }
    const move = sign * best - values.ofNode[node];
    values.ofNode[node] = sign * best;
    if (best - second < CLEAR_LEAD) this.tied = true;
    if (this.place >= 0) {
      this.moves[this.place++] = move;
      this.distance += Math.abs(move);
    } else if (this.tied) throw UNCLEAR;
    return Math.abs(move);
  }

  swept(members: Int32Array, sweeps: number, isLast: boolean): void {
    if (isLast ? this.tied || !this.allLeave(members) : sweeps === MOST_SWEEPS) throw UNCLEAR;
    if (!isLast && ++this.sinceLeap > 1 && this.leaps < MOST_LEAPS) this.leap(members);
    [this.moves, this.earlierMoves] = [this.earlierMoves, this.moves];
    this.place = isLast ? -1 : 0;
    this.distance = 0;
    this.tied = false;
  }

  private leap(members: Int32Array): void {
    const { moves } = this;
    const ratio = commonRatio(moves, this.earlierMoves, members.length, ROUGH * this.distance);
    if (ratio === undefined) return;
    const toCome = ratio / (1 - ratio);
    for (let at = 0; at < members.length; at++) this.values.ofNode[members[at]] += toCome * moves[at];
    this.sinceLeap = 0;
    this.leaps++;
  }

  /** Picks that circle for ever would hold up any value. Clear picks that leave can hold up only the true one. */
  private allLeave(members: Int32Array): boolean {
    const { firstChoice, firstEdge, targets } = this.graph;
    const { leadsOut, picks } = this;
    const { of } = this.components;
    for (let [left, passes] = [members.length, 0]; passes < MOST_SWEEPS; passes++) {
      const before = left;
      for (let at = 0; at < members.length; at++) {
        const node = members[at];
        const choice = firstChoice[node] + picks[node];
        for (let edge = firstEdge[choice]; leadsOut[node] === 0 && edge < firstEdge[choice + 1]; edge++) {
          const target = targets[edge];
          if (target >= 0 && of[target] === of[node] && leadsOut[target] === 0) continue;
          leadsOut[node] = 1;
          left--;
        }
      }
      if (left === 0 || left === before) return left === 0;
    }
    return false;
  }
}

/** For a graph without simultaneous moves. Every mover but `minimiser` wants more. Undefined where the play is not clear. */
export function* clearPlay(problem: Problem, minimiser?: number): Sliced<Reply | undefined> {
  const { graph, components, gains } = problem;
  // Without cycles, the plain sweeps take one pass too.
  if (components.count === graph.nodes || gains.mustEnd || gains.ofChoice !== undefined) return undefined;
  const play = new ClearPlay(graph, components, gains, minimiser);
  try {
    yield* settle({ ...problem, components: inFlowOrder(components) }, play);
  } catch (thrown) {
    if (thrown === UNCLEAR) return undefined;
    throw thrown;
  }
  return { values: play.values.ofNode, picks: play.picks };
}
