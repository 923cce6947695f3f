/** Numbers as people read them: only the digits that their intervals support. */
import { grouped } from '../../engine/words.js';
import type { Estimate, Mean } from '../../stats/intervals.js';

/** A sampled value with its interval, or an exact one without. */
export type Figure = Estimate | { value: number };

const EXACT_DECIMALS = 4;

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

function percentDecimals(figure: Figure): number {
  return 'low' in figure && figure.high > figure.low ? decimalsFor((figure.high - figure.low) * 50) : EXACT_DECIMALS;
}

export const percent = (figure: Figure): string => `${fixed(figure.value * 100, percentDecimals(figure))}%`;

export function percentRange(estimate: Estimate): string {
  const decimals = percentDecimals(estimate);
  return `${fixed(estimate.low * 100, decimals)}% to ${fixed(estimate.high * 100, decimals)}%`;
}

export function percentWithRange(figure: Figure): string {
  return 'low' in figure && figure.high > figure.low ? `${percent(figure)} (${percentRange(figure)})` : percent(figure);
}

/** A difference in percentage points. */
export function points(figure: Figure, value = figure.value): string {
  const text = fixed(value * 100, percentDecimals(figure));
  return value > 0 ? `+${text}` : text;
}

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

function meanDecimals({ mean, low, high }: Pick<Mean, 'mean' | 'low' | 'high'>): number {
  if (low === null || high === null || low === high) return Number.isInteger(mean) ? 0 : 2;
  return decimalsFor((high - low) / 2);
}

export const meanText = (mean: Pick<Mean, 'mean' | 'low' | 'high'>): string => fixed(mean.mean, meanDecimals(mean));

export function meanRange(mean: Pick<Mean, 'mean' | 'low' | 'high'>): string {
  if (mean.low === null || mean.high === null) return 'not enough games for an interval';
  return `${fixed(mean.low, meanDecimals(mean))} to ${fixed(mean.high, meanDecimals(mean))}`;
}

export const exactText = (value: number): string => fixed(value, 6);

export function pText(p: number): string {
  return p < 0.0001 ? '<0.0001' : p.toFixed(p < 0.01 ? 4 : p < 0.1 ? 3 : 2);
}
