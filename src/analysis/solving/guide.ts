/** How to play, from a solution: the likeliest positions, and a map of the best action. Both are of bounded size. */
import { BOTH } from '../../solve/graph.js';
import { type Advice, adviceAt, type Decisions, decisionsOf, hasChoice } from '../../solve/positions/decisions.js';
import { type Field, fieldsOf, type Level, rowsInOrder } from '../../solve/positions/fields.js';
import { type PackedMap, packMap } from '../../solve/positions/packed-map.js';
import type { Solution } from '../../solve/solution.js';
import type { Sliced } from '../../solve/work.js';

const LIKELIEST = 10;
/** Of a map: positions times the tokens of each, and characters in the record. */
const MOST_TOKENS = 12e6;
const MOST_CHARACTERS = 250_000;
const TASK = 'Mapping the best actions';

export interface LikelyPosition extends Advice {
  /** By field. */
  state: Record<string, Level>;
  /** From 1. */
  mover: number;
  /** How often it comes up in a game under this play, on average. */
  visits: number;
}

export interface Guide {
  /** How many decisions can arise, under any play. */
  decisions: number;
  /** Among those with a choice. */
  likeliest: LikelyPosition[];
  /** All the decisions, or where that is too much, the likeliest. */
  map: PackedMap;
}

/** The rows that come up at all, the likeliest first. Those of one position stay together. */
function byLikelihood({ nodes }: Decisions, visits: Float64Array): Int32Array {
  // Single precision keeps rounding from ordering positions that are equally likely.
  const often = new Float32Array(nodes.length).map((_, row) => visits[nodes[row]]);
  return new Int32Array(nodes.length).map((_, row) => row).sort((a, b) => often[b] - often[a] || a - b);
}

function likeliestRows(solution: Solution, { nodes }: Decisions, visits: Float64Array): number[] {
  const often = (row: number) => Math.fround(visits[nodes[row]]);
  const rows: number[] = [];
  for (let row = 0, least = 0; row < nodes.length; row++) {
    if (often(row) <= least || !hasChoice(solution, nodes[row])) continue;
    rows.push(row);
    rows.sort((a, b) => often(b) - often(a)).splice(LIKELIEST);
    if (rows.length === LIKELIEST) least = often(rows[LIKELIEST - 1]);
  }
  return rows;
}

function* bestActions(solution: Solution, { nodes, seats }: Decisions): Sliced<Field> {
  const { ruleSet, solved, work } = solution;
  const numbers = new Map<Level, number>();
  const of = new Int32Array(nodes.length);
  const bestAt = (node: number, seat: number): Level => {
    if (solution.valueAt(node, seat) === null) return null;
    if (solved.graph.movers[node] === seat)
      return ruleSet.print(solution.actionsAt(node, seat)[solved.plays.picks[node]]);
    const mix = (solution.movesAt(node, seat) ?? []).map(([action]) => ruleSet.print(action));
    return mix.length === 1 ? mix[0] : `a mix of ${mix.join(', ')}`;
  };
  for (let row = 0; row < nodes.length; row++) {
    const best = bestAt(nodes[row], seats[row]);
    if (!numbers.has(best)) numbers.set(best, numbers.size);
    of[row] = numbers.get(best) as number;
    if (work.isDue(1 / 4, TASK, row, nodes.length)) yield;
  }
  return { name: 'best action', levels: [...numbers.keys()], of };
}

async function mapOf(solution: Solution, decisions: Decisions, fields: Field[]): Promise<PackedMap> {
  const { nodes, seats } = decisions;
  // Elsewhere the state says whose move it is.
  const movers = solution.solved.graph.movers.includes(BOTH)
    ? [{ name: 'seat to move', levels: [1, 2], of: seats }]
    : [];
  const actions = await solution.work.run(bestActions(solution, decisions));
  return packMap([...movers, ...fields, actions], rowsInOrder([...movers, ...fields], nodes.length));
}

/** Undefined where there is never a choice. `visits` go by node. */
export async function guideTo(solution: Solution, visits: Float64Array): Promise<Guide | undefined> {
  const { states } = solution.solved;
  const all = decisionsOf(solution);
  const likely = likeliestRows(solution, all, visits);
  if (!all.nodes.some((node) => hasChoice(solution, node))) return undefined;

  let ranked: Int32Array | undefined;
  const first = (count: number): Int32Array => {
    ranked ??= Int32Array.from(new Set([...likely, ...byLikelihood(all, visits).subarray(0, count)]));
    return ranked.subarray(0, count);
  };
  const least = Math.max(1, likely.length);
  for (let count = Math.max(least, Math.floor((MOST_TOKENS * states.size) / states.tokenCount)); ; ) {
    const rows = count >= all.nodes.length ? undefined : first(count);
    const kept = rows ? { nodes: rows.map((row) => all.nodes[row]), seats: rows.map((row) => all.seats[row]) } : all;
    const fields = fieldsOf(states, kept.nodes);
    const map = await mapOf(solution, kept, fields);
    const excess = JSON.stringify(map).length / MOST_CHARACTERS;
    count = Math.max(least, Math.floor((0.7 * map.positions) / excess));
    if (excess > 1 && map.positions > least) continue;

    const position = (row: number, rank: number): LikelyPosition => ({
      state: Object.fromEntries(fields.map(({ name, levels, of }) => [name, levels[of[rows ? rank : row]]])),
      mover: all.seats[row] + 1,
      visits: visits[all.nodes[row]],
      ...adviceAt(solution, all.nodes[row], all.seats[row]),
    });
    return { decisions: all.nodes.length, likeliest: solution.work.guarded(() => likely.map(position)), map };
  }
}
