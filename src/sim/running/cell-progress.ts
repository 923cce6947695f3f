import type { ResolvedExperiment } from '../experiment/experiment.js';
import { halfWidth, wilson } from '../stats/intervals.js';
import { addTally, emptyTally, type Tally } from '../tally/tally.js';
import { checkpointAfter, isCheckpoint } from './checkpoints.js';
import { checksumOf } from './checksum.js';
import type { PlayedChunk } from './task.js';

export type StopReason = 'n' | 'precision' | 'unfinished' | 'interrupt';
export type StopRules = Pick<ResolvedExperiment, 'n' | 'precision' | 'confidence' | 'maxSteps'>;
export type Checkpoint = [games: number, wins: number];

export interface Range {
  first: number;
  count: number;
}

/** One cell of a run: the unbroken prefix of games that is tallied, and the ranges that are out or waiting. */
export class CellProgress {
  readonly tally: Tally;
  readonly checkpoints: Checkpoint[];
  /** Of the tally at each checkpoint, by its number of games. */
  readonly checksums: Record<string, number>;
  /** "interrupt" until the cell has stopped for a reason of its own. */
  stoppedBy: StopReason = 'interrupt';
  private issued: number;
  private readonly returned: Range[] = [];
  private waiting: Map<number, PlayedChunk> | undefined;

  constructor(
    players: number,
    private readonly rules: StopRules,
    earlier?: { tally: Tally; checkpoints: Checkpoint[]; checksums?: Record<string, number> },
  ) {
    this.tally = earlier?.tally ?? emptyTally(players);
    this.checkpoints = earlier?.checkpoints ?? [];
    this.checksums = earlier?.checksums ?? {};
    this.issued = this.tally.games;
    this.decide();
  }

  get stopped(): boolean {
    return this.stoppedBy !== 'interrupt';
  }

  /** At most. */
  get gamesLeft(): number {
    return this.stopped ? 0 : this.rules.n - this.tally.games;
  }

  /** Where the cell is likely to stop. Playing further ahead than this would mostly be thrown away. */
  get expectedGames(): number {
    const { games, wins } = this.tally;
    const { n, precision, confidence } = this.rules;
    if (this.stopped) return games;
    if (precision === null) return n;
    const needed = games === 0 ? 0 : games * (halfWidth(wilson(wins[0], games, confidence)) / precision) ** 2;
    return Math.min(n, checkpointAfter(Math.max(games, wins[0] % games > 0 ? needed * 0.9 : 0)));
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
    return { first: this.issued - count + 1, count };
  }

  /** Takes what was played of a range, and calls `onPrefix` for each chunk that extends the unbroken prefix. */
  accept({ first, count }: Range, played: PlayedChunk | undefined, onPrefix: (chunk: PlayedChunk) => void): void {
    if (this.stopped) return;
    const games = played?.tally.games ?? 0;
    if (games < count) {
      this.returned.push({ first: first + games, count: count - games });
      this.returned.sort((a, b) => a.first - b.first);
    }
    if (played === undefined || games === 0) return;
    const waiting = (this.waiting ?? new Map<number, PlayedChunk>()).set(first, played);
    for (
      let next = waiting.get(this.tally.games + 1);
      next && !this.stopped;
      next = waiting.get(this.tally.games + 1)
    ) {
      waiting.delete(this.tally.games + 1);
      onPrefix(next);
      addTally(this.tally, next.tally);
      if (isCheckpoint(this.tally.games)) {
        this.checkpoints.push([this.tally.games, this.tally.wins[0]]);
        this.checksums[this.tally.games] = checksumOf(this.tally);
      }
      this.decide();
    }
    this.waiting = this.stopped || waiting.size === 0 ? undefined : waiting;
  }

  get waitingChunks(): number {
    return this.waiting?.size ?? 0;
  }

  private decide(): void {
    const { games, wins, unfinished } = this.tally;
    const { n, precision, confidence, maxSteps } = this.rules;
    const mayStop = games > 0 && isCheckpoint(games);
    if (mayStop && maxSteps === null && unfinished > games / 2 && games < n) this.stoppedBy = 'unfinished';
    else if (mayStop && precision !== null && halfWidth(wilson(wins[0], games, confidence)) <= precision) {
      this.stoppedBy = 'precision';
    } else if (games >= n) this.stoppedBy = 'n';
  }
}
