import type { Cell } from '../experiment/experiment.js';
import { checkpointAfter, isCheckpoint } from './checkpoints.js';
import { checksumOf } from './checksum.js';
import { addTally, emptyTally, type Tally } from './tally/tally.js';
import type { PlayedChunk, Range } from './task.js';

/** The last three come only of a race. */
export type StopReason = 'n' | 'precision' | 'unfinished' | 'interrupt' | 'dropped' | 'best' | 'undecided';
export type Checkpoint = [games: number, wins: number];

/** Ends a cell before all its games are played. It is asked only at checkpoints, so no thread's timing bears on it. */
export interface StopRule {
  reason(tally: Tally): StopReason | undefined;
  /** How many games the cell seems to need. Playing further ahead than this would mostly be thrown away. */
  expectedGames(tally: Tally): number;
}

/** The games of a cell that are wanted. */
export interface Goal extends Range {
  stop?: StopRule;
}

/** What is kept of the games played so far, from which a cell can go on. */
export interface Played {
  tally: Tally;
  checkpoints: Checkpoint[];
  /** Of the tally at each checkpoint, by its number of games. */
  checksums: Record<string, number>;
}

/** A cell on its way to a goal: the unbroken run of games that is tallied, and the ranges that are out or waiting. */
export class CellProgress {
  /** "interrupt" until the cell has stopped for a reason of its own. */
  stoppedBy: StopReason = 'interrupt';
  private issued: number;
  private readonly returned: Range[] = [];
  private waiting: Map<number, PlayedChunk> | undefined;

  constructor(
    readonly cell: Cell,
    private readonly goal: Goal,
    readonly played: Played = { tally: emptyTally(cell.players), checkpoints: [], checksums: {} },
  ) {
    this.issued = this.games;
    this.decide();
  }

  get games(): number {
    return this.played.tally.games;
  }

  get stopped(): boolean {
    return this.stoppedBy !== 'interrupt';
  }

  /** At most. */
  get gamesLeft(): number {
    return this.stopped ? 0 : this.goal.count - this.games;
  }

  get expectedGames(): number {
    const { count, stop } = this.goal;
    if (this.stopped) return this.games;
    const needed = Math.max(this.games, stop?.expectedGames(this.played.tally) ?? count);
    return needed >= count ? count : Math.min(count, checkpointAfter(needed));
  }

  /** Of the games that it expects. */
  get unissued(): number {
    return this.stopped ? 0 : this.expectedGames - this.issued;
  }

  get hasGamesToIssue(): boolean {
    return !this.stopped && (this.returned.length > 0 || this.unissued > 0);
  }

  /** Whether both have the very same games to issue, all in one run. */
  isLevelWith(other: CellProgress): boolean {
    const next = ({ goal, issued }: CellProgress) => goal.first + issued;
    return this.returned.length === 0 && next(this) === next(other) && this.unissued === other.unissued;
  }

  get waitingChunks(): number {
    return this.waiting?.size ?? 0;
  }

  /** The next games to play, at most `most` of them and never across a checkpoint. */
  issue(most: number, onlyReturned: boolean): Range | undefined {
    if (this.stopped) return undefined;
    const gap = this.returned.shift();
    if (gap !== undefined) {
      if (gap.count > most) this.returned.unshift({ first: gap.first + most, count: gap.count - most });
      return { first: gap.first, count: Math.min(gap.count, most) };
    }
    const count = Math.min(most, this.expectedGames - this.issued, checkpointAfter(this.issued) - this.issued);
    if (count <= 0 || onlyReturned) return undefined;
    this.issued += count;
    return { first: this.goal.first + this.issued - count, count };
  }

  /** Takes what was played of a range, and calls `onTallied` for each chunk that extends the unbroken run. */
  accept({ first, count }: Range, chunk: PlayedChunk | undefined, onTallied: (chunk: PlayedChunk) => void): void {
    if (this.stopped) return;
    const games = chunk?.tally.games ?? 0;
    if (games < count) {
      this.returned.push({ first: first + games, count: count - games });
      this.returned.sort((a, b) => a.first - b.first);
    }
    if (chunk === undefined || games === 0) return;
    const { tally, checkpoints, checksums } = this.played;
    const waiting = (this.waiting ?? new Map<number, PlayedChunk>()).set(first, chunk);
    const due = () => this.goal.first + tally.games;
    for (let next = waiting.get(due()); next && !this.stopped; next = waiting.get(due())) {
      waiting.delete(due());
      onTallied(next);
      addTally(tally, next.tally);
      if (isCheckpoint(tally.games)) {
        checkpoints.push([tally.games, tally.wins[0]]);
        checksums[tally.games] = checksumOf(tally);
      }
      this.decide();
    }
    this.waiting = this.stopped || waiting.size === 0 ? undefined : waiting;
  }

  private decide(): void {
    const { games, goal } = this;
    const early = games > 0 && isCheckpoint(games) ? goal.stop?.reason(this.played.tally) : undefined;
    this.stoppedBy = early ?? (games >= goal.count ? 'n' : 'interrupt');
  }
}

export const gamesIn = (cells: readonly CellProgress[]): number => cells.reduce((sum, cell) => sum + cell.games, 0);
