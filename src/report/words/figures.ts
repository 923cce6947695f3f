/** Numbers as people read them: only the digits that their intervals support. */

import type { Figure } from '../../analysis/cell-view.js';
import { grouped } from '../../engine/words.js';
import type { Estimate } from '../../stats/intervals.js';

const EXACT_DECIMALS = 4;
const EXACT_MEAN_DECIMALS = 6;

/** Enough decimals to show the interval's reach to two digits, or to one where it starts with 3 or more. */
function decimalsFor(reach: number): number {
  if (!(reach > 0)) return 0;
  return Math.max(0, Math.min(10, -Math.floor(Math.log10(reach / 3))));
}

function fixed(value: number, decimals: number): string {
  const [whole, fraction] = Math.abs(value).toFixed(decimals).split('.');
  const text = grouped(Number(whole)) + (fraction === undefined ? '' : `.${fraction}`);
  return value < 0 && /[1-9]/.test(text) ? `-${text}` : text;
}

/** Of the interval; 0 without one. */
export const widthOf = ({ low, high }: Figure): number => (high ?? 0) - (low ?? 0);

const percentDecimals = (figure: Figure): number =>
  widthOf(figure) > 0 ? decimalsFor(widthOf(figure) * 50) : EXACT_DECIMALS;

export const percent = (figure: Figure): string => `${fixed(figure.value * 100, percentDecimals(figure))}%`;

export const chance = (value: number): string => percent({ value });

export const percentRange = (figure: Figure): string =>
  [figure.low, figure.high].map((bound) => percent({ ...figure, value: bound ?? figure.value })).join(' to ');

export const percentWithRange = (figure: Figure): string =>
  widthOf(figure) > 0 ? `${percent(figure)} (${percentRange(figure)})` : percent(figure);

/** What rounds to 0 has no sign. */
function signed(value: number, decimals: number): string {
  const text = fixed(value, decimals);
  return value > 0 && /[1-9]/.test(text) ? `+${text}` : text;
}

/** A difference in percentage points. */
export const points = (figure: Figure, value = figure.value): string => signed(value * 100, percentDecimals(figure));

export const pointsRange = (estimate: Estimate): string =>
  `${points(estimate, estimate.low)} to ${points(estimate, estimate.high)}`;

/** For points that cannot be negative. */
export const unsigned = (text: string): string => text.replaceAll('+', '');

/** Luck inflates a sampled seat edge, so one that may be 0 is given by its upper bound alone. */
export function edgeText(edge: Estimate): string {
  if (edge.low === edge.high) return `${unsigned(points(edge))} points`;
  return unsigned(
    edge.low > 0 ? `${points(edge)} points (${pointsRange(edge)})` : `at most ${points(edge, edge.high)} points`,
  );
}

export const level = (confidence: number): string => `${Number((confidence * 100).toPrecision(12))}%`;

function meanDecimals(mean: Figure): number {
  if (mean.low === undefined) return EXACT_MEAN_DECIMALS;
  if (widthOf(mean) > 0) return decimalsFor(widthOf(mean) / 2);
  return Number.isInteger(mean.value) ? 0 : 2;
}

export const meanText = (mean: Figure): string => fixed(mean.value, meanDecimals(mean));

/** Empty for an exact mean. */
export function meanRange(mean: Figure): string {
  if (mean.low === undefined || mean.high === undefined) return '';
  if (mean.low === null || mean.high === null) return 'not enough games for an interval';
  return `${fixed(mean.low, meanDecimals(mean))} to ${fixed(mean.high, meanDecimals(mean))}`;
}

export const meanWithRange = (mean: Figure): string =>
  widthOf(mean) > 0 ? `${meanText(mean)} (${meanRange(mean)})` : meanText(mean);

/** A difference of means. */
export const signedMean = (figure: Figure, value = figure.value): string => signed(value, meanDecimals(figure));

/** The power of ten above a tiny amount, whose own digits are noise. */
export const powerAbove = (amount: number): string => `1e${Math.max(-15, Math.floor(Math.log10(amount)) + 1)}`;

export function pText(p: number): string {
  return p < 0.0001 ? '<0.0001' : p.toFixed(p < 0.01 ? 4 : p < 0.1 ? 3 : 2);
}
