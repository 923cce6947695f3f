import { extent } from 'simple-statistics';
import type { Sliced, Work } from '../work.js';
import { type Highs, solveProgramme } from './linear-programme.js';
import type { Matrix, Mixes } from './matrix-game.js';

/** Shares that differ by less than this are taken as equal. */
export const TIED = 1e-10;
const ROUNDING = 1e-12;
/** A linear programme's answer wavers, so a mix must differ by more than this to count as another. */
const OTHER_MIX = 1e-5;

const dot = (a: readonly number[], b: ArrayLike<number>): number =>
  a.reduce((sum, value, at) => sum + value * b[at], 0);

/** Every optimal mix of one side of a matrix game: those that no reply holds below the game's value. */
export class OptimalMixes {
  /** Only a best reply to the other side's optimal mix can be in an optimal mix. */
  readonly candidates: number[];
  /** The known optimal mix, over the candidates. */
  private readonly known: number[];
  /** By reply: what each candidate gets over the game's value, scaled, and the least that a mix may get. */
  private readonly demands: { gains: number[]; least: number }[] = [];

  /** `mixes` are an equilibrium, and `error` bounds how far the payoffs may be off. */
  constructor({ columns, payoffs }: Matrix, mixes: Mixes, side: number, error: number) {
    const [own, other] = [mixes[side], mixes[1 - side]];
    const table = Array.from(own, (_, mine) =>
      Array.from(other, (_, theirs) =>
        side === 0 ? payoffs[mine * columns + theirs] : -payoffs[theirs * columns + mine],
      ),
    );
    const worth = table.map((row) => dot(row, other));
    const value = dot(worth, own);
    this.candidates = [...own.keys()].filter((mine) => own[mine] > 0 || worth[mine] >= value - TIED - error);
    this.known = this.candidates.map((mine) => own[mine]);
    for (let theirs = 0; other.length > 1 && theirs < other.length; theirs++) {
      const gains = this.candidates.map((mine) => table[mine][theirs] - value);
      const least = Math.min(0, dot(gains, this.known)) - ROUNDING - error;
      if (gains.every((gain) => gain >= least - TIED)) continue;
      const scale = gains.reduce((most, gain) => Math.max(most, Math.abs(gain)), 0);
      this.demands.push({ gains: gains.map((gain) => gain / scale), least: least / scale });
    }
  }

  /** The greatest mean of `amounts`, which go by candidate, over all optimal mixes. */
  most(amounts: readonly number[], highs: Highs | undefined): number {
    const [low, high] = extent([...amounts]);
    if (this.demands.length === 0 || low === high) return high;
    const scaled = amounts.map((amount) => (amount - low) / (high - low));
    const { Columns } = solveProgramme(highs as Highs, (sum) => [
      `Maximize ${sum(scaled)} Subject To`,
      ...this.demands.map(({ gains, least }, at) => `c${at}: ${sum(gains)} >= ${least}`),
      `whole: ${sum(amounts.map(() => 1))} = 1`,
      'End',
    ]);
    const found = scaled.reduce((sum, amount, at) => sum + amount * Columns[`x${at}`].Primal, 0);
    if (found < dot(scaled, this.known) + OTHER_MIX) return dot(amounts, this.known);
    return found > 1 - OTHER_MIX ? high : low + found * (high - low);
  }

  least(amounts: readonly number[], highs: Highs | undefined): number {
    const negated = amounts.map((amount) => -amount);
    return 0 - this.most(negated, highs);
  }

  /** Any other mix gives more to the actions that the known one leaves out, or to one of those that it plays. */
  *isOnlyOne(highs: Highs | undefined, work: Work): Sliced<boolean> {
    const { known } = this;
    if (known.length === 1) return true;
    const canGrow = (amounts: number[]) => this.most(amounts, highs) > dot(amounts, known);
    if (canGrow(known.map((weight) => Number(weight === 0)))) return false;
    for (const [played, weight] of known.entries()) {
      if (weight > 0 && canGrow(known.map((_, at) => Number(at === played)))) return false;
      if (work.isDue(64)) yield;
    }
    return true;
  }
}
