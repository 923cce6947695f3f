import { type Axis, type Layer, layered, type Spec, TOOLTIP } from './chart.js';

const MOST_LABELLED = 20;
const LETTER_WIDTH = 6.5;

export interface Tile {
  x: string;
  y: string;
  value: number;
  text: string;
  tip: string;
}

export interface Side {
  title: string;
  levels: string[];
}

const longest = (texts: readonly string[]): number => texts.reduce((most, text) => Math.max(most, text.length), 0);

/** With a `centre`, the colours run both ways from it at the same rate. */
export function heatMap(tiles: readonly Tile[], columns: Side, rows: Side, legend: Axis, centre?: number): Spec {
  const least = tiles.reduce((found, { value }) => Math.min(found, value), Infinity);
  const most = tiles.reduce((found, { value }) => Math.max(found, value), -Infinity);
  const reach = centre === undefined ? 0 : Math.max(most - centre, centre - least, 1e-4);
  const [from, to] = centre === undefined ? [least, Math.max(most, least + 1e-4)] : [centre - reach, centre + reach];
  const labelled = Math.max(columns.levels.length, rows.levels.length) <= MOST_LABELLED;
  const name = longest(columns.levels);
  const roomForLevel = 70 + longest(rows.levels) * LETTER_WIDTH + columns.levels.length * (name * LETTER_WIDTH + 8);
  const slant = columns.levels.length > 30 ? -90 : -40;
  const whenCramped = (then: string | number, otherwise: string | number) => ({
    expr: `room < ${name <= 3 ? 0 : roomForLevel} ? ${JSON.stringify(then)} : ${JSON.stringify(otherwise)}`,
  });
  const side = (field: string, { title, levels }: Side) =>
    ({ field, type: 'nominal', scale: { domain: levels }, axis: { title, labelOverlap: true } }) as const;
  const y = side('y', rows);
  const x = {
    ...side('x', columns),
    axis: {
      title: columns.title,
      labelOverlap: name <= 3 || slant === -90,
      labelAngle: whenCramped(slant, 0),
      labelAlign: whenCramped('right', 'center'),
      labelBaseline: whenCramped('middle', 'top'),
    },
  };
  // Where the colour is strong, text takes the colour of the page.
  const strong =
    centre === undefined
      ? `datum.value > ${from + (to - from) * 0.55}`
      : `abs(datum.value - ${centre}) > ${reach * 0.65}`;
  const fits = `bandwidth('x') > ${longest(tiles.map(({ text }) => text)) * LETTER_WIDTH + 2} ? 1 : 0`;
  const label = (style: string, filter: string): Layer => ({
    transform: [{ filter }],
    mark: { type: 'text', style, fontSize: 11, opacity: { expr: fits } },
    encoding: { x, y, text: { field: 'text' }, tooltip: TOOLTIP },
  });
  const step = labelled ? (rows.levels.length > 10 ? 26 : 38) : Math.min(20, 720 / rows.levels.length);
  return layered(labelled ? tiles : tiles.map(({ text: _text, ...tile }) => tile), step * rows.levels.length, [
    {
      // Small tiles overlap a little, or the page would show through the seams.
      mark: {
        type: 'rect',
        ...(labelled ? { style: 'tile' } : { width: { expr: "bandwidth('x') + 0.6" }, height: step + 0.6 }),
      },
      encoding: {
        x,
        y,
        color: {
          field: 'value',
          type: 'quantitative',
          scale: { domain: [from, to], range: centre === undefined ? 'heatmap' : 'diverging', interpolate: 'lab' },
          legend: { ...legend, direction: 'horizontal' },
        },
        tooltip: TOOLTIP,
      },
    },
    labelled && label('onStrong', strong),
    labelled && label('onWeak', `!(${strong})`),
  ]);
}
