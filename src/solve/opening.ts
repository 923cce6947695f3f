/** A seat's first move: what this solution plays, and what holds for all optimal play. */
import { beat } from '../engine/pulse.js';
import type { ActionOdds } from './explore/odds.js';
import { BOTH } from './graph.js';
import { Move } from './optimise/equilibrium.js';
import type { Mixes } from './optimise/matrix-game.js';
import { OptimalMixes, TIED } from './optimise/optimal-mixes.js';
import type { Solution } from './solution.js';
import type { Sliced } from './work.js';

const MOST_STEPS_TO_FIRST_MOVE = 2000;
const CLEAR = 1e-12;
const SAME_WEIGHT = 1e-8;
const TASK = 'Looking at the first move';

export interface Range {
  least: number;
  most: number;
}

interface FirstPositions {
  /** The nodes where optimal play can bring the seat to its first move, with their chances under this solution. */
  positions: Map<number, number>;
  /** Whether the other seat's choice among equally good moves could change those chances. */
  steered: boolean;
}

interface FirstMoves {
  /** Heaviest first, over all the positions. */
  moves: ActionOdds;
  /** If so, `moves` says how often each move comes up, and is not a mix to play. */
  dependsOnPosition: boolean;
}

export type Opening = FirstPositions & FirstMoves;

export async function openingOf(solution: Solution, seat: number): Promise<Opening> {
  const { work } = solution;
  const { positions, steered } = await work.compute(firstPositions(solution, seat));
  if (positions.size > 0) await work.compute(weighPositions(solution, positions));
  return { positions, steered, ...(await work.run(movesOver(solution, seat, positions))) };
}

/** Whether no other first move is optimal, and the range of each measure's mean over all that are. */
export async function overAllOptimalPlay(solution: Solution, seat: number, { positions, steered }: Opening) {
  const { work, ruleSet, solved } = solution;
  const highs = solved.plays.mixes.size > 0 ? await work.options.loadHighs() : undefined;
  const ranges: { chance: number; use: Map<string, Range> }[] = [];
  let isOnlyOne = true;
  for (const [node, chance] of positions) {
    const mixes = optimalMixesAt(solution, node, seat);
    isOnlyOne &&= await work.compute(mixes.isOnlyOne(highs, work));
    if (ruleSet.play.notation?.measure === undefined) continue;
    const measured = work.guarded(() => measuresOf(solution, node, seat, mixes.candidates));
    const use = new Map<string, Range>();
    for (const name of new Set(measured.flatMap((amounts) => Object.keys(amounts)))) {
      const amounts = measured.map((each) => each[name] ?? 0);
      use.set(name, { least: mixes.least(amounts, highs), most: mixes.most(amounts, highs) });
    }
    ranges.push({ chance, use });
  }
  const names = [...new Set(ranges.flatMap(({ use }) => [...use.keys()]))];
  const overall = (name: string, end: keyof Range): number => {
    const ends = ranges.map(({ use }) => use.get(name)?.[end] ?? 0);
    if (steered) return ends.reduce((a, b) => (end === 'least' ? Math.min(a, b) : Math.max(a, b)));
    return ends.reduce((sum, value, at) => sum + value * ranges[at].chance, 0);
  };
  const use = names.map((name) => [name, { least: overall(name, 'least'), most: overall(name, 'most') }]);
  return { isOnlyOne, use: Object.fromEntries(use) as Record<string, Range> };
}

/** What each choice at a node gains over the node's value, for its mover, or for seat 0 where both move. */
function gainsAt({ solved, worth }: Solution, node: number) {
  const matrix = new Move(worth, node).matrix(solved.values[node]);
  const mover = solved.graph.movers[node];
  const isOther = mover >= 0 && mover !== solved.valuesFor;
  return isOther ? { ...matrix, payoffs: matrix.payoffs.map((payoff) => -payoff) } : matrix;
}

function optimalMixesAt(solution: Solution, node: number, seat: number): OptimalMixes {
  const { plays, exploitability } = solution.solved;
  const matrix = gainsAt(solution, node);
  const mixes = plays.mixes.get(node);
  if (mixes !== undefined) return new OptimalMixes(matrix, mixes, seat, exploitability);
  const pick = plays.picks[node];
  const alone: Mixes = [new Float64Array(matrix.rows).fill(1, pick, pick + 1), Float64Array.of(1)];
  return new OptimalMixes(matrix, alone, 0, exploitability);
}

