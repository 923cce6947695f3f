import { type Axis, type Layer, layered, type Spec, TOOLTIP, UNSIGNED_ZERO } from './chart.js';

export const MOST_LABELLED = 20;
const LETTER_WIDTH = 6.5;
const ROUNDED: Record<Axis['format'], string> = {
  '%': "format(datum.value * 100, '.0f')",
  '+f': "format(datum.value, '+.0f')",
  ',f': "format(datum.value, '.2r')",
};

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

export interface Colours extends Axis {
  /** The colours run both ways from here, at the same rate. */
  centre?: number;
  /** The tiles of all the maps that share this scale. */
  covering?: readonly Tile[];
}

const longest = (texts: readonly string[]): number => texts.reduce((most, text) => Math.max(most, text.length), 0);

export function heatMap(tiles: readonly Tile[], columns: Side, rows: Side, colours: Colours): Spec {
  const { title, format, centre, covering = tiles } = colours;
  const least = covering.reduce((found, { value }) => Math.min(found, value), Infinity);
  const most = covering.reduce((found, { value }) => Math.max(found, value), -Infinity);
  // Equal values still need a scale, and one that does not magnify their rounding.
  const spanOf = (span: number) => (span > 1e-8 ? span : format === '%' ? 0.05 : 1);
  const reach = centre === undefined ? 0 : spanOf(Math.max(most - centre, centre - least));
  const [from, to] = centre === undefined ? [least, least + spanOf(most - least)] : [centre - reach, centre + reach];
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
      : `abs(datum.value - ${centre}) > ${reach * 0.7}`;
  // A tile too narrow for its text gets a rounded figure, or none.
  const fits = (letters: number | string) => `bandwidth('x') > ${letters} * ${LETTER_WIDTH} + 4`;
  const rounded = ROUNDED[format];
  const whole = fits(longest(tiles.map(({ text }) => text)));
  const expr = `${whole} ? datum.text : ${fits(`length(${rounded})`)} ? ${rounded} : ''`;
  const label = (style: string, filter: string): Layer => ({
    transform: [{ filter }],
    mark: { type: 'text', style, fontSize: 11, text: { expr } },
    encoding: { x, y, tooltip: TOOLTIP },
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
          legend: { title, format, labelExpr: UNSIGNED_ZERO, direction: 'horizontal' },
        },
        tooltip: TOOLTIP,
      },
    },
    labelled && label('onStrong', strong),
    labelled && label('onWeak', `!(${strong})`),
  ]);
}
