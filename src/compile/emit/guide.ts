import { guideBits } from '../../engine/dice/lookup.js';

const WORDS = 2 ** 32;
/** The guides of all the dice that one roll may be have at most this many entries, unless they would be coarse. */
const [ROOMY_BITS, COARSE_BITS] = [13, 8];

interface Guide {
  /** By die, then by a random word's top `bits`. A slot that two outcomes share holds the first one's place, flipped. */
  guide: Int32Array;
  bits: number;
  dice: number;
  /** Whether any slot is shared. */
  split: boolean;
}

/** By outcome, die after die: its bound, and the word that stands for it. */
export function guideOf(bounds: readonly number[], words: Int32Array): Guide {
  const starts = [...bounds.keys()].filter((at) => at === 0 || bounds[at - 1] === WORDS);
  const dice = starts.length;
  const finest = Math.max(
    ...starts.map((start, at) => guideBits(Float64Array.from(bounds.slice(start, starts[at + 1])))),
  );
  const bits = Math.min(finest, Math.max(COARSE_BITS, ROOMY_BITS - (32 - Math.clz32(dice - 1))));
  const guide = new Int32Array(dice << bits);
  const width = 2 ** (32 - bits);
  let split = false;
  for (let at = 0, first = 0, filled = 0; at < bounds.length; at++) {
    const end = first + bounds[at] / width;
    if (filled < end) {
      guide.fill(words[at], filled, Math.floor(end));
      filled = Math.ceil(end);
      if (filled > end) guide[filled - 1] = ~at;
      split ||= filled > end;
    }
    if (bounds[at] === WORDS) first = end;
  }
  return { guide, bits, dice, split };
}
