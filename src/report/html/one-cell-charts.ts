import type { CellView, SpreadView } from '../../analysis/cell-view.js';
import { hasRivalSeats } from '../../analysis/compare/seats.js';
import type { CellResult } from '../../analysis/results.js';
import { capitalised, plural } from '../../engine/words.js';
import { sortedCounts, wilson } from '../../stats/intervals.js';
import { bars } from '../charts/bars.js';
import { type Chart, chart, tip } from '../charts/chart.js';
import { dots } from '../charts/dots.js';
import { type Distribution, histogram } from '../charts/histogram.js';
import { lines } from '../charts/lines.js';
import { type ResultView, showsWins } from '../view.js';
import { basisOf } from '../words/basis.js';
import { playerName, subjectOf } from '../words/labels.js';
import { evenShare, exactNote, intervalNote, measuredText, ofMean, ofRate, sentences, shareNote } from './measures.js';

function outcome(view: ResultView, cell: CellView): Chart[] {
  const labels = { win: 'Win', loss: 'Loss', draw: 'Draw', open: basisOf(view).openTitle };
  const rows = (['win', 'loss', 'draw', 'open'] as const).flatMap((name) => {
    const [label, amount, rate] = [labels[name], cell.outcomes[name], cell.rate(name)];
    const family = name === 'win' || name === 'loss' ? label : 'Neither';
    if (rate === null || (family === 'Neither' && amount === 0)) return [];
    const measured = ofRate(rate);
    const count = cell.games !== null && basisOf(cell).partOf(amount, cell.games, 'game');
    return { ...measured.reading, label, family, tip: tip(label, measuredText('Rate', measured), count) };
  });
  const subject = subjectOf(cell, view.experiment.swapSeats);
  const spec = bars(rows, 'Outcome', { title: 'Games', format: '%' });
  const caption = sentences(`For ${subject}.`, intervalNote(view, 'thin lines'), exactNote(view));
  return chart('How the games end', caption, spec);
}

function seats(view: ResultView, cell: CellView): Chart[] {
  if (!hasRivalSeats(cell) || cell.length === null) return [];
  const { swapSeats } = view.experiment;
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
    shareNote(view, true),
    intervalNote(view, 'lines'),
  );
  return chart("Each seat's share", caption, dots(rows, 'Seat', { title: 'Share', format: '%' }, evenShare([cell])));
}

export function distributionOf(cell: CellView, spread: SpreadView | null): Distribution {
  const weights = sortedCounts(spread?.weights ?? {});
  // An exact list of chances may have lost its tail.
  const total = cell.games === null ? 1 - cell.outcomes.open : weights.reduce((sum, [, count]) => sum + count, 0);
  const describe = (weight: number) => basisOf(cell).partOf(weight, total, 'finished game');
  return { weights, total, median: spread?.median ?? null, p99: spread?.p99 ?? null, describe };
}

function distributions({ facts }: ResultView, cell: CellView): Chart[] {
  const longest = cell.length?.max !== undefined && `The longest took ${plural(cell.length.max, facts.unit)}.`;
  const scores = cell.scores.map((score, player) => ({
    label: playerName(cell, player),
    spec: histogram(distributionOf(cell, score), 'Score'),
  }));
  return [
    ...chart(
      'How long a game takes',
      sentences('Games that end, up to the 99.9th percentile.', longest),
      histogram(distributionOf(cell, cell.length), `${capitalised(facts.unit)}s`),
    ),
    ...chart('Final scores', 'Games that end, up to the 99.9th percentile.', scores),
  ];
}

export function convergenceChart(cell: CellResult, confidence: number): Chart[] {
  const counts = [...cell.checkpoints.filter(([games]) => games < cell.games), [cell.games, cell.wins[0]]];
  if (counts.length < 2 || cell.length === null) return [];
  const rows = counts.map(([games, wins]) => {
    const measured = ofRate(wilson(wins, games, confidence));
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

function metrics(view: ResultView, cell: CellView): Chart[] {
  const rows = cell.metrics.map(({ name, player, ...figure }) => {
    const measured = ofMean(figure);
    const label = player === null || cell.players === 1 ? name : `${name}, ${playerName(cell, player - 1)}`;
    const text = tip(label, view.facts.metrics[name]?.about, measuredText('Mean per game', measured));
    return { ...measured.reading, label, family: name, tip: text };
  });

  const spec = bars(rows, 'Metric', { title: 'Mean per finished game', format: ',f' });
  const meanings = Object.entries(view.facts.metrics).map(
    ([name, { about }]) => about && `${name}: ${about.replace(/\.$/, '')}.`,
  );
  const caption = sentences(...meanings, intervalNote(view, 'thin lines'));
  return chart('What happens in a game', caption, spec);
}

export function oneCellCharts(view: ResultView, more: readonly Chart[]): Chart[] {
  const [cell] = view.cells;
  if (cell.games === 0) return [];
  return [
    showsWins(view) ? outcome(view, cell) : [],
    seats(view, cell),
    distributions(view, cell),
    more,
    metrics(view, cell),
  ].flat();
}
