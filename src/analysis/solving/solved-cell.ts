import { hasMemory } from '../../engine/ask.js';
import { shareOf } from '../../engine/ending.js';
import { InputError } from '../../engine/errors.js';
import { isRate } from '../../engine/objective.js';
import type { RuleSet } from '../../engine/ruleset.js';
import { Seatings } from '../../engine/seatings.js';
import type { Cell } from '../../experiment/experiment.js';
import { playerFor } from '../../experiment/players.js';
import { StrategyReader } from '../../experiment/strategy-specs.js';
import { withCutDice } from '../../solve/cut-dice.js';
import { evaluate } from '../../solve/evaluate/evaluate.js';
import type { ActionOdds, OddsIn } from '../../solve/explore/odds.js';
import { dominated, type Opening, openingOf, overAllOptimalPlay } from '../../solve/opening.js';
import type { RuleSolver } from '../../solve/rule-solver.js';
import type { Solution } from '../../solve/solution.js';
import { isSolved, ownUnsolved } from '../../strategies/catalogue.js';
import { identityOf } from '../sampled/cell-result.js';
import type { SolvedCell } from './cell-results.js';
import type { CellSolvers } from './cell-solvers.js';
import { exactCell } from './exact-cell.js';
import { valuedBy } from './exact-view.js';

/** Past this many states, each best reply is a long solve of its own, which `--opponent` asks for. */
const MOST_STATES_FOR_REPLIES = 50_000;

function meanUse(moves: ActionOdds, ruleSet: RuleSet): Record<string, number> {
  const use: Record<string, number> = {};
  for (const [action, weight] of moves) {
    for (const [name, amount] of Object.entries(ruleSet.play.notation?.measure?.(action) ?? {})) {
      use[name] = (use[name] ?? 0) + weight * amount;
    }
  }
  return use;
}

async function shareUnder({ chain, work }: Solution): Promise<number> {
  const { endings } = await work.compute(evaluate(chain, work));
  return endings.reduce((sum, { ending, chance }) => sum + chance * shareOf(ending, 0), 0);
}

/** A solution counts its objective and no more, so the other metrics take a second look at its play. */
async function metricsUnder(solver: RuleSolver, solution: Solution, fixed: readonly (OddsIn | undefined)[]) {
  const { metrics, play } = solver.ruleSet;
  if (metrics.length === 0) return [];
  const solved: OddsIn = (state, seat) => solution.movesAt(solution.solved.states.find(state), seat) ?? [];
  return (await solver.evaluate(Array.from({ length: play.players }, (_, seat) => fixed[seat] ?? solved))).metrics;
}

async function bestReplies(solvers: CellSolvers, cell: Cell): Promise<SolvedCell['bestReplies']> {
  const { sources } = solvers;
  const solver = solvers.solverFor(cell);
  const { ruleSet } = solver;
  const reader = new StrategyReader(ruleSet.game, sources, new Map());
  const replies: SolvedCell['bestReplies'] = [];
  for (const name of ownUnsolved(ruleSet.game)) {
    const [spec] = sources.guard.run(() => reader.read(name, ruleSet));
    if (isSolved(reader.catalogue[spec.name ?? ''])) continue;
    if (hasMemory(sources.guard.run(() => playerFor(spec, ruleSet, sources, {})))) continue;
    const odds = solvers.odds(cell, spec);
    const solution = await solver.solve([undefined, odds]).catch((error) => {
      // Against one strategy there may be no best reply, which takes nothing from the solution.
      if (!(error instanceof InputError) || isRate(solver.objective.measure)) throw error;
    });
    if (solution === undefined) continue;
    const { moves, dependsOnPosition } = await openingOf(solution, 0);
    const reply = moves.length === 0 ? '' : sources.guard.run(() => ruleSet.print(moves[0][0]));
    const value = solution.valueAt(0, 0) ?? 0;
    const figures =
      solver.objective.measure === 'share' ? { share: value } : { share: await shareUnder(solution), value };
    replies.push({ against: name, reply, dependsOnPosition, ...figures });
  }
  return replies;
}

/** The best play in a cell, and what comes of it. */
export async function playIn(solvers: CellSolvers, cell: Cell) {
  const { plan, work } = solvers;
  const solver = solvers.solverFor(cell);
  const responds = cell.players === 2 && identityOf(plan, cell).strategies[0] === 'best-response';
  const opponent = responds ? solvers.seated(cell, await solvers.lineupOf(cell, 0), 0, 0) : undefined;
  const solution = await (opponent ? solver.solve(opponent) : solver.optimal());
  const evaluation = withCutDice(solver.ruleSet, await work.compute(evaluate(solution.chain, work)));
  return { solution, opponent, evaluation };
}

export type BestPlay = Awaited<ReturnType<typeof playIn>>;

export async function solvedCell(solvers: CellSolvers, cell: Cell, play?: BestPlay): Promise<SolvedCell> {
  const { plan, objective, work, sources } = solvers;
  const solver = solvers.solverFor(cell);
  const { ruleSet } = solver;
  const identity = identityOf(plan, cell);
  const { solution, opponent, evaluation } = play ?? (await playIn(solvers, cell));
  const metrics = await metricsUnder(solver, solution, opponent ?? []);
  const figures = valuedBy(objective, exactCell(identity, Seatings.fixed(cell.players), [{ ...evaluation, metrics }]));
  const value = figures.share.value + figures.neverEnds / 2;
  const wantsReplies = !opponent && cell.players === 2 && figures.states <= MOST_STATES_FOR_REPLIES;
  const replies = wantsReplies ? await bestReplies(solvers, cell) : [];

  const openings: Opening[] = [];
  for (let seat = 0; seat < cell.players; seat++) openings.push(await openingOf(solution, seat));
  const overAll: Awaited<ReturnType<typeof overAllOptimalPlay>>[] = [];
  for (const [seat, opening] of openings.entries()) overAll.push(await overAllOptimalPlay(solution, seat, opening));
  const beaten = await work.compute(dominated(solution));

  return sources.guard.run(() => {
    const moves = openings.map((opening) => opening.moves);
    const firstActions = beaten.length === 0 ? [] : solution.actionsAt(0, 0);
    const printed = (index: number) => ruleSet.print(firstActions[index]);
    return {
      ...figures,
      ...(objective.measure === 'share' && { objective: { ...objective, value } }),
      value,
      exploitability: solution.solved.exploitability * Math.abs(solution.solved.goal.unit),
      mix: moves.map((odds) => Object.fromEntries(odds.map(([action, weight]) => [ruleSet.print(action), weight]))),
      dependsOnPosition: openings.map((opening) => opening.dependsOnPosition),
      onlyMix: overAll.map(({ isOnlyOne }) => isOnlyOne),
      use: moves.map((odds) => meanUse(odds, ruleSet)),
      useRange: overAll.map(({ use }) => use),
      actions: solution.actionCount(0),
      dominated: beaten.map(({ action, by }) => ({ action: printed(action), by: printed(by) })),
      bestReplies: replies,
      notes: [],
    };
  });
}
