/**
 * Many games end by one move, such as calling a bluff or banking the last points. Random rollouts would make it whether
 * it wins or loses, and the search would learn to count on that. So they first try it, and make it only to win.
 */
import { sameData } from '../engine/plain-data.js';

export class Showdown {
  /** The move that has ended most playouts, if one has ended clearly more than all the others. */
  move: { action: unknown } | undefined;
  private leader: unknown;
  private lead = 0;

  forget(): void {
    this.move = undefined;
    this.lead = 0;
  }

  /** Hears of a playout's last move, or of undefined if that was chance. This is Boyer and Moore's count of a majority. */
  hear(action: unknown): void {
    if (this.lead === 0) this.leader = action;
    this.lead += sameData(action, this.leader) ? 1 : -1;
  }

  /** Called between two lucks, so that all candidates meet the same rollouts. */
  review(): void {
    this.move = this.lead > 3 && this.leader !== undefined ? { action: this.leader } : undefined;
  }
}
