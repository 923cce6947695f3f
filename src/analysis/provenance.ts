import type { Cell, StrategySpec } from '../experiment/experiment.js';
import type { Result } from './results.js';

export interface RecordedFile {
  /** What the plan calls this code. */
  id: string;
  /** From `base`. */
  path: string;
  sha256: string;
  imports: { path: string; sha256: string }[];
}

/** What a record holds beside the result: all that is needed to play it again, or to play on. */
export interface Provenance {
  /** A hash of the experiment, the seed and the users' files. */
  id: string;
  versions: { dicesim: string; node: string };
  /** Time spent playing, added up over every resume. */
  timing: { seconds: number; workers: number };
  /** From the run folder to the folder where the command was given; null if there are no users' files. */
  base: string | null;
  files: RecordedFile[];
  plan: {
    game: string;
    strategies: StrategySpec[];
    lineups: number[][];
    /** The cells that the result does not hold: those that are yet to be worked out, or all if it has none. */
    pending?: Cell[];
    prepared: Record<string, unknown>;
    warnings: string[];
  };
  /** By cell: the bytes of its rows in games.csv. Null if that file was not asked for. */
  gameRowBytes: number[] | null;
  /** By cell: the CRC-32 of those bytes. */
  gameRowChecksums?: number[];
  /** By cell, then by number of games: what a resume has to find again. Release 1 kept neither kind. */
  checksums?: Record<string, number>[];
  /** What a question that chooses its own games needs in order to go on. */
  work?: unknown;
}

export type AnyRecord = Result & Provenance;
