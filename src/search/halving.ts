/** A decision that one seat takes alone: all candidates get the same luck, and the worse half goes after each round. */
import type { Trials } from './trials.js';

const COMEBACK = { errors: 3, fewestGames: 16 };

export function meanOf(values: readonly number[]): number {
  let sum = 0;
  for (let at = 0; at < values.length; at++) sum += values[at];
  return sum / (values.length || 1);
}

export interface Candidate {
  action: unknown;
  /** By luck. */
  worths: number[];
  mean: number;
  /** The sum of the objective itself, over the games that have it. */
  measured: { sum: number; games: number };
}

const untried = (action: unknown): Candidate => ({ action, worths: [], mean: 0, measured: { sum: 0, games: 0 } });

export interface Leanings {
  /** The first action is the choice of trusted rollouts, and gives way only to a lead of a standard error. */
  trustsFirst: boolean;
  /** Added to a game in which the seat gets to decide again at once. */
  optionValue: number;
}

/** By luck: how much better `one` did, in the games that both have. */
export const leadsOf = (one: Candidate, other: Candidate): number[] =>
  other.worths.slice(0, one.worths.length).map((worth, luck) => one.worths[luck] - worth);

function leadsClearly(challenger: Candidate, holder: Candidate): boolean {
  const leads = leadsOf(challenger, holder);
  const mean = challenger.mean - holder.mean;
  const squares = leads.reduce((sum, lead) => sum + (lead - mean) * (lead - mean), 0);
  return mean > 0 && mean * mean * leads.length * Math.max(1, leads.length - 1) > squares;
}

/**
 * The tree may refute the moves that are still in, which looked better at first. This is the move, among those that
 * are out, that is then clearly better than all of them were in their latest `games`.
 */
function comeback(ranked: readonly Candidate[], out: readonly Candidate[], games: number): Candidate | undefined {
  const { worths, mean } = ranked[0];
  if (games < COMEBACK.fewestGames || out.length === 0) return undefined;
  const variance = meanOf(worths.map((worth) => (worth - mean) * (worth - mean)));
  const latest = ranked.reduce((most, each) => Math.max(most, meanOf(each.worths.slice(-games))), -Infinity);
  const isClear = (each: Candidate) =>
    each.mean - latest > COMEBACK.errors * Math.sqrt(variance / games + variance / each.worths.length);
  return out.filter(isClear).sort((a, b) => b.mean - a.mean)[0];
}

/** All the candidates, the chosen one first. Ties go to the earlier action. */
export function halve(trials: Trials, seat: number, actions: readonly unknown[], leanings: Leanings): Candidate[] {
  const { playout } = trials;
  const ranked = actions.map(untried);
  const holder = leanings.trustsFirst ? ranked[0] : undefined;
  const opening: unknown[] = [];
  const out: Candidate[] = [];

  const tryAll = (luck: number): void => {
    for (let at = 0; at < ranked.length; at++) {
      const { action, worths, measured } = ranked[at];
      opening[seat] = action;
      trials.play(opening, luck, ranked.length - at - 1);
      worths.push(trials.worthTo(seat) + (playout.decidedAgain ? leanings.optionValue : 0));
      const measure = playout.measureOf(seat);
      if (Number.isNaN(measure)) continue;
      measured.sum += measure;
      measured.games++;
    }
  };

  let luck = 0;
  for (let rounds = 32 - Math.clz32(ranked.length - 1); rounds > 0; rounds--) {
    const floor = Math.max(0, trials.left - Math.max(ranked.length, Math.floor(trials.left / rounds)));
    const first = luck;
    while (trials.left - ranked.length >= floor) tryAll(luck++);
    for (const each of ranked) {
      const { worths } = each;
      for (let at = 0; at < worths.length; at++) worths[at] = trials.filled(worths[at], seat);
      each.mean = meanOf(worths);
    }
    ranked.sort((a, b) => b.mean - a.mean);
    const back = comeback(ranked, out, luck - first);
    if (back !== undefined) out.splice(out.indexOf(back), 1);
    if (rounds === 1 && back !== undefined) return [back, ...ranked, ...out];
    if (rounds === 1) break;
    const kept = Math.ceil(ranked.length / 2);
    if (back !== undefined) ranked.unshift(back);
    if (holder !== undefined && ranked.indexOf(holder) >= kept)
      ranked.splice(kept - 1, 0, ...ranked.splice(ranked.indexOf(holder), 1));
    out.unshift(...ranked.splice(kept));
    // What they did before is out of date, and was on luck that the newcomer did not have.
    if (back !== undefined) for (const each of ranked) Object.assign(each, untried(each.action));
  }
  if (holder !== undefined && ranked[0] !== holder && !leadsClearly(ranked[0], holder)) ranked.reverse();
  return [...ranked, ...out];
}
