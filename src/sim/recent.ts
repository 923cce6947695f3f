/** Keeps the values most recently made, so that memory does not grow with the size of a sweep. */
export class Recent<T> {
  private readonly values = new Map<string, T>();

  constructor(private readonly most: number) {}

  get(key: string, make: () => T): T {
    const known = this.values.get(key);
    if (known !== undefined) return known;
    const made = make();
    this.values.set(key, made);
    if (this.values.size > this.most) this.values.delete(this.values.keys().next().value as string);
    return made;
  }

  clear(): void {
    this.values.clear();
  }
}
