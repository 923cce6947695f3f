/** One step of a cell's games, traced into a kernel. */
import type { AnyPlayer } from '../../engine/ask.js';
import { UNDER_WAY } from '../../engine/ending.js';
import { diceStream } from '../../engine/random/stream.js';
import type { RuleSet } from '../../engine/ruleset.js';
import type { Seatings } from '../../engine/seatings.js';
import type { Bool, Num } from '../graph.js';
import { type Reason, unsupported } from '../refusal.js';
import { Lanes } from '../trace/lanes.js';
import { fieldsOf, get, listOf } from '../trace/objects.js';
import { binary } from '../trace/operators.js';
import type { ScopesOf } from '../trace/scope.js';
import { Tracer } from '../trace/tracer.js';
import { Callable, type Value } from '../trace/values.js';
import { Chance } from './chance.js';
import { type Columns, Frame, type Kernel } from './columns.js';
import { Decisions } from './decisions.js';
import { gated } from './gate.js';
import { LENGTH, Outcome } from './outcome.js';
import { checkedSeat, sourceOf } from './seats.js';
import type { Slot } from './slots.js';
import { StateColumns } from './state.js';
import { TracedStreams } from './streams.js';

export const [RESULT, SEATING] = ['result', 'seating'];
/** A game that is left to the plain player has this result, less the number of its reason if reasons are wanted. */
export const HANDED_OVER = -3;

export const pickColumn = (player: number): string => `pick ${player}`;

/** By player: all who may be that one. It is empty for a game without decisions. */
export type Cast = readonly (readonly AnyPlayer[])[];

export interface Subject {
  ruleSet: RuleSet;
  cast: Cast;
  seatings: Seatings;
  maxSteps: number;
  /** How many tracked values are followed: all that the game has, or none. */
  tracks: number;
  scopesOf: ScopesOf;
}

export interface Plan {
  /** Of `[state, notes]`. */
  shape: Slot;
  columns: Columns;
  stale: ReadonlySet<object>;
  unsureRounds: number;
  scoreKind: 'int' | 'float';
  /** If given, it is filled in, at some cost in speed. */
  reasons?: Reason[];
}

function tableOf(
  { ruleSet, cast, seatings }: Subject,
  lanes: Lanes,
  frame: Frame,
  state: Value,
  chance: Chance,
  decisions: Decisions,
  outcome: Outcome,
): Value {
  const { players, countsLength } = ruleSet.play;
  const dice = (seat: Value) => sourceOf(lanes, seat, players, diceStream);
  const oneOf = (column: string, values: readonly Value[]) =>
    values.length > 1 ? lanes.choice(frame.read(column, 'int', 0, values.length - 1), values) : values[0];
  const lineup = cast.map((all, player) => oneOf(pickColumn(player), all));
  const ask = (seat: Value) => {
    const place = lanes.graph.clamp(checkedSeat(lanes, seat, players), players - 1);
    const sitting = Array.from({ length: players }, (_, each) =>
      oneOf(
        SEATING,
        Array.from({ length: seatings.count }, (_, rotation) => lineup[seatings.playerIn(each, rotation)]),
      ),
    );
    return decisions.ask(lanes.choice(place, sitting), state, place);
  };
  const orOne = (amount: Value) => lanes.each(amount, (each) => (each === undefined ? 1 : each));
  const methods: Record<string, Callable['call']> = {
    roll: ([what, seat]) => chance.roll(what, dice(seat)),
    pick: ([weights, seat]) => chance.pick(weights, dice(seat)),
    deal: ([cards, seat]) => chance.deal(cards, dice(seat)),
    shuffle: ([cards, seat]) => chance.shuffle(cards, dice(seat)),
    name: ([seat]) => binary(lanes, '+', 'Player ', binary(lanes, '+', seat, 1)),
    ask: ([seat]) => ask(seat),
    askAll: () =>
      listOf(
        lanes,
        Array.from({ length: players }, (_, seat) => ask(seat)),
      ),
    count: ([metric, seat, amount]) => outcome.count(metric, seat, orOne(amount)),
    add: ([metric, amount, seat]) => outcome.count(metric, seat, amount),
    track: ([track, value, seat]) => outcome.track(track, value, seat),
    tick: () => (countsLength === true ? outcome.add(LENGTH, 1) : unsupported('it ticks without countsLength')),
    win: ([seats, scores]) => outcome.win(seats, scores),
    draw: ([seats, scores]) => outcome.draw(seats, scores),
    lose: ([scores]) => outcome.end(0, scores),
    finish: ([scores]) => outcome.finish(scores),
  };
  return fieldsOf(
    lanes,
    [['say', undefined], ...Object.entries(methods).map(([name, call]) => [name, new Callable(call)] as const)],
    true,
  );
}

/** `step` counts from 0, and matters only to the slots that go round in a cycle. */
export function traceStep(
  subject: Subject,
  plan: Plan,
  step: number,
): { kernel: Kernel; grew: boolean; streams: number[] } {
  const { ruleSet } = subject;
  const lanes = new Lanes(plan.stale);
  const { graph } = lanes;
  const frame = new Frame(plan.columns, graph);
  const before = frame.read(RESULT);
  const underWay = graph.compare('eq', before, UNDER_WAY);
  lanes.live = underWay;

  const tracer = new Tracer(lanes, subject.scopesOf, plan.unsureRounds);
  const streams = new TracedStreams(lanes, frame, underWay);
  const chance = new Chance(lanes, streams, tracer.call);
  const outcome = new Outcome(lanes, frame, ruleSet, plan.scoreKind);
  const kept = new StateColumns(lanes, frame);
  const both = kept.read(plan.shape, step);
  const [state, notes] = [get(lanes, both, 0), get(lanes, both, 1)];
  const table = tableOf(subject, lanes, frame, state, chance, new Decisions(lanes, tracer, chance, ruleSet), outcome);
  if (ruleSet.play.countsLength !== true) outcome.add(LENGTH, 1);
  lanes.under(true, () => tracer.call(ruleSet.play.step, [state, table, notes]));
  lanes.under(graph.not(outcome.ended), () => kept.write(plan.shape, both, step + 1));
  kept.checkBounds();
  streams.store();
  outcome.store(subject.maxSteps);
  if (subject.tracks > 0) outcome.storeTracks();

  // A game under way has all bits set, so flipping some gives its result in fewer instructions than selects would.
  let result = outcome.endings.reduce<Num>((so, { when, result }) => {
    const flips = typeof result === 'number' ? ~result : graph.bitwise('xor', result, UNDER_WAY);
    return graph.bitwise('xor', so, graph.select(when, flips, 0));
  }, before);
  const { reasons } = plan;
  if (reasons === undefined)
    result = graph.select(
      lanes.doubts.reduce<Bool>((any, { when }) => graph.or(any, when), false),
      HANDED_OVER,
      result,
    );
  else
    for (const { when, reason } of lanes.doubts.toReversed())
      result = graph.select(when, HANDED_OVER + 1 - reasons.push(reason), result);
  frame.write(RESULT, result);
  const endings = outcome.endings.map(({ when }) => when);
  return { kernel: gated(graph, frame, endings, underWay), grew: kept.grew, streams: [...streams.states.keys()] };
}
