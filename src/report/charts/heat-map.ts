import { type Axis, layered, type Spec, TOOLTIP, UNSIGNED_ZERO } from './chart.js';

const MOST_LABELLED = 20;
const LETTER_WIDTH = 6.5;
/** Neither a win's colour nor a loss's, on either background. */
const UNDECIDED = '#a8a8a8';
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
  /** Follows the text, and is explained in the caption. */
  mark?: string;
  /** Comes before the text, and makes the tile grey, so that even the smallest is not read as a result. */
  undecided?: string;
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
  const side = (field: string, { title, levels }: Side) =>
    ({ field, type: 'nominal', scale: { domain: levels }, axis: { title, labelOverlap: true } }) as const;
  const [x, y] = [side('x', columns), side('y', rows)];
  // One of black and white has a contrast of 4.5 to 1 with any colour.
  const fill = `(datum.undecided ? '${UNDECIDED}' : scale('color', datum.value))`;
  const ink = `contrast(${fill}, '#fff') > contrast(${fill}, '#000') ? '#fff' : '#000'`;
  // A tile too narrow for its text gets a rounded figure, or its marks alone.
  const fits = (letters: number | string) => `bandwidth('x') > ${letters} * ${LETTER_WIDTH} + 4`;
  const marked = (figure: string) => `(datum.undecided || '') + ${figure} + (datum.mark || '')`;
  const rounded = marked(ROUNDED[format]);
  const whole = fits(longest(tiles.map(({ text, mark = '', undecided = '' }) => undecided + text + mark)));
  const expr = `${whole} ? ${marked('datum.text')} : ${fits(`length(${rounded})`)} ? ${rounded} : ${marked("''")}`;
  const step = labelled ? (rows.levels.length > 10 ? 26 : 38) : Math.min(20, 720 / rows.levels.length);
  return layered(labelled ? tiles : tiles.map(({ text: _text, ...tile }) => tile), step * rows.levels.length, [
    {
      // Small tiles overlap a little, or the page would show through the seams.
      mark: {
        type: 'rect',
        ...(labelled
          ? { style: 'tile' }
          : { width: { expr: "bandwidth('x') + 0.6" }, height: { expr: "bandwidth('y') + 0.6" } }),
      },
      encoding: {
        x,
        y,
        color: {
          condition: { test: 'datum.undecided', value: UNDECIDED },
          field: 'value',
          type: 'quantitative',
          scale: { domain: [from, to], range: centre === undefined ? 'heatmap' : 'diverging', interpolate: 'lab' },
          legend: { title, format, labelExpr: UNSIGNED_ZERO, direction: 'horizontal' },
        },
        tooltip: TOOLTIP,
      },
    },
    labelled && {
      mark: { type: 'text', fontSize: 11, text: { expr }, color: { expr: ink } },
      encoding: { x, y, tooltip: TOOLTIP },
    },
  ]);
}
