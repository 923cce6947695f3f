/** All the cells of a run play the same game numbers, so the streams that one has started serve the next. */

/** The latest so many games are kept, of so many streams: 4 MB for each. */
export const KEPT_GAMES = 2 ** 18;
const MOST_STREAMS = 6;
const WORDS = 4;

/** The games from `from` up to `to`, each at its number modulo `KEPT_GAMES`, in one row for each word of the state. */
interface Ring {
  from: number;
  to: number;
  words: Int32Array;
}

/** Where a machine has the states of some games: a column for each word. */
export interface Starts {
  /** The key that they start from. */
  schedule: Int32Array;
  stream: number;
  first: number;
  games: number;
  column(word: number): Int32Array;
}

function eachPart(
  { words }: Ring,
  { first, games, column }: Starts,
  copy: (kept: Int32Array, own: Int32Array) => void,
): void {
  for (let done = 0; done < games; ) {
    const place = (first + done) % KEPT_GAMES;
    const count = Math.min(games - done, KEPT_GAMES - place);
    for (let word = 0, at = place; word < WORDS; word++, at += KEPT_GAMES)
      copy(words.subarray(at, at + count), column(word).subarray(done, done + count));
    done += count;
  }
}

export class KeptStarts {
  /** Keeping them takes time and memory, so it is off unless games will come again. */
  isOn = false;
  private schedule: Int32Array | undefined;
  private readonly rings = new Map<number, Ring>();

  /** Fills the columns from what is kept, or has `start` do it. */
  provide(starts: Starts, start: () => void): void {
    const { first, games } = starts;
    const ring = this.ringFor(starts);
    if (ring !== undefined && first >= ring.from && first + games <= ring.to) {
      eachPart(ring, starts, (kept, own) => own.set(kept));
      return;
    }
    start();
    if (ring === undefined) return;
    eachPart(ring, starts, (kept, own) => kept.set(own));
    const goesOn = first >= ring.from && first <= ring.to;
    ring.to = first + games;
    ring.from = goesOn ? Math.max(ring.from, ring.to - KEPT_GAMES) : first;
  }

  private ringFor({ schedule, stream }: Starts): Ring | undefined {
    const { rings } = this;
    if (!this.isOn) return undefined;
    if (schedule !== this.schedule) rings.clear();
    this.schedule = schedule;
    if (!rings.has(stream) && rings.size < MOST_STREAMS)
      rings.set(stream, { from: 0, to: 0, words: new Int32Array(WORDS * KEPT_GAMES) });
    return rings.get(stream);
  }
}
