import { playerIn, rotationOf } from '../engine/ask.js';
import { UNDER_WAY } from '../engine/base-table.js';
import { type Ending, waysDrawn } from '../engine/ending.js';
import type { Match } from '../engine/match.js';
import { pulse } from '../engine/pulse.js';
import type { CellPlayer, RowLayout } from './cell-player.js';
import { type Cursor, type GameLoop, gameLoop, type LoopParts, privateGameLoop } from './tally/game-loop.js';
import { gameRow } from './tally/game-row.js';
import { MetricTotals } from './tally/metric-totals.js';
import { BUCKETS } from './tally/parts/buckets.js';
import { zeros } from './tally/parts/part.js';
import { emptyTally, type Tally } from './tally/tally.js';
import type { PlayedChunk, Range } from './task.js';

const SHORT_GAME = 1024;
const MOST_STEPS_BETWEEN_CLOCKS = 8192;

/** V8 cannot inline through a proxy, and so does not compile the whole loop again into each of its callers. */
const apart = (loop: GameLoop): GameLoop => new Proxy(loop, {});

/** Plays a cell's games by running the game's own TypeScript. */
export class PlainPlayer implements CellPlayer {
  private readonly cursor: Cursor = {
    first: 1,
    played: 0,
    rotation: 0,
    bucket: 0,
    midGame: false,
    shortest: 1,
    longest: 0,
  };
  private readonly loop: GameLoop;
  private rows = '';
  private rowLayout: RowLayout | undefined = undefined;
  private readonly parts: LoopParts;
  private tally: Tally;

  constructor(
    readonly match: Match,
    maxSteps: number,
    /** Worth it for a cell that will play for longer than a compilation takes. */
    specialised = false,
  ) {
    const rotations = match.swapSeats ? match.players : 1;
    this.tally = emptyTally(match.players);
    this.parts = {
      match,
      cursor: this.cursor,
      metrics: new MetricTotals(match.ruleSet.metrics, match.players, match.counters),
      maxSteps: maxSteps | 0,
      rotations,
      buckets: BUCKETS,
      underWay: UNDER_WAY,
      pulse,
      results: new Int32Array(BUCKETS * rotations * (match.players + 1)),
      lengths: new Int32Array(SHORT_GAME),
      recordInFull: () => this.recordInFull(),
    };
    this.loop = apart((specialised ? privateGameLoop : gameLoop)(this.parts));
  }

  play({ first, count }: Range, until: number, rowLayout?: RowLayout): PlayedChunk {
    const { cursor } = this;
    this.startAt(first, rowLayout);
    let [games, steps, now] = [count | 0, 1, performance.now()];
    while (cursor.played < games) {
      const before = now;
      this.loop(games, steps);
      now = performance.now();
      steps = now - before < 2 ? Math.min(steps * 2, MOST_STEPS_BETWEEN_CLOCKS) : (steps + 1) >> 1;
      if (now >= until) games = Math.min(games, cursor.played + (cursor.midGame ? 1 : 0));
    }
    return { tally: this.finish(), rows: this.rows };
  }

  private startAt(first: number, rowLayout: RowLayout | undefined): void {
    const { cursor, match } = this;
    // Numbers that crossed a thread arrive as doubles, which would slow every game down.
    cursor.first = (first | 0) === first ? first | 0 : first;
    cursor.played = 0;
    cursor.rotation = rotationOf(first, match.players, match.swapSeats) | 0;
    cursor.bucket = (Math.floor((first - 1) / this.parts.rotations) % BUCKETS) | 0;
    cursor.midGame = false;
    cursor.shortest = 1;
    cursor.longest = 0;
    this.rowLayout = rowLayout;
    this.rows = '';
    this.tally = emptyTally(match.players);
    match.counters.fill(0);
  }

  get currentGame(): number {
    return this.cursor.first + this.cursor.played;
  }

  /** The tally of the range's completed games. */
  private finish(): Tally {
    const { tally } = this;
    const { results, lengths, rotations, metrics } = this.parts;
    for (let slot = 0; slot < this.match.players * rotations * BUCKETS; slot++) {
      const row = Math.floor(slot / BUCKETS);
      if (results[slot] > 0)
        this.credit(Math.floor(row / rotations), row % rotations, slot % BUCKETS, 1, results[slot]);
    }
    for (let length = this.cursor.shortest; length <= this.cursor.longest; length++) {
      if (lengths[length] > 0) tally.lengthCounts[length] = (tally.lengthCounts[length] ?? 0) + lengths[length];
    }
    results.fill(0);
    lengths.fill(0);
    tally.games = this.cursor.played;
    tally.metrics = metrics.take();
    return tally;
  }

  private recordInFull(): void {
    const { match, tally } = this;
    const { rotation, bucket } = this.cursor;
    const { metrics } = this.parts;
    const ending = match.ending();
    if (this.rowLayout !== undefined) {
      this.rows += gameRow(
        this.rowLayout.cell,
        this.currentGame,
        ending,
        match,
        metrics.peek(rotation, this.rowLayout.players),
      );
    }
    if (ending === undefined) {
      tally.unfinished++;
      tally.firstUnfinished ??= this.currentGame;
      metrics.discard();
      return;
    }
    if (ending.drawn) tally.draws++;
    for (const seat of ending.seats) this.credit(seat, rotation, bucket, ending.drawn ? waysDrawn(ending.seats) : 1, 1);
    this.recordLength(match.length);
    this.recordScores(ending);
    metrics.collect(rotation);
  }

  private recordLength(length: number): void {
    const { tally, cursor, currentGame: game } = this;
    tally.lengthCounts[length] = (tally.lengthCounts[length] ?? 0) + 1;
    if (tally.longest === null || length > tally.longest.length) tally.longest = { game, length };
    if (tally.shortest === null || length < tally.shortest.length) tally.shortest = { game, length };
    if (this.rowLayout !== undefined) return;
    cursor.shortest = tally.shortest.length;
    cursor.longest = Math.min(tally.longest.length, SHORT_GAME - 1);
  }

  private recordScores({ scores }: Ending): void {
    if (scores === undefined) return;
    const { scoreCounts } = this.tally;
    while (scoreCounts.length < scores.length) scoreCounts.push({});
    for (let seat = 0; seat < scores.length; seat++) {
      const counts = scoreCounts[playerIn(seat, this.cursor.rotation, scores.length)];
      counts[scores[seat]] = (counts[scores[seat]] ?? 0) + 1;
    }
  }

  /** Credits a seat with `games` wins (`ways` 1) or draws. */
  private credit(seat: number, rotation: number, bucket: number, ways: number, games: number): void {
    const { tally } = this;
    const { players } = this.match;
    const player = playerIn(seat, rotation, players);
    if (ways > 1) {
      tally.sharedDraws[ways] ??= zeros(players);
      tally.seatDraws[ways] ??= zeros(players);
    }
    (ways > 1 ? tally.sharedDraws[ways] : tally.wins)[player] += games;
    (ways > 1 ? tally.seatDraws[ways] : tally.seatWins)[seat] += games;
    if (player !== 0) return;
    tally.buckets[ways] ??= zeros(BUCKETS);
    tally.buckets[ways][bucket] += games;
  }
}
