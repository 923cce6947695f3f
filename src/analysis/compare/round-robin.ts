/** A strategy's rank rests on every seat that it held. Two are set against each other at the tables where both sat. */
import { average } from 'simple-statistics';
import { isRate, metricIn, type Objective, SHARE, signOf } from '../../engine/objective.js';
import { holm } from '../../stats/holm.js';
import { type Estimate, wilson } from '../../stats/intervals.js';
import { normalP, signP, zFor } from '../../stats/tails.js';
import { type CellView, type Figure, sampledView } from '../cell-view.js';
import type { CellResult, Matchup, RoundRobin } from '../results.js';
import type { ExactCell } from '../solving/cell-results.js';
import { exactView } from '../solving/exact-view.js';
import { verdictOf } from './comparisons.js';
import { cyclesIn } from './cycles.js';
import { areLevel, groupBy, isClear, ruleSetKey } from './groups.js';
import { meanFigure, playerFigure } from './player-figures.js';

/** What two strategies did where they met, with the first one's figures first. */
export interface Meeting {
  strategies: string[];
  /** Their tables. A match-up's `cell` is the first of them. */
  cells: number[];
  shares: Figure[];
  objectives: (Figure | null)[];
}

/** A record of release 1 lacks the optional parts. */
export interface Standings extends RoundRobin {
  ranking: (RoundRobin['ranking'][number] & { objective?: Figure | null })[];
  matchups: (Matchup & Partial<Meeting>)[];
}

interface Seat {
  cell: CellView;
  strategy: string;
  share: Figure;
  objective: Figure | null;
}

type Judged = Meeting & Matchup;

const shareOf = (seats: readonly Seat[]): Figure => meanFigure(seats.map(({ share }) => share)) ?? { value: 0 };
const objectiveOf = (seats: readonly Seat[]): Figure | null => meanFigure(seats.map(({ objective }) => objective));
const bounded = ({ value, low, high }: Figure): Estimate => ({ value, low: low ?? value, high: high ?? value });

const seatsAt = (cell: CellView, { measure }: Objective, wins: (player: number) => Figure): Seat[] =>
  cell.strategies.map((strategy, player) => ({
    cell,
    strategy,
    share: cell.playerShares[player],
    objective: playerFigure(cell, player, measure, () => wins(player)),
  }));

/** A strategy with several seats at a table has their mean there. */
function meetingsAt(seats: readonly Seat[]): Meeting[] {
  const pairs = groupBy(seats, ({ cell }) => String(cell.number)).flatMap((table) => {
    const sides = groupBy(table, ({ strategy }) => strategy);
    return sides.flatMap((first, at) => sides.slice(at + 1).map((second) => [first, second]));
  });
  return groupBy(pairs, (pair) => JSON.stringify(pair.map(([{ strategy }]) => strategy))).map((tables) => ({
    strategies: tables[0].map(([{ strategy }]) => strategy),
    cells: tables.map(([[{ cell }]]) => cell.number),
    shares: [0, 1].map((side) => meanFigure(tables.map((pair) => shareOf(pair[side]))) ?? { value: 0 }),
    objectives: [0, 1].map((side) => meanFigure(tables.map((pair) => objectiveOf(pair[side])))),
  }));
}

function standings(seats: readonly Seat[], matchups: Judged[], objective: Objective): Standings {
  const records = new Map(seats.map(({ strategy }) => [strategy, { beaten: [] as string[], losesTo: 0 }]));
  const recordOf = (strategy: string) => records.get(strategy) ?? { beaten: [], losesTo: 0 };
  for (const { strategies, verdict } of matchups.filter((matchup) => isClear(matchup.verdict))) {
    const [winner, loser] = verdict === 'better' ? strategies : strategies.toReversed();
    recordOf(winner).beaten.push(loser);
    recordOf(loser).losesTo++;
  }
  const merit = (figure: Figure | null) => (figure === null ? -Number.MAX_VALUE : signOf(objective) * figure.value);
  const ranking = groupBy(seats, ({ strategy }) => strategy)
    .map((own) => {
      const [{ strategy }] = own;
      const { beaten, losesTo } = recordOf(strategy);
      return { strategy, share: bounded(shareOf(own)), objective: objectiveOf(own), beats: beaten.length, losesTo };
    })
    .sort((a, b) => merit(b.objective) - merit(a.objective));
  return {
    ranking,
    matchups,
    cycles: cyclesIn(new Map(ranking.map(({ strategy }) => [strategy, recordOf(strategy).beaten]))),
  };
}

const byRuleSet = (seats: readonly Seat[]): Seat[][] => groupBy(seats, ({ cell }) => ruleSetKey(cell));

/** The first strategy's lead, how much of it is sure, and its p-value. Leads are parts of the measure's range. */
interface Test {
  lead: number;
  surely: number;
  p: number;
}

