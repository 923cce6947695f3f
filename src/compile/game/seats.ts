import { TABLE_STREAM } from '../../engine/random/stream.js';
import type { Bool, Num } from '../graph.js';
import type { Lanes } from '../trace/lanes.js';
import { equal } from '../trace/operators.js';
import type { Value } from '../trace/values.js';
import type { Source } from './streams.js';

export function checkedSeat(lanes: Lanes, seat: Value, players: number): Num {
  const whole = lanes.integer(seat);
  lanes.doubt(lanes.graph.outside(whole, 0, players - 1), 'there is no such seat');
  return whole;
}

/** Each seat that this may be, with the games in which it is. Undefined stands for no seat. */
export function seatsOf(lanes: Lanes, seat: Value, players: number): [seat: number | undefined, when: Bool][] {
  const seats = [undefined, ...Array(players).keys()];
  lanes.under(
    lanes.where(seat, (each) => each !== undefined),
    () =>
      checkedSeat(
        lanes,
        lanes.narrowed(seat, (each) => each !== undefined),
        players,
      ),
  );
  const possible = seats
    .map((each): [number | undefined, Bool] => [each, equal(lanes, seat, each)])
    .filter(([, when]) => when !== false);
  return possible.length > 0 ? possible : [[0, false]];
}

export const sourceOf = (lanes: Lanes, seat: Value, players: number, streamOf: (seat: number) => number): Source =>
  seatsOf(lanes, seat, players).map(([each, when]) => [each === undefined ? TABLE_STREAM : streamOf(each), when]);
