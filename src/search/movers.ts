import { placeOf } from '../engine/plain-data.js';
import { allowedAmong } from '../engine/ruleset.js';
import type { Attempt } from './attempt.js';
import type { Effort } from './effort.js';
import { fingerprint, joined } from './fingerprint.js';
import { Policy } from './policy.js';
import type { Sequel } from './sequels.js';
import { Showdown } from './showdown.js';
import type { SearchTask } from './task.js';
import { type Node, Tree } from './tree.js';
import type { TurnLuck } from './turn-luck.js';
import { scrambled } from './words.js';
import { isForWinning } from './worth.js';

/** Rollouts may never try a move, so a node with this many visits for each move tries another at every fourth. */
const CURIOUS = { from: 8, every: 4 };

/** The players of a playout after its opening: the rollouts, corrected by what the search has learned. */
export class Movers {
  readonly policy: Policy;
  /** This playout tried a move for the tree's sake, and so says nothing of what came before that. */
  strayed = false;
  private readonly tree = new Tree();
  private readonly showdown: Showdown | undefined;
  private readonly path = { length: 0, nodes: [] as Node[], seats: [] as number[], moves: [] as number[] };
  private readonly hides: boolean;
  private searcher = 0;
  private inTree = false;
  private mayStray = false;
  private peeks = false;

  constructor(
    private readonly task: SearchTask,
    private readonly luck: TurnLuck,
    private readonly attempt: Attempt,
    private readonly effort: Effort,
  ) {
    this.hides = task.ruleSet.play.view !== undefined;
    this.policy = new Policy(task, luck.choices, effort);
    if (task.rollouts === undefined && isForWinning(task.objective)) this.showdown = new Showdown();
  }

  beginDecision(searcher: number): void {
    this.searcher = searcher;
    this.tree.clear();
    this.showdown?.forget();
    this.policy.wake();
  }

  beginPlayout(isNewLuck: boolean, mayStray: boolean): void {
    if (isNewLuck) this.showdown?.review();
    this.peeks = this.showdown?.move !== undefined;
    this.mayStray = mayStray && this.task.trustsRollouts;
    this.inTree = true;
    this.strayed = false;
    this.path.length = 0;
    if (this.policy.remembers) this.policy.wake();
  }

  /** `lastMove` is undefined if chance came after it. */
  learn(outcome: { worthTo(seat: number): number }, lastMove: unknown): void {
    const { length, nodes, seats, moves } = this.path;
    this.showdown?.hear(lastMove);
    for (let at = 0; at < length; at++) {
      const worth = outcome.worthTo(seats[at]);
      if (!Number.isNaN(worth)) nodes[at].count(moves[at], worth);
    }
  }

  /** What a seat may choose from. */
  movesOf(state: unknown, seat: number): readonly unknown[] {
    const { isBanned } = this.task;
    const legal = this.policy.legal(state, seat);
    return isBanned === undefined || seat !== this.searcher ? legal : allowedAmong(legal, isBanned);
  }

  /** No move is worse than another in itself where all choose at once, so nothing that was learned has a part in it. */
  chooseBlind(state: unknown, seat: number): unknown {
    this.peeks = false;
    return this.usual(state, seat);
  }

  /** The move may be only an attempt. There is a `sequel` right after an opening without chance. */
  choose(state: unknown, seat: number, step: number, sequel: Sequel | undefined): unknown {
    const { attempt } = this;
    const isRandom = this.task.rollouts === undefined;
    if (!isRandom && !this.followsTree(seat)) return this.usual(state, seat);
    const moves = this.movesOf(state, seat);
    if (attempt.stage === 'retaking') {
      attempt.stage = 'none';
      return moves[attempt.place];
    }
    const ending = this.peeks && moves.length > 1 ? placeOf(this.showdown?.move?.action, moves) : -1;
    if (ending >= 0 && ending !== sequel?.losingReply) {
      attempt.begin(state, seat, moves.length, ending);
      return moves[ending];
    }
    const usual = isRandom ? this.anyBut(ending, moves.length) : placeOf(this.usual(state, seat), moves);
    return moves[usual < 0 ? 0 : this.improved(usual, moves.length, state, seat, step)];
  }

  /** Makes the choice for which an attempt was made, whose step came to this result. */
  settle(result: number, step: number, sequel: Sequel | undefined): void {
    const { attempt } = this;
    const { before, seat, moves, place: ending } = attempt;
    const verdict = attempt.verdict(result);
    if (verdict < 0 && sequel !== undefined) sequel.losingReply = ending;
    const any = this.anyBut(verdict < 0 ? ending : -1, moves);
    this.peeks = verdict !== 0;
    attempt.place = this.improved(verdict > 0 ? ending : any, moves, before, seat, step);
    attempt.stage = attempt.place === ending && !attempt.skippedLuck ? 'none' : 'retaking';
  }

  /** A random place, but for the `shunned` one, if that is not -1. */
  private anyBut(shunned: number, moves: number): number {
    const { choices } = this.luck;
    return shunned < 0 ? choices.below(moves) : (shunned + 1 + choices.below(moves - 1)) % moves;
  }

  /** Every imagined state has the searcher's own secrets in it, so a tree for another seat would learn those. */
  private followsTree(seat: number): boolean {
    return this.inTree && (!this.hides || seat === this.searcher);
  }

  private improved(usual: number, moves: number, state: unknown, seat: number, step: number): number {
    if (moves === 1 || !this.followsTree(seat)) return usual;
    // A seat that goes by its view cannot play to what it does not see.
    const key = scrambled(joined(fingerprint(this.task.ruleSet.view(state, seat), this.effort), (step << 5) | seat));
    return this.corrected(usual, this.tree.visit(key, moves), key, seat);
  }

  private corrected(usual: number, node: Node, key: number, seat: number): number {
    const { path } = this;
    const { visits, moves } = node;
    if (visits <= moves) this.inTree = false;
    if (visits === 1) return usual;
    let move = node.isStruckOut(usual) ? node.standing(this.luck.aside(key)) : usual;
    const isDue = visits >= CURIOUS.from * moves && visits % CURIOUS.every === 0;
    if (this.mayStray && !this.strayed && (isDue || node.isInARut)) {
      const other = node.leastTried();
      this.strayed = other !== move;
      if (this.strayed) path.length = 0;
      move = other;
    }
    path.nodes[path.length] = node;
    path.seats[path.length] = seat;
    path.moves[path.length++] = move;
    return move;
  }

  private usual(state: unknown, seat: number): unknown {
    const { rollouts, isBanned } = this.task;
    if (rollouts !== undefined) {
      const action = this.policy.choose(state, seat);
      if (isBanned === undefined || seat !== this.searcher || !isBanned(action)) return action;
    }
    const moves = this.movesOf(state, seat);
    return moves[this.luck.choices.below(moves.length)];
  }
}
