/**
 * What a search learns about the decisions that follow its own. A node leaves the choice to the rollouts, and only
 * strikes out the moves that prove clearly worse than another. So where the luck drowns the differences, the games of
 * all candidates still go alike; and where there are tactics, both sides come to play them.
 */

/** A move is struck out at this many squared standard errors below the leader, for each doubling of the node's games. */
const DOUBT = 1.5;
const REPEATS = 3;
const NONE: number[] = [];

export class Node {
  visits = 0;
  /** By move. Most nodes are met only once, and need neither. */
  private tries = NONE;
  private means = NONE;
  /** The move whose mean is highest, less its error. */
  private leader = 0;
  private repeats = false;
  private games = 0;
  private mean = 0;
  private variance = 0;

  constructor(readonly moves: number) {}

  /** Later games count for more, as they were played with more knowledge. */
  count(move: number, worth: number): void {
    if (this.games === 0) {
      this.tries = new Array<number>(this.moves).fill(0);
      this.means = new Array<number>(this.moves).fill(0.5);
      this.leader = move;
    }
    const { tries, means } = this;
    means[move] += ((worth - means[move]) * 2) / (++tries[move] + 1);
    const surprise = worth - this.mean;
    this.mean += surprise / ++this.games;
    this.variance += (surprise * (worth - this.mean) - this.variance) / this.games;
    if (this.games === REPEATS && this.variance === 0) this.repeats = true;
    if (move !== this.leader) this.challenge(move);
    else if (worth < means[move]) for (let other = 0; other < this.moves; other++) this.challenge(other);
  }

  /** The rollouts only repeat themselves here, and there is a move that they have not tried. */
  get isInARut(): boolean {
    return this.repeats && this.tries.includes(0);
  }

  isStruckOut(move: number): boolean {
    const { tries, means, leader, games } = this;
    if (games === 0) return false;
    const lead = means[leader] - means[move];
    const allowance = DOUBT * (32 - Math.clz32(games)) * this.variance;
    return lead > 0 && lead * lead * tries[move] * tries[leader] > allowance * (tries[move] + tries[leader]);
  }

  /** The move at this fraction of the way through those that are still in. */
  standing(fraction: number): number {
    let left = 0;
    for (let move = 0; move < this.moves; move++) if (!this.isStruckOut(move)) left++;
    for (let move = 0, skip = Math.floor(fraction * left); ; move++)
      if (!this.isStruckOut(move) && skip-- === 0) return move;
  }

  /** Among the moves that are still in. */
  leastTried(): number {
    let least = this.leader;
    for (let move = 0; move < this.moves; move++)
      if (this.tries[move] < this.tries[least] && !this.isStruckOut(move)) least = move;
    return least;
  }

  private challenge(move: number): void {
    const { tries, means, leader, variance } = this;
    if (tries[move] === 0) return;
    const errors = Math.sqrt(variance / tries[move]) - Math.sqrt(variance / tries[leader]);
    if (means[move] - means[leader] > 2 * errors) this.leader = move;
  }
}

/** A playout adds at most one node, so the budget bounds the memory. */
export class Tree {
  private readonly nodes = new Map<number, Node>();

  visit(key: number, moves: number): Node {
    // Small keys are stored unboxed.
    let node = this.nodes.get(key >> 2);
    if (node === undefined || node.moves !== moves) {
      node = new Node(moves);
      this.nodes.set(key >> 2, node);
    }
    node.visits++;
    return node;
  }

  clear(): void {
    this.nodes.clear();
  }
}
