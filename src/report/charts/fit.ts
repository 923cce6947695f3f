/** Fits the names in any chart to the width that it is drawn at. They are wrapped and never cut. */
import type { Spec } from './chart.js';
import { filled, type Ruler, wrapped, wrappedAtWords } from './wrap.js';

/** In pixels: a line of a label, an axis with its title, and what a legend's symbol takes. */
export const LINE_HEIGHT = 14;
const AXIS = 44;
const SYMBOL = 30;

/** The parts of Vega-Lite's types that matter here. */
interface Channel {
  field?: string;
  type?: string;
  title?: string | string[] | null;
  scale?: { domain?: unknown } | null;
  axis?: { title?: string | string[] } | null;
  legend?: { title?: string | string[] } | null;
}
type Row = Record<string, unknown>;
interface Part {
  data?: { values: Row[] };
  height?: number;
  mark?: { type?: string; dy?: number };
  encoding?: Record<string, Channel>;
  layer?: Part[];
}

/** How the names in one field are set out: the lines of each, and what its axis or legend needs for that. */
interface Setting {
  lines: Map<string, string[]>;
  guide: object;
}

const most = (amounts: Iterable<number>): number => [...amounts].reduce((a, b) => Math.max(a, b), 0);
const linesOf = (names: readonly string[], wrap: (name: string) => string[]) =>
  new Map(names.map((name) => [name, wrap(name)]));
const tallest = (lines: Setting['lines']): number => most([...lines.values()].map(({ length }) => length));
const widest = (lines: Setting['lines'], ruler: Ruler): number =>
  most([...lines.values()].flat().map((line) => ruler(line.trimEnd())));

/** Vega centres only the first line of a label. */
const centred = { labelOffset: { expr: `(1 - length(split(datum.value, '\\n'))) * ${LINE_HEIGHT / 2}` } };

function rowSetting(names: readonly string[], room: number, ruler: Ruler): Setting {
  const lines = linesOf(names, (name) => wrapped(name, Math.max(110, Math.min(300, room * 0.38)), ruler));
  return { lines, guide: centred };
}

/** Level where they fit side by side, and otherwise upright. */
function columnSetting(names: readonly string[], room: number, ruler: Ruler): Setting {
  const band = room / names.length;
  const level = linesOf(names, (name) => wrappedAtWords(name, band - 6, ruler));
  if (widest(level, ruler) <= band - 4 || names.every(({ length }) => length <= 3))
    return { lines: level, guide: { labelAngle: 0 } };
  const upright = linesOf(names, (name) => wrapped(name, 150, ruler));
  const lines = tallest(upright) * LINE_HEIGHT <= band ? upright : linesOf(names, (name) => [name]);
  return { lines, guide: { labelAngle: -90, labelAlign: 'right', labelBaseline: 'middle', ...centred } };
}

function legendSetting(names: readonly string[], room: number, ruler: Ruler): Setting {
  const lines = linesOf(names, (name) => wrapped(name, room - SYMBOL, ruler));
  return { lines, guide: { columns: Math.max(1, Math.floor(room / (widest(lines, ruler) + SYMBOL))) } };
}

/** Vega keeps names as the keys of objects, where `constructor` is taken. It does not draw the space. */
const keyFor = (name: string, { lines }: Setting): string =>
  (lines.get(name) ?? [name]).join('\n') + (name in Object.prototype ? ' ' : '');

/** The label of a reference line stands above the plot, so it grows upwards. */
function withNoteWrapped(part: Part, room: number, ruler: Ruler): Part {
  const [row] = part.data?.values ?? [];
  if (typeof row?.label !== 'string') return part;
  const lines = wrapped(row.label, room, ruler);
  const raised = ({ mark, ...rest }: Part): Part => ({
    ...rest,
    mark: mark?.type === 'text' ? { ...mark, dy: (mark.dy ?? 0) - (lines.length - 1) * LINE_HEIGHT } : mark,
  });
  return { ...part, data: { values: [{ ...row, label: lines.join('\n') }] }, layer: part.layer?.map(raised) };
}

export function fitted(spec: Spec, room: number, ruler: Ruler): Spec {
  const { data = { values: [] }, layer = [], height = 0 } = spec as Part;
  const settings = new Map<string, Setting>();
  const settle = (channel: string, setting: typeof rowSetting, within: number): Setting | undefined => {
    const { field } = layer.map(({ encoding }) => encoding?.[channel]).find((each) => each?.type === 'nominal') ?? {};
    if (field === undefined) return undefined;
    const listed = layer.map(({ encoding }) => encoding?.[channel]?.scale?.domain).find(Array.isArray);
    const names: unknown[] = listed ?? [...new Set(data.values.map((row) => row[field]))];
    if (!settings.has(field)) settings.set(field, setting(names.map(String), within, ruler));
    return settings.get(field);
  };
  const rows = settle('y', rowSetting, room);
  const plot = room - AXIS - (rows ? widest(rows.lines, ruler) : 20);
  settle('x', columnSetting, plot);
  settle('color', legendSetting, plot);
  const lines = rows ? tallest(rows.lines) : 0;
  const tall = Math.max(height, rows && lines > 1 ? rows.lines.size * (lines * LINE_HEIGHT + 8) : 0);

  function fit(name: string, channel: Channel): Channel {
    const setting = settings.get(channel.field ?? '');
    const [key, length] =
      name === 'x' || name === 'y'
        ? (['axis', name === 'y' ? Math.max(tall, 160) : plot] as const)
        : (['legend', plot] as const);
    const { [key]: guide, scale } = channel;
    const title = guide?.title ?? channel.title;
    const titled = typeof title === 'string' && ruler(title) > length && { title: filled(title, length, ruler) };
    const domain = setting && Array.isArray(scale?.domain) && scale.domain.map((each) => keyFor(each, setting));
    return {
      ...channel,
      ...(domain && { scale: { ...scale, domain } }),
      ...(guide !== null && (setting || titled) && { [key]: { ...guide, ...setting?.guide, ...titled } }),
    };
  }

  const renamed = (row: Row): Row => ({
    ...row,
    ...Object.fromEntries([...settings].map(([field, setting]) => [field, keyFor(String(row[field]), setting)])),
  });
  const parts = layer.map(({ encoding, ...part }) =>
    encoding === undefined
      ? withNoteWrapped(part, Math.max(120, plot / 2), ruler)
      : {
          ...part,
          encoding: Object.fromEntries(Object.entries(encoding).map(([name, each]) => [name, fit(name, each)])),
        },
  );
  return { ...spec, height: tall, data: { values: data.values.map(renamed) }, layer: parts } as Spec;
}
