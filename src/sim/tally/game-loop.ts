import type { Match } from '../../engine/match.js';
import type { MetricTotals } from './metric-totals.js';

/** Where a series of games stands. */
export interface Cursor {
  first: number;
  played: number;
  rotation: number;
  bucket: number;
  /** Whether the next game has begun. */
  midGame: boolean;
  /** Games of a length from `shortest` to `longest`, with a lone winner or none, need only be counted. */
  shortest: number;
  longest: number;
}

export interface LoopParts {
  match: Match;
  cursor: Cursor;
  metrics: MetricTotals;
  maxSteps: number;
  rotations: number;
  buckets: number;
  underWay: number;
  pulse: Int32Array;
  /** By result, rotation and bucket. */
  results: Int32Array;
  lengths: Int32Array;
  /** Tallies a game that is not an ordinary one. */
  recordInFull(): void;
}

/** Plays until `games` are complete or `steps` are spent, which may be in the middle of a game. */
export type GameLoop = (games: number, steps: number) => void;

/** The simulator's inner loop. `privateGameLoop` compiles its source anew, so it may use nothing but its argument. */
export function gameLoop(parts: LoopParts): GameLoop {
  const { match, cursor, metrics, maxSteps, rotations, buckets, underWay, pulse, results, lengths, recordInFull } =
    parts;
  const { start, newNotes, step, table } = match;
  // Storing a new object in an old one costs a write barrier, so the match gets the state only if a strategy needs it.
  const decides = match.ruleSet.hasDecisions;
  return (games, steps) => {
    let left = steps | 0;
    match.resume();
    while (cursor.played < games && left > 0) {
      const rotation = rotations === 1 ? 0 : cursor.rotation;
      const isNew = cursor.midGame === false;
      if (isNew) match.reset(cursor.first + cursor.played, rotation);
      const state = isNew ? start() : match.state;
      const notes = isNew ? newNotes() : match.notes;
      if (decides) match.state = state;
      let taken = match.steps;
      const last = Math.min(maxSteps, (taken + left) | 0);
      left = (left + taken) | 0;
      do {
        pulse[0] = 1;
        step(state, table, notes);
        taken = (taken + 1) | 0;
      } while (match.result === underWay && taken < last);
      left = (left - taken) | 0;
      match.steps = taken;

      const { result, length } = match;
      cursor.midGame = false;
      if (result >= 0 && length >= cursor.shortest && length <= cursor.longest && match.scores === undefined) {
        results[((result * rotations + rotation) * buckets + cursor.bucket) | 0]++;
        lengths[length]++;
        metrics.collect(rotation);
      } else if (result === underWay && taken < maxSteps) {
        cursor.midGame = true;
        match.state = state;
        match.notes = notes;
        return;
      } else recordInFull();

      cursor.played = (cursor.played + 1) | 0;
      if (rotations > 1) cursor.rotation = (rotation + 1) % rotations;
      if (rotation === rotations - 1) cursor.bucket = (cursor.bucket + 1) & (buckets - 1);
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
