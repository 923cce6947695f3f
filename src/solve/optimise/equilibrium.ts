import { RunError } from '../../engine/errors.js';
import { type Goal, gainsIn, opposed } from '../goal.js';
import { BOTH } from '../graph.js';
import type { Sliced } from '../work.js';
import { replyValues } from './best-reply.js';
import { clearPlay } from './clear-play.js';
import type { Highs } from './linear-programme.js';
import { type Matrix, type Mixes, solveMatrixGame } from './matrix-game.js';
import { heldTo, type Plays } from './plays.js';
import { nodeByNode, type Problem, settle } from './settle.js';
import { isEndless, movement, TIE, Values } from './values.js';

/** A solution is given only if no reply gains more than this against it. */
const MOST_EXPLOITABLE = 1e-8;
/** Where players can stall, plain iteration may settle on the wrong values; a slight discount then finds the play. */
const DISCOUNTS = [1, 1 - 1e-2, 1 - 1e-3, 1 - 1e-4];
/** No value is sought beyond this, where gains add up as the game goes. */
const LARGEST_SUM = 1e9;

interface Equilibrium {
  plays: Plays;
  /** By node, for seat 0. */
  values: Float64Array;
  exploitability: number;
}

/** A simultaneous move whose payoffs depend on the node's own value, as a drawn round leads back to it. */
export class Move {
  private readonly gained: Float64Array;
  private readonly leaving: Float64Array;
  private readonly columns: number;
  private readonly bound: number;

  constructor(values: Values, node: number) {
    const { firstChoice, endChoice, columns } = values.graph;
    this.columns = columns[node];
    this.bound = values.gains.ofChoice === undefined ? 1 : LARGEST_SUM;
    this.gained = new Float64Array(endChoice[node] - firstChoice[node]);
    this.leaving = new Float64Array(this.gained.length);
    for (let pair = 0; pair < this.gained.length; pair++) {
      values.weigh(node, firstChoice[node] + pair);
      this.gained[pair] = values.gained;
      this.leaving[pair] = values.leaving;
    }
  }

  fits(mixes: Mixes): boolean {
    return mixes[1].length === this.columns && mixes[0].length * this.columns === this.gained.length;
  }

  /** How much each pair of actions gains over `value`. The node's true value makes this a fair game. */
  matrix(value: number): Matrix {
    const payoffs = this.gained.map((gained, pair) => gained - this.leaving[pair] * value);
    return { rows: payoffs.length / this.columns, columns: this.columns, payoffs };
  }

  worth([down, across]: Mixes): number {
    let [gained, leaving] = [0, 0];
    for (let pair = 0; pair < this.gained.length; pair++) {
      const weight = down[Math.floor(pair / this.columns)] * across[pair % this.columns];
      gained += weight * this.gained[pair];
      leaving += weight * this.leaving[pair];
    }
    return leaving === 0 ? 0 : gained / leaving;
  }

  /** Newton's method on the value, kept within a bracket. A good guess needs no linear programme at all. */
  solve(highs: Highs, guess: Mixes | undefined): { mixes: Mixes; value: number } {
    let [low, high] = [-this.bound, this.bound];
    let mixes = guess;
    let value = guess === undefined ? 0 : this.worth(guess);
    for (;;) {
      mixes = solveMatrixGame(this.matrix(value), highs, mixes);
      const worth = this.worth(mixes);
      if (movement(value, worth) < TIE || movement(low, high) < TIE) return { mixes, value: worth };
      if (worth > value) low = value;
      else high = value;
      value = worth > low && worth < high ? worth : (low + high) / 2;
    }
  }
}

function* candidate(problem: Problem, values: Values, highs: Highs | undefined): Sliced<Plays> {
  const { graph } = values;
  const plays: Plays = { picks: new Int32Array(graph.nodes).fill(-1), mixes: new Map() };
  let latest: Mixes | undefined;
  const simultaneous = (node: number): number => {
    const move = new Move(values, node);
    const guess = plays.mixes.get(node) ?? (latest && move.fits(latest) ? latest : undefined);
    const { mixes, value } = move.solve(highs as Highs, guess);
    latest = mixes;
    plays.mixes.set(node, mixes);
    return value;
  };
  yield* settle(problem, {
    mostSweeps: highs === undefined ? 400_000 : 20_000,
    sweep: nodeByNode((node) => {
      const before = values.ofNode[node];
      const mover = graph.movers[node];
      values.ofNode[node] =
        mover === BOTH ? simultaneous(node) : values.improve(node, plays.picks, mover === 1 ? -1 : 1);
      // A linear programme's answer wavers in its last digits, which is no movement.
      return movement(before, values.ofNode[node]) / (highs === undefined ? 1 : 10);
    }),
  });
  return plays;
}

/**
 * Optimal play for both seats, verified by the best response to each. The goal is seat 0's. Undefined if the game must
 * end, and a seat can keep it from that.
 */
export function* equilibrium(problem: Problem & { gains: Goal }, highs?: Highs): Sliced<Equilibrium | undefined> {
  const { graph, gains: goal, work } = problem;
  const unending = { ...problem, gains: { ...goal, mustEnd: false } };
  let stalls = false;
  for (const discount of DISCOUNTS) {
    const clear = discount === 1 && !highs ? yield* clearPlay(unending, 1) : undefined;
    const values = new Values(graph, unending.gains, discount, clear?.values);
    const plays = clear ? { picks: clear.picks, mixes: new Map() } : yield* candidate(problem, values, highs);
    const reply = (seat: number) => {
      const held = heldTo(graph, plays, seat);
      const gains = seat === 0 ? gainsIn(held, goal) : opposed(gainsIn(held, goal));
      const guess = (node: number) => (seat === 0 ? values.ofNode[node] : -values.ofNode[node]);
      return { ...problem, graph: held, gains, guess, task: 'Verifying the play' };
    };
    const [first, second] = yield* replyValues([reply(0), reply(1)]);
    stalls = first.some(isEndless) || second.some(isEndless);
    if (stalls) continue;
    // The check covers every state, since the strategies will also meet players who stray from optimal play.
    const exploitability = first.reduce((most, value, node) => Math.max(most, value + second[node]), 0);
    if (exploitability <= MOST_EXPLOITABLE) return { plays, values: first, exploitability };
  }
  if (stalls) return undefined;
  throw new RunError(work.advised('No optimal play could be verified: a best response beats every candidate.'));
}
