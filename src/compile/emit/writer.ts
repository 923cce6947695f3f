import { type Code, get, load, set, whole } from '../../engine/wasm.js';
import type { Memory } from './memory.js';

/** The code of one loop, with its locals and constants. */
export class Writer {
  /** Runs once, before the loop. */
  readonly before: Code[] = [];
  body: Code[] = [];
  private readonly constants = new Map<string, number>();

  constructor(
    readonly memory: Memory,
    /** The next local that is free for a vector. */
    public locals: number,
  ) {}

  /** Computes a value here, and returns its local. */
  keep(value: Code): number {
    this.body.push(set(this.locals, value));
    return this.locals++;
  }

  /** Constants are read from memory, so that cells which differ only in their numbers have the same code. */
  vector(words: readonly number[]): Code {
    const key = String(words);
    const local = this.constants.get(key) ?? this.locals++;
    if (!this.constants.has(key)) this.before.push(set(local, load(whole(0), this.memory.place(words))));
    this.constants.set(key, local);
    return get(local);
  }

  int(value: number): Code {
    return this.vector([value | 0, value | 0, value | 0, value | 0]);
  }

  float(value: number): Code {
    return this.vector([...new Int32Array(Float64Array.of(value, value).buffer)]);
  }

  /** Has `write` add to `code` in place of the body. */
  into<Result>(code: Code[], write: () => Result): Result {
    const outer = this.body;
    this.body = code;
    const result = write();
    this.body = outer;
    return result;
  }

  /** The code that `write` adds, taken out of the body. */
  apart(write: () => void): Code {
    const code: Code[] = [];
    this.into(code, write);
    return code;
  }
}
