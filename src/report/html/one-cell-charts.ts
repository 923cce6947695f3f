import type { CellResult, Result } from '../../analysis/results.js';
import { capitalised, grouped, plural } from '../../engine/words.js';
import { sortedCounts, wilson } from '../../stats/intervals.js';
import { bars } from '../charts/bars.js';
import { type Chart, chart, tip } from '../charts/chart.js';
import { dots } from '../charts/dots.js';
import { type Distribution, histogram } from '../charts/histogram.js';
import { lines } from '../charts/lines.js';
import { percent } from '../words/figures.js';
import { subjectOf } from '../words/labels.js';
import {
  type AnyCell,
  evenShare,
  exactNote,
  intervalNote,
  isSampled,
  measuredText,
  ofMean,
  ofRate,
  playersIn,
  sentences,
  shareNote,
} from './measures.js';

const playerName = (cell: AnyCell, player: number): string =>
  new Set(cell.strategies).size === playersIn(cell) ? cell.strategies[player] : `player ${player + 1}`;

function outcome(result: Result, cell: AnyCell): Chart[] {
  const amounts = isSampled(cell)
    ? { Win: cell.wins[0], Draw: cell.draws, Loss: cell.losses, Unfinished: cell.unfinished }
    : { Win: cell.winRate.value, Draw: cell.drawChance, Loss: cell.lossChance, 'Never ends': cell.neverEnds };
  const rows = Object.entries(amounts)
    .filter(([label, amount]) => amount > 0 || label === 'Win' || label === 'Loss')
    .map(([label, amount]) => {
      const measured = isSampled(cell)
        ? ofRate(
            wilson(amount, cell.games, result.experiment.confidence),
            label === 'Win' ? cell.exact?.winRate : undefined,
          )
        : ofRate(amount);
      const count = isSampled(cell) && `${grouped(amount)} of ${plural(cell.games, 'game')}`;
      const family = label === 'Win' || label === 'Loss' ? label : 'Neither';
      return { ...measured.reading, label, family, tip: tip(label, measuredText('Rate', measured), count) };
    })
    .sort((a, b) => Number(a.family === 'Neither') - Number(b.family === 'Neither'));
  const subject = subjectOf(cell, playersIn(cell), result.experiment.swapSeats);
  const spec = bars(rows, 'Outcome', { title: 'Games', format: '%' });
  return chart(
    'How the games end',
    sentences(`For ${subject}.`, intervalNote(result, 'thin lines'), exactNote(result)),
    spec,
  );
}

function seats(result: Result, cell: AnyCell): Chart[] {
  if (playersIn(cell) < 2 || cell.length === null) return [];
  const { swapSeats } = result.experiment;
  const rows = cell.seatShares.map((share, seat) => {
    const measured = ofRate(share);
    const label = `Seat ${seat + 1}`;
    const who = swapSeats ? undefined : cell.strategies[seat];
    return { ...measured.reading, label, tip: tip(label, who, measuredText('Share', measured)) };
  });
  const mixed = new Set(cell.strategies).size > 1 && !swapSeats;
  const caption = sentences(
    mixed && 'The players keep their seats, so this is the effect of seat and strategy together.',
    swapSeats && 'The players take the seats in rotation, so this is the effect of the seat alone.',
    shareNote(result),
    intervalNote(result, 'lines'),
  );
  return chart("Each seat's share", caption, dots(rows, 'Seat', { title: 'Share', format: '%' }, evenShare([cell])));
}

export function distributionOf(cell: AnyCell, player?: number): Distribution {
  const { median = null, p99 = null } = (player === undefined ? cell.length : cell.scores[player]) ?? {};
  if (isSampled(cell)) {
    const weights = sortedCounts(player === undefined ? cell.lengthCounts : cell.scoreCounts[player]);
    const total = weights.reduce((sum, [, games]) => sum + games, 0);
    const describe = (games: number) => `${grouped(games)} of ${plural(total, 'finished game')}`;
    return { weights, total, median, p99, describe };
  }
  const weights = sortedCounts(player === undefined ? cell.lengthChances : cell.scores[player].chances);
  const total = 1 - cell.neverEnds;
  return { weights, total, median, p99, describe: (chance) => `Chance: ${percent({ value: chance / total })}` };
}

function distributions({ facts }: Result, cell: AnyCell): Chart[] {
  const longest = isSampled(cell) && cell.length && `The longest took ${plural(cell.length.max, facts.unit)}.`;
  const scores = cell.scores.map((_, player) => ({
    label: playerName(cell, player),
    spec: histogram(distributionOf(cell, player), 'Score'),
  }));
  return [
    ...chart(
      'How long a game takes',
      sentences('Games that end, up to the 99.9th percentile.', longest ?? false),
      histogram(distributionOf(cell), `${capitalised(facts.unit)}s`),
    ),
    ...chart('Final scores', 'Games that end, up to the 99.9th percentile.', scores),
  ];
}

function convergence(result: Result, cell: CellResult): Chart[] {
  const counts = [...cell.checkpoints.filter(([games]) => games < cell.games), [cell.games, cell.wins[0]]];
  if (counts.length < 2 || cell.length === null) return [];
  const rows = counts.map(([games, wins]) => {
    const measured = ofRate(wilson(wins, games, result.experiment.confidence));
    const text = tip(`After ${plural(games, 'game')}`, measuredText('Win rate', measured), plural(wins, 'win'));
    return { ...measured.reading, x: games, series: '', reference: cell.exact?.winRate, tip: text };
  });
  const caption = sentences(
    'The band is the interval at each point: four times the games halve it.',
    cell.exact && 'The dashed line is the exact value.',
  );
  const spec = lines(rows, { title: 'Win rate', format: '%' }, { xTitle: 'Games played', logarithmic: true });
  return chart('The estimate as the games add up', caption, { ...spec, height: 234 });
}

function metrics(result: Result, cell: CellResult): Chart[] {
  const rows = cell.metrics.flatMap(({ mean, name, player, ...interval }) => {
    if (mean === null) return [];
    const measured = ofMean({ ...interval, mean });
    const label = player === null || playersIn(cell) === 1 ? name : `${name}, ${playerName(cell, player - 1)}`;
    const text = tip(label, result.facts.metrics[name]?.about, measuredText('Mean per game', measured));
    return { ...measured.reading, label, family: name, tip: text };
  });

  const spec = bars(rows, 'Metric', { title: 'Mean per finished game', format: ',f' });
  return chart(
    'What happens in a game',
    sentences(intervalNote(result, 'thin lines'), 'Point at a bar for what it counts.'),
    spec,
  );
}

export function oneCellCharts(result: Result, cell: AnyCell): Chart[] {
  if (cell.share === null) return [];
  return [
    ...outcome(result, cell),
    ...seats(result, cell),
    ...distributions(result, cell),
    ...(isSampled(cell) ? [...convergence(result, cell), ...metrics(result, cell)] : []),
  ];
}
