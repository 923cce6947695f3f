/** The charts of metrics' distributions, and of the course of a game. */
import type { CellResult } from '../../analysis/results.js';
import type { Course, MetricDistribution, TrackPoint } from '../../analysis/sampled/details.js';
import type { MetricColumn } from '../../engine/metrics.js';
import { capitalised, grouped, plural } from '../../engine/words.js';
import { type Bin, gamesInBins } from '../../sim/tally/parts/distributions.js';
import type { MetricSums } from '../../sim/tally/parts/metrics.js';
import { binsFor, commonStep } from '../charts/bins.js';
import { type Chart, chart, type Spec, tip, type View } from '../charts/chart.js';
import { type LinePoint, lines } from '../charts/lines.js';
import { OUTCOMES, splitHistogram } from '../charts/split-histogram.js';
import { type ResultView, showsWins } from '../view.js';
import { lengthsVary, sampledMeanText, valuesIn, worthShowing } from '../words/details.js';
import { meanText } from '../words/figures.js';
import { cellLabel, playerName } from '../words/labels.js';
import { intervalNote, measuredText, ofMean, ofRate, sentences } from './measures.js';

const MOST = { bars: 80, views: 60 };
const FEWEST_BARS = 12;

/** One drawing that a menu may offer, which is made only if there is room for it. */
interface Offer {
  label: string;
  draw(): Spec;
}

function menuChart(title: string, caption: string, offers: readonly Offer[], file: string): Chart[] {
  const views = offers.slice(0, MOST.views).map(({ label, draw }): View => ({ label, spec: draw() }));
  const rest = offers.length > MOST.views && `The menu has the first ${MOST.views}, and ${file} has all.`;
  return chart(title, sentences(caption, rest), views);
}

/** Where there are several cells, player 1's figures stand for each, as in the other charts. */
function offersOf<Column extends MetricColumn>(
  view: ResultView,
  columnsIn: (index: number) => readonly Column[] | undefined,
  draw: (column: Column, index: number) => Spec,
): Offer[] {
  const several = view.cells.length > 1;
  return view.cells.flatMap((cell, index) =>
    (columnsIn(index) ?? [])
      .filter(({ player }) => !several || (player ?? 1) === 1)
      .map((column) => {
        const whose = column.player !== null && cell.players > 1 && !several && playerName(cell, column.player - 1);
        const label = [column.name, whose, several && cellLabel(cell)].filter(Boolean).join(', ');
        return { label, draw: () => draw(column, index) };
      }),
  );
}

/** Without the thousandth at either end, since one freak game would squeeze all the others into a corner. */
function withoutFreaks(bins: readonly Bin[], games: number): Bin[] {
  let below = 0;
  return bins.filter(([, won, notWon]) => {
    below += won + notWon;
    return below > games / 1000 && below - won - notWon < games - games / 1000;
  });
}

/**
 * The tally's wide bins hide the step between the values, but each value's distance from the least is a multiple of it,
 * and so are their sums. This is a width that holds whole bins and, as nearly as will leave enough bars, whole steps.
 */
function evenWidth({ width, min, max, won, sumInWins }: MetricDistribution, all: MetricSums, games: number): number {
  const above = (sum: string, count: number) => Number(BigInt(sum) - BigInt(count) * BigInt(min.value));
  const span = max.value - min.value;
  const step = [above(all.sum, games), above(sumInWins, won?.games ?? 0)].reduce((a, b) => commonStep(a, b), span);
  const whole = (width * step) / commonStep(width, step);
  return whole <= span / FEWEST_BARS ? whole : width * Math.floor(span / FEWEST_BARS / width);
}

function distributionSpec(metric: MetricDistribution, cell: CellResult, view: ResultView): Spec {
  const [about, wins] = [view.facts.metrics[metric.name]?.about, showsWins(view)];
  const games = gamesInBins(metric.bins);
  const shown = withoutFreaks(metric.bins, games);
  const weights = shown.map(([value, won, notWon]) => [value, won + notWon] as const);
  const sums = cell.metrics.find(({ name, player }) => name === metric.name && player === metric.player);
  const { indexOf, edgeOf } = binsFor(
    weights,
    MOST.bars,
    metric.width > 1 && sums ? evenWidth(metric, sums, games) : 0,
  );
  // A bin that the tally has widened holds the values from its own upwards.
  const shift = (metric.width - 1) / 2;
  const bars = [...new Set(shown.map(([value]) => indexOf(value)))].map((index) => {
    const own = metric.bins.filter(([value]) => indexOf(value) === index);
    const [all, won] = [gamesInBins(own), own.reduce((sum, bin) => sum + bin[1], 0)];
    const [[least], [, most]] = [own[0], own[own.length - 1]].map(([value]) => valuesIn(metric, value));
    const text = tip(
      `${metric.name}: ${grouped(least)}${most > least ? ` to ${grouped(most)}` : ''}`,
      about,
      `${grouped(all)} of ${plural(games, 'finished game')}${wins ? `, ${grouped(won)} of them won` : ''}`,
    );
    return {
      from: edgeOf(index) + shift,
      to: edgeOf(index + 1) + shift,
      won: won / games,
      notWon: (all - won) / games,
      tip: text,
    };
  });
  const mean = { ...sums, value: sums?.mean ?? 0 };
  const { won, notWon } = metric;
  const split = won && notWon && `: mean ${sampledMeanText(won)} in wins, ${sampledMeanText(notWon)} otherwise`;
  return splitHistogram(
    bars,
    metric.name + (split ?? ''),
    { value: mean.value, label: `mean ${meanText(mean)}` },
    wins,
  );
}

