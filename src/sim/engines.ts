/** Which player a cell gets. Both give the same tallies, so this is a matter of speed alone. */
import { compileCell } from '../compile/compile.js';
import { Refusal } from '../compile/refusal.js';
import type { ScopesOf } from '../compile/trace/scope.js';
import { UNDER_WAY } from '../engine/ending.js';
import { messageOf } from '../engine/errors.js';
import type { Match } from '../engine/match.js';

import { tracksOf } from '../engine/tracks.js';
import { grouped } from '../engine/words.js';
import type { Sources } from '../experiment/sources.js';
import { CompiledPlayer } from './compiled-player.js';
import { PlainPlayer } from './plain-player.js';
import { RESULT, SHEET_GAMES, type Sheet } from './sheet.js';

/** The games that are played both ways. */
const TRIAL = { games: 200, milliseconds: 10 };
const MOST_PLAIN_MS_AT_ONCE = 400;
/** Fewer games than this are not worth a trial. */
const FEWEST_GAMES = 10_000;
/** Compiling is worth it where the plain player would take this many times as long as that does. */
const GAIN = 2;

/** The two players disagree about this game. */
export class Disagreement {
  readonly warning: string;

  constructor(game: number) {
    this.warning =
      `Game ${grouped(game)} went differently when it was compiled, so the plain player took over. ` +
      'Unless `sim check` finds a fault in the game, this is one in dicesim. --engine plain never compiles.';
  }
}

/** What stands in the way of compiling, with its line where that is in a user's file. */
export function obstacle({ why, places }: Refusal, { host, bundles }: Sources): string {
  const line = places.map((place) => host.lineOf?.(place, bundles)).find((found) => found !== undefined);
  return line === undefined ? why : `${line}: ${why}`;
}

function firstDifference(plain: Sheet, compiled: Sheet, games: number): number | undefined {
  const { width, players } = plain;
  const differ = (a: ArrayLike<number>, b: ArrayLike<number>, from: number, count: number) =>
    Array.from({ length: count }, (_, at) => from + at).some((at) => a[at] !== b[at]);
  return [...Array(games).keys()].find((row) => {
    if (compiled.numbers[row * width + RESULT] < UNDER_WAY) return false;
    const unscored = [plain, compiled].every(({ scores }) => Number.isNaN(scores[row * players]));
    return (
      differ(plain.numbers, compiled.numbers, row * width, width) ||
      (!unscored && differ(plain.scores, compiled.scores, row * players, players))
    );
  });
}

export class Compiler {
  /** What compiling a cell is likely to take: the quickest so far or, after a refusal, the time that that wasted. */
  private milliseconds = 30;

  /** Plays the trial, and so knows the game to blame for an endless loop in it. */
  trial: PlainPlayer | undefined;

  constructor(private readonly scopesOf: ScopesOf | undefined) {}

  /**
   * A player to take the place of `plain`, tried on the games from `first` on. With `gamesToCome`, there is none unless
   * it pays. There is none either for a game with a fault, which the plain player will meet and tell of.
   */
  compile(
    match: Match,
    plain: PlainPlayer,
    first: number,
    gamesToCome = Infinity,
  ): CompiledPlayer | Refusal | Disagreement | undefined {
    const { scopesOf } = this;
    const { ruleSet, seatings, lineup, streams } = match;
    const { sheet, maxSteps } = plain;
    if (scopesOf === undefined) return new Refusal('compiling needs Node');
    if (streams.other !== undefined) return new Refusal('only the generator xoshiro is compiled');
    if (tracksOf(ruleSet.game).length > 0) return new Refusal('the game has tracks, which are followed step by step');
    if (gamesToCome < FEWEST_GAMES) return undefined;

    const spare = new PlainPlayer(match, maxSteps);
    const started = performance.now();
    sheet.first = spare.sheet.first = first;
    let games: number;
    try {
      this.trial = spare;
      games = spare.fill(
        Math.min(TRIAL.games, 2 ** 32 - (first % 2 ** 32)),
        started + (gamesToCome < Infinity ? TRIAL.milliseconds : MOST_PLAIN_MS_AT_ONCE),
      );
    } catch {
      return undefined;
    } finally {
      this.trial = undefined;
    }
    const tried = performance.now();
    const each = (tried - started) / games;
    if (each * gamesToCome < GAIN * this.milliseconds) return undefined;

    const cell = {
      ruleSet,
      seatings: Array.from({ length: seatings.count }, (_, rotation) =>
        lineup.map((_, seat) => lineup[seatings.playerIn(seat, rotation)]),
      ),
      counters: plain.sources,
      schedule: streams.schedule,
      maxSteps,
      scopesOf,
    };
    try {
      const mostAtOnce = Math.min(SHEET_GAMES, Math.max(games, Math.floor(MOST_PLAIN_MS_AT_ONCE / each)));
      const machine = compileCell(cell, match, sheet, {
        known: games,
        most: Math.min(mostAtOnce, 2 ** 32 - (first % 2 ** 32)),
      });
      this.milliseconds = Math.min(this.milliseconds, performance.now() - tried);
      const row = firstDifference(spare.sheet, sheet, games);
      return row === undefined ? new CompiledPlayer(plain, spare, machine, mostAtOnce) : new Disagreement(first + row);
    } catch (thrown) {
      this.milliseconds = performance.now() - tried;
      // The plain player can play anything, so no failure here may cost a run.
      return thrown instanceof Refusal ? thrown : new Refusal(`the compiler failed (${messageOf(thrown)})`);
    }
  }
}
