import type { ResolvedExperiment } from '../../experiment/experiment.js';
import { seatingsFor } from '../../experiment/seating.js';
import { differenceOf } from '../../stats/difference.js';
import { holm, pairsAmong } from '../../stats/holm.js';
import { objectiveValue, sampledView } from '../cell-view.js';
import type { CellResult, Comparison, Group, Verdict } from '../results.js';
import type { ExactCell } from '../solving/cell-results.js';
import { exactView } from '../solving/exact-view.js';
import { comparable, EXACT_TIE, isClear } from './groups.js';
import { shareSample } from './share-sample.js';

/** `leeway` is how much the side that is behind could gain from its unfinished games. */
export function verdictOf(lead: number, surely: number, leeway: number, pHolm: number, confidence: number): Verdict {
  if (pHolm >= 1 - confidence) return leeway > Math.abs(lead) && leeway > 0.01 ? 'undecided' : 'no clear difference';
  if (leeway > 0 && leeway >= surely) return 'undecided';
  return lead > 0 ? 'better' : 'worse';
}

export function exactGroups(cells: readonly ExactCell[]): Group[] {
  const { differsIn, groups } = comparable(cells);
  const values = cells.map(exactView).map(objectiveValue);
  return groups
    .filter((members) => members.length > 1)
    .map((members) => {
      const ranked = members.toSorted((a, b) => Math.round((values[b] - values[a]) / EXACT_TIE));
      const tied = ranked.slice(1).filter((index) => values[ranked[0]] - values[index] < EXACT_TIE);
      return { differsIn, ranking: ranked.map((index) => index + 1), tiedWithLeader: tied.map((index) => index + 1) };
    });
}

/** Compares each cell with the first of its group, and the group's leader with every rival. */
export function compareCells(
  cells: readonly CellResult[],
  experiment: ResolvedExperiment,
): { comparisons: Comparison[]; groups: Group[] } {
  const { confidence } = experiment;
  const { differsIn, groups: all } = comparable(cells);
  const values = cells.map((cell, index) => objectiveValue(sampledView(cell, index, confidence)));
  const comparisons: Comparison[] = [];
  const rankings = all
    .map((members) => members.filter((index) => cells[index].games > 0))
    .filter((members) => members.length > 1)
    .map((members) => {
      const samples = members.map((index) =>
        shareSample(cells[index], seatingsFor(experiment, cells[index].wins.length).count),
      );
      const compare = (at: number, against: number, kind: Comparison['kind']) => {
        const { difference, method, p } = differenceOf(samples[at], samples[against], confidence);
        const [cell, baseline] = [members[at] + 1, members[against] + 1];
        comparisons.push({ cell, baseline, kind, difference, method, p, pHolm: p, verdict: 'undecided' });
      };
      const ranked = members.toSorted((a, b) => values[b] - values[a]);
      const leader = members.indexOf(ranked[0]);
      for (let at = 1; at < members.length; at++) compare(at, 0, leader === 0 || leader === at ? 'both' : 'baseline');
      for (let at = 1; at < members.length && leader !== 0; at++) {
        if (at !== leader) compare(leader, at, 'leader');
      }
      return ranked.map((index) => index + 1);
    });

  // The leader is picked after the games, so any pair of a group might have been the one compared.
  const family = rankings.reduce((pairs, ranking) => pairs + pairsAmong(ranking.length), 0);
  const pValues = comparisons.map(({ p }) => p);
  const adjusted = holm(pValues, family);
  comparisons.forEach((comparison, index) => {
    const { value, low, high } = comparison.difference;
    const [cell, baseline] = [cells[comparison.cell - 1], cells[comparison.baseline - 1]];
    const open = (side: CellResult) => side.unfinished / side.games;
    const leeway = value === 0 ? Math.max(open(cell), open(baseline)) : open(value > 0 ? baseline : cell);
    comparison.pHolm = adjusted[index];
    comparison.verdict = verdictOf(value, value > 0 ? low : -high, leeway, adjusted[index], confidence);
  });

  const unsettled = comparisons.filter(({ kind, verdict }) => kind !== 'baseline' && !isClear(verdict));
  const tied = new Set(unsettled.flatMap(({ cell, baseline }) => [cell, baseline]));
  const tiedIn = (ranking: number[]) => ranking.slice(1).filter((cell) => tied.has(cell));
  return { comparisons, groups: rankings.map((ranking) => ({ differsIn, ranking, tiedWithLeader: tiedIn(ranking) })) };
}
