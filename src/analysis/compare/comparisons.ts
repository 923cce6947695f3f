import { joined } from '../../engine/joined.js';
import type { Objective } from '../../engine/objective.js';
import { SHARE, signOf } from '../../engine/objective.js';
import type { ResolvedExperiment } from '../../experiment/experiment.js';
import { holm, pairsAmong } from '../../stats/holm.js';
import { meritOf, sampledView, withObjective } from '../cell-view.js';
import type { CellResult, Comparison, Group, Verdict } from '../results.js';
import type { ExactCell } from '../solving/cell-results.js';
import { exactView } from '../solving/exact-view.js';
import type { Contest } from './contest.js';
import { contestsAmong } from './contest.js';
import { comparable, EXACT_TIE, isClear } from './groups.js';

/** `leeway` is how much the side that is behind could gain from its unfinished games. */
export function verdictOf(lead: number, surely: number, leeway: number, pHolm: number, confidence: number): Verdict {
  if (pHolm >= 1 - confidence) return leeway > Math.abs(lead) && leeway > 0.01 ? 'undecided' : 'no clear difference';
  if (leeway > 0 && leeway >= surely) return 'undecided';
  return lead > 0 ? 'better' : 'worse';
}

/** From the side of a contest's first cell. */
export function verdictOn(contest: Contest, objective: Objective, pHolm: number, confidence: number): Verdict {
  const { difference, leeway, span } = contest;
  const [lead, surely] = [
    signOf(objective) * difference.value,
    difference.value > 0 ? difference.low : -difference.high,
  ];
  return verdictOf(lead / span, surely / span, leeway / span, pHolm, confidence);
}

export function exactGroups(cells: readonly ExactCell[], objective: Objective = SHARE): Group[] {
  const { differsIn, groups } = comparable(cells);
  const merits = cells.map((cell, index) => meritOf(withObjective(exactView(cell, index), objective)));
  const gap = (a: number, b: number) =>
    (merits[a] - merits[b]) / Math.max(1, Math.min(...[a, b].map((at) => Math.abs(merits[at]))));
  return groups
    .filter((members) => members.length > 1)
    .map((members) => {
      const ranked = members.toSorted((a, b) => Math.round(gap(b, a) / EXACT_TIE));
      const tied = ranked.slice(1).filter((index) => gap(ranked[0], index) < EXACT_TIE);
      return { differsIn, ranking: ranked.map((index) => index + 1), tiedWithLeader: tied.map((index) => index + 1) };
    });
}

/** Compares each cell with the first of its group, and the group's leader with every rival. */
export function compareCells(
  cells: readonly CellResult[],
  experiment: ResolvedExperiment,
  objective: Objective = SHARE,
): { comparisons: Comparison[]; groups: Group[] } {
  const { confidence } = experiment;
  const { differsIn, groups: all } = comparable(cells);
  const merits = cells.map((cell, index) => meritOf(sampledView(cell, index, confidence)));
  const contests: (Contest & Pick<Comparison, 'cell' | 'baseline' | 'kind'>)[] = [];
  const tied = new Set<number>();
  const rankings = all
    .map((members) => members.filter((index) => cells[index].games > 0))
    .filter((members) => members.length > 1)
    .map((members) => {
      const own = members.map((index) => cells[index]);
      const contest = contestsAmong(own, objective.measure, experiment);
      const compare = (at: number, against: number, kind: Comparison['kind']) => {
        const [cell, baseline, found] = [members[at] + 1, members[against] + 1, contest(at, against)];
        if (found !== undefined) contests.push({ cell, baseline, kind, ...found });
        else if (kind !== 'baseline') tied.add(cell).add(baseline);
      };
      const ranked = members.toSorted((a, b) => merits[b] - merits[a]);
      const leader = members.indexOf(ranked[0]);
      for (let at = 1; at < members.length; at++) compare(at, 0, leader === 0 || leader === at ? 'both' : 'baseline');
      for (let at = 1; at < members.length && leader !== 0; at++) {
        if (at !== leader) compare(leader, at, 'leader');
      }
      return ranked.map((index) => index + 1);
    });

  // The leader is picked after the games, so any pair of a group might have been the one compared.
  const family = rankings.reduce((pairs, ranking) => pairs + pairsAmong(ranking.length), 0);
  const pValues = contests.map(({ p }) => p);
  const adjusted = holm(pValues, family);
  const comparisons = contests.map((contest, index): Comparison => {
    const { leeway: _leeway, span: _span, ...shown } = contest;
    return joined(shown, {
      pHolm: adjusted[index],
      verdict: verdictOn(contest, objective, adjusted[index], confidence),
    });
  });

  for (const { cell, baseline, kind, verdict } of comparisons)
    if (kind !== 'baseline' && !isClear(verdict)) tied.add(cell).add(baseline);
  const tiedIn = (ranking: number[]) => ranking.slice(1).filter((cell) => tied.has(cell));
  return { comparisons, groups: rankings.map((ranking) => ({ differsIn, ranking, tiedWithLeader: tiedIn(ranking) })) };
}
