import { GameFault } from '../../engine/errors.js';

import { keyOf } from '../../engine/plain-data.js';
import type { Plan, StrategySpec } from '../../experiment/experiment.js';
import { objectiveFor } from '../../experiment/objective.js';
import { settingWords } from '../../experiment/resolved.js';
import { CellProgress } from '../../sim/cell-progress.js';
import type { Runner } from '../../sim/runner.js';
import type { Tally } from '../../sim/tally/tally.js';
import type { Range } from '../../sim/task.js';
import type { Estimate, Rate } from '../../stats/intervals.js';
import type { Controls, Job } from '../job.js';
import { playerRate } from '../sampled/rates.js';
import { playWords } from '../tuning/commands.js';
import { sampledFigure } from '../tuning/sampled-figures.js';

/** One strategy as player 1, and another as all the others. */
export interface Bout extends Range {
  strategy: StrategySpec;
  others: StrategySpec;
}

export interface BoutFigures {
  games: number;
  unfinished: number;
  share: Rate;
  /** The shares of all players together. */
  allShares: number;
  objective: Estimate | null;
}

/** What has been played, by bout. A resume goes on from it. */
export type BoutBook = Record<string, BoutFigures>;

const nameOf = ({ strategy, others, first, count }: Bout): string =>
  keyOf([strategy.label, others.label, first, count]);

function figuresOf(tally: Tally, plan: Plan): BoutFigures {
  const { measure } = objectiveFor(plan);
  const rates = tally.wins.map((_, player) => playerRate(tally, player));
  return {
    games: tally.games,
    unfinished: tally.unfinished,
    share: rates[0],
    allShares: rates.reduce((sum, { value }) => sum + value, 0),
    objective: sampledFigure(tally, measure, plan.experiment.confidence) ?? null,
  };
}

/** Plays bouts, each only once. */
export class Bouts {
  private underWay: [name: string, cell: CellProgress][] = [];

  constructor(
    public job: Job,
    private readonly runner: Runner,
    private readonly finished: BoutBook,
  ) {}

  get book(): BoutBook {
    for (const [name, { stopped, played }] of this.underWay)
      if (stopped) this.finished[name] ??= figuresOf(played.tally, this.job.plan);
    return this.finished;
  }

  /** Throws the signal's reason if it is aborted. */
  async play(bouts: readonly Bout[], controls: Controls): Promise<(bout: Bout) => BoutFigures> {
    const { plan } = this.job;
    const wanted = [...new Map(bouts.map((bout) => [nameOf(bout), bout]))].filter(([name]) => !(name in this.book));
    const [cell] = plan.cells;
    const strategies = wanted.flatMap(([, { strategy, others }]) => [strategy, others]);
    this.underWay = wanted.map(([name, { first, count }], at) => {
      const lineup = cell.lineup.map((_, player) => 2 * at + Math.min(player, 1));
      return [name, new CellProgress({ ...cell, lineup }, { first, count })];
    });
    const cells = this.underWay.map(([, progress]) => progress);
    if (cells.length > 0) {
      await this.runner.play({ ...plan, strategies }, cells, controls).catch((error) => {
        if (error instanceof GameFault && error.cell !== undefined) this.blame(error, wanted[error.cell - 1][1]);
        throw error;
      });
    }
    const { book } = this;
    controls.signal?.throwIfAborted();
    return (bout) => book[nameOf(bout)];
  }

  private blame(fault: GameFault, { strategy, others }: Bout): void {
    const { experiment, cells } = this.job.plan;
    const [{ rules, players }] = cells;
    const specs = players > 1 ? [strategy, others] : [strategy];
    const setup = { varied: {}, rules, players, specs, warnings: [] };
    const [what, ...flags] = playWords(this.job, { space: { axes: [] } }, setup) ?? [];
    const more = settingWords(experiment, true, ['maximize', 'minimize', 'seed', 'rng']);
    fault.replay = what === undefined ? [] : [what, String(fault.game), ...flags, ...more];
  }
}
