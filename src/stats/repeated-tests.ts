/** Levels that hold although the games are looked at again and again, and stop on what they show. */
import { holm } from './holm.js';

/**
 * Each look gets an equal part of the risk. There are 91 checkpoints up to the most games that a cell may have, and a
 * run may end between two. The parts do not depend on that end, so that a longer run repeats a shorter one's decisions.
 */
export const LOOKS = 100;

/** The level at one look at which `claims` intervals all hold, at every look. */
export const levelAtEachLook = (confidence: number, claims = 1): number => 1 - (1 - confidence) / (LOOKS * claims);

export const pOverLooks = (p: number): number => Math.min(1, p * LOOKS);

/**
 * Corrects the p-value of each claim that an entrant is not the best, which is the least of its two-sided p-values
 * against those ahead of it. Any of `rivals` might have come out ahead, at any look. Holm's steps then run over the
 * `open` claims, those not yet accepted, which may carry on from look to look.
 */
export const notBestP = (pValues: readonly number[], rivals: number, open: number): number[] =>
  holm(
    pValues.map((p) => (p / 2) * rivals * LOOKS),
    open,
  );
