import { UNDER_WAY } from '../engine/ending.js';
import type { Match } from '../engine/match.js';
import { keyOf } from '../engine/plain-data.js';
import { requirePlainState } from '../engine/ruleset.js';
import type { Guard } from '../experiment/code-host.js';

const MOST_GAMES = 16;
const MOST_STEPS = 2000;
const MOST_MILLISECONDS = 3;
/** The first chunk of a cell gets the whole check, unless its games are far slower than cold code explains. */
const MOST_FIRST_MILLISECONDS = 100;

/** Texts that differ if anything in a game does. */
export interface Fingerprint {
  course: string;
  metrics: string;
}

/** Plays a game, or its first `maxSteps` steps. The metrics stay in the match's counters. */
export function playGame(match: Match, game: number, maxSteps: number): void {
  match.counters.fill(0);
  match.begin(game);
  do match.takeStep();
  while (match.result === UNDER_WAY && match.steps < maxSteps);
}

export function fingerprint(match: Match, game: number, maxSteps: number, guard: Guard): Fingerprint {
  return guard.run(() => {
    const { onTrack } = match;
    let tracked = 0;
    match.onTrack = (column, value) => {
      tracked = (tracked * 31 + column + value) % 1e9;
    };
    playGame(match, game, maxSteps);
    match.onTrack = onTrack;
    requirePlainState(match.state);
    return { course: keyOf([match.state, match.ending(), match.length]), metrics: `${match.counters} ${tracked}` };
  });
}

/** Plays a few games before a chunk and again, backwards, after it. Code that keeps anything between games differs. */
export class SpotCheck {
  currentGame: number;
  private readonly before: string[] = [];

  constructor(
    private readonly match: Match,
    private readonly first: number,
    private readonly maxSteps: number,
    private readonly guard: Guard,
  ) {
    this.currentGame = first;
  }

  takeBefore(count: number): void {
    const [least, milliseconds] = this.first === 1 ? [2, MOST_FIRST_MILLISECONDS] : [1, MOST_MILLISECONDS];
    const until = performance.now() + milliseconds;
    const most = Math.min(count, MOST_GAMES);
    const wanted = () => this.before.length < least || performance.now() < until;
    while (this.before.length < most && wanted()) this.before.push(this.print(this.before.length));
  }

  /** Leaves `currentGame` at the one that differed, if any did. */
  repeats(): boolean {
    return this.before.findLastIndex((print, index) => this.print(index) !== print) < 0;
  }

  private print(index: number): string {
    this.currentGame = this.first + index;
    const { course, metrics } = fingerprint(
      this.match,
      this.currentGame,
      Math.min(this.maxSteps, MOST_STEPS),
      this.guard,
    );
    return course + metrics;
  }
}
