import type { SolvedCell } from '../../analysis/solving/cell-results.js';
/** What may be said of a solution's first move. Older records lack the fields, and then nothing is claimed. */

export type Solved = Omit<SolvedCell, 'notes'>;

/** Whether the seat's weights are one mix to play, and not a count over different positions. */
export function hasOneMix({ mix, dependsOnPosition, strategies, winChances }: Solved, seat: number): boolean {
  const playsAlone = winChances.length === 1 || strategies[0] === 'best-response';
  // With nobody to outguess, a solution never mixes.
  return !(dependsOnPosition?.[seat] ?? (playsAlone && Object.keys(mix[seat]).length > 1));
}

export const heaviestFirst = (mix: Record<string, number>) => Object.entries(mix).sort(([, a], [, b]) => b - a);

/** Alike for mixes that differ only by rounding, and empty for a seat that never moves. */
const mixKey = (mix: Record<string, number>): string =>
  heaviestFirst(mix)
    .map(([action, weight]) => action + weight.toFixed(8))
    .join();

/** The seats worth showing: those that open the game, less any that play as seat 1 does. */
export function openingSeats({ mix, strategies }: Solved): number[] {
  const keys = mix.map(mixKey);
  const differs = (seat: number) => strategies[seat] === 'optimal' && keys[seat] !== keys[0];
  return [...keys.keys()].filter((seat) => keys[seat] !== '' && (seat === 0 || differs(seat)));
}

export const hasOtherMixes = ({ onlyMix }: Solved, seat: number): boolean => onlyMix?.[seat] === false;

/** Seat 1's opening in a line, which names at most `most` moves. */
export function mixText(cell: Solved, most: number): string {
  if (!hasOneMix(cell, 0)) return 'depends on the position';
  const mix = heaviestFirst(cell.mix[0]);
  const heaviest = mix.slice(0, most).map(([action, weight]) => `${action} ${(weight * 100).toFixed(1)}%`);
  return heaviest.join(', ') + (mix.length > most ? ', ...' : '') + (hasOtherMixes(cell, 0) ? ' (one of several)' : '');
}

/** A best reply's opening move, in words. */
export const replyText = ({ reply, dependsOnPosition }: Solved['bestReplies'][number]): string =>
  dependsOnPosition ? 'a move that depends on the position' : reply;

function categoriesWhere(cell: Solved, holds: (ranges: { least: number; most: number }[]) => boolean): string[] {
  const seats = cell.useRange ?? [];
  const names = new Set(seats.flatMap((ranges) => Object.keys(ranges)));
  return [...names].filter((name) => holds(seats.flatMap((ranges) => ranges[name] ?? [])));
}

/** The categories that no seat opens with, in any optimal play. */
export const deadCategories = (cell: Solved): string[] =>
  categoriesWhere(cell, (ranges) => ranges.every(({ least, most }) => least === 0 && most === 0));

/** The categories that optimal play can do without, the dead ones among them. */
export const needlessCategories = (cell: Solved): string[] =>
  categoriesWhere(cell, (ranges) => ranges.every(({ least, most }) => least <= 0 && most >= 0));
