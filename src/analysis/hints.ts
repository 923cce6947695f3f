import { hasMemory } from '../engine/ask.js';
import { InputError } from '../engine/errors.js';
import type { Objective } from '../engine/objective.js';
import { Seatings } from '../engine/seatings.js';
import { specsOf } from '../experiment/experiment.js';
import { playerFor } from '../experiment/players.js';
import { bestReply } from '../solve/optimise/best-reply.js';
import type { Controls, Job } from './job.js';
import { identityOf } from './sampled/cell-result.js';
import { CellSolvers } from './solving/cell-solvers.js';
import { exactCell } from './solving/exact-cell.js';

export interface Hint {
  /** By seat: the chance of winning from this state. */
  chances: number[];
  /** By seat: the mean of an objective that is no chance of winning. Null where it is not known. */
  values?: (number | null)[];
  /** By seat: the best move, as weights of printed actions. Empty for a seat with no choice now. */
  best: Record<string, number>[];
}

export interface Hints {
  /** What the chances take for granted, such as "with best play against random". */
  assumption: string;
  /** What the best moves are best for. A game without decisions has none. */
  objective?: Objective;
  at(state: unknown, steps: number): Promise<Hint>;
}

/** Exact advice for the seats in `people`, in the first cell of a job whose strategies are prepared. */
export async function openHints(job: Job, people: readonly number[], controls: Controls): Promise<Hints> {
  const { plan, sources } = job;
  const [cell] = plan.cells;
  const solvers = new CellSolvers(job, 'hints', controls);
  const solver = solvers.solverFor(cell);
  const { ruleSet, work } = solver;
  const seats = Array.from({ length: cell.players }, (_, seat) => seat);
  if (!ruleSet.hasDecisions) {
    const at = async (state: unknown, steps: number): Promise<Hint> => {
      const evaluation = await solver.evaluate([], { state, steps });
      const { winChances } = exactCell(identityOf(plan, cell), Seatings.fixed(cell.players), [evaluation]);
      return { chances: winChances, best: seats.map(() => ({})) };
    };
    return { assumption: 'by the dice alone', at };
  }

  // A computer with memory cannot be worked out, so it is taken to play its best, like a person.
  const lineup = specsOf(plan, cell);
  const isKnown = (seat: number) =>
    !people.includes(seat) &&
    !hasMemory(sources.guard.run(() => playerFor(lineup[seat], ruleSet, sources, plan.prepared)));
  const known = people.length === 0 ? [] : seats.filter(isKnown);
  const solution = await solver.solve(
    seats.map((seat) => (known.includes(seat) ? solvers.odds(cell, lineup[seat]) : undefined)),
  );
  const { states, components, graph } = solution.solved;
  const winChances: Float64Array[] = [];
  for (const seat of seats) {
    const wins = Float64Array.from(graph.endings, (ending) =>
      Number(ending?.drawn === false && ending.seats.includes(seat)),
    );
    winChances.push(
      (await work.compute(bestReply(solution.chain, components, { ofEnding: wins }, work, 'Working out the chances')))
        .values,
    );
  }
  const { objective } = solver;
  const valuesAt = (node: number) => seats.map((seat) => (known.includes(seat) ? null : solution.valueAt(node, seat)));
  return {
    objective,
    assumption:
      known.length > 0
        ? `with best play against ${lineup[known[0]].label}`
        : `with best play${seats.length > 1 ? ' on both sides' : ''}`,
    async at(state) {
      const node = states.find(state);
      if (node < 0) throw new InputError('The solver never met this position, so it has no hint for it.');
      const best = (seat: number) =>
        (solution.movesAt(node, seat) ?? []).map(([action, weight]) => [ruleSet.print(action), weight]);
      return {
        chances: winChances.map((chances) => chances[node]),
        ...(!['share', 'win'].includes(objective.measure) && { values: valuesAt(node) }),
        best: sources.guard.run(() => seats.map((seat) => Object.fromEntries(best(seat)))),
      };
    },
  };
}