/** Two alone at a table: does one win more of their games than chance explains? */
function signTest({ wins, games }: CellResult, confidence: number): Test {
  const lead = (wins[0] - wins[1]) / games;
  const surely = Math.abs(lead) - (zFor(confidence) * Math.sqrt(wins[0] + wins[1])) / games;
  return { lead, surely, p: signP(wins[0], wins[1]) };
}

/** The two errors add in full, as they do where one player's good luck is the other's bad luck. */
function gapTest(
  [first, second]: Meeting['objectives'],
  tables: readonly CellResult[],
  span: number,
  confidence: number,
): Test {
  if (first === null || second === null) return { lead: 0, surely: 0, p: 1 };
  const [lower, higher] = [first, second].sort((a, b) => a.value - b.value);
  const gap = higher.value - lower.value;
  const z = zFor(confidence);
  // A few games that all came out alike have no spread, and still prove little.
  const unseen = (2 * z * z * Math.max(span, gap)) / Math.min(...tables.map(({ games }) => games));
  const reach = Math.max(unseen, gap - ((higher.low ?? -Infinity) - (lower.high ?? Infinity)));
  const [surely, p] = [gap - reach, normalP((z * gap) / reach)];
  return { lead: (first.value - second.value) / span, surely: surely / span, p };
}

/** How far apart single games lie. A metric's bounds are not kept, so six standard deviations stand in for them. */
function spanOf(tables: readonly CellResult[], measure: string): number {
  const reach = (cell: CellResult) =>
    measure === 'score' || measure === 'margin'
      ? cell.scores.map(({ min, max }) => (max - min) * (measure === 'margin' ? 2 : 1))
      : cell.metrics.map(({ name, sd }) => (name === metricIn(measure) ? 6 * (sd ?? 0) : 0));
  return isRate(measure) ? 1 : Math.max(0, ...tables.flatMap(reach)) || 1;
}

/** Every pair's test is corrected by Holm for all the others. */
export function roundRobinsOf(cells: readonly CellResult[], confidence: number): Standings[] {
  const objective = cells[0]?.objective ?? SHARE;
  const { measure } = objective;
  const groups = byRuleSet(
    cells.flatMap((cell, index) => {
      const wins = (player: number) => wilson(cell.wins[player], cell.games, confidence);
      return cell.games === 0 ? [] : seatsAt(sampledView(cell, index, confidence), objective, wins);
    }),
  );
  const tested = groups.map((seats) =>
    meetingsAt(seats).map((meeting) => {
      const tables = meeting.cells.map((number) => cells[number - 1]);
      const duel = isRate(measure) && tables[0].wins.length === 2;
      const test = duel
        ? signTest(tables[0], confidence)
        : gapTest(meeting.objectives, tables, spanOf(tables, measure), confidence);
      return { meeting, ...test, open: average(tables.map(({ unfinished, games }) => unfinished / games)) };
    }),
  );
  const adjusted = holm(tested.flat().map(({ p }) => p)).values();
  return groups.map((seats, group) => {
    const matchups = tested[group].map(({ meeting, lead, surely, p, open }) => {
      const pHolm = adjusted.next().value ?? 1;
      const verdict = verdictOf(signOf(objective) * lead, surely, open, pHolm, confidence);
      return { cell: meeting.cells[0], verdict, p, pHolm, ...meeting };
    });
    return standings(seats, matchups, objective);
  });
}

export function exactRoundRobins(cells: readonly ExactCell[], objective: Objective): Standings[] {
  const seats = cells.flatMap((cell, index) =>
    seatsAt(exactView(cell, index), objective, (player) => ({ value: cell.winChances[player] })),
  );
  const judged = (meeting: Meeting): Judged => {
    const [first, second] = meeting.objectives;
    const lead = first && second && !areLevel(first.value, second.value) ? first.value - second.value : 0;
    const verdict = lead === 0 ? 'no clear difference' : signOf(objective) * lead > 0 ? 'better' : 'worse';
    return {
      cell: meeting.cells[0],
      verdict: first && second ? verdict : 'undecided',
      p: null,
      pHolm: null,
      ...meeting,
    };
  };
  return byRuleSet(seats).map((own) => standings(own, meetingsAt(own).map(judged), objective));
}

/** A match-up of release 1 is one cell of two players, ranked by their shares. */
export function meetingOf(matchup: Standings['matchups'][number], cells: readonly CellView[]): Meeting {
  const { strategies, playerShares } = cells[matchup.cell - 1];
  return { strategies, cells: [matchup.cell], shares: playerShares, objectives: playerShares, ...matchup };
}

export const rankedFigure = ({ share, objective = share }: Standings['ranking'][number]): Figure | null => objective;
