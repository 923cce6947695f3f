/**
 * Keeps the values most recently used, so that memory does not grow with the size of a sweep. Each time that a value is
 * wanted again soon after it was dropped, there is room for one more, up to `utmost`.
 */
export class Recent<T> {
  private readonly values = new Map<string, T>();
  private readonly dropped = new Set<string>();

  constructor(
    private most: number,
    private readonly utmost = most,
  ) {}

  get(key: string, make: () => T): T {
    const { values, dropped } = this;
    const value = values.get(key) ?? make();
    values.delete(key);
    values.set(key, value);
    if (dropped.delete(key) && this.most < this.utmost) this.most++;
    if (values.size > this.most) {
      const [oldest] = values.keys();
      values.delete(oldest);
      if (dropped.add(oldest).size > this.utmost) dropped.delete(dropped.keys().next().value as string);
    }
    return value;
  }

  clear(): void {
    this.values.clear();
  }
}
