/**
 * The quick way to the best play, where every position has one best move. How a tie falls depends on the order of the
 * sweeps, and a seed's games depend on that, so at the first tie this gives way to the plain sweeps.
 */
import { type Components, inFlowOrder, largestOf } from '../components.js';
import { commonRatio } from '../geometric.js';
import { BOTH, type Graph } from '../graph.js';
import type { Sliced } from '../work.js';
import { type Problem, type Reply, settle } from './settle.js';

/** Choices closer than this may be a tie. */
const CLEAR_LEAD = 1e-10;
/** A leap is only a better guess, which the next sweeps correct, so it may be this rough. */
const ROUGH = 0.2;
const MOST_LEAPS = 20;
const MOST_SWEEPS = 2000;
const UNCLEAR = Symbol('unclear');

class ClearPlay {
  readonly values: Float64Array;
  readonly picks: Int32Array;
  private readonly leadsOut: Uint8Array;
  /** By place in the component: how far the value moved in this sweep, and in the one before. */
  private moves: Float64Array;
  private earlierMoves: Float64Array;
  private distance = 0;
  private sinceLeap = 0;
  private leaps = 0;
  private tied = false;

  constructor(
    private readonly graph: Graph,
    private readonly components: Components,
    private readonly ofEnding: Float64Array,
    private readonly minimiser: number,
  ) {
    this.values = new Float64Array(graph.nodes);
    this.picks = new Int32Array(graph.nodes);
    this.leadsOut = new Uint8Array(graph.nodes);
    this.moves = new Float64Array(largestOf(components));
    this.earlierMoves = new Float64Array(this.moves.length);
  }

  enter(): void {
    this.sinceLeap = this.leaps = 0;
  }

  /** It weighs choices as `Values` does, in one loop: this is where a large game's time goes. */
  sweep(members: Int32Array): number {
    const { firstChoice, endChoice, firstEdge, targets, chances, movers } = this.graph;
    const { values, ofEnding, picks, moves, minimiser } = this;
    let furthest = 0;
    let distance = 0;
    let lead = Infinity;
    for (let at = 0; at < members.length; at++) {
      const node = members[at];
      const sign = movers[node] === minimiser ? -1 : 1;
      let best = -Infinity;
      let second = -Infinity;
      for (let choice = firstChoice[node], last = endChoice[node]; choice < last; choice++) {
        let leaving = 0;
        let gained = 0;
        for (let edge = firstEdge[choice], end = firstEdge[choice + 1]; edge < end; edge++) {
          const target = targets[edge];
          if (target === node) continue;
          leaving += chances[edge];
          gained += chances[edge] * (target < 0 ? ofEnding[~target] : values[target]);
        }
        const worth = sign * (leaving > 0 ? gained / leaving : 0);
        if (worth > best) {
          second = best;
          best = worth;
          picks[node] = choice - firstChoice[node];
        } else if (worth > second) second = worth;
      }
      moves[at] = sign * best - values[node];
      values[node] = sign * best;
      const move = Math.abs(moves[at]);
      distance += move;
      if (move > furthest) furthest = move;
      if (best - second < lead) lead = best - second;
    }
    this.distance = distance;
    this.tied = lead < CLEAR_LEAD;
    if (this.tied && members.length === 1) throw UNCLEAR;
    return furthest;
  }

  swept(members: Int32Array, sweeps: number, isLast: boolean): void {
    if (isLast ? this.tied || !this.allLeave(members) : sweeps === MOST_SWEEPS) throw UNCLEAR;
    if (!isLast && ++this.sinceLeap > 1 && this.leaps < MOST_LEAPS) this.leap(members);
    [this.moves, this.earlierMoves] = [this.earlierMoves, this.moves];
  }

  private leap(members: Int32Array): void {
    const { moves } = this;
    const ratio = commonRatio(moves, this.earlierMoves, members.length, ROUGH * this.distance);
    if (ratio === undefined) return;
    const toCome = ratio / (1 - ratio);
    for (let at = 0; at < members.length; at++) this.values[members[at]] += toCome * moves[at];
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
export function* clearPlay(problem: Problem, minimiser: number = BOTH): Sliced<Reply | undefined> {
  const { graph, components, gains } = problem;
  // Without cycles, the plain sweeps take one pass too.
  if (components.count === graph.nodes || gains.mustEnd || gains.ofChoice !== undefined) return undefined;
  const play = new ClearPlay(graph, components, gains.ofEnding, minimiser);
  try {
    yield* settle({ ...problem, components: inFlowOrder(components) }, play);
  } catch (thrown) {
    if (thrown === UNCLEAR) return undefined;
    throw thrown;
  }
  return { values: play.values, picks: play.picks };
}
