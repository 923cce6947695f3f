/** What a race has shown. Cells that stopped at different times are only ever compared over the games that both played. */
import { type Objective, signOf } from '../../engine/objective.js';
import type { Scorecard } from '../compare/scorecard.js';
import type { Comparison } from '../results.js';
import type { Entrant, Race } from './race.js';
import type { RaceResult, Standing } from './results.js';

export interface RaceFindings {
  result: RaceResult;
  /** The test that dropped each cell, and the leader against each that is left. */
  comparisons: Comparison[];
  /** The cells besides the leader that were not dropped. */
  tied: number[];
}

export function findingsOf(race: Race, objective: Objective, tallyOf: (cell: number) => Scorecard): RaceFindings {
  const { judge, running, open } = race;
  const { looked, ending, entrants } = race.state;
  const cardAt = ({ cell, cards }: Entrant, games: number) =>
    [...cards, tallyOf(cell)].find((card) => card.games === games && games > 0);
  const latest = running.flatMap((entrant) => cardAt(entrant, looked) ?? []);
  const left = latest.length < running.length ? running : judge.ranking(latest).map((place) => running[place]);
  const isDropped = ({ exit }: Entrant) => Number(exit?.drop !== undefined);
  const gone = entrants
    .filter(({ exit }) => exit !== undefined)
    .sort((a, b) => isDropped(a) - isDropped(b) || race.gamesDue(b) - race.gamesDue(a));
  const [leader, ...others] = [...left, ...gone];

  const comparisons: Comparison[] = [];
  const standings = others.map((entrant): Standing => {
    const { cell, exit } = entrant;
    const games = exit?.games ?? looked;
    const [ahead, own] = [cardAt(leader, games), cardAt(entrant, games)];
    const contest = ahead && own && judge.contest(ahead, own);
    const evidence = exit ? exit.drop : contest && { by: leader.cell, test: judge.test(contest, open) };
    if (evidence)
      comparisons.push({ cell: evidence.by + 1, baseline: cell + 1, kind: 'leader', games, ...evidence.test });
    const lead = contest?.difference;
    return {
      cell: cell + 1,
      droppedAt: exit?.drop ? games : null,
      droppedBy: exit?.drop ? exit.drop.by + 1 : null,
      // Unlike a minus sign, this gives no -0, which JSON cannot keep.
      gap: lead ? { value: 0 - lead.value, low: 0 - lead.high, high: 0 - lead.low, games } : null,
    };
  });
  const merit = ({ gap }: Standing) => (gap === null ? -Number.MAX_VALUE : signOf(objective) * gap.value);
  const dropped = standings
    .filter(({ droppedAt }) => droppedAt !== null)
    .sort((a, b) => Number(b.droppedAt) - Number(a.droppedAt) || merit(b) - merit(a));
  const tied = standings.filter(({ droppedAt }) => droppedAt === null);
  const first = { cell: leader.cell + 1, droppedAt: null, droppedBy: null, gap: null };
  return {
    result: { ending, best: ending === 'best' ? first.cell : null, standings: [first, ...tied, ...dropped] },
    comparisons,
    tied: tied.map(({ cell }) => cell),
  };
}
