/** Which player a cell gets. Both give the same tallies, so this is a matter of speed alone. */
import { compileCell } from '../compile/compile.js';
import type { Cast } from '../compile/game/step.js';
import { KeptStarts } from '../compile/kept-starts.js';
import { gamesAtOnce, type Machine } from '../compile/machine.js';
import { Refusal } from '../compile/refusal.js';
import type { ScopesOf } from '../compile/trace/scope.js';
import type { AnyPlayer } from '../engine/ask.js';
import { UNDER_WAY } from '../engine/ending.js';
import { messageOf } from '../engine/errors.js';
import type { Match } from '../engine/match.js';

import { grouped } from '../engine/words.js';
import type { Sources } from '../experiment/sources.js';
import type { Company } from './company.js';
import { CompiledPlayer } from './compiled-player.js';
import { PlainPlayer } from './plain-player.js';
import { RESULT } from './sheet.js';

/** The games that are played both ways: fewer once some cells have passed, or where the machine has been tried on another. */
const TRIAL = { games: 200, cellsInFull: 4, gamesLater: 24, gamesInCompany: 16, gamesOfAttempt: 512, milliseconds: 10 };
const MOST_PLAIN_MS_AT_ONCE = 400;
/** Fewer games than this are not worth a trial. */
const FEWEST_GAMES = 10_000;
/** Nor is a shared machine worth it for smaller cells than this, or for fewer. */
const [FEWEST_GAMES_IN_COMPANY, FEWEST_IN_COMPANY] = [100, 3];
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

/** The first games of a cell, as the plain player has played them. */
interface Trial {
  match: Match;
  plain: PlainPlayer;
  /** They are on its sheet. */
  spare: PlainPlayer;
  games: number;
  /** Of one game. */
  milliseconds: number;
  mostAtOnce: number;
  kept: KeptStarts;
}

function checked(trial: Trial, machine: Machine, picks: readonly number[] = []): CompiledPlayer | Disagreement {
  const { plain, spare, games, mostAtOnce, kept } = trial;
  const { sheet } = plain;
  machine.play(sheet, games, picks);
  for (let row = 0; row < games; row++) {
    const handedOver = sheet.numbers[row * sheet.width + RESULT] < UNDER_WAY;
    if (!handedOver && !sheet.agreesWith(spare.sheet, row)) return new Disagreement(sheet.first + row);
  }
  return new CompiledPlayer(plain, spare, machine, picks, mostAtOnce, kept);
}

export class Compiler {
  /** What compiling a cell is likely to take: the quickest so far or, after a refusal, the time that that wasted. */
  private milliseconds = 30;
  private cellsBuilt = 0;
  readonly kept = new KeptStarts();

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
    const refusal = this.refusalOf(match);
    if (refusal !== undefined || gamesToCome < FEWEST_GAMES) return refusal;
    const wellTried = this.cellsBuilt >= TRIAL.cellsInFull && gamesToCome < Infinity;
    const trial = this.tryOut(match, plain, first, wellTried ? TRIAL.gamesLater : TRIAL.games, gamesToCome);
    if (trial === undefined || !this.pays(trial, gamesToCome)) return undefined;
    const machine = this.build(
      trial,
      match.lineup.map((player) => [player]),
    );
    return machine instanceof Refusal ? machine : checked(trial, machine);
  }

  /** The same for a cell of a company. `ahead` gives the line-ups of the company's cells that are known to follow. */
  share(
    company: Company,
    ahead: () => (readonly AnyPlayer[])[],
    ...[match, plain, first, gamesToCome = Infinity]: Parameters<Compiler['compile']>
  ): CompiledPlayer | Disagreement | undefined {
    if (company.machine === null || gamesToCome < FEWEST_GAMES_IN_COMPANY || this.refusalOf(match)) return undefined;
    const picks = company.picksFor(match.lineup);
    if (company.machine !== undefined && picks !== undefined) {
      const trial = this.tryOut(match, plain, first, TRIAL.gamesInCompany, gamesToCome);
      return trial && checked(trial, company.machine, picks);
    }
    const lineups = [match.lineup, ...ahead()];
    const games = (lineups.length + company.lacked++) * gamesToCome;
    if (lineups.length < FEWEST_IN_COMPANY || games < FEWEST_GAMES) return undefined;
    const trial = this.tryOut(match, plain, first, TRIAL.games, gamesToCome);
    if (trial === undefined || !this.pays(trial, games)) return undefined;
    const built = this.build(trial, company.cast(lineups));
    company.machine = built instanceof Refusal ? null : built;
    return built instanceof Refusal ? undefined : checked(trial, built, company.picksFor(match.lineup));
  }

  private refusalOf({ streams }: Match): Refusal | undefined {
    if (this.scopesOf === undefined) return new Refusal('compiling needs Node');
    if (streams.other !== undefined) return new Refusal('only the generator xoshiro is compiled');

    return undefined;
  }

  private pays({ milliseconds }: Trial, games: number): boolean {
    return milliseconds * games >= GAIN * this.milliseconds;
  }

  private tryOut(
    match: Match,
    plain: PlainPlayer,
    first: number,
    most: number,
    gamesToCome: number,
  ): Trial | undefined {
    const spare = new PlainPlayer(match, plain.maxSteps, plain.ledger.spare);
    const started = performance.now();
    const until = started + (gamesToCome < Infinity ? TRIAL.milliseconds : MOST_PLAIN_MS_AT_ONCE);
    plain.sheet.first = spare.sheet.first = first;
    try {
      this.trial = spare;
      const games = spare.fill(gamesAtOnce(plain.sheet, most), until);
      const milliseconds = (performance.now() - started) / games;
      const mostAtOnce = Math.max(games, Math.floor(MOST_PLAIN_MS_AT_ONCE / milliseconds));
      return { match, plain, spare, games, milliseconds, mostAtOnce, kept: this.kept };
    } catch {
      return undefined;
    } finally {
      this.trial = undefined;
    }
  }

  /** The first of each in the cast are the trial's own players. */
  private build({ match, plain, games, mostAtOnce }: Trial, cast: Cast): Machine | Refusal {
    const { ruleSet, seatings, streams } = match;
    const started = performance.now();
    try {
      const cell = {
        ruleSet,
        cast,
        seatings,
        counters: plain.sources,
        schedule: streams.schedule,
        maxSteps: plain.maxSteps,
        tracks: plain.sheet.courses?.columns.length ?? 0,
        scopesOf: this.scopesOf as ScopesOf,
      };
      const most = gamesAtOnce(plain.sheet, Math.min(mostAtOnce, TRIAL.gamesOfAttempt));
      const machine = compileCell(cell, match, plain.sheet, { known: games, most });
      this.milliseconds = Math.min(this.milliseconds, performance.now() - started);
      this.cellsBuilt++;
      return machine;
    } catch (thrown) {
      this.milliseconds = performance.now() - started;
      // The plain player can play anything, so no failure here may cost a run.
      return thrown instanceof Refusal ? thrown : new Refusal(`the compiler failed (${messageOf(thrown)})`);
    }
  }
}
