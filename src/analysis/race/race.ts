/** Cells that compete for the lead. They go from checkpoint to checkpoint together, so all decisions rest on shared luck. */
import type { ResolvedExperiment } from '../../experiment/experiment.js';
import type { StopReason } from '../../sim/cell-progress.js';
import { checkpointAfter, isCheckpoint } from '../../sim/checkpoints.js';
import type { Tally } from '../../sim/tally/tally.js';
import { type Scorecard, scorecardOf } from '../compare/scorecard.js';
import { isStuck } from '../sampled/stop-rule.js';
import type { Judge, Test } from './judge.js';
import type { Ending } from './results.js';

export interface Entrant {
  /** From 0. */
  cell: number;
  /** When it left the race. Without a `drop`, that was because most of its games were unfinished. */
  exit?: { games: number; drop?: { by: number; test: Test } };
  /** Its counts at the last look and at each one where a rival left, for comparing the two over the same games. */
  cards: Scorecard[];
}

/** All that a race has decided, as plain data. */
export interface RaceState {
  /** The games that each cell had at the last look; 0 before the first. */
  looked: number;
  ending: Ending;
  entrants: Entrant[];
}

export const startOf = (cells: readonly number[]): RaceState => ({
  looked: 0,
  ending: 'interrupt',
  entrants: cells.map((cell) => ({ cell, cards: [] })),
});

/** The state from which to go on to `n` games. It is as if the race had been meant to go so far from the start. */
export function reopened(state: RaceState, n: number): RaceState {
  const { looked, ending, entrants } = state;
  if (n === looked && ending === 'interrupt' && isCheckpoint(n)) return { ...state, ending: 'n' };
  if (n <= looked) return state;
  if (isCheckpoint(looked)) return { ...state, ending: ending === 'n' ? 'interrupt' : ending };
  const back = entrants.map(({ exit, ...entrant }) => (exit?.games === looked ? entrant : { ...entrant, exit }));
  return { looked, ending: 'interrupt', entrants: back };
}

export class Race {
  constructor(
    public state: RaceState,
    readonly judge: Judge,
    private readonly experiment: ResolvedExperiment,
  ) {}

  get isOver(): boolean {
    return this.state.ending !== 'interrupt';
  }

  get running(): Entrant[] {
    return this.state.entrants.filter(({ exit }) => exit === undefined);
  }

  /** How many cells may yet be the best. */
  get open(): number {
    return this.state.entrants.filter(({ exit }) => exit?.drop === undefined).length;
  }

  /** How many games the cell must have before the next look, or in the end. */
  gamesDue({ exit }: Entrant): number {
    const { looked } = this.state;
    return exit?.games ?? (this.isOver ? looked : Math.min(this.experiment.n, checkpointAfter(looked)));
  }

  stopReason(entrant: Entrant, games: number): StopReason {
    if (games < this.gamesDue(entrant)) return 'interrupt';
    if (entrant.exit !== undefined) return entrant.exit.drop === undefined ? 'unfinished' : 'dropped';
    return this.state.ending;
  }

  /** Takes the decisions of one checkpoint, once every cell has the games that are due. */
  look(tallyOf: (cell: number) => Tally): void {
    const { judge, experiment } = this;
    const field = this.running;
    const games = this.gamesDue(field[0]);
    const cardsOf = (entrants: readonly Entrant[]) => entrants.map(({ cell }) => tallyOf(cell));
    for (const { place, by, test } of judge.drops(cardsOf(field), this.open))
      field[place].exit = { games, drop: { by: field[by].cell, test } };
    for (const entrant of this.open > 1 ? this.running : []) {
      if (isStuck(tallyOf(entrant.cell), experiment)) entrant.exit = { games };
    }

    const exits = new Set(this.state.entrants.map(({ exit }) => exit?.games));
    for (const entrant of field) {
      // A look between two checkpoints is taken back if the race is extended, and its losers may yet lead.
      const mayLead = entrant.exit === undefined || !isCheckpoint(games);
      const earlier = entrant.cards.filter((card) => card.games < games && exits.has(card.games));
      entrant.cards = mayLead ? [...earlier, scorecardOf(tallyOf(entrant.cell))] : [];
    }
    this.state.looked = games;
    this.state.ending = this.endingWith(cardsOf(this.running)) ?? (games >= experiment.n ? 'n' : 'interrupt');
  }

  private endingWith(cards: readonly Tally[]): Ending | undefined {
    const { open } = this;
    if (open === 1) return 'best';
    if (cards.length === this.state.entrants.length && this.judge.needsScores(cards)) return 'undecided';
    const ending = cards.length < 2 ? 'undecided' : this.judge.ending(cards, open);
    return ending && cards.length < open ? 'undecided' : ending;
  }
}
