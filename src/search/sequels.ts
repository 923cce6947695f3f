import { UNDER_WAY } from '../engine/ending.js';
import { cached } from '../engine/memo.js';

/** What is sure to follow from an opening that takes no chance. */
export interface Sequel {
  /** Of the game, right after it. */
  result: number;
  /** The place, among the next seat's moves, of one that was tried and lost outright, or -1. */
  losingReply: number;
}

const unexplored = (): Sequel => ({ result: UNDER_WAY, losingReply: -1 });
const byState = (): Map<unknown, Sequel> => new Map();

/** Those of one decision. They save steps that would come out as before, and change no choice. */
export class Sequels {
  private readonly byMove = new Map<unknown, Map<unknown, Sequel>>();

  find(move: unknown, state: unknown): Sequel | undefined {
    return this.byMove.size === 0 ? undefined : this.byMove.get(move)?.get(state);
  }

  add(move: unknown, state: unknown): Sequel {
    return cached(cached(this.byMove, move, byState), state, unexplored);
  }

  clear(): void {
    if (this.byMove.size > 0) this.byMove.clear();
  }
}
