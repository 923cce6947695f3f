import type { Sheet } from '../sheet.js';
import type { Tally } from '../tally/tally.js';

/** Fills in some of a tally from sheets of games. It is made once for a cell, and serves one range after another. */
export interface Counter {
  /** `tally` is that of the range so far. What is quicker to keep apart may wait until `finish`. */
  count(sheet: Sheet, tally: Tally): void;
  /** Hands over all that it has kept, and starts afresh. */
  finish?(tally: Tally): void;
}
