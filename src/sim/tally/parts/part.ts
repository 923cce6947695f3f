import type { z } from 'zod';
import type { Counts } from '../../../stats/intervals.js';
import type { Range } from '../../task.js';
import type { Outcomes } from './outcomes.js';

/** Some fields of a tally, with all that has to be known of them to add, keep and trust it. */
export interface TallyPart<Fields> {
  empty(players: number): Fields;
  add(total: Fields, more: Fields): void;
  /** zod is handed in, so that a worker need not load it. */
  schema(zod: typeof z, count: z.ZodInt): { [Name in keyof Fields]-?: z.ZodType<Fields[Name]> };
  /** What is wrong with the tally of these games, as far as that can be told without playing them. */
  flaw?(tally: Fields & Outcomes, players: number, games: Range): string | false;
  /** Takes back what a cell's result has added inside these fields. */
  bare?(cell: Fields): Fields;
}

export const UNSOUND = 'counts that do not add up';
export const NUMBER_KEY = /^-?[\d.]+(e[-+]\d+)?$/;
export const WAYS_KEY = /^[1-9]\d*$/;

export const zeros = (length: number): number[] => new Array<number>(length).fill(0);

export const notFor = (players: number): string => `counts that are not for ${players} players`;

export const strays = (named: readonly (number | null | undefined)[], { first, count }: Range): string | false =>
  named.some((game) => typeof game === 'number' && (game < first || game >= first + count)) && 'games of another chunk';

export function addLists(total: number[], more: readonly number[]): void {
  for (let index = 0; index < more.length; index++) total[index] += more[index];
}

export function addListsByKey(total: Record<string, number[]>, more: Record<string, number[]>): void {
  for (const key in more) {
    total[key] ??= zeros(more[key].length);
    addLists(total[key], more[key]);
  }
}

export function addCounts(total: Counts, more: Counts): void {
  for (const value in more) total[value] = (total[value] ?? 0) + more[value];
}

export const sumOf = (counts: readonly number[]): number => counts.reduce((sum, count) => sum + count, 0);
