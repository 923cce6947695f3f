import { UNDER_WAY } from '../engine/ending.js';
import type { AnyPlay } from '../engine/game.js';
import type { Match } from '../engine/match.js';
import { counterOf } from '../engine/metrics.js';

import { beat } from '../engine/pulse.js';
import { CellPlayer } from './cell-player.js';
import { CourseWriter } from './courses.js';
import { Ledger } from './ledger.js';
import { LENGTH, METRICS, RESULT } from './sheet.js';

const MOST_STEPS_BETWEEN_CLOCKS = 8192;

/** Plays a cell's games by running the game's own TypeScript. */
export class PlainPlayer extends CellPlayer {
  /** By the sheet's column: the match's counter. */
  readonly sources: number[];
  private readonly step: AnyPlay['step'];
  private readonly course: CourseWriter | undefined;
  private readonly onTrack: Match['onTrack'];
  private row = 0;
  private stepsBetweenClocks = 1;

  constructor(
    private readonly match: Match,
    readonly maxSteps: number,
    ledger = new Ledger(match),
  ) {
    super(ledger);
    const { sheet } = ledger;
    const course = sheet.courses && new CourseWriter(sheet.courses);
    this.course = course;
    this.onTrack = course && ((column, value) => course.track(match.ticks, column, value));
    this.step = match.step;
    this.sources = sheet.columns.map((column) => counterOf(match.ruleSet.metrics, column));
  }

  get currentGame(): number {
    return this.sheet.first + this.row;
  }

  fill(games: number, until: number): number {
    this.row = 0;
    this.match.resume();
    this.match.counters.fill(0);
    this.match.onTrack = this.onTrack;
    this.sheet.mayHaveScores = true;
    let now = performance.now();
    do {
      const [before, steps] = [now, this.stepsBetweenClocks];
      for (let left = steps; this.row < games && left > 0; this.row++) left -= this.playGame(this.row);
      now = performance.now();
      this.stepsBetweenClocks = now - before < 2 ? Math.min(steps * 2, MOST_STEPS_BETWEEN_CLOCKS) : (steps + 1) >> 1;
    } while (this.row < games && now < until);
    this.match.onTrack = undefined;
    return this.row;
  }

  /** Returns how many steps it took. */
  private playGame(row: number): number {
    const { match, sheet, step, maxSteps, sources, course } = this;
    course?.begin(row);
    match.reset(sheet.first + row, sheet.rotations > 1 ? sheet.rotationAt(row) : 0);
    const { state, notes, table, counters, players } = match;
    let steps = 0;
    do {
      beat();
      step(state, table, notes);
      steps++;
      course?.closeStep(match.countsLength ? match.ticks : steps, match.result !== UNDER_WAY);
    } while (steps < maxSteps && match.result === UNDER_WAY);
    match.steps = steps;

    const { numbers, scores } = sheet;
    const at = row * sheet.width;
    numbers[at + RESULT] = match.result;
    numbers[at + LENGTH] = match.length;
    for (let column = 0; column < sources.length; column++) {
      numbers[at + METRICS + column] = counters[sources[column]];
      counters[sources[column]] = 0;
    }
    if (!match.scored) scores[row * players] = Number.NaN;
    else for (let seat = 0; seat < players; seat++) scores[row * players + seat] = match.scores[seat];
    return steps;
  }
}
