import type { Effort } from './effort.js';
import { fingerprint } from './fingerprint.js';
import type { Trials } from './trials.js';

interface Pool {
  games: number;
  /** By seat: the mean of what was still to come. */
  means: number[];
}

/** Many pairs of simultaneous moves lead to the same state. Each is credited with the mean of all games from there. */
export class Aftermath {
  /** By seat, of the latest opening. */
  readonly worths: number[];
  private readonly pools = new Map<number, Pool>();
  private readonly banked: number[];
  private pool: Pool | undefined;

  constructor(
    private readonly trials: Trials,
    effort: Effort,
  ) {
    const { playout } = trials;
    this.worths = new Array<number>(playout.players).fill(0);
    this.banked = [...this.worths];
    playout.afterOpening = (state) => {
      const key = fingerprint(state, effort);
      this.pool = this.pools.get(key) ?? { games: 0, means: this.worths.map(() => 0) };
      if (this.pool.games === 0) this.pools.set(key, this.pool);
      // What the opening added to a metric or to the length is not in the state.
      for (let seat = 0; seat < playout.players; seat++) this.banked[seat] = playout.measureOf(seat) || 0;
    };
  }

  play(opening: readonly unknown[], luck: number, reserved: number): void {
    const { trials, worths, banked } = this;
    this.pool = undefined;
    trials.play(opening, luck, reserved);
    const pool = this.pool as Pool | undefined;
    if (pool !== undefined) pool.games++;
    for (let seat = 0; seat < worths.length; seat++) {
      worths[seat] = trials.filled(trials.worthTo(seat), seat);
      if (pool === undefined) continue;
      pool.means[seat] += (worths[seat] - banked[seat] - pool.means[seat]) / pool.games;
      worths[seat] = banked[seat] + pool.means[seat];
    }
  }
}
