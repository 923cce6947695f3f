/** A cell's figures in one shape, whether its games were sampled or worked out exactly. */

import { joined } from '../engine/joined.js';
import type { Objective } from '../engine/objective.js';
import { SHARE, signOf } from '../engine/objective.js';
import { type Counts, type Estimate, type Spread, wilson } from '../stats/intervals.js';
import { seatEdge } from './compare/seats.js';
import type { CellIdentity, CellObjective, CellResult } from './results.js';
import { identity } from './sampled/cell-result.js';
import type { ExactSpread } from './solving/cell-results.js';

/** An exact figure has no bounds. A sampled one has null for them where there are too few games. */
export interface Figure {
  value: number;
  low?: number | null;
  high?: number | null;
  /** What a sampled figure estimates, where that was worked out too. */
  exact?: number;
}

/** A length or a score, over the games that end. The figure is its mean. */
export interface SpreadView extends Figure, Pick<ExactSpread, 'median' | 'p99'> {
  sd: number | null;
  min?: number;
  max?: number;
  /** By value: games, or chances. */
  weights: Counts;
}

export interface CellView extends CellIdentity {
  /** From 1. */
  number: number;
  players: number;
  /** Null for an exact cell. */
  games: number | null;
  /** For player 1, in games or else in chances. An open game was cut short, or never ends. */
  outcomes: Record<'win' | 'draw' | 'loss' | 'open', number>;
  /** Null, like every figure, in a cell that an interrupted run never reached. */
  rate(outcome: keyof CellView['outcomes']): Figure | null;
  playerShares: Figure[];
  seatShares: Figure[];
  seatEdge(confidence?: number): Estimate | null;
  length: SpreadView | null;
  scores: SpreadView[];
  metrics: (Figure & { name: string; player: number | null })[];
  /** Player 1's score less the best of the others', where that was kept. */
  margin?: Figure | null;
  /** Without one, cells are ranked by the share. */
  objective?: CellObjective & Pick<Figure, 'exact'>;
  /** Whether an estimate is too far from its exact value. */
  flagged?: boolean;
}

/** The comparisons, the words, the tables and the page each ask for every cell's view. */
const views = new WeakMap<CellResult, { view: CellView; confidence: number }>();

export function sampledView(cell: CellResult, index: number, confidence: number): CellView {
  const known = views.get(cell);
  if (known?.view.number === index + 1 && known.confidence === confidence) return known.view;
  const view = viewOf(cell, index, confidence);
  views.set(cell, { view, confidence });
  return view;
}

function viewOf(cell: CellResult, index: number, confidence: number): CellView {
  const { games, wins, exact } = cell;
  const outcomes = { win: wins[0], draw: cell.draws, loss: cell.losses, open: cell.unfinished };
  const spread = (of: Spread, weights: Counts) => joined(of, { value: of.mean, weights });
  const figures: Omit<CellView, keyof CellIdentity> = {
    number: index + 1,
    players: wins.length,
    games,
    outcomes,
    rate: (outcome) =>
      games === 0
        ? null
        : joined(wilson(outcomes[outcome], games, confidence), {
            exact: outcome === 'win' ? exact?.winRate : undefined,
          }),
    playerShares: cell.playerShares.map((share, player) =>
      player === 0 ? joined(share, { exact: exact?.share }) : share,
    ),
    seatShares: cell.seatShares,
    seatEdge: (level = confidence) => seatEdge(cell, level),
    length: cell.length && joined(spread(cell.length, cell.lengthCounts), { exact: exact?.meanLength ?? undefined }),
    scores: cell.scores.map((score, player) => spread(score, cell.scoreCounts[player])),
    metrics: cell.metrics.flatMap((metric) => (metric.mean === null ? [] : joined(metric, { value: metric.mean }))),
    objective:
      cell.objective &&
      joined(cell.objective, { exact: cell.objective.measure === 'share' ? exact?.share : exact?.objective }),
    flagged: exact?.flagged,
  };
  return joined(identity(cell), figures);
}

const MEASURES = new Map<string, (cell: CellView) => Figure | null | undefined>([
  ['win', (cell) => cell.rate('win')],
  ['share', (cell) => cell.playerShares[0]],
  ['draw', (cell) => cell.rate('draw')],
  ['length', (cell) => cell.length],
  ['score', (cell) => cell.scores[0]],
  ['margin', (cell) => cell.margin],
  ['seatEdge', (cell) => cell.seatEdge()],
]);

/** A measure by its name, for player 1 where it belongs to a player. `metric.NAME` always means a metric. */
export function figureOf(cell: CellView, measure: string): Figure | null {
  if (cell.objective?.measure === measure) return objectiveOf(cell);
  const read = MEASURES.get(measure);
  return (read ? read(cell) : cell.metrics.find(({ name }) => name === measure.replace(/^metric\./, ''))) ?? null;
}

/** The figure by which cells are ranked. */
export function objectiveOf(cell: CellView): Figure | null {
  if (cell.objective === undefined) return figureOf(cell, 'share');
  const { value, low, high, exact } = cell.objective;
  return value === null ? null : { value, low, high, exact };
}

/** An exact cell, ranked by this objective. */
export function withObjective(cell: CellView, objective: Objective): CellView {
  if (cell.objective?.measure === objective.measure) return cell;
  return { ...cell, objective: { ...objective, value: figureOf(cell, objective.measure)?.value ?? null } };
}

/** Larger is better, in either direction. A cell that lacks the objective comes last. */
export function meritOf(cell: CellView): number {
  const figure = objectiveOf(cell);
  return figure === null ? -Number.MAX_VALUE : signOf(cell.objective ?? SHARE) * figure.value;
}
export const objectiveValue = (cell: CellView): number => objectiveOf(cell)?.value ?? 0;
