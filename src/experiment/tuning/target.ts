import { isRate } from '../../engine/objective.js';

/** The range that a measure should lie in. An open end is null. */
export interface Target {
  min: number | null;
  max: number | null;
  /** The single value that was asked for, around which the range was laid. */
  around?: number;
}

export const tidy = (value: number): number => Number(value.toPrecision(12));

/** An end of a range as it is typed, such as 68% or 3.8. */
export const printAmount = (measure: string, amount: number): string =>
  isRate(measure) ? `${tidy(amount * 100)}%` : String(amount);

export function printTarget(measure: string, { min, max, around }: Target): string {
  if (around !== undefined) return printAmount(measure, around);
  return [min, max].map((end) => (end === null ? '' : printAmount(measure, end))).join('..');
}

/** How far from a single value is near enough: 2 points of a rate, less near 0% and 100%, and a twentieth of a mean. */
export function toleranceOf(measure: string, value: number): number {
  if (!isRate(measure)) return Math.abs(value) / 20 || 0.05;
  return Math.min(0.02, Math.min(value, 1 - value) / 2) || 0.01;
}

export const LEAST_USE = 'leastUse';

/** Whether a measure describes optimal play, which only the solver knows. */
export const isUse = (measure: string): boolean => measure === LEAST_USE || measure.startsWith('use.');
