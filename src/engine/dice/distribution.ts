import { ContractError, InputError } from '../errors.js';
import { limits } from '../limits.js';
import { freezeData, isObject, sameData, whyNotPlain } from '../plain-data.js';
import { grouped } from '../words.js';
import { spend } from './budget.js';

/** Distinct outcomes with exact weights: numbers in ascending order, anything else in order of first appearance. */
export interface Distribution<T> {
  readonly outcomes: readonly T[];
  readonly weights: readonly bigint[];
  readonly total: bigint;
}

/** Equal data hash alike, whatever the order of their keys. Far cheaper than building a text key. */
function hashOf(value: unknown): number {
  if (typeof value === 'number') return Math.imul((value * 1021) | 0, 0x2c1b3c6d);
  let hash = value ? 1 : 0;
  if (typeof value === 'string') {
    for (let at = 0; at < value.length; at++) hash = (Math.imul(hash, 31) + value.charCodeAt(at)) | 0;
  } else if (Array.isArray(value)) {
    for (const item of value) hash = (Math.imul(hash ^ (hash >>> 15), 0x297a2d39) + hashOf(item)) | 0;
  } else if (isObject(value)) {
    for (const name in value) {
      const field = hashOf(value[name]);
      hash = (hash + Math.imul(field ^ (field >>> 13), 2 * hashOf(name) + 1)) | 0;
    }
  }
  return hash;
}

export class TooManyOutcomes extends InputError {}

const NEW_OUTCOME_STEPS = 6;

export class DistributionBuilder<T> {
  private readonly outcomes: T[] = [];
  private readonly weights: bigint[] = [];
  private readonly latestByHash = new Map<number, number>();
  private readonly earlierWithHash: number[] = [];

  add(outcome: T, weight: bigint): void {
    const hash = hashOf(outcome);
    const latest = this.latestByHash.get(hash) ?? -1;
    for (let index = latest; index >= 0; index = this.earlierWithHash[index]) {
      if (!sameData(this.outcomes[index], outcome)) continue;
      this.weights[index] += weight;
      return;
    }
    const problem = outcome === undefined ? 'one is undefined' : whyNotPlain(outcome, 'outcome');
    if (problem !== undefined) throw new ContractError(`The outcomes of dice must be plain data, but ${problem}.`);
    if (this.outcomes.length === limits.outcomes) {
      throw new TooManyOutcomes(
        `These dice have more than ${grouped(limits.outcomes)} outcomes, the limit for one table.`,
      );
    }
    spend(NEW_OUTCOME_STEPS);
    this.latestByHash.set(hash, this.outcomes.length);
    this.earlierWithHash.push(latest);
    // Every roll returns the same object, so a game that changed it would change the dice.
    this.outcomes.push(freezeData(outcome));
    this.weights.push(weight);
  }

  build(): Distribution<T> {
    const { outcomes, weights } = this;
    const total = weights.reduce((sum, weight) => sum + weight, 0n);
    if (!outcomes.every((outcome) => typeof outcome === 'number')) return { outcomes, weights, total };
    const order = outcomes.map((_, index) => index).sort((a, b) => Number(outcomes[a]) - Number(outcomes[b]));
    return { outcomes: order.map((index) => outcomes[index]), weights: order.map((index) => weights[index]), total };
  }
}

export const isWhole = ({ outcomes }: Distribution<number>): boolean =>
  outcomes.every((each) => Number.isInteger(each) && Math.abs(each) < 2 ** 32);

/** From the weight of each whole number from `least` up, among which some may be 0. */
export function countingFrom(least: number, weights: readonly bigint[], total: bigint): Distribution<number> {
  const possible = [...weights.keys()].filter((at) => weights[at] > 0n);
  return { outcomes: possible.map((at) => least + at), weights: possible.map((at) => weights[at]), total };
}

/** `weight / total` as a double, also where both are too large to be doubles themselves. */
export function chanceOf(weight: bigint, total: bigint): number {
  const denominator = Number(total);
  return denominator < Infinity ? Number(weight) / denominator : Number((weight << 1000n) / total) / 2 ** 1000;
}

/** Visits every way to take one outcome from each part, the first part changing slowest. `values` is reused. */
export function forEachCombination(
  parts: readonly Distribution<unknown>[],
  visit: (values: unknown[], weight: bigint) => void,
): void {
  const values: unknown[] = [];
  const descend = (depth: number, weight: bigint): void => {
    if (depth === parts.length) {
      visit(values, weight);
      return;
    }
    const { outcomes, weights } = parts[depth];
    for (let index = 0; index < outcomes.length; index++) {
      values[depth] = outcomes[index];
      descend(depth + 1, weight * weights[index]);
    }
  };
  descend(0, 1n);
}
