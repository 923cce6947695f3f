import { grouped } from '../../engine/words.js';
import { amountText, chanceText, type OddsResult, type Roll, VISIBLE } from './answer.js';
import { inRuns, MEASURES, type Measure, type Row, rowLabel, rowsOf, runsFor } from './rows.js';

/** Up to this many totals are all listed, however rare. */
const FEW_ROWS = 60;
const MOST_ROWS = 400;
const RUNS = 60;
const EIGHTHS = ['', ...'▏▎▍▌▋▊▉'];

function bar(part: number, width: number): string {
  const eighths = Math.round(part * width * 8);
  return '█'.repeat(eighths >> 3) + EIGHTHS[eighths & 7];
}

/** A heading and its texts. Figures are set to the right, and bars to the left. */
type Column = { texts: string[]; isBar?: boolean };

function table(columns: readonly Column[]): string {
  const padded = columns.map(({ texts, isBar }) => {
    const width = Math.max(...texts.map((text) => text.length));
    return texts.map((text) => (isBar ? ` ${text.padEnd(width)}` : `  ${text.padStart(width)}`));
  });
  return padded[0]
    .map((_, row) =>
      padded
        .map((texts) => texts[row])
        .join('')
        .slice(2)
        .trimEnd(),
    )
    .join('\n');
}

function tables(rolls: readonly Roll[], rows: readonly Row[]): string[] {
  const totals = { texts: ['Total', ...rows.map(rowLabel)] };
  const figures = (heading: string, measure: Measure, roll: number): Column => ({
    texts: [heading, ...rows.map(({ odds }) => chanceText(odds[roll][measure]))],
  });
  const bars = (measure: Measure, roll: number, width: number): Column => {
    const most = Math.max(...rows.flatMap(({ odds }) => odds.map((each) => each[measure])));
    return { texts: ['', ...rows.map(({ odds }) => bar(odds[roll][measure] / most, width))], isBar: true };
  };
  if (rolls.length === 1)
    return [table([totals, ...MEASURES.map(([measure, title]) => figures(title, measure, 0)), bars('exactly', 0, 36)])];
  const width = Math.max(4, Math.floor(72 / rolls.length) - 12);
  return MEASURES.map(([measure, title]) => {
    const columns = rolls.flatMap(({ expression }, roll) => [
      figures(expression, measure, roll),
      bars(measure, roll, width),
    ]);
    return `${title}\n${table([totals, ...columns])}`;
  });
}

function listing(rolls: readonly Roll[]): string[] {
  const all = rowsOf(rolls);
  const endless = rolls.some(({ cut }) => cut > 0);
  const common = all.length > FEW_ROWS || endless ? rowsOf(rolls, VISIBLE) : all;
  const rows = common.length > MOST_ROWS ? inRuns(common, runsFor(common, RUNS)) : common;
  const remarks = [
    common.length < all.length && 'The totals left out at either end have less than 0.0001% together.',
    rows !== common && `${grouped(common.length)} totals are shown in runs.`,
  ].filter(Boolean);
  return [
    ...tables(rolls, rows),
    ...(remarks.length > 0 ? [`${remarks.join(' ')} --json and --out give each one.`] : []),
  ];
}

export function spreadText({ sd, median, totals, cut }: Roll, decimals?: number): string {
  const range =
    cut > 0 ? '' : `, from ${amountText(totals[0].total)} to ${amountText(totals[totals.length - 1].total)}`;
  return `standard deviation ${amountText(sd, decimals)}; median ${amountText(median)}${range}`;
}

/** A question about one total gets its answer alone, and a contest gets no tables. */
export function oddsText({ rolls, versus, finding, notes }: OddsResult): string {
  if (rolls[0].asked !== undefined) return [finding, ...notes].join('\n');
  const summaries = rolls.map(
    (roll) => `${roll.expression}: ${roll.reading}\nMean ${amountText(roll.mean)}, ${spreadText(roll)}.`,
  );
  return [...summaries, ...(versus === undefined ? listing(rolls) : []), ...notes, finding].join('\n\n');
}
