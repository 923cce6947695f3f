import { scrambled, seedOf, spread, Words } from './words.js';

const NEVER = -2;

/**
 * The luck of a playout. Each turn of each seat has words of its own, so two games that part for a turn come together
 * again after it, and what is left between them is due to the moves. A turn ends when another seat moves or rolls, or
 * at a tick. Within a turn, a step of pure chance after a decision starts afresh too, for games that are played alone.
 */
export class TurnLuck {
  readonly chance = new Words();
  readonly choices = new Words();
  /** Of all seats. */
  turnsBegun = 0;
  private readonly turns: Int32Array;
  private searcher = 0;
  private seed = 0;
  private firstWord = 0;
  private turnSeed = 0;
  private mover = -1;
  private askedAt = NEVER;

  constructor(players: number) {
    this.turns = new Int32Array(players);
  }

  restart(decision: number, luck: number, searcher: number): void {
    this.seed = seedOf(decision, luck);
    // The first roll matters most, so over the lucks its outcomes come in their true proportions.
    this.firstWord = spread(decision, luck);
    this.searcher = searcher;
    this.mover = -1;
    this.askedAt = NEVER;
    this.turnsBegun = 0;
    for (let seat = 0; seat < this.turns.length; seat++) this.turns[seat] = 0;
  }

  /** Before a seat decides, in the step with this number. */
  toChoose(seat: number, step: number): void {
    if (seat !== this.mover) this.beginTurn(seat);
    this.askedAt = step;
  }

  toRoll(seat: number | undefined, step: number): Words {
    if (seat !== undefined && seat !== this.mover) this.beginTurn(seat);
    else if (this.askedAt === step - 1) this.take(scrambled(this.turnSeed + 1));
    if (this.askedAt < step) this.askedAt = NEVER;
    return this.chance;
  }

  tick(): void {
    if (this.mover >= 0) this.beginTurn(this.mover);
  }

  /** A fraction that is the same for all candidates under this luck, and takes no word from the turn. */
  aside(use: number): number {
    return (seedOf(this.seed, use) >>> 0) * 2 ** -32;
  }

  private beginTurn(seat: number): void {
    const turn = (this.turns[seat]++ << 5) | seat;
    this.mover = seat;
    this.turnsBegun++;
    this.take(scrambled((this.seed + turn) | 0));
    if (turn === this.searcher) this.chance.plant(this.firstWord);
  }

  private take(seed: number): void {
    this.turnSeed = seed;
    this.chance.restart(seed);
    this.choices.restart(seed ^ 0x5bd1e995);
  }
}
