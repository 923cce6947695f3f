import { integers } from './growing.js';
import { StateCodec } from './state-codec.js';

function hashOf(tokens: Int32Array, from: number, length: number): number {
  let hash = length;
  for (let at = from; at < from + length; at++) {
    hash = Math.imul(hash ^ tokens[at], 0x9e3779b1);
    hash ^= hash >>> 15;
  }
  return hash;
}

/** Numbers distinct states in the order they are met: an open-addressed hash table over their tokens. */
export class StateIndex {
  private readonly stored = integers();
  /** By state, and one more: where its tokens start. */
  private readonly starts = integers();
  /** Pairs of a hash and a state's number plus one. */
  private slots = new Int32Array(64);
  /** States that wait to be added: their tokens, and for each its hash, where its tokens end, and its number. */
  private readonly queue = { tokens: integers(), hashes: integers(), ends: integers(), numbers: integers() };

  constructor(readonly codec = new StateCodec()) {
    this.starts.push(0);
  }

  get size(): number {
    return this.starts.length - 1;
  }

  get tokenCount(): number {
    return this.stored.length;
  }

  add(state: unknown): number {
    this.codec.encode(state);
    return this.locate(this.codec.tokens.items, 0, this.codec.tokens.length, true);
  }

  enqueue(state: unknown): void {
    const { tokens, hashes, ends, numbers } = this.queue;
    const from = tokens.length;
    this.codec.appendState(state, tokens);
    hashes.push(hashOf(tokens.items, from, tokens.length - from));
    ends.push(tokens.length);
    numbers.push(0);
  }

  /** Adds the queued states in order. The array that is returned starts with their numbers. */
  addQueued(): Int32Array {
    const { tokens, hashes, ends, numbers } = this.queue;
    const { slots } = this;
    // Each slot is far from the last. Read together, they keep the processor waiting once and not once each.
    for (let at = 0; at < hashes.length; at++) {
      const slot = (hashes.items[at] << 1) & (slots.length - 2);
      numbers.items[at] = Number(slots[slot] === hashes.items[at]) * slots[slot + 1] - 1;
    }
    for (let at = 0, from = 0; at < hashes.length; from = ends.items[at++]) {
      const length = ends.items[at] - from;
      if (numbers.items[at] < 0 || !this.holds(numbers.items[at], tokens.items, from, length))
        numbers.items[at] = this.locate(tokens.items, from, length, true, hashes.items[at]);
    }
    tokens.length = hashes.length = ends.length = numbers.length = 0;
    return numbers.items;
  }

  /** The state's number, or -1. */
  find(state: unknown): number {
    this.codec.encode(state);
    return this.locate(this.codec.tokens.items, 0, this.codec.tokens.length, false);
  }

  addTokens(tokens: Int32Array, from: number, length: number): number {
    return this.locate(tokens, from, length, true);
  }

  /** A new copy of the state. */
  state(number: number): unknown {
    return this.codec.decode(this.stored.items, this.starts.items[number]);
  }

  /** Of all the states, one after another. */
  get tokens(): Int32Array {
    return this.stored.items;
  }

  startOf(number: number): number {
    return this.starts.items[number];
  }

  tokensOf(number: number): Int32Array {
    return this.stored.items.subarray(this.starts.items[number], this.starts.items[number + 1]);
  }

  private locate(
    tokens: Int32Array,
    from: number,
    length: number,
    adds: boolean,
    hash = hashOf(tokens, from, length),
  ): number {
    const { slots } = this;
    const mask = slots.length - 2;
    let slot = (hash << 1) & mask;
    for (; slots[slot + 1] !== 0; slot = (slot + 2) & mask) {
      if (slots[slot] === hash && this.holds(slots[slot + 1] - 1, tokens, from, length)) return slots[slot + 1] - 1;
    }
    if (!adds) return -1;
    for (let at = from; at < from + length; at++) this.stored.push(tokens[at]);
    this.starts.push(this.stored.length);
    slots[slot] = hash;
    slots[slot + 1] = this.size;
    if (this.size * 4 > slots.length) this.grow();
    return this.size - 1;
  }

  private holds(number: number, tokens: Int32Array, from: number, length: number): boolean {
    const start = this.starts.items[number];
    const stored = this.stored.items;
    let same = this.starts.items[number + 1] - start === length;
    for (let at = 0; same && at < length; at++) same = stored[start + at] === tokens[from + at];
    return same;
  }

  private grow(): void {
    const old = this.slots;
    const slots = new Int32Array(old.length * 2);
    const mask = slots.length - 2;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = (old[from] << 1) & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
    this.slots = slots;
  }
}
