import type { GraphBuilder } from '../graph.js';
import type { StateIndex } from './state-index.js';

const BATCH = 64;
/** In place of an ending, which is negative: the next state in the index's queue, and no edge but the start of a choice. */
const QUEUED = 0;
const NEW_CHOICE = 1;

/** Edges on their way into the graph. Their states are looked up a batch at a time, which a large index does sooner. */
export class Arrivals {
  private readonly targets = new Int32Array(BATCH);
  private readonly chances = new Float64Array(BATCH);
  private readonly lengths = new Int32Array(BATCH);
  private waiting = 0;

  constructor(
    private readonly states: StateIndex,
    private readonly builder: GraphBuilder,
  ) {}

  addChoice(): void {
    this.builder.announceChoice();
    this.add(NEW_CHOICE, 0, 0);
  }

  addState(state: unknown, chance: number, length: number): void {
    this.states.enqueue(state);
    this.add(QUEUED, chance, length);
  }

  add(target: number, chance: number, length: number): void {
    this.targets[this.waiting] = target;
    this.chances[this.waiting] = chance;
    this.lengths[this.waiting] = length;
    if (++this.waiting === BATCH) this.flush();
  }

  flush(): void {
    const { builder, targets, chances, lengths, waiting } = this;
    const numbers = this.states.addQueued();
    for (let at = 0, state = 0; at < waiting; at++) {
      if (targets[at] === NEW_CHOICE) builder.beginEdges();
      else builder.addEdge(targets[at] === QUEUED ? numbers[state++] : targets[at], chances[at], lengths[at]);
    }
    this.waiting = 0;
  }
}
