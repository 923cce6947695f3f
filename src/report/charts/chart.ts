/**
 * What every kind of chart shares. A spec holds no colours and no width: the browser adds those, and fits the
 * names to that width. Users' text is only ever a value or a title, since it would break a field name.
 */
import type { Align } from 'vega';
import type { TopLevelSpec } from 'vega-lite';

export type Spec = Extract<TopLevelSpec, { layer: unknown }>;
export type Layer = Spec['layer'][number];

/** One of the drawings that a chart's menu offers. */
export interface View {
  label: string;
  /** What the caption adds for this one. */
  note?: string;
  spec: Spec;
}

export interface Chart {
  title: string;
  /** How to read it. */
  caption: string;
  /** Whether it needs the whole width of the page. */
  wide: boolean;
  views: View[];
}

/** A value to draw. The bounds are null where there is no interval. */
export interface Reading {
  value: number;
  low: number | null;
  high: number | null;
  text: string;
  /** Follows the text however short that is cut, and is explained in the caption. */
  mark?: string;
  exact?: number;
}

export interface Axis {
  title: string;
  /** As d3-format writes it. Without a precision, the ticks get the digits that they need. */
  format: '%' | '+f' | ',f';
}

export interface Reference {
  value: number;
  label: string;
}

/** Each row's `tip` is text whose first line is a heading. */
export const TOOLTIP = { field: 'tip' } as const;

export const UNSIGNED_ZERO = "replace(datum.label, /^[+](?=[0.]+$)/, '')";

export const tip = (...lines: (string | false | null | undefined)[]): string => lines.filter(Boolean).join('\n');

export const layered = (rows: readonly object[], height: number, layers: (Layer | false)[]): Spec => ({
  data: { values: rows },
  height,
  layer: layers.filter((layer) => layer !== false),
});

export const quantity = (field: string, { title, format }: Axis, zero = false) =>
  ({
    field,
    type: 'quantitative',
    scale: zero ? { zero } : { zero, nice: false, padding: 14 },
    axis: { title, format, labelExpr: UNSIGNED_ZERO },
  }) as const;

/** Values that differ only by rounding get some room around them, or the axis would magnify that noise. */
export function quantityOf(rows: readonly (Reading & { reference?: number })[], axis: Axis, reference?: number) {
  const values = rows.flatMap((row) => [row.value, row.low, row.high, row.exact, row.reference, reference]);
  const value = rows[0]?.value ?? 0;
  const flat = values.every((each) => Math.abs((each ?? value) - value) < 1e-8);
  const around = axis.format === '%' ? [Math.max(0, value - 0.05), Math.min(1, value + 0.05)] : [value - 1, value + 1];
  return (field: string) => {
    const encoding = quantity(field, axis);
    return flat ? { ...encoding, scale: { ...encoding.scale, domain: around } } : encoding;
  };
}

/** A row for each label, in the order given. */
export const labelledRows = (rows: readonly { label: string }[], title: string) =>
  ({ field: 'label', type: 'nominal', scale: { domain: rows.map(({ label }) => label) }, axis: { title } }) as const;

export const rowStep = (rows: number): number => (rows > 30 ? 16 : rows > 8 ? 22 : rows > 3 ? 32 : 40);

/** Draws `layers` along the rows. Each row's `text` is in a column on the right, and its tooltip anywhere along it. */
export const inRows = (rows: readonly object[], y: ReturnType<typeof labelledRows>, layers: (Layer | false)[]): Spec =>
  layered(rows, rows.length * rowStep(rows.length), [
    ...layers,
    {
      mark: { type: 'text', align: 'left', dx: 10, text: { expr: "datum.text + (datum.mark || '')" } },
      encoding: { y, x: { value: 'width' } },
    },
    { mark: { type: 'rect', fill: 'transparent' }, encoding: { y, tooltip: TOOLTIP } },
  ]);

/** A dashed upright line with its label above the plot. */
export function uprightLine({ value, label }: Reference, align: Align = 'center', raised = false): Layer {
  const x = { field: 'value', type: 'quantitative' } as const;
  return {
    data: { values: [{ value, label }] },
    layer: [
      { mark: { type: 'rule', style: 'reference' }, encoding: { x } },
      {
        mark: { type: 'text', style: 'note', align, baseline: 'bottom', dy: raised ? -18 : -4 },
        encoding: { x, y: { value: 0 }, text: { field: 'label' } },
      },
    ],
  };
}

/** No chart at all if no view has anything to draw. */
export function chart(title: string, caption: string, views: Spec | readonly View[], wide = false): Chart[] {
  const drawn = ('layer' in views ? [{ label: '', spec: views }] : views).filter(({ spec }) => rowCount(spec) > 0);
  return drawn.length === 0 ? [] : [{ title, caption, wide, views: drawn }];
}

export const rowCount = ({ data }: Spec): number =>
  data && 'values' in data && Array.isArray(data.values) ? data.values.length : 0;
