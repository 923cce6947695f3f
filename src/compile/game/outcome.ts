/** What a step adds to the record of its game: the ending, the length and the metrics, as engine/base-table.ts keeps them. */
import { DRAWN } from '../../engine/ending.js';
import type { Metric } from '../../engine/game.js';
import { counterFinder, WHOLE_GAME } from '../../engine/metrics.js';
import { lowestWins } from '../../engine/objective.js';
import type { RuleSet } from '../../engine/ruleset.js';
import { LARGEST_TRACKED, trackFinder } from '../../engine/tracks.js';
import { type Bool, highOf, lowOf, MOST_INT, type Num } from '../graph.js';
import { unsupported } from '../refusal.js';
import { forEach } from '../trace/arrays.js';
import type { Lanes } from '../trace/lanes.js';
import { asList, get, within } from '../trace/objects.js';
import { equal, tabulated } from '../trace/operators.js';
import { isList, isNullish, isNumber, NEVER, type Value } from '../trace/values.js';
import type { Frame } from './columns.js';
import { checkedSeat, seatsOf } from './seats.js';

/** No step has enough counts of this size to overflow. */
const MOST_COUNTED = 2 ** 20;
const MOST_TOTAL = 2 ** 29;

export const LENGTH = 'length';
export const SCORED = 'scored';
export const scoreColumn = (seat: number): string => `score ${seat}`;
export const trackColumn = (track: number): string => `track ${track}`;
export const counterColumn = (counter: number): string => `counter ${counter}`;

export class Outcome {
  /** Each ending, with the games that come to it. */
  readonly endings: { when: Bool; result: Num }[] = [];
  ended: Bool = false;
  private scored: Bool = false;
  /** By seat: each score that it may end with, and in which games. */
  private readonly scores: Map<Num, Bool>[] = [];
  /** By column. */
  private readonly added = new Map<string, Num>();
  /** Each call in order: the games that made it, and what they tracked in which column. */
  private readonly tracked: { when: Bool; column: string; value: Num }[] = [];
  private readonly players: number;

  constructor(
    private readonly lanes: Lanes,
    private readonly frame: Frame,
    private readonly ruleSet: RuleSet,
    private readonly scoreKind: 'int' | 'float',
  ) {
    this.players = ruleSet.play.players;
  }

  count(metric: Value, seat: Value, amount: Value): void {
    const { lanes } = this;
    const whole = lanes.integer(amount);
    const firstCounter = counterFinder(this.ruleSet.metrics);
    lanes.doubt(lanes.graph.outside(whole, -MOST_COUNTED, MOST_COUNTED), 'a metric grows unusually large');
    const near = lowOf(whole) >= -MOST_COUNTED && highOf(whole) <= MOST_COUNTED;
    const bounded = near
      ? whole
      : lanes.graph.arithmetic('max', lanes.graph.arithmetic('min', whole, MOST_COUNTED), -MOST_COUNTED);
    for (const [each, when] of seatsOf(lanes, seat, this.players)) {
      lanes.under(when, () => {
        const first = tabulated(lanes, [metric], ([handle]) => firstCounter(handle as Metric, each));
        lanes.branch(first, (counter) => this.add(counterColumn((counter as number) + (each ?? WHOLE_GAME)), bounded));
      });
    }
  }

  add(column: string, amount: Num): void {
    const { graph, live } = this.lanes;
    this.added.set(column, graph.arithmetic('add', this.added.get(column) ?? 0, graph.select(live, amount, 0)));
    this.lanes.effects++;
  }

  track(track: Value, given: Value, seat: Value): void {
    const { lanes, players } = this;
    const { graph } = lanes;
    const why = 'a track is given something that is no number up to 2^31';
    const value = lanes.number(lanes.reached(lanes.each(given, (each) => (isNumber(each) ? each : unsupported(why)))));
    // NaN is neither outside nor equal to itself.
    const odd = graph.or(
      graph.outside(value, -LARGEST_TRACKED, LARGEST_TRACKED),
      graph.not(graph.compare('eq', value, value)),
    );
    lanes.doubt(odd, why);
    const firstColumn = trackFinder(this.ruleSet.game, players);
    for (const [each, when] of seatsOf(lanes, seat, players)) {
      lanes.under(when, () => {
        const first = tabulated(lanes, [track], ([handle]) => firstColumn(handle as Metric, 0, each));
        lanes.branch(first, (column) => {
          this.tracked.push({ when: lanes.live, column: trackColumn((column as number) + (each ?? 0)), value });
        });
      });
    }
    lanes.effects++;
  }

  win(seats: Value, scores: Value): void {
    this.end(this.bitsOf(seats), scores);
  }

  draw(seats: Value, scores: Value): void {
    const { lanes, players } = this;
    const { graph } = lanes;
    const all = lanes.where(seats, isNullish);
    const some = lanes.under(graph.not(all), () => this.bitsOf(lanes.narrowed(seats, (each) => !isNullish(each))));
    const named = lanes.integer(lanes.reached(lanes.select(all, 2 ** players - 1, some)));
    const lone = players > 1 && graph.compare('eq', graph.bitwise('and', named, graph.arithmetic('sub', named, 1)), 0);
    this.end(graph.select(lone, named, graph.bitwise('or', named, DRAWN)), scores);
  }

