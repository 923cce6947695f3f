/** The best action in many positions, small enough for a record and a page. The encoding is part of the format. */
import { unzlibSync, zlibSync } from 'fflate/browser';
import { fromBase64, toBase64 } from '../../engine/portable.js';
import type { Field } from './fields.js';

export interface PackedMap {
  positions: number;
  /** The state's fields, and last the best action. */
  columns: Omit<Field, 'of'>[];
  /**
   * Base 64 of deflated bytes. Column after column, each row has its level's step up from the row before, modulo the
   * number of levels, in groups of 7 bits with the lowest first.
   */
  packed: string;
}

/** `rows` gives the order. With the rows sorted by their fields, the steps repeat, and next to nothing is left. */
export function packMap(fields: readonly Field[], rows: Int32Array): PackedMap {
  const widest = fields.reduce((sum, { levels }) => sum + Math.ceil(Math.log2(levels.length + 1) / 7), 0);
  const bytes = new Uint8Array(widest * rows.length);
  let length = 0;
  for (const { levels, of } of fields) {
    for (let at = 0, before = 0; at < rows.length; at++) {
      let step = (of[rows[at]] - before + levels.length) % levels.length;
      before = of[rows[at]];
      for (; step > 127; step >>= 7) bytes[length++] = 128 | (step & 127);
      bytes[length++] = step;
    }
  }
  const columns = fields.map(({ name, levels }) => ({ name, levels }));
  return { positions: rows.length, columns, packed: toBase64(zlibSync(bytes.subarray(0, length), { level: 3 })) };
}

export function unpackMap({ positions, columns, packed }: PackedMap): Field[] {
  const bytes = unzlibSync(fromBase64(packed));
  let at = 0;
  return columns.map(({ name, levels }) => {
    const of = new Int32Array(positions);
    for (let row = 0, level = 0; row < positions; row++) {
      for (let shift = 0, more = true; more; shift += 7) {
        more = bytes[at] > 127;
        level += (bytes[at++] & 127) << shift;
      }
      level %= levels.length;
      of[row] = level;
    }
    return { name, levels, of };
  });
}
