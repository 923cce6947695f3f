import { type Axis, type Layer, layered, type Spec, TOOLTIP } from '../charts/chart.js';

/** One direction of the plot. */
export interface Side extends Axis {
  domain: [number, number];
  /** Where the target lies along it, if there is one. */
  wanted?: [number, number];
  /** For an axis of words: the word at 0, 1 and so on. */
  words?: string[];
  /** Whether only whole numbers make sense on it. */
  whole?: boolean;
}

export interface Spot {
  x: number;
  y: number;
  tip: string;
  /** A spot without one is only tried. A ring is the present rules. */
  look?: 'dot' | 'ring';
  label?: string;
}

function position(field: string, { title, format, domain, words, whole }: Side) {
  const ticks = words && { values: [...words.keys()], labelExpr: `${JSON.stringify(words)}[datum.value]` };
  const axis = { title, format, ...(whole && { tickMinStep: 1 }), ...ticks };
  return { field, type: 'quantitative', scale: { domain, nice: false, zero: false }, axis } as const;
}

/** Rule sets as spots, over the box in which they would meet the targets. */
export function targetPlot(spots: readonly Spot[], across: Side, up: Side): Spec {
  const [x, y] = [position('x', across), position('y', up)];
  const [[left, right], [bottom, top]] = [across, up].map(({ wanted, domain }) =>
    (wanted ?? domain).map((end) => Math.max(domain[0], Math.min(domain[1], end))),
  );
  const within = (value: number, { domain }: Side) => value >= domain[0] && value <= domain[1];
  const shown = spots.filter((spot) => within(spot.x, across) && within(spot.y, up));
  const marks = (filter: string, mark: object): Layer => ({
    transform: [{ filter }],
    mark: { type: 'point', ...mark },
    encoding: { x, y, tooltip: TOOLTIP },
  });
  return layered(shown, 420, [
    (across.wanted ?? up.wanted) !== undefined && {
      data: { values: [{ x: left, right, y: bottom, top }] },
      mark: { type: 'rect', style: 'box' },
      encoding: { x, y, x2: { field: 'right' }, y2: { field: 'top' } },
    },
    marks('!datum.look', { style: 'faded', size: shown.length > 300 ? 16 : 36, opacity: 0.55 }),
    marks("datum.look === 'ring'", { style: 'ring', size: 110 }),
    marks("datum.look === 'dot'", { style: 'dot', size: 110 }),
    {
      transform: [{ filter: 'datum.label' }],
      mark: { type: 'text', align: 'left', dx: 8, dy: -8, fontWeight: 700 },
      encoding: { x, y, text: { field: 'label' } },
    },
  ]);
}
