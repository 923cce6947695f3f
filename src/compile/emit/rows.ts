/** The routine that puts games back in their order, each as a row of its result, length and metrics. */
import { get, isAbove, load, op, plus, type Routine, repeat, scatter, set, whole } from '../../engine/wasm.js';
import { RESULT_COLUMN, ROW_COLUMN } from '../game/cell.js';
import { COLUMN_BYTES, type Memory } from './memory.js';
import { Writer } from './writer.js';

/** Its parameters are where the games begin and end, in bytes. It returns 0 unless some result is below 0. */
const [AT, END, RESULTS, VECTORS] = [0, 1, 2, 3];

export function rowsRoutine(memory: Memory, rows: number, width: number): Routine {
  const writer = new Writer(memory, VECTORS);
  const addresses = writer.keep(op('mul', load(get(AT), ROW_COLUMN * COLUMN_BYTES), writer.int(4 * width)));
  for (let place = 0; place < width; place++) {
    const words = writer.keep(load(get(AT), (RESULT_COLUMN + place) * COLUMN_BYTES));
    writer.body.push(scatter(addresses, rows + 4 * place, words));
    if (place === 0) writer.body.push(set(RESULTS, op('or', get(RESULTS), get(words))));
  }
  const loop = repeat([writer.body, set(AT, plus(get(AT), whole(16)))], isAbove(get(END), get(AT)));
  const body = [writer.before, loop, op('signBits', get(RESULTS))];
  return { parameters: RESULTS, integers: 0, vectors: writer.locals - RESULTS, body };
}
