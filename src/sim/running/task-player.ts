import type { AnyPlayer } from '../../engine/ask.js';
import { InputError, messageOf } from '../../engine/errors.js';
import { Match } from '../../engine/match.js';
import { Streams } from '../../engine/random/streams.js';
import { RuleSet } from '../../engine/ruleset.js';
import { grouped } from '../../engine/words.js';
import type { Sources } from '../code/sources.js';
import { playerFor } from '../experiment/players.js';
import { Series } from '../tally/series.js';
import { Recent } from './recent.js';
import { SpotCheck } from './spot-check.js';
import type { Chunk, Failure, PlayedChunk, Task, TaskResult } from './task.js';

/** A task returns after about this long, so that progress is saved however slow its games turn out to be. */
const TASK_LIMIT_MS = 400;
const SLICE_MS = 100;
const MOST_STEPS_BETWEEN_CLOCKS = 8192;
/** Compiling a loop for one cell takes about as long as it saves over this many games. */
const GAMES_WORTH_COMPILING = 2_500_000;

class Unrepeatable extends Error {}

/** Plays tasks on this thread, keeping what it has set up for the next one. */
export class TaskPlayer {
  private readonly streams = new Recent<Streams>(4);
  private readonly ruleSets = new Recent<{ ruleSet: RuleSet; players: Recent<AnyPlayer> }>(4);
  private readonly series = new Recent<Series>(4);
  private currentGame: (() => number) | undefined;

  constructor(private readonly sources: Sources) {}

  play(task: Task, limit = TASK_LIMIT_MS): TaskResult {
    const started = performance.now();
    const played: PlayedChunk[] = [];
    let failure: Failure | undefined;
    for (const chunk of task.chunks) {
      try {
        played.push(this.playChunk(task, chunk, started + limit, played.length === 0));
      } catch (error) {
        const kind = error instanceof InputError ? 'input' : error instanceof Unrepeatable ? 'unrepeatable' : 'fault';
        failure = { kind, message: messageOf(error), cell: chunk.cell, game: this.currentGame?.() };
        this.series.clear();
        this.ruleSets.clear();
      }
      if (failure !== undefined || performance.now() >= started + limit) break;
    }
    return { played, milliseconds: performance.now() - started, failure };
  }

  private playChunk(task: Task, chunk: Chunk, until: number, opensTask: boolean): PlayedChunk {
    const { guard, hasUserCode } = this.sources;
    this.currentGame = undefined;
    const series = guard.run(() => this.seriesFor(task, chunk));
    const checks = hasUserCode && (opensTask || chunk.first === 1);
    const check = checks ? new SpotCheck(series.match, chunk.first, task.maxSteps, guard) : undefined;
    this.currentGame = () => check?.game ?? chunk.first;
    check?.takeBefore(chunk.count);

    this.currentGame = () => series.currentGame;
    series.startAt(chunk.first, task.rowPlayers > 0 ? { cell: chunk.cell + 1, players: task.rowPlayers } : undefined);
    this.playUntil(series, chunk.count, until);
    this.currentGame = undefined;
    const played = { tally: guard.run(() => series.finish()), rows: series.rows };

    this.currentGame = () => check?.game ?? chunk.first;
    if (check === undefined || check.repeats()) return played;
    throw new Unrepeatable(
      `Game ${grouped(check.game)} went differently when it was played again, so this run would not reproduce. ` +
        'A game or strategy keeps something from one game to the next, or reads a clock or a file. `sim check` says which.',
    );
  }

  /** Plays at least one game, and stops only between games. */
  private playUntil(series: Series, count: number, until: number): void {
    const { cursor } = series;
    let games = count | 0;
    let steps = this.sources.hasUserCode ? 1 : MOST_STEPS_BETWEEN_CLOCKS;
    const slice = () => {
      let now = performance.now();
      for (const end = now + SLICE_MS; cursor.played < games && now < end; ) {
        const before = now;
        series.play(games, steps);
        now = performance.now();
        steps = now - before < 2 ? Math.min(steps * 2, MOST_STEPS_BETWEEN_CLOCKS) : (steps + 1) >> 1;
        if (now >= until) games = Math.min(games, cursor.played + (cursor.midGame ? 1 : 0));
      }
    };
    const again = () => {
      cursor.midGame = false;
      series.play(cursor.played + 1, 1e9);
    };
    while (cursor.played < games) this.sources.guard.run(slice, again);
  }

  private seriesFor(task: Task, { rules, strategies }: Chunk): Series {
    const rulesKey = task.game + JSON.stringify(rules);
    const strategyKeys = strategies.map((spec) => JSON.stringify(spec));
    const seedKey = `${task.rng} ${task.seed}`;
    return this.series.get(`${rulesKey}${strategyKeys}${task.swapSeats} ${task.maxSteps} ${seedKey}`, () => {
      const { ruleSet, players } = this.ruleSets.get(rulesKey, () => ({
        // JSON and other threads deliver whole numbers as doubles; parsing makes them small integers again.
        ruleSet: new RuleSet(this.sources.game(task.game), JSON.parse(JSON.stringify(rules))),
        players: new Recent<AnyPlayer>(1000),
      }));
      const lineup = strategyKeys.map((key) =>
        players.get(key, () => playerFor(JSON.parse(key), ruleSet, this.sources, task.prepared)),
      );
      const streams = this.streams.get(seedKey, () => new Streams(task.seed, task.rng));
      const series = new Series(new Match(ruleSet, lineup, streams, task.swapSeats), task.maxSteps);
      if (task.gamesPerCell >= GAMES_WORTH_COMPILING) series.specialise();
      return series;
    });
  }
}
