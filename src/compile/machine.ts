import { beat } from '../engine/pulse.js';
import { startsRoutine } from '../engine/random/batch.js';
import { compile, type Program, type Routine } from '../engine/wasm.js';
import { routineOf } from './emit/kernel.js';
import { COLUMN_BYTES, Memory, MOST_GAMES } from './emit/memory.js';
import { rowsRoutine } from './emit/rows.js';
import { EMPTY, squeezeRoutine } from './emit/squeeze.js';
import { LENGTH_COLUMN, RESULT_COLUMN, ROW_COLUMN, type TracedCell } from './game/cell.js';
import type { KeptStarts } from './kept-starts.js';
import { Refusal } from './refusal.js';

const COLUMN = COLUMN_BYTES / 4;
/** Games that are played together have the same upper half of their numbers. */
const BLOCK = 2 ** 32;
let streamStarts: Routine | undefined;

/** How many of the `wanted` games, from the first of these rows on, a machine can play at once. */
export const gamesAtOnce = ({ first, rows }: Rows, wanted: number): number =>
  Math.min(wanted, rows, BLOCK - (first % BLOCK)) | 0;

/** Where games are written down: for each a row of its result, length and metrics, and a row of its scores. */
export interface Rows {
  readonly first: number;
  /** No more than `MOST_GAMES`. */
  readonly rows: number;
  readonly players: number;
  readonly width: number;
  readonly numbers: Int32Array;
  readonly scores: Float64Array;
  /** While it is false, all scores are NaN. */
  mayHaveScores: boolean;
  readonly rotations: number;
  rotationAt(row: number): number;
  /** The values that each game has tracked by each length. */
  readonly courses: { readonly values: Float64Array; placeAt(row: number, length: number): number } | undefined;
}

/** Plays many games of one cell side by side, a step at a time. */
export class Machine {
  private readonly words: Int32Array;
  private readonly start: Program['routines'][number];
  private readonly startStream: Program['routines'][number];
  private readonly toRows: Program['routines'][number];
  private readonly inOrder: Int32Array;
  private readonly schedule: number;
  private readonly squeeze: Program['routines'][number];
  private readonly steps: Program['routines'];
  private readonly over: number;
  /** What a squeeze costs, in steps. */
  private readonly squeezeCost: number;
  private readonly double = new Float64Array(1);
  private readonly doubleWords = new Int32Array(this.double.buffer);

  constructor(
    private readonly cell: TracedCell,
    width: number,
    private readonly maxSteps: number,
  ) {
    const { scores } = cell;
    const memory = new Memory(cell.columns);
    const scoreColumns = scores
      ? [scores.flag, ...scores.bySeat.flatMap((column) => (scores.whole ? column : [column, column + 1]))]
      : [];
    const recorded = [...Array(1 + width).keys(), ...scoreColumns];
    const steps = cell.steps.map((step) => routineOf(step, memory));
    this.schedule = memory.place(cell.schedule);
    const inOrder = memory.place(new Int32Array((MOST_GAMES + 1) * width));
    streamStarts ??= startsRoutine(COLUMN_BYTES);
    const program = compile(
      [
        routineOf(cell.start, memory),
        streamStarts,
        rowsRoutine(memory, inOrder, width),
        squeezeRoutine(memory, recorded),
        ...steps,
      ],
      memory.bytes,
    );
    if (program === undefined) throw new Refusal('WebAssembly with vectors is not available here');
    this.words = new Int32Array(program.memory);
    for (const { address, words } of memory.tables) this.words.set(words, address / 4);
    [this.start, this.startStream, this.toRows, this.squeeze, ...this.steps] = program.routines;
    this.inOrder = this.words.subarray(inOrder / 4, inOrder / 4 + MOST_GAMES * width);
    this.over = memory.over / 4;
    const size = steps.reduce((sum, { vectors }) => sum + vectors, 0) / steps.length;
    this.squeezeCost = (2 * (cell.columns + recorded.length) + 10) / size;
  }