  finish(given: Value): void {
    const { graph } = this.lanes;
    const scores = this.scoresIn(given);
    const best = scores.reduce((most, score) =>
      graph.arithmetic(lowestWins(this.ruleSet.game.objective) ? 'min' : 'max', most, score),
    );
    const seats = scores.reduce<Num>(
      (bits, score, seat) =>
        graph.arithmetic('add', bits, graph.select(graph.compare('eq', score, best), 2 ** seat, 0)),
      0,
    );
    const lone = graph.compare('eq', graph.bitwise('and', seats, graph.arithmetic('sub', seats, 1)), 0);
    this.end(graph.select(lone, seats, graph.bitwise('or', seats, DRAWN)), given);
  }

  end(result: Num, scores: Value): void {
    const { lanes } = this;
    const { graph } = lanes;
    if (!this.endings.every(({ when }) => graph.excludes(when, lanes.live)))
      lanes.doubt(this.ended, 'the game ends twice in one step');
    this.endings.push({ when: lanes.live, result });
    this.ended = graph.or(this.ended, lanes.live);
    lanes.effects++;
    const given = (each: Value) => each !== undefined;
    lanes.under(lanes.where(scores, given), () => {
      for (const [seat, score] of this.scoresIn(lanes.narrowed(scores, given)).entries()) {
        this.scores[seat] ??= new Map();
        this.scores[seat].set(score, graph.or(this.scores[seat].get(score) ?? false, lanes.live));
      }
      this.scored = graph.or(this.scored, lanes.live);
    });
  }

  store(maxSteps: number): void {
    const { lanes, frame } = this;
    const { graph } = lanes;
    for (const [column, amount] of this.added) {
      const total = graph.bitwise('add', frame.read(column), lanes.integer(amount));
      const most = Math.max(highOf(amount), -lowOf(amount));
      if (most * maxSteps > MOST_INT)
        lanes.doubt(
          most > MOST_TOTAL || graph.outside(total, -MOST_TOTAL, MOST_TOTAL),
          'a metric grows unusually large',
        );
      frame.write(column, total);
    }
    for (const [seat, scores] of this.scores.entries()) {
      const before = frame.read(scoreColumn(seat), this.scoreKind);
      const score = [...scores].reduce<Num>((rest, [each, when]) => graph.select(when, each, rest), before);
      frame.write(scoreColumn(seat), score, this.scoreKind);
    }
    if (this.scored !== false) frame.write(SCORED, graph.or(frame.read(SCORED, 'bool'), this.scored), 'bool');
  }

  /** They are read after each step, which tells the value at every length only if no step passes over one. */
  storeTracks(): void {
    const { lanes, frame } = this;
    const { graph } = lanes;
    lanes.doubt(graph.compare('lt', 1, this.added.get(LENGTH) ?? 0), 'a game with tracks ticks twice in one step');
    const latest = new Map<string, Num>();
    for (const { when, column, value } of this.tracked)
      latest.set(column, graph.select(when, value, latest.get(column) ?? frame.read(column, 'float')));
    for (const [column, value] of latest) frame.write(column, value, 'float');
  }

  private bitsOf(seats: Value): Num {
    const { lanes, players } = this;
    const { graph } = lanes;
    const bitOf = (seat: Value) =>
      graph.lookUp(
        graph.clamp(checkedSeat(lanes, seat, players), players - 1),
        Array.from({ length: players }, (_, each) => 2 ** each),
      );
    const many = lanes.where(seats, isList);
    const team = lanes.under(many, () => {
      const list = asList(lanes, lanes.narrowed(seats, isList));
      lanes.doubt(graph.not(within(lanes, 0, list)), 'a win or a draw names no seat');
      return forEach(lanes, list, bitOf).reduce<Num>((bits, found, at) => {
        const bit = found === NEVER ? 0 : graph.select(within(lanes, at, list), found as Num, 0);
        if (bits !== 0)
          lanes.doubt(graph.not(graph.compare('eq', graph.bitwise('and', bits, bit), 0)), 'a seat is named twice');
        return graph.bitwise('or', bits, bit);
      }, 0);
    });
    const one = lanes.under(graph.not(many), () => bitOf(lanes.narrowed(seats, (each) => !isList(each))));
    return lanes.integer(lanes.reached(lanes.select(many, team, one)));
  }

  private scoresIn(given: Value): Num[] {
    const { lanes, players } = this;
    const { graph } = lanes;
    const why = 'the scores are not one number for each seat';
    const list = asList(lanes, given);
    lanes.doubt(graph.not(equal(lanes, list.length, players)), why);
    return Array.from({ length: players }, (_, seat) => {
      const item = lanes.reached(
        lanes.each(get(lanes, list, seat), (each) => (isNumber(each) ? each : unsupported(why))),
      );
      if (this.scoreKind === 'int') return lanes.integer(item);
      const score = lanes.number(item);
      lanes.doubt(
        graph.not(graph.and(graph.compare('lt', -Infinity, score), graph.compare('lt', score, Infinity))),
        why,
      );
      return score;
    });
  }
}