const rounded = (value: number): string => grouped(Number(value.toPrecision(4)));

function trackRows(name: string, point: TrackPoint, unit: string): LinePoint[] {
  const { length, games, wins, mean, sd, min, max } = point;
  const row = (series: string, value: number, ...text: (string | false)[]) => ({
    ...{ x: length, series, value, low: null, high: null, text: '' },
    tip: tip(`${capitalised(unit)} ${grouped(length)}`, ...text),
  });
  const all = row(
    'All',
    mean,
    measuredText(`Mean ${name}`, ofMean({ ...point, value: mean })),
    sd !== null && `Standard deviation ${rounded(sd)}, from ${grouped(min)} to ${grouped(max)}`,
    `${plural(games, 'game')} lasted so long`,
  );
  const band = sd !== null && { low: Math.max(min, mean - sd), high: Math.min(max, mean + sd) };
  const split = [point.meanInWins, point.meanOtherwise].flatMap((value, at) => {
    if (value === null || wins === 0 || wins === games) return [];
    const count = `${plural(at === 0 ? wins : games - wins, 'game')}, ${OUTCOMES[at].toLowerCase()} in the end`;
    return row(OUTCOMES[at], value, `Mean ${name}: ${rounded(value)}`, count);
  });
  return [...split, { ...all, ...band }];
}

function trackSpec({ name, points }: Course['tracks'][number], { facts }: ResultView): Spec {
  const order = [...OUTCOMES, 'All'];
  const rows = worthShowing(points)
    .flatMap((point) => trackRows(name, point, facts.unit))
    .sort((a, b) => order.indexOf(a.series) - order.indexOf(b.series));
  const title = facts.tracks?.[name]?.about ?? name;
  return lines(rows, { title, format: ',f' }, { xTitle: capitalised(facts.unit), seriesTitle: 'Games still going' });
}

function lastedSpec(cell: CellResult, unit: string): Spec {
  const rows = worthShowing(cell.course?.lasted.filter(({ length }) => length > 0) ?? []).map(
    ({ length, games, wins, winRate }) => {
      const measured = ofRate(winRate);
      const counts = `${plural(wins, 'win')} in ${plural(games, 'game')}`;
      const text = tip(`At least ${plural(length, unit)}`, measuredText('Win rate', measured), counts);
      return { ...measured.reading, x: length, series: '', tip: text };
    },
  );
  return lines(rows, { title: 'Won in the end', format: '%' }, { xTitle: `${capitalised(unit)} reached` });
}

export function detailCharts(view: ResultView, cells: readonly CellResult[]): Chart[] {
  const { facts } = view;
  const company = view.cells.some(({ players }) => players > 1);
  const whose = company && "A win is that of the figure's own player, or player 1's for a figure of the whole game.";
  const distributions = offersOf(
    view,
    (index) => cells[index].distributions,
    (metric, index) => distributionSpec(metric, cells[index], view),
  );
  const tracks = offersOf(
    view,
    (index) => cells[index].course?.tracks,
    (track) => trackSpec(track, view),
  );
  const lasted = cells
    .filter((cell) => cell.course !== undefined && showsWins(view) && lengthsVary(cell))
    .map((cell) => ({ label: cells.length > 1 ? cellLabel(cell) : '', draw: () => lastedSpec(cell, facts.unit) }));
  return [
    ...menuChart(
      'How each metric is spread',
      sentences('Games that end, without the thousandth at either extreme.', whose),
      distributions,
      'metric-values.csv',
    ),
    ...menuChart(
      'The course of a game',
      sentences(
        `The mean after each ${facts.unit}, with a band of one standard deviation either way.`,
        'Later points are only of the games still going, so a line also moves as games drop out.',
        whose,
      ),
      tracks,
      'course.csv',
    ),
    ...menuChart(
      'Wins by how long a game has lasted',
      sentences(
        `Of the games still going in each ${facts.unit}, how many ${company ? 'player 1 wins' : 'are won'} in the end.`,
        intervalNote(view, 'bands'),
      ),
      lasted,
      'course-wins.csv',
    ),
  ];
}
