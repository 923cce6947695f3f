/** Sums of doubles that lose nothing, and so come out the same in any order. */

/** A double as a whole number of units of 2^-bits, with as few bits as will do. */
export function inUnits(value: number): [units: bigint, bits: number] {
  let [scaled, bits] = [value, 0];
  for (; Math.floor(scaled) !== scaled; bits += 16) scaled *= 2 ** 16;
  return [BigInt(scaled), bits];
}

const sizeOf = (whole: bigint): number => 4 * whole.toString(16).length;

/** Either may be too large for a double. */
export function quotient(above: bigint, below: bigint): number {
  const excess = BigInt(Math.max(0, Math.max(sizeOf(above), sizeOf(below)) - 1000));
  return Number(above >> excess) / Number(below >> excess);
}

/** A game's value is rounded to this many parts of 1, so that its sums are whole numbers. */
export const PARTS = 1e9;

export function inParts(value: number): bigint {
  const whole = Math.trunc(value);
  return BigInt(whole) * BigInt(PARTS) + BigInt(Math.round((value - whole) * PARTS));
}
