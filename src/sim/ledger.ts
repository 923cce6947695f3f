import type { Match } from '../engine/match.js';
import { lowestWins } from '../engine/objective.js';
import type { Counter } from './counting/counter.js';
import { CourseCounter } from './counting/course.js';
import { lengthCounter } from './counting/lengths.js';
import { metricCounter } from './counting/metrics.js';
import { isSummed, objectiveCounter } from './counting/objective.js';
import { outcomeCounter } from './counting/outcomes.js';
import { scoreCounter } from './counting/scores.js';
import { Sheet } from './sheet.js';

/**
 * A sheet, with all that is counted from it. It keeps nothing from one range of games to the next, so it serves every
 * cell of a game that has the same players and seatings.
 */
export class Ledger {
  readonly sheet: Sheet;
  readonly counters: readonly Counter[];
  private second: Ledger | undefined;

  /** `measure` is the objective. A `brief` ledger keeps no distributions of metrics, and no course. */
  constructor(
    private readonly like: Pick<Match, 'ruleSet' | 'seatings'>,
    readonly measure?: string,
    private readonly brief = false,
  ) {
    const sheet = new Sheet(like.ruleSet, like.seatings, !brief);
    const summed = measure !== undefined && isSummed(measure);
    this.sheet = sheet;
    this.counters = [
      outcomeCounter(sheet),
      lengthCounter(),
      scoreCounter(sheet),
      metricCounter(sheet, brief),
      ...(summed ? [objectiveCounter(sheet, { measure, lowestWins: lowestWins(like.ruleSet.game.objective) })] : []),
      ...(sheet.courses ? [new CourseCounter(sheet.courses)] : []),
    ];
  }

  /** For the games that the plain player plays beside a machine. */
  get spare(): Ledger {
    this.second ??= new Ledger(this.like, undefined, this.brief);
    return this.second;
  }
}
