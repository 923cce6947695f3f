type Table = ArrayLike<number>;

function areEqual(one: Table, other: Table): boolean {
  let at = 0;
  while (at < one.length && one[at] === other[at]) at++;
  return at === one.length;
}

/** Gives equal tables the same number, far sooner than their text would. */
export class TableNumbers {
  private readonly byLength = new Map<number, { table: Table; number: number }[]>();
  private count = 0;

  numberOf(table: Table): number {
    const known = this.byLength.get(table.length) ?? [];
    this.byLength.set(table.length, known);
    const found = known.find((each) => areEqual(each.table, table));
    return found?.number ?? known[known.push({ table, number: this.count++ }) - 1].number;
  }
}
