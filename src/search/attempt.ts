import { DRAWN, UNDER_WAY } from '../engine/ending.js';
import type { Copier } from '../solve/explore/moulds.js';
import { Words } from './words.js';

/**
 * A move that a playout makes to see whether it wins. The step stands if that move is then chosen, and is otherwise
 * taken again from a copy, which is sound since a step's decision comes first.
 */
export class Attempt {
  stage: 'none' | 'trying' | 'retaking' = 'none';
  /** The state in which the seat was asked. */
  before: unknown = undefined;
  seat = 0;
  /** How many moves the seat has. */
  moves = 0;
  /** Among those: the move that is tried or, in retaking, the one that is made instead. */
  place = 0;
  /** The step rolled or ticked, which a try keeps from the playout's luck, so it cannot stand. */
  skippedLuck = false;
  private tookChance = false;
  private readonly words = new Words();

  constructor(private readonly copier: Copier) {}

  begin(state: unknown, seat: number, moves: number, place: number): void {
    this.stage = 'trying';
    this.before = this.copier.copy(state);
    this.seat = seat;
    this.moves = moves;
    this.place = place;
    this.skippedLuck = this.tookChance = false;
  }

  chance(): Words {
    this.skippedLuck = this.tookChance = true;
    return this.words;
  }

  /** 1 if the move won for the seat, -1 if it lost, and 0 if it settled nothing or that took chance. */
  verdict(result: number): number {
    if (this.tookChance || result === UNDER_WAY) return 0;
    return (result & (1 << this.seat)) === 0 ? -1 : Number((result & DRAWN) === 0);
  }
}
