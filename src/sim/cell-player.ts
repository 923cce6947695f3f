import { gameRows, type RowLayout } from './counting/rows.js';
import type { Ledger } from './ledger.js';
import type { Sheet } from './sheet.js';
import { emptyTally } from './tally/tally.js';
import type { PlayedChunk, Range } from './task.js';

/** Turns a range of one cell's games into a tally. The plain player defines what is right; any other gives the same. */
export abstract class CellPlayer {
  readonly sheet: Sheet;

  constructor(readonly ledger: Ledger) {
    this.sheet = ledger.sheet;
  }

  /** The game under way, which is the one to blame for a fault. */
  abstract readonly currentGame: number;

  /** Writes down the games from `sheet.first` on, and returns how many: `games`, or from 1 up once `until` has passed. */
  abstract fill(games: number, until: number): number;

  play({ first, count }: Range, until: number, layout?: RowLayout): PlayedChunk {
    const { sheet, counters } = this.ledger;
    const tally = emptyTally(sheet.players);
    let rows = '';
    do {
      const game = first + tally.games;
      // Numbers that crossed a thread arrive as doubles, which would slow every game down.
      sheet.first = (game | 0) === game ? game | 0 : game;
      sheet.games = this.fill(Math.min(sheet.rows, count - tally.games) | 0, until);
      for (const counter of counters) counter.count(sheet, tally);
      if (layout !== undefined) rows += gameRows(sheet, layout);
    } while (tally.games < count && performance.now() < until);
    for (const counter of counters) counter.finish?.(tally);
    return { tally, rows };
  }
}
