import { type AnyPlayer, buildAsk, hasMemory, Minds, type Situation } from './ask.js';
import { BaseTable } from './base-table.js';
import type { Dice } from './dice/dice.js';
import { pickIndex } from './dice/pick.js';
import { ContractError, PastLimit } from './errors.js';
import type { AnyPlay } from './game.js';
import { COUNTERS_PER_METRIC, WHOLE_GAME } from './metrics.js';
import { isObject } from './plain-data.js';
import { beat } from './pulse.js';
import { diceStream, nextWord, rollFrom, startGame, TABLE_STREAM, takeBank } from './random/stream.js';
import type { Streams } from './random/streams.js';
import type { RuleSet } from './ruleset.js';
import { Seatings } from './seatings.js';
import { quoted } from './words.js';

/** The table of a simulation: chance comes from the streams and decisions from the strategies. */
export class Match extends BaseTable implements Situation {
  state: unknown = undefined;
  notes: unknown = undefined;
  rotation = 0;
  steps = 0;
  /** This game's metrics, by handle and seat. Whoever reads them clears them. */
  readonly counters: Int32Array;
  /** The game's own step, followed by what strategies with memory observe. */
  readonly step: AnyPlay['step'];
  private readonly start: () => unknown;
  private readonly newNotes: () => unknown;

  private readonly minds: Minds | undefined;
  private readonly decide: (seat: number) => unknown;

  /** `lineup` goes by player, and is empty for a game without decisions. */
  constructor(
    ruleSet: RuleSet,
    readonly lineup: readonly AnyPlayer[],
    readonly streams: Streams,
    readonly seatings = Seatings.fixed(ruleSet.play.players),
  ) {
    super(ruleSet);
    const { start, step, notes } = ruleSet.play;
    const minds = lineup.some(hasMemory) ? new Minds(ruleSet, lineup, seatings) : undefined;
    this.counters = new Int32Array(ruleSet.metrics.length * COUNTERS_PER_METRIC);
    this.start = start;
    this.newNotes = notes ?? (() => undefined);

    this.minds = minds;
    this.decide = buildAsk(ruleSet, lineup, seatings, this, minds);
    this.step =
      minds === undefined
        ? step
        : (state, table, pad) => {
            step(state, table, pad);
            minds.observe(state);
          };
  }

  /** Call before `reset` or `step`, whenever another match may have played on this thread since. */
  resume(): void {
    takeBank(this.streams);
  }

  /** Starts the game with this number, with the players in this one of the seatings. */
  begin(game: number, rotation = this.seatings.rotationOf(game)): void {
    this.resume();
    this.reset(game, rotation);
  }

  /** For the game loop, which resumes once for many games. */
  reset(game: number, rotation: number): void {
    startGame(game, this.players);
    this.rotation = rotation;
    this.reopen();
    this.steps = 0;
    this.ticks = 0;
    this.minds?.wake(rotation);
    this.state = this.start();
    this.notes = this.newNotes();
  }

  takeStep(): void {
    const { step } = this;
    this.resume();
    beat();
    const returned: unknown = step(this.state, this.table, this.notes);
    if (
      isObject(returned) &&
      returned !== this.state &&
      String(Object.keys(returned)) === String(Object.keys(this.state as object))
    ) {
      throw new ContractError('step() returned a new state, which is ignored. Change the state that it is given.');
    }
    this.steps++;
  }

  get length(): number {
    return this.countsLength === true ? this.ticks : this.steps;
  }

  roll<T>(dice: Dice<T>, seat?: number): T {
    return rollFrom(this.streamOf(seat), dice);
  }

  pick(weights: readonly number[], seat?: number): number {
    return pickIndex(weights, nextWord(this.streamOf(seat)));
  }

  /** The word picks a place evenly, without a look at the cards. */
  override chooseCard(cards: readonly unknown[], from: number, seat: number | undefined): number {
    return from + Math.floor(((nextWord(this.streamOf(seat)) >>> 0) * (cards.length - from)) / 2 ** 32);
  }

  ask(seat: number): unknown {
    return this.decide(seat);
  }

  askAll(): unknown[] {
    const actions = [];
    for (let seat = 0; seat < this.players; seat++) actions.push(this.ask(seat));
    return actions;
  }

  count(firstCounter: number, seat: number = WHOLE_GAME, amount = 1): void {
    const counter = (firstCounter + seat) | 0;
    const total = this.counters[counter] + amount;
    if ((total | 0) !== total) this.refuseAmount(firstCounter, amount);
    this.counters[counter] = total;
  }

  private refuseAmount(firstCounter: number, amount: number): never {
    const { name } = this.ruleSet.metrics[firstCounter / COUNTERS_PER_METRIC];
    const message = `The metric ${name} counts whole numbers, up to 2^31 in a game; got ${quoted(amount)}.`;
    throw Number.isInteger(amount) ? new PastLimit(message) : new ContractError(message);
  }

  protected streamOf(seat: number | undefined): number {
    return seat === undefined ? TABLE_STREAM : diceStream(seat);
  }
}
