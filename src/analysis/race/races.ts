/** Which cell is best? A run that drops clear losers as it goes, in one race for each group of cells. */
import { InputError } from '../../engine/errors.js';
import type { Plan } from '../../experiment/experiment.js';
import { objectiveFor } from '../../experiment/objective.js';
import { CellProgress, type StopReason } from '../../sim/cell-progress.js';
import type { PlayOptions, Runner } from '../../sim/runner.js';
import type { Scorecard } from '../compare/scorecard.js';
import type { Group, RunResult } from '../results.js';
import { fieldsOf } from './fields.js';
import { Judge } from './judge.js';
import { type Entrant, Race, type RaceState, reopened, startOf } from './race.js';
import { findingsOf } from './standings.js';

const cellsIn = (states: readonly RaceState[]): string =>
  JSON.stringify(states.map(({ entrants }) => entrants.map(({ cell }) => cell)));

export class Races {
  private readonly races: Race[];
  private readonly differsIn: Group['differsIn'];
  /** By cell. */
  private readonly entries: { race: Race; entrant: Entrant }[] = [];

  constructor(
    private readonly plan: Plan,
    saved?: { work?: unknown },
  ) {
    const { experiment } = plan;
    const { differsIn, groups } = fieldsOf(plan);
    const fresh = groups.map(startOf);
    const states = saved ? structuredClone((saved.work ?? []) as RaceState[]) : fresh;
    if (cellsIn(states) !== cellsIn(fresh))
      throw new InputError('The record is damaged: its races do not match its cells. Run the experiment again.');
    this.differsIn = differsIn;
    this.races = states.map((state) => {
      const judge = new Judge(experiment, objectiveFor(plan), (state.entrants.length - 1) * states.length);
      return new Race(reopened(state, experiment.n), judge, experiment);
    });
    for (const race of this.races)
      for (const entrant of race.state.entrants) this.entries[entrant.cell] = { race, entrant };
  }

  get states(): RaceState[] {
    return this.races.map(({ state }) => state);
  }

  stopReason(cell: number, games: number): StopReason {
    const { race, entrant } = this.entries[cell];
    return race.stopReason(entrant, games);
  }

  /** Plays until every race is over or the signal aborts. `cells` holds what was played, also after an error. */
  async play(runner: Runner, cells: CellProgress[], options: PlayOptions): Promise<void> {
    for (let going = this.races.filter(({ isOver }) => !isOver); ; ) {
      for (const [index, { race, entrant }] of this.entries.entries()) {
        const { cell, played } = cells[index];
        cells[index] = new CellProgress(cell, { first: 1, count: race.gamesDue(entrant) }, played);
      }
      const racing = { left: going.reduce((sum, race) => sum + race.running.length, 0), of: cells.length };
      await runner.play(this.plan, cells, {
        ...options,
        onProgress: (progress) => options.onProgress?.({ ...progress, racing }),
      });
      if (cells.some(({ stopped }) => !stopped)) return;
      for (const race of going) race.look((cell) => cells[cell].played.tally);
      going = going.filter(({ isOver }) => !isOver);
      if (going.length === 0) return;
    }
  }

  conclusions(cells: readonly Scorecard[]): Pick<RunResult, 'comparisons' | 'groups' | 'races'> {
    const found = this.races.map((race) => findingsOf(race, objectiveFor(this.plan), (cell) => cells[cell]));
    const groups = found.map(({ result, tied }) => ({
      differsIn: this.differsIn,
      ranking: result.standings.map(({ cell }) => cell),
      tiedWithLeader: tied,
    }));
    return {
      comparisons: found.flatMap(({ comparisons }) => comparisons),
      groups: groups.filter(({ ranking }) => ranking.length > 1),
      races: found.map(({ result }) => result),
    };
  }
}
