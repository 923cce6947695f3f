import type { Match } from '../engine/match.js';
import type { Sheet } from './sheet.js';

export interface LoopParts {
  match: Match;
  /** The match's step, or one that watches it. */
  step: Match['step'];
  sheet: Sheet;
  /** The row of the game under way. */
  cursor: { row: number };
  /** By the sheet's column: the match's counter. */
  sources: Int32Array;
  maxSteps: number;
  underWay: number;
  pulse: Int32Array;
}

/** Plays on from the cursor until it reaches row `end`, or a game has used up the last of `steps`. */
export type GameLoop = (end: number, steps: number) => void;

/** The simulator's inner loop. `privateGameLoop` compiles its source anew, so it may use nothing but its argument. */
export function gameLoop({ match, step, sheet, cursor, sources, maxSteps, underWay, pulse }: LoopParts): GameLoop {
  const { start, newNotes, table, counters, players } = match;
  const { numbers, scores, width, rotations } = sheet;
  // Storing a new object in an old one costs a write barrier, so the match gets the state only if a strategy needs it.
  const decides = match.ruleSet.hasDecisions;
  return (end, steps) => {
    let rotation = sheet.rotationAt(cursor.row);
    match.resume();
    counters.fill(0);
    for (let row = cursor.row, left = steps; row < end && left > 0; cursor.row = ++row) {
      match.reset(sheet.first + row, rotation);
      const state = start();
      const notes = newNotes();
      if (decides) match.state = state;
      let taken = 0;
      do {
        pulse[0] = 1;
        step(state, table, notes);
        taken = (taken + 1) | 0;
      } while (match.result === underWay && taken < maxSteps);
      left = (left - taken) | 0;
      match.steps = taken;

      const at = (row * width) | 0;
      numbers[at] = match.result;
      numbers[at + 1] = match.length;
      for (let column = 0; column < width - 2; column++) {
        numbers[at + 2 + column] = counters[sources[column]];
        counters[sources[column]] = 0;
      }
      if (!match.scored) scores[row * players] = Number.NaN;
      else for (let seat = 0; seat < players; seat++) scores[row * players + seat] = match.scores[seat];
      if (rotations > 1) rotation = rotation + 1 === rotations ? 0 : rotation + 1;
    }
  };
}

let copies = 0;

/**
 * V8 compiles a closure's captured values in as constants only while that closure is the sole one of its source.
 * A copy for one cell therefore has its rules, dice and strategies folded in, at the price of compiling again.
 */
export function privateGameLoop(parts: LoopParts): GameLoop {
  const copy: typeof gameLoop = new Function(`'use strict'; return ${gameLoop} // copy ${++copies}`)();
  return copy(parts);
}
