/** Where things lie in a compiled cell's memory: the columns, those of the games that are over, and then tables. */

/** That a machine plays side by side, and so the rows of a sheet. */
export const MOST_GAMES = 2048;
/** A little more than the games need, so that columns do not compete for the same lines of the cache. */
export const COLUMN_BYTES = 4 * (MOST_GAMES + 16);

export class Memory {
  /** Where the columns of the games that are over begin. */
  readonly over: number;
  readonly tables: { address: number; words: ArrayLike<number> }[] = [];
  bytes: number;
  private readonly known = new Map<string, number>();

  constructor(readonly columns: number) {
    this.over = columns * COLUMN_BYTES;
    this.bytes = 2 * this.over;
  }

  /** Returns its address. Tables with the same `name` are the same. */
  place(words: ArrayLike<number>, name?: string): number {
    const known = name === undefined ? undefined : this.known.get(name);
    if (known !== undefined) return known;
    const address = this.bytes;
    if (name !== undefined) this.known.set(name, address);
    this.tables.push({ address, words });
    this.bytes += 16 * Math.ceil(words.length / 4);
    return address;
  }
}
