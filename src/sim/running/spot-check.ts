import { rotationOf } from '../../engine/ask.js';
import { UNDER_WAY } from '../../engine/base-table.js';
import type { Match } from '../../engine/match.js';
import { keyOf } from '../../engine/plain-data.js';
import { requirePlainState } from '../../engine/ruleset.js';
import type { Guard } from '../code/guard.js';

const MOST_GAMES = 16;
const MOST_STEPS = 2000;
const MOST_MILLISECONDS = 3;

/** Texts that differ if anything in a game does. */
export interface Fingerprint {
  course: string;
  metrics: string;
}

/** Plays a game, or its first `maxSteps` steps. The metrics stay in the match's counters. */
export function fingerprint(match: Match, game: number, maxSteps: number, guard: Guard): Fingerprint {
  const begin = () => {
    match.resume();
    match.counters.fill(0);
    match.begin(game, rotationOf(game, match.players, match.swapSeats));
  };
  const going = () => match.result === UNDER_WAY && match.steps < maxSteps;
  const playFor = (milliseconds: number) => {
    const until = performance.now() + milliseconds;
    do match.takeStep();
    while (going() && performance.now() < until);
  };
  const again = () => {
    begin();
    playFor(Infinity);
  };
  guard.run(() => {
    begin();
    playFor(50);
  }, again);
  while (going()) guard.run(() => playFor(50), again);
  return guard.run(() => {
    requirePlainState(match.state);
    return { course: keyOf([match.state, match.ending(), match.length]), metrics: match.counters.join() };
  });
}

/** Plays a few games before a chunk and again, backwards, after it. Code that keeps anything between games differs. */
export class SpotCheck {
  /** The game being checked. */
  game: number;
  private readonly before: string[] = [];

  constructor(
    private readonly match: Match,
    private readonly first: number,
    private readonly maxSteps: number,
    private readonly guard: Guard,
  ) {
    this.game = first;
  }

  takeBefore(count: number): void {
    const until = performance.now() + MOST_MILLISECONDS;
    const most = Math.min(count, MOST_GAMES);
    // The first chunk of a cell gets the whole check, however slow its games are while the code is cold.
    const wanted = () => this.before.length < (this.first === 1 ? most : 1) || performance.now() < until;
    while (this.before.length < most && wanted()) this.before.push(this.print(this.before.length));
  }

  /** Leaves `game` at the one that differed, if any did. */
  repeats(): boolean {
    return this.before.findLastIndex((print, index) => this.print(index) !== print) < 0;
  }

  private print(index: number): string {
    this.game = this.first + index;
    const { course, metrics } = fingerprint(this.match, this.game, Math.min(this.maxSteps, MOST_STEPS), this.guard);
    return course + metrics;
  }
}
