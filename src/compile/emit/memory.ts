/** Where things lie in a compiled cell's memory: the columns, those of the games that are over, and then tables. */

import { TableNumbers } from '../table-numbers.js';

/** That a machine plays side by side, and so the rows of a sheet. */
export const MOST_GAMES = 2048;
/** A little more than the games need, so that columns do not compete for the same lines of the cache. */
export const COLUMN_BYTES = 4 * (MOST_GAMES + 16);

export class Memory {
  /** Where the columns of the games that are over begin. */
  readonly over: number;
  readonly tables: { address: number; words: ArrayLike<number> }[] = [];
  bytes: number;
  private readonly numbers = new TableNumbers();
  private readonly shared: number[] = [];

  constructor(readonly columns: number) {
    this.over = columns * COLUMN_BYTES;
    this.bytes = 2 * this.over;
  }

  /** Returns its address. */
  place(words: ArrayLike<number>): number {
    const address = this.bytes;
    this.tables.push({ address, words });
    this.bytes += 16 * Math.ceil(words.length / 4);
    return address;
  }

  /** The same, for a table that is only read, so that equal ones can be one. */
  share(words: ArrayLike<number>): number {
    const number = this.numbers.numberOf(words);
    this.shared[number] ??= this.place(words);
    return this.shared[number];
  }
}
