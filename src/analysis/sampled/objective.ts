/** What a tally says of the objective. */

import { joined } from '../../engine/joined.js';
import type { Objective } from '../../engine/objective.js';
import type { ObjectiveSums } from '../../sim/tally/parts/objective.js';
import { sumOf } from '../../sim/tally/parts/part.js';
import { wilson } from '../../stats/intervals.js';
import { leaningInterval, type Moments, momentsOf } from '../../stats/leaning-mean.js';
import type { Figure } from '../cell-view.js';
import { seatEdge } from '../compare/seats.js';
import type { CellObjective, CellResult } from '../results.js';

export function momentsIn({ games, sums, squares, cubes, bits }: ObjectiveSums): Moments {
  const sum = sums.reduce((total, each) => total + BigInt(each), 0n);
  return momentsOf(sumOf(games), [sum, BigInt(squares), BigInt(cubes)], bits);
}

function figureIn(cell: CellResult, measure: string, confidence: number): Figure | null {
  if (cell.games === 0) return null;
  if (measure === 'share') return cell.share;
  if (measure === 'win') return cell.winRate;
  if (measure === 'draw') return wilson(cell.draws, cell.games, confidence);
  if (measure === 'seatEdge') return seatEdge(cell, confidence);
  if (cell.objectiveSums === undefined) return null;
  const moments = momentsIn(cell.objectiveSums);
  return { value: moments.mean, ...leaningInterval(moments, confidence) };
}

export function sampledObjective(cell: CellResult, objective: Objective, confidence: number): CellObjective {
  const { value = null, low = null, high = null } = figureIn(cell, objective.measure, confidence) ?? {};
  return joined(objective, { value, low, high });
}
