import { UNDER_WAY } from '../engine/ending.js';
import type { Playout } from './playout.js';

/** If this many playouts are cut off before any has ended, the search is given up. */
const HOPELESS = 8;

/** The playouts of one decision, within its budget. */
export class Trials {
  private spent = 0;
  private ended = 0;
  /** By seat: the least that any game was worth. */
  private readonly worst: number[];

  constructor(
    readonly playout: Playout,
    /** The states that the game may be in. */
    readonly worlds: readonly unknown[],
    private readonly budget: number,
  ) {
    this.worst = new Array<number>(playout.players).fill(Infinity);
  }

  get isHopeless(): boolean {
    return this.ended === 0 && this.spent >= HOPELESS;
  }

  get left(): number {
    return this.isHopeless ? 0 : this.budget - this.spent;
  }

  /** Plays an opening out under this luck, and leaves the outcome at the playout. `reserved` games are kept back. */
  play(opening: readonly unknown[], luck: number, reserved: number): void {
    const { playout, worlds } = this;
    // Once it is hopeless, the last outcome stands for all that were still to be played.
    if (this.isHopeless) return;
    do playout.play(worlds[luck % worlds.length], opening, luck, ++this.spent + reserved < this.budget);
    while (playout.movers.strayed);
    if (playout.result !== UNDER_WAY) this.ended++;
  }

  /** Of the latest playout. */
  worthTo(seat: number): number {
    const worth = this.playout.worthTo(seat);
    if (worth < this.worst[seat]) this.worst[seat] = worth;
    return worth;
  }

  /** A game that lacks the measure, such as one that is cut off before it has scores, counts as the worst there was. */
  filled(worth: number, seat: number): number {
    if (!Number.isNaN(worth)) return worth;
    return this.worst[seat] === Infinity ? 0 : this.worst[seat];
  }
}
