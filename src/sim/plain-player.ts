import { UNDER_WAY } from '../engine/ending.js';
import type { Match } from '../engine/match.js';
import { counterOf } from '../engine/metrics.js';
import { lowestWins } from '../engine/objective.js';
import { pulse } from '../engine/pulse.js';
import { CellPlayer } from './cell-player.js';
import { countersFor } from './counting/counters.js';
import { courseCounter } from './counting/course.js';
import { type GameLoop, gameLoop, privateGameLoop } from './game-loop.js';
import { Sheet } from './sheet.js';

const MOST_STEPS_BETWEEN_CLOCKS = 8192;

/** V8 cannot inline through a proxy, and so does not compile the whole loop again into each of its callers. */
const apart = (loop: GameLoop): GameLoop => new Proxy(loop, {});

/** Plays a cell's games by running the game's own TypeScript. */
export class PlainPlayer extends CellPlayer {
  private readonly cursor = { row: 0 };
  private readonly loop: GameLoop;
  private steps = 1;

  constructor(
    match: Match,
    readonly maxSteps: number,
    /** Worth it for a cell that will play for longer than a compilation takes. */
    specialised = false,
    /** The objective, where it has to be summed. */
    measure?: string,
    brief = false,
  ) {
    const sheet = new Sheet(match.ruleSet, match.seatings);
    const summed =
      measure === undefined ? undefined : { measure, lowestWins: lowestWins(match.ruleSet.game.objective) };
    const course = brief ? undefined : courseCounter(match, maxSteps);
    super(sheet, [...countersFor(sheet, summed, brief), ...(course ? [course] : [])]);
    const { step } = course ?? match;
    const sources = Int32Array.from(sheet.columns, (column) => counterOf(match.ruleSet.metrics, column));
    const parts = {
      match,
      step,
      sheet,
      cursor: this.cursor,
      sources,
      maxSteps: maxSteps | 0,
      underWay: UNDER_WAY,
      pulse,
    };
    this.loop = apart((specialised ? privateGameLoop : gameLoop)(parts));
  }

  get currentGame(): number {
    return this.sheet.first + this.cursor.row;
  }

  fill(games: number, until: number): number {
    const { cursor } = this;
    cursor.row = 0;
    let now = performance.now();
    do {
      const before = now;
      this.loop(games, this.steps);
      now = performance.now();
      this.steps = now - before < 2 ? Math.min(this.steps * 2, MOST_STEPS_BETWEEN_CLOCKS) : (this.steps + 1) >> 1;
    } while (cursor.row < games && now < until);
    return cursor.row;
  }
}
