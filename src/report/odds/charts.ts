import { bars } from '../charts/bars.js';
import { type Chart, chart, layered, quantity, type Spec, TOOLTIP, tip, uprightLine } from '../charts/chart.js';
import { amountText, chanceText, type OddsResult, type Roll } from './answer.js';
import { inRuns, type Measure, type Row, rowLabel, rowsOf, runsFor } from './rows.js';

const MOST_MARKS = 200;
/** Rarer totals would draw as nothing, and squeeze the others. */
const RARE = 1e-4;
const FEW_TOTALS = 40;

function drawing(
  rolls: readonly Roll[],
  rows: readonly Row[],
  measure: Measure,
  title: string,
  runWidth?: number,
): Spec {
  const place = ({ first, last }: Row) =>
    measure === 'atLeast' ? first : measure === 'atMost' ? last : (first + last) / 2;
  const places = rows.map(place);
  const span = places[places.length - 1] - places[0];
  const nearest = Math.min(span || 1, ...places.slice(1).map((each, at) => each - places[at]));
  const gap = runWidth ?? Math.max(span / MOST_MARKS, nearest);
  const { atLeast = -Infinity, atMost = Infinity } = rolls[0].asked ?? {};
  const data = rows.flatMap((row, at) => {
    const lines = rolls.map(({ expression }, roll) => `${expression}: ${chanceText(row.odds[roll][measure])}`);
    const heading = `${title} ${measure === 'exactly' ? rowLabel(row) : amountText(places[at])}`;
    const around = {
      x: places[at],
      from: places[at] - 0.44 * gap,
      to: places[at] + 0.44 * gap,
      tip: tip(heading, ...lines),
    };
    const isAsked = measure !== 'exactly' || (row.last >= atLeast && row.first <= atMost);
    return rolls.map(({ expression }, roll) => ({
      ...around,
      strength: isAsked ? 1 : 0.35,
      series: expression,
      chance: row.odds[roll][measure],
    }));
  });
  const domain = [places[0] - 0.6 * gap, places[0] + span + 0.6 * gap];
  const whole = rows.every(({ first }) => Number.isInteger(first));
  const x = (field: string) =>
    ({
      field,
      type: 'quantitative',
      scale: { domain, nice: false, zero: false },
      axis: {
        title: 'Total',
        grid: false,
        ...(whole && { tickMinStep: 1, format: ',d' }),
        ...(whole && span < 12 && { values: places }),
      },
    }) as const;
  const y = quantity('chance', { title: 'Chance', format: '%' }, true);
  const across = { x: x('from'), x2: { field: 'to' } };
  const series = { field: 'series', type: 'nominal', sort: null, title: null } as const;
  const [{ mean }] = rolls;
  const single = rolls.length === 1;
  const line = { x: x('x'), y, color: series };
  return layered(data, 260, [
    single && {
      mark: 'rect',
      encoding: { ...across, y, y2: { datum: 0 }, opacity: { field: 'strength', type: 'quantitative', scale: null } },
    },
    single && measure === 'exactly' && uprightLine({ value: mean, label: `mean ${amountText(mean, 2)}` }),
    !single && { mark: 'line', encoding: line },
    !single && {
      mark: { type: 'point', filled: true, opacity: 1, size: rows.length > FEW_TOTALS ? 14 : 50 },
      encoding: { ...line, shape: series },
    },
    { mark: { type: 'rect', fill: 'transparent' }, encoding: { ...across, tooltip: TOOLTIP } },
  ]);
}

function contestChart({ rolls, versus }: OddsResult): Chart[] {
  if (versus === undefined) return [];
  const rows = Object.entries(versus).map(([label, value]) => {
    const text = chanceText(value);
    return { label, value, low: null, high: null, text, tip: tip(`${rolls[0].expression} is ${label}`, text) };
  });
  const caption = `How ${rolls[0].expression} compares with ${rolls[1].expression}, when each is rolled once.`;
  return chart('Which is higher', caption, bars(rows, '', { title: 'Chance', format: '%' }), true);
}

export function oddsCharts(result: OddsResult): Chart[] {
  const { rolls } = result;
  const all = rowsOf(rolls);
  const common = all.length > FEW_TOTALS ? rowsOf(rolls, RARE) : all;
  const runs = common.length > MOST_MARKS ? runsFor(common, MOST_MARKS) : undefined;
  const [rows, width] = runs === undefined ? [common] : [inRuns(common, runs), runs.width];
  const exactly = [
    width === undefined
      ? 'The chance of rolling just that total.'
      : `The chance of each run of totals, ${amountText(width)} wide.`,
    rolls.length === 1 && rolls[0].asked ? ' Those that were asked about stand out.' : '',
    common.length < all.length ? ' The rarest, under 0.01% at either end, are left out.' : '',
  ];
  return [
    ...contestChart(result),
    ...chart('Each total', exactly.join(''), drawing(rolls, rows, 'exactly', 'Exactly', width), true),
    ...chart('At least', 'The chance of that total or more.', drawing(rolls, rows, 'atLeast', 'At least', width)),
    ...chart('At most', 'The chance of that total or less.', drawing(rolls, rows, 'atMost', 'At most', width)),
  ];
}
