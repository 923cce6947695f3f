import type { GraphBuilder } from '../graph.js';
import { doubles, integers } from './growing.js';
import type { StateIndex } from './state-index.js';

const BATCH = 32;

/** Edges on their way into the graph. Their states are looked up a batch at a time, which a large index does sooner. */
export class Arrivals {
  /** By edge: its ending, or 0 for the next state in the index's queue. */
  private readonly endings = integers();
  private readonly chances = doubles();
  private readonly lengths = integers();

  constructor(
    private readonly states: StateIndex,
    private readonly builder: GraphBuilder,
  ) {}

  atState(state: unknown, chance: number, length: number): void {
    this.states.enqueue(state);
    this.atEnding(0, chance, length);
  }

  atEnding(target: number, chance: number, length: number): void {
    this.endings.push(target);
    this.chances.push(chance);
    this.lengths.push(length);
    if (this.endings.length === BATCH) this.flush();
  }

  flush(): void {
    const { endings, chances, lengths } = this;
    const numbers = this.states.addQueued();
    for (let edge = 0, state = 0; edge < endings.length; edge++) {
      const target = endings.items[edge] < 0 ? endings.items[edge] : numbers[state++];
      this.builder.addEdge(target, chances.items[edge], lengths.items[edge]);
    }
    endings.length = chances.length = lengths.length = 0;
  }
}
