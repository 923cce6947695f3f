import type { Config } from 'vega-lite';
import { LINE_HEIGHT } from '../../report/charts/fit.js';

/** Series take Okabe and Ito's colours, and two-way scales run from orange to blue, which colour-blind readers can tell. */
const PALETTES = {
  light: {
    paper: '#ffffff',
    ink: '#1c2430',
    muted: '#5a6575',
    grid: '#e6e9ee',
    box: '#b5d5ea',
    category: ['#0072b2', '#e69f00', '#009e73', '#cc79a7', '#d55e00', '#56b4e9', '#1c2430', '#8c8c8c'],
    heatmap: ['#eef4fa', '#8fbde0', '#2470ad', '#0a3560'],
    diverging: ['#a84400', '#f0a860', '#f3f3f1', '#84b8de', '#0b5394'],
  },
  dark: {
    paper: '#1a1f27',
    ink: '#e7ebf0',
    muted: '#a0abba',
    grid: '#2d3540',
    box: '#2c5672',
    category: ['#56b4e9', '#e69f00', '#2fc49a', '#e08fbd', '#f2742c', '#f0e442', '#e7ebf0', '#9a9a9a'],
    heatmap: ['#212c3a', '#27608f', '#63aadd', '#cfe9fb'],
    diverging: ['#ffb866', '#9c5a1c', '#2b3038', '#2b6a9c', '#94d0fa'],
  },
};

export const FONT = 'system-ui, Helvetica, Arial, sans-serif';

export type Theme = keyof typeof PALETTES;

export function chartConfig(theme: Theme, width: number): Config {
  const { paper, ink, muted, grid, box, ...range } = PALETTES[theme];
  const [accent] = range.category;
  const text = {
    labelColor: ink,
    labelFontSize: 12,
    labelLimit: 0,
    labelLineHeight: LINE_HEIGHT,
    titleLimit: 0,
    titleColor: muted,
    titleFontSize: 12,
    titleFontWeight: 400,
  } as const;
  return {
    background: paper,
    font: FONT,
    lineBreak: '\n',
    // The arrow keys read out the figures, which the marks would only repeat.
    aria: false,
    padding: 4,
    view: { stroke: null },
    range,
    mark: { color: accent },
    text: { color: ink, fontSize: 12 },
    tick: { color: ink, thickness: 2, opacity: 1 },
    title: {
      color: ink,
      anchor: 'start',
      fontSize: 16,
      offset: 14,
      subtitleColor: muted,
      subtitleLineHeight: 16,
      frame: 'bounds',
    },
    axis: { ...text, domain: false, tickColor: grid, gridColor: grid, titlePadding: 8, labelPadding: 4 },
    axisDiscrete: { ticks: false, labelPadding: 8, labelSeparation: 3, maxExtent: 2000 },
    axisQuantitative: { labelColor: muted, labelFontSize: 11, labelSeparation: 8, labelFlush: false },
    axisXQuantitative: { tickCount: Math.max(3, Math.round(width / 90)) },
    axisYQuantitative: { tickCount: 6 },
    legend: {
      ...text,
      orient: 'top',
      symbolOpacity: 1,

      gradientLength: Math.min(260, width * 0.5),
      gradientThickness: 10,

      offset: 12,
    },
    style: {
      reference: { color: ink, opacity: 0.7, strokeDash: [4, 4], strokeWidth: 1 },
      note: { color: muted, fontSize: 11, lineHeight: LINE_HEIGHT },
      interval: { color: accent, strokeWidth: 2 },
      whisker: { color: ink, strokeWidth: 1.5 },
      dot: { filled: true, color: accent, size: 80, opacity: 1 },
      faded: { filled: true, color: muted, size: 45, opacity: 1 },
      ring: { filled: true, color: paper, stroke: accent, strokeWidth: 1.75, size: 55, opacity: 1 },
      exact: { shape: 'diamond', color: ink, strokeWidth: 1.25, size: 190, opacity: 1 },
      box: { color: box },
      tile: { stroke: paper, strokeWidth: 2 },
    },
  };
}