  /**
   * Plays as many games as `gamesAtOnce` allows, or fewer, where `picks` says which of its cast each player is. Returns
   * whether some have a result below UNDER_WAY, which marks one that the plain player has to play.
   */
  play(rows: Rows, games: number, picks: readonly number[] = [], kept?: KeptStarts): boolean {
    const { words, steps } = this;
    const { seating } = this.cell;
    const givesScores = this.cell.scores !== undefined;
    this.start(4 * games);
    this.startStreams(rows.first, games, kept);
    for (let row = games; row < games + 4; row++) words[RESULT_COLUMN * COLUMN + row] = EMPTY;
    for (const [player, column] of this.cell.picks.entries())
      if (column !== undefined) words.fill(picks[player] ?? 0, column * COLUMN, column * COLUMN + games);
    if (seating !== undefined) {
      for (
        let row = 0, next = rows.rotationAt(0);
        row < games;
        row++, next = next + 1 === rows.rotations ? 0 : next + 1
      )
        words[seating * COLUMN + row] = next;
    }
    let [lanes, over, idled] = [games, 0, 0];
    this.follow(rows, lanes);
    for (
      let step = 0, turn = 0;
      lanes > 0 && step < this.maxSteps;
      step++, turn = turn + 1 === steps.length ? 0 : turn + 1
    ) {
      const left = steps[turn](4 * lanes);
      beat();
      this.follow(rows, lanes);
      // Squeezing once the idle lanes have cost as much as it does is never far from the best.
      idled += lanes - left;
      if (left > 0 && idled < this.squeezeCost * lanes && step + 1 < this.maxSteps) continue;
      over = this.squeeze(4 * lanes, over);
      [lanes, idled] = [left, 0];
    }
    if (givesScores) rows.scores.fill(Number.NaN, 0, games * rows.players);
    else if (rows.mayHaveScores) rows.scores.fill(Number.NaN);
    this.writeDown(rows, 0, lanes);
    const handsOver = this.writeDown(rows, this.over, over / 4);
    rows.numbers.set(this.inOrder.subarray(0, games * rows.width));
    rows.mayHaveScores = handsOver || givesScores;
    return handsOver;
  }

  private startStreams(first: number, games: number, kept: KeptStarts | undefined): void {
    const { schedule, streams } = this.cell;
    for (const { stream, column: lowest } of streams) {
      const from = lowest * COLUMN_BYTES;
      const start = () =>
        this.startStream(first | 0, Math.floor(first / BLOCK), stream, this.schedule, from + 4 * games, from, 0);
      const column = (word: number) => this.words.subarray((lowest + word) * COLUMN);
      if (kept === undefined) start();
      else kept.provide({ schedule, stream, first, games, column }, start);
    }
  }

  /** Writes down what the games in these lanes have tracked so far. */
  private follow({ courses }: Rows, lanes: number): void {
    if (courses === undefined) return;
    const { words } = this;
    const { tracks } = this.cell;
    for (let lane = 0; lane < lanes; lane++) {
      const place = courses.placeAt(words[lane + ROW_COLUMN * COLUMN], words[lane + LENGTH_COLUMN * COLUMN]);
      for (let track = 0; track < tracks.length; track++)
        courses.values[place + track] = this.doubleAt(lane + tracks[track] * COLUMN);
    }
  }

  /** Returns whether any of these games has no ending. */
  private writeDown({ scores, players }: Rows, from: number, games: number): boolean {
    const { words } = this;
    const end = from + games;
    // The lanes that hold no game go to a spare row.
    for (let at = end; at < end + 4; at++) {
      words[at + ROW_COLUMN * COLUMN] = MOST_GAMES;
      words[at + RESULT_COLUMN * COLUMN] = 0;
    }
    const results = this.toRows(4 * from, 4 * end) !== 0;
    if (this.cell.scores === undefined) return results;
    const { flag, bySeat, whole } = this.cell.scores;
    const [flags, rowsAt] = [flag * COLUMN, ROW_COLUMN * COLUMN];
    for (let seat = 0; seat < players; seat++) {
      const column = bySeat[seat] * COLUMN;
      for (let at = from; at < end; at++) {
        if (words[(at + flags) | 0] === 0) continue;
        const place = (at + column) | 0;
        scores[(Math.imul(words[at + rowsAt], players) + seat) | 0] = whole ? words[place] : this.doubleAt(place);
      }
    }
    return results;
  }

  private doubleAt(place: number): number {
    this.doubleWords[0] = this.words[place];
    this.doubleWords[1] = this.words[place + COLUMN];
    return this.double[0];
  }
}
