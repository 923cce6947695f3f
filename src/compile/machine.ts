import { UNDER_WAY } from '../engine/ending.js';
import { beat } from '../engine/pulse.js';
import { compile, type Program } from '../engine/wasm.js';
import { routineOf } from './emit/kernel.js';
import { COLUMN_BYTES, Memory } from './emit/memory.js';
import { EMPTY, squeezeRoutine } from './emit/squeeze.js';
import { RESULT_COLUMN, ROW_COLUMN, type TracedCell } from './game/cell.js';
import { Refusal } from './refusal.js';

const COLUMN = COLUMN_BYTES / 4;

/** Where games are written down: for each a row of its result, length and metrics, and a row of its scores. */
export interface Rows {
  readonly first: number;
  readonly players: number;
  readonly width: number;
  readonly numbers: Int32Array;
  readonly scores: Float64Array;
  readonly rotations: number;
  rotationAt(row: number): number;
}

/** Plays many games of one cell side by side, a step at a time. */
export class Machine {
  /** About how many instructions one step of four games takes. */
  readonly size: number;
  private readonly words: Int32Array;
  private readonly start: Program['routines'][number];
  private readonly squeeze: Program['routines'][number];
  private readonly steps: Program['routines'];
  private readonly over: number;
  /** What a squeeze costs, in steps. */
  private readonly squeezeCost: number;
  private readonly double = new Float64Array(1);
  private readonly doubleWords = new Int32Array(this.double.buffer);

  constructor(
    private readonly cell: TracedCell,
    private readonly rows: Rows,
    private readonly maxSteps: number,
  ) {
    const { scores } = cell;
    const memory = new Memory(cell.columns);
    const scoreColumns = scores
      ? [scores.flag, ...scores.bySeat.flatMap((column) => (scores.whole ? column : [column, column + 1]))]
      : [];
    const recorded = [...Array(1 + rows.width).keys(), ...scoreColumns];
    const steps = cell.steps.map((step) => routineOf(step, memory));
    const program = compile([routineOf(cell.start, memory), squeezeRoutine(memory, recorded), ...steps], memory.bytes);
    if (program === undefined) throw new Refusal('WebAssembly with vectors is not available here');
    this.words = new Int32Array(program.memory);
    for (const { address, words } of memory.tables) this.words.set(words, address / 4);
    [this.start, this.squeeze, ...this.steps] = program.routines;
    this.over = memory.over / 4;
    this.size = steps.reduce((sum, { vectors }) => sum + vectors, 0) / steps.length;
    this.squeezeCost = (2 * (cell.columns + recorded.length) + 10) / this.size;
  }

  /**
   * The games must not cross a multiple of 2^32. Returns whether some have a result below UNDER_WAY, which marks one
   * that the plain player has to play.
   */
  play(games: number): boolean {
    const { words, rows, steps } = this;
    const { seating } = this.cell;
    this.start(4 * games, rows.first | 0, Math.floor(rows.first / 2 ** 32));
    for (let row = games; row < games + 4; row++) words[RESULT_COLUMN * COLUMN + row] = EMPTY;
    if (seating !== undefined) {
      for (
        let row = 0, next = rows.rotationAt(0);
        row < games;
        row++, next = next + 1 === rows.rotations ? 0 : next + 1
      )
        words[seating * COLUMN + row] = next;
    }
    let [lanes, over, idled] = [games, 0, 0];
    for (
      let step = 0, turn = 0;
      lanes > 0 && step < this.maxSteps;
      step++, turn = turn + 1 === steps.length ? 0 : turn + 1
    ) {
      const left = steps[turn](4 * lanes, 0, 0);
      beat();
      // Squeezing once the idle lanes have cost as much as it does is never far from the best.
      idled += lanes - left;
      if (left > 0 && idled < this.squeezeCost * lanes && step + 1 < this.maxSteps) continue;
      over = this.squeeze(4 * lanes, over);
      [lanes, idled] = [left, 0];
    }
    this.writeDown(0, lanes);
    return this.writeDown(this.over, over / 4) < 0;
  }

  /** Returns the bits of all their results. */
  private writeDown(from: number, games: number): number {
    const { words } = this;
    const { numbers, width, scores, players } = this.rows;
    const end = from + games;
    let results = 0;
    for (let at = from; at < end; at++) {
      const row = words[at + ROW_COLUMN * COLUMN];
      for (let place = 0, to = row * width; place < width; place++)
        numbers[to + place] = words[at + (RESULT_COLUMN + place) * COLUMN];
      scores[row * players] = Number.NaN;
      results |= numbers[row * width];
    }
    if (this.cell.scores === undefined) return results;
    const { flag, bySeat, whole } = this.cell.scores;
    for (let at = from; at < end; at++) {
      if (words[at + flag * COLUMN] === 0 || words[at + RESULT_COLUMN * COLUMN] === UNDER_WAY) continue;
      for (let seat = 0, to = words[at + ROW_COLUMN * COLUMN] * players; seat < players; seat++) {
        const place = at + bySeat[seat] * COLUMN;
        scores[to + seat] = whole ? words[place] : this.doubleAt(place);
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
