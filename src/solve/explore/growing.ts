/** Memory that is never touched costs nothing, where copying and first touches do, so a fair-sized list grows by leaps. */
const growthAt = (length: number): number => (length >= 2 ** 16 && length <= 2 ** 20 ? 16 : 2);

/** A list of numbers outside the JavaScript heap, so that millions of states cannot exhaust it. */
export class Growing<Items extends Int32Array | Float64Array> {
  length = 0;

  constructor(public items: Items) {}

  push(value: number): void {
    if (this.length === this.items.length) this.grow();
    this.items[this.length++] = value;
  }

  private grow(): void {
    const larger = new (this.items.constructor as new (length: number) => Items)(growthAt(this.length) * this.length);
    larger.set(this.items);
    this.items = larger;
  }

  done(): Items {
    return this.items.subarray(0, this.length) as Items;
  }
}

export const integers = (): Growing<Int32Array> => new Growing<Int32Array>(new Int32Array(16));
export const doubles = (): Growing<Float64Array> => new Growing<Float64Array>(new Float64Array(8));
