/** Whole numbers from 0 up to this are counted in an array. */
export const SMALL = 256;
const MOST_OTHERS = 4096;

export type Into = (value: number, times: number) => void;

/** Counts how often each value comes up, in bounded memory, and passes the counts on in bulk. */
export class Histogram {
  /** By value. A hot loop may count here itself. */
  readonly small = new Int32Array(SMALL);
  private readonly others = new Map<number, number>();

  add(value: number, into: Into): void {
    if (value >= 0 && value < SMALL && (value | 0) === value) this.small[value | 0]++;
    else if (this.others.set(value, (this.others.get(value) ?? 0) + 1).size > MOST_OTHERS) this.empty(into);
  }

  empty(into: Into): void {
    const { small, others } = this;
    for (let value = 0; value < SMALL; value++) if (small[value] > 0) into(value, small[value]);
    for (const [value, times] of others) into(value, times);
    small.fill(0);
    others.clear();
  }
}

export const intoCounts =
  (counts: Record<string, number>) =>
  (value: number, times: number): void => {
    counts[value] = (counts[value] ?? 0) + times;
  };
