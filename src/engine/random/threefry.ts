export type Key = readonly [number, number, number, number];

/** How far the two halves turn in each of eight rounds. */
// biome-ignore format: a pair a round
export const ROTATIONS = [[10, 26], [11, 21], [13, 27], [23, 5], [6, 20], [17, 11], [25, 10], [18, 20]];
export const ROUNDS = 20;

export function keySchedule(key: Key): Int32Array {
  return Int32Array.of(...key, 0x1bd11bda ^ key[0] ^ key[1] ^ key[2] ^ key[3]);
}

/** Threefry-4x32-20 (Salmon, Moraes, Dror and Shaw, 2011) of the counter [c0, c1, c2, c3], written into `out`. */
export function threefry(schedule: Int32Array, c0: number, c1: number, c2: number, c3: number, out: Int32Array): void {
  const inject = (count: number): void => {
    for (let word = 0; word < 4; word++) out[word] += schedule[(count + word) % 5];
    out[3] += count;
  };
  const mix = (sum: number, turned: number, bits: number): void => {
    out[sum] += out[turned];
    out[turned] = ((out[turned] << bits) | (out[turned] >>> (32 - bits))) ^ out[sum];
  };
  out.set([c0, c1, c2, c3]);
  inject(0);
  for (let round = 0; round < ROUNDS; round++) {
    mix(0, round % 2 ? 3 : 1, ROTATIONS[round % 8][0]);
    mix(2, round % 2 ? 1 : 3, ROTATIONS[round % 8][1]);
    if (round % 4 === 3) inject((round + 1) / 4);
  }
}
