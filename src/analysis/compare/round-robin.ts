import { average } from 'simple-statistics';
import { holm } from '../../stats/holm.js';
import type { Estimate } from '../../stats/intervals.js';
import { signP, zFor } from '../../stats/tails.js';
import type { CellIdentity, CellResult, Matchup, RoundRobin } from '../results.js';
import type { ExactCell } from '../solving/cell-results.js';
import { verdictOf } from './comparisons.js';
import { EXACT_TIE, groupBy, ruleSetKey } from './groups.js';

const MOST_CYCLES = 10;

interface Meeting {
  cell: CellIdentity;
  matchup: Matchup;
  /** By player. */
  shares: Estimate[];
}

/** The shortest way from a strategy back to itself along wins. */
function shortestCycle(start: string, beats: ReadonlyMap<string, string[]>): string[] | undefined {
  const paths = [[start]];
  const reached = new Set<string>();
  for (const path of paths) {
    for (const beaten of beats.get(path[path.length - 1]) ?? []) {
      if (beaten === start) return path;
      if (!reached.has(beaten)) paths.push([...path, beaten]);
      reached.add(beaten);
    }
  }
  return undefined;
}

function standings(meetings: readonly Meeting[]): RoundRobin {
  const sides = meetings.flatMap(({ cell, matchup: { verdict }, shares }) =>
    [0, 1].map((player) => ({
      strategy: cell.strategies[player],
      rival: cell.strategies[1 - player],
      share: shares[player],
      won: verdict === (player === 0 ? 'better' : 'worse'),
      lost: verdict === (player === 0 ? 'worse' : 'better'),
    })),
  );
  const beats = new Map<string, string[]>();
  const ranking = groupBy(sides, (side) => side.strategy)
    .map((own) => {
      // The cells share their luck, so the mean of their bounds is the interval that holds however they correlate.
      const mean = (part: keyof Estimate) => average(own.map((side) => side.share[part]));
      const [{ strategy }] = own;
      const beaten = own.filter((side) => side.won).map((side) => side.rival);
      beats.set(strategy, beaten);
      const share = { value: mean('value'), low: mean('low'), high: mean('high') };
      return { strategy, share, beats: beaten.length, losesTo: own.filter((side) => side.lost).length };
    })
    .sort((a, b) => b.share.value - a.share.value);
  const cycles = new Map<string, string[]>();
  for (const { strategy } of ranking) {
    const cycle = cycles.size < MOST_CYCLES ? shortestCycle(strategy, beats) : undefined;
    const members = JSON.stringify(cycle?.toSorted());
    if (cycle !== undefined && !cycles.has(members)) cycles.set(members, cycle);
  }
  return { ranking, matchups: meetings.map(({ matchup }) => matchup), cycles: [...cycles.values()] };
}

const byRuleSet = (meetings: readonly Meeting[]): RoundRobin[] =>
  groupBy(meetings, ({ cell }) => ruleSetKey(cell)).map(standings);

/** One strategy beats another if it wins more of their games than chance explains: a sign test, corrected by Holm. */
export function roundRobinsOf(cells: readonly CellResult[], confidence: number): RoundRobin[] {
  const played = cells.map((cell, index) => ({ cell, number: index + 1 })).filter(({ cell }) => cell.games > 0);
  const pValues = played.map(({ cell: { wins } }) => signP(wins[0], wins[1]));
  const adjusted = holm(pValues);
  return byRuleSet(
    played.map(({ cell, number }, index) => {
      const { wins, games, unfinished } = cell;
      const lead = (wins[0] - wins[1]) / games;
      const surely = Math.abs(lead) - (zFor(confidence) * Math.sqrt(wins[0] + wins[1])) / games;
      const verdict = verdictOf(lead, surely, unfinished / games, adjusted[index], confidence);
      return {
        cell,
        shares: cell.playerShares,
        matchup: { cell: number, verdict, p: pValues[index], pHolm: adjusted[index] },
      };
    }),
  );
}

export function exactRoundRobins(cells: readonly ExactCell[]): RoundRobin[] {
  return byRuleSet(
    cells.map((cell, index) => {
      const lead = cell.playerShares[0] - cell.playerShares[1];
      const verdict = Math.abs(lead) < EXACT_TIE ? 'no clear difference' : lead > 0 ? 'better' : 'worse';
      const shares = cell.playerShares.map((value) => ({ value, low: value, high: value }));
      return { cell, shares, matchup: { cell: index + 1, verdict, p: null, pHolm: null } };
    }),
  );
}