/** Follows chance, and every best move of the other seat, as far as this seat's first move. */
function* firstPositions(solution: Solution, seat: number): Sliced<FirstPositions> {
  const { graph, plays, exploitability } = solution.solved;
  const { movers, firstChoice, firstEdge, targets } = graph;
  const positions = new Map<number, number>();
  const reached = new Set(movers.includes(seat) || movers.includes(BOTH) ? [0] : []);
  let steered = false;
  for (const node of reached) {
    if (movers[node] === seat || movers[node] === BOTH) {
      positions.set(node, 0);
      continue;
    }
    const { payoffs } = gainsAt(solution, node);
    const best = [...payoffs.keys()].filter((at) => payoffs[at] >= payoffs[plays.picks[node]] - TIED - exploitability);
    steered ||= best.length > 1;
    for (const choice of best.map((at) => firstChoice[node] + at)) {
      for (let edge = firstEdge[choice]; edge < firstEdge[choice + 1]; edge++)
        if (targets[edge] >= 0) reached.add(targets[edge]);
    }
    if (solution.work.isDue(1, TASK, positions.size, reached.size)) yield;
  }
  return { positions, steered };
}

/** Sets the chance of each position, given that the seat gets to move. */
function* weighPositions({ chain, work }: Solution, positions: Map<number, number>): Sliced<void> {
  const { firstChoice, firstEdge, targets, chances } = chain;
  let [front, total] = [new Map([[0, 1]]), 0];
  for (let steps = 0; front.size > 0 && steps < MOST_STEPS_TO_FIRST_MOVE; steps++) {
    const next = new Map<number, number>();
    for (const [node, chance] of front) {
      const sofar = positions.get(node);
      if (sofar !== undefined) {
        positions.set(node, sofar + chance);
        total += chance;
      } else if (chance >= 1e-15) {
        for (let edge = firstEdge[firstChoice[node]]; edge < firstEdge[firstChoice[node] + 1]; edge++)
          if (targets[edge] >= 0) next.set(targets[edge], (next.get(targets[edge]) ?? 0) + chance * chances[edge]);
      }
      if (work.isDue(1, TASK, steps, MOST_STEPS_TO_FIRST_MOVE)) yield;
    }
    front = next;
  }
  if (total > 0) for (const [node, chance] of positions) positions.set(node, chance / total);
}

function* movesOver(solution: Solution, seat: number, positions: ReadonlyMap<number, number>): Sliced<FirstMoves> {
  const overall = new Map<string, [unknown, number]>();
  let first: Map<string, number> | undefined;
  let differ = false;
  for (const [node, chance] of positions) {
    const here = new Map<string, number>();
    for (const [action, weight] of solution.movesAt(node, seat) ?? []) {
      const text = solution.ruleSet.print(action);
      here.set(text, weight);
      if (chance > 0) overall.set(text, [action, (overall.get(text)?.[1] ?? 0) + chance * weight]);
    }
    first ??= here;
    for (const [text, weight] of first) differ ||= Math.abs(weight - (here.get(text) ?? 0)) > SAME_WEIGHT;
    if (solution.work.isDue(1)) yield;
  }
  return { moves: [...overall.values()].sort(([, a], [, b]) => b - a), dependsOnPosition: differ };
}

function measuresOf(solution: Solution, node: number, seat: number, indices: number[]): Record<string, number>[] {
  const actions = solution.actionsAt(node, seat);
  return indices.map((index) => {
    beat();
    return solution.ruleSet.play.notation?.measure?.(actions[index]) ?? {};
  });
}

/** In a simultaneous opening: seat 0's actions, by index, that another matches against every reply and beats against some. */
export function* dominated(solution: Solution): Sliced<{ action: number; by: number }[]> {
  if (solution.solved.graph.movers[0] !== BOTH) return [];
  const { rows, columns, payoffs } = gainsAt(solution, 0);
  const table = Array.from({ length: rows }, (_, row) => payoffs.subarray(row * columns, (row + 1) * columns));
  const totals = table.map((row) => row.reduce((sum, payoff) => sum + payoff));
  const strongestFirst = [...table.keys()].sort((a, b) => totals[b] - totals[a]);
  const found: { action: number; by: number }[] = [];
  for (const [action, row] of table.entries()) {
    const by = strongestFirst.find(
      (other) =>
        totals[other] > totals[action] + CLEAR && table[other].every((payoff, column) => payoff >= row[column] - CLEAR),
    );
    if (by !== undefined) found.push({ action, by });
    if (solution.work.isDue(rows, TASK, action, rows)) yield;
  }
  return found;
}
