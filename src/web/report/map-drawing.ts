/** Draws a slice of a map on a canvas, which stays quick with a hundred thousand tiles. */
import type { Slice } from './map-slice.js';

const LETTER = 7;
const BELOW = 44;
const MOST_LETTERS = 22;

export interface Captions {
  across: string;
  up: string;
  columns: string[];
  rows: string[];
  /** By action. */
  actions: string[];
  colourOf(action: number): string;
}

const widest = (texts: readonly string[]): number =>
  LETTER * texts.reduce((most, text) => Math.max(most, text.length), 1);

/** Long labels lose the start and the end that they all share. */
function shortened(labels: readonly string[]): string[] {
  if (labels.length < 2 || labels.every(({ length }) => length <= MOST_LETTERS)) return [...labels];
  const shared = (letterOf: (label: string, at: number) => string | undefined, most: number) => {
    let count = 0;
    while (count < most && labels.every((label) => letterOf(label, count) === letterOf(labels[0], count))) count++;
    return count;
  };
  const shortest = Math.min(...labels.map(({ length }) => length));
  const start = shared((label, at) => label[at], shortest);
  const end = shared((label, at) => label.at(-1 - at), shortest - start);
  return labels.map((label) => `${start > 0 ? '…' : ''}${label.slice(start, label.length - end)}${end > 0 ? '…' : ''}`);
}

/** Which of some labels have room. Among whole numbers, those are round ones. */
function labelled(labels: readonly string[], needed: number, step: number): number[] {
  const least = Math.ceil(needed / step);
  const every = [1, 2, 5, 10, 20, 50, 100].find((round) => round >= least) ?? least;
  const isDense =
    labels.every((label) => /^-?\d+$/.test(label)) && +labels[labels.length - 1] - +labels[0] < 1.2 * labels.length;
  return [...labels.keys()].filter((at) => (isDense ? Number(labels[at]) : at) % every === 0);
}

/** Returns a function that finds the column and the row at a point of the canvas. */
export function drawMap(canvas: HTMLCanvasElement, room: number, { columns, rows, tiles }: Slice, captions: Captions) {
  const [columnLabels, rowLabels] = [captions.columns, captions.rows].map(shortened);
  const left = 32 + Math.min(room / 2, widest(rowLabels));
  const width = Math.min(110, (room - left - 12) / columns.length);
  const height = Math.max(1, Math.min(30, 560 / rows.length));
  const bottom = 8 + height * rows.length;
  const scale = Math.max(2, devicePixelRatio);
  Object.assign(canvas, { width: room * scale, height: (bottom + BELOW) * scale });
  canvas.style.width = `${room}px`;
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  pen.scale(scale, scale);
  Object.assign(pen, { font: '12px system-ui, sans-serif', textAlign: 'center', textBaseline: 'middle' });
  const snap = (place: number) => Math.round(place * scale) / scale;
  const xOf = (column: number) => snap(left + column * width);
  const yOf = (row: number) => snap(bottom - row * height);
  const ink = getComputedStyle(canvas).color;
  const gap = Math.min(width, height) > 4 ? 0.5 : 0;

  for (const [tile, [[action], ...others]] of tiles) {
    const [column, row] = [tile % columns.length, Math.floor(tile / columns.length)];
    pen.globalAlpha = others.length > 0 ? 0.35 : 1;
    pen.fillStyle = captions.colourOf(action);
    pen.fillRect(xOf(column), yOf(row + 1), xOf(column + 1) - xOf(column) - gap, yOf(row) - yOf(row + 1) - gap);
    Object.assign(pen, { globalAlpha: 1, fillStyle: others.length > 0 ? ink : '#000' });
    const name = captions.actions[action];
    if (height >= 14 && name.length * LETTER + 4 < width) pen.fillText(name, xOf(column + 0.5), yOf(row + 0.5));
  }

  pen.fillStyle = ink;
  for (const column of labelled(captions.columns, widest(columnLabels) + 10, width)) {
    pen.fillRect(xOf(column + 0.5) - 0.5, bottom, 1, 4);
    pen.fillText(columnLabels[column], xOf(column + 0.5), bottom + 13);
  }
  pen.fillText(captions.across, xOf(columns.length / 2), bottom + 34);
  pen.textAlign = 'right';
  for (const row of labelled(captions.rows, 16, height)) {
    pen.fillRect(left - 4, yOf(row + 0.5) - 0.5, 4, 1);
    pen.fillText(rowLabels[row], left - 7, yOf(row + 0.5), left - 25);
  }
  pen.textAlign = 'center';
  pen.rotate(-Math.PI / 2);
  pen.fillText(captions.up, -yOf(rows.length / 2), 9);
  return (x: number, y: number) => [Math.floor((x - left) / width), Math.floor((bottom - y) / height)];
}
