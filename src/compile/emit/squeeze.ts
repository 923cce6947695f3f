/** The routine that takes the games that are over out of the columns, so that no lane idles for long. */
import { UNDER_WAY } from '../../engine/ending.js';
import {
  bitCount,
  get,
  isAbove,
  load,
  op,
  plus,
  type Routine,
  repeat,
  set,
  store,
  times,
  whole,
} from '../../engine/wasm.js';
import { RESULT_COLUMN } from '../game/cell.js';
import { COLUMN_BYTES, type Memory } from './memory.js';
import { Writer } from './writer.js';

/** The result of a lane that holds no game. */
export const EMPTY = -2;

/** Its parameters, in bytes: where the games end, and where those that are over end. It returns the latter anew. */
const [END, OVER, AT, KEPT, STAYING, LEAVING, VECTORS] = [0, 1, 2, 3, 4, 5, 6];

/** For each set of lanes, the bytes that move them to the front. */
const TO_FRONT = Array.from({ length: 16 }, (_, set) => {
  const lanes = [0, 1, 2, 3].filter((lane) => set & (1 << lane));
  return [0, 1, 2, 3].map((place) => 0x03020100 + 0x04040404 * (lanes[place] ?? 0));
}).flat();

/** `recorded` are the columns that are wanted of a game that is over. */
export function squeezeRoutine(memory: Memory, recorded: readonly number[]): Routine {
  const writer = new Writer(memory, VECTORS);
  const result = get(writer.keep(load(get(AT), RESULT_COLUMN * COLUMN_BYTES)));
  const underWay = get(writer.keep(op('eq', result, writer.int(UNDER_WAY))));
  const over = op('not', op('or', underWay, op('eq', result, writer.int(EMPTY))));
  writer.body.push(set(STAYING, op('signBits', underWay)), set(LEAVING, op('signBits', over)));
  const toFront = memory.place(TO_FRONT);
  const [staying, leaving] = [STAYING, LEAVING].map((lanes) =>
    get(writer.keep(load(times(get(lanes), whole(16)), toFront))),
  );
  for (let column = 0; column < memory.columns; column++) {
    const offset = column * COLUMN_BYTES;
    const words = get(writer.keep(load(get(AT), offset)));
    writer.body.push(store(get(KEPT), offset, op('swizzle', words, staying)));
    if (recorded.includes(column))
      writer.body.push(store(get(OVER), memory.over + offset, op('swizzle', words, leaving)));
  }
  const advance = (local: number, lanes: number) => set(local, plus(get(local), times(bitCount(get(lanes)), whole(4))));
  const onwards = [advance(KEPT, STAYING), advance(OVER, LEAVING), set(AT, plus(get(AT), whole(16)))];
  const padding = store(get(KEPT), RESULT_COLUMN * COLUMN_BYTES, writer.int(EMPTY));
  const body = [writer.before, repeat([writer.body, onwards], isAbove(get(END), get(AT))), padding, get(OVER)];
  return { parameters: AT, integers: VECTORS - AT, vectors: writer.locals - VECTORS, body };
}
