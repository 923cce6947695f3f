/** The little that a terminal has room for of distributions, and of the course of a game. */
import type { CellResult } from '../../analysis/results.js';
import type { Course, MetricDistribution } from '../../analysis/sampled/details.js';
import { capitalised, grouped, printable } from '../../engine/words.js';
import type { End } from '../../sim/tally/parts/distributions.js';
import { type ResultView, showsWins } from '../view.js';
import { lengthsVary, sampledMeanText, worthShowing } from '../words/details.js';
import { percent } from '../words/figures.js';
import type { Block } from './blocks.js';

const MOST = { metrics: 3, lengths: 10, tracks: 4 };
/** With fewer games or values than these, a shape is luck or is obvious. */
const FEWEST = { games: 100, values: 8 };

/** An end of the range that a tenth of the games pile up at, well away from the mean. */
function pileIn({ bins, min, max }: MetricDistribution, mean: number, sd: number, games: number): End | undefined {
  const fullestInside = Math.max(...bins.slice(1, -1).map(([, won, notWon]) => won + notWon));
  return [min, max]
    .sort((a, b) => b.games - a.games)
    .find((end) => end.games >= Math.max(games / 10, 2 * fullestInside) && Math.abs(end.value - mean) > sd / 2);
}

/** Whether the wins and the other games make two humps, with the mean in between. */
function isSplit({ won, notWon }: MetricDistribution, games: number): boolean {
  if (won === null || notWon === null || Math.min(won.games, notWon.games) < games / 10) return false;
  return Math.abs(won.mean - notWon.mean) > 1.5 * ((won.sd ?? 0) + (notWon.sd ?? 0));
}

function whatTheMeanHides(cell: CellResult, metric: MetricDistribution, at: number): string[] {
  const { name, player, bins, won, notWon } = metric;
  const { mean, sd } = cell.metrics[at];
  const games = cell.games - cell.unfinished;
  if ((player ?? 1) > 1 || mean === null || sd === null || games < FEWEST.games) return [];
  const pile = bins.length >= FEWEST.values ? pileIn(metric, mean, sd, games) : undefined;
  if (pile === undefined && !(bins.length >= FEWEST.values && isSplit(metric, games))) return [];
  const [alone, oneSide] = [cell.wins.length === 1, cell.wins.length === 1 || cell.team];
  const part = (end: End) => Math.round((100 * end.games) / games);
  const parts = [
    pile && `${part(pile)}% of games end at ${grouped(pile.value)}`,
    won &&
      notWon &&
      `it averages ${sampledMeanText(won)} in ${oneSide ? '' : "player 1's "}wins and ${sampledMeanText(notWon)} otherwise`,
  ];
  const whose = player === null || alone ? name : `player 1's ${name}`;
  return [printable(`The mean of ${whose} hides that ${parts.filter(Boolean).join(', and that ')}.`)];
}

function courseTable({ lasted, tracks }: Course, view: ResultView, thinsOut: boolean): Block {
  const [alone, wins] = [view.cells[0].players === 1, thinsOut && showsWins(view)];
  const shown = tracks.filter(({ player, points }) => (player ?? 1) === 1 && points.length > 0).slice(0, MOST.tracks);
  const lengths = worthShowing(lasted.filter(({ length }) => length > 0));
  const stride = Math.ceil(lengths.length / MOST.lengths);
  const rows = lengths
    .filter((_, at) => at % stride === 0)
    .map(({ length, games, winRate }) => [
      ...[grouped(length), grouped(games)],
      ...(wins ? [percent(winRate)] : []),
      ...shown.map(({ points }) => {
        const point = points.find((each) => each.length === length);
        return point === undefined ? '' : sampledMeanText(point);
      }),
    ]);
  return (
    rows.length > 0 && {
      above: `The course of a game${alone ? '' : ', for player 1'}.${thinsOut ? ' A row has only the games that lasted so long.' : ''}`,
      headings: [
        `>${capitalised(view.facts.unit)}`,
        '>Games',
        ...(wins ? ['>Won in the end'] : []),
        ...shown.map(({ name }) => `>Mean ${name}`),
      ],
      rows,
    }
  );
}

export function detailBlocks(view: ResultView, cells: readonly CellResult[]): Block[] {
  if (cells.length > 1) return [];
  const [cell] = cells;
  const hidden = (cell.distributions ?? []).flatMap((metric, at) => whatTheMeanHides(cell, metric, at));
  return [
    hidden.length > 0 && hidden.slice(0, MOST.metrics).join('\n'),
    cell.course && courseTable(cell.course, view, lengthsVary(cell)),
  ];
}
