import type { SolvedCell } from '../../analysis/solving/cell-results.js';
import { isRate } from '../../engine/objective.js';
import { capitalised } from '../../engine/words.js';
import { bars } from '../charts/bars.js';
import { type Chart, chart, tip } from '../charts/chart.js';
import { dots } from '../charts/dots.js';
import { heatMap } from '../charts/heat-map.js';
import type { ResultView } from '../view.js';
import { chance } from '../words/figures.js';
import { hasOneMix, hasOtherMixes, heaviestFirst, openingSeats, replyText } from '../words/openings.js';
import { countOf } from '../words/settings.js';
import { amountText, meanName, objectiveIn, valueIn } from '../words/solved-aim.js';
import { gridOf, useMaps } from './category-use.js';
import { factorsOf, settingLabel } from './factors.js';
import { ofRate, sentences } from './measures.js';
import { rowViews } from './ranking-charts.js';

const MOST_CELLS = 200;
const USE = { title: 'Mean use', format: ',f' } as const;

const exactRow = (label: string, value: number, tip: string) => ({ ...ofRate({ value }).reading, label, tip });

interface Opening {
  label: string;
  /** Empty where the move depends on the position. */
  mix: [action: string, weight: number][];
  hasOthers: boolean;
  use: [category: string, mean: number][];
}

function openingsOf(cell: SolvedCell, setting: string): Opening[] {
  const seats = openingSeats(cell);
  return seats.map((seat) => ({
    label: [setting, seats.length > 1 && `seat ${seat + 1}`].filter(Boolean).join(', '),
    mix: hasOneMix(cell, seat) ? heaviestFirst(cell.mix[seat]) : [],
    hasOthers: hasOtherMixes(cell, seat),
    use: Object.entries(cell.use[seat] ?? {}),
  }));
}

function useChart(openings: readonly Opening[], rest: string | false): Chart[] {
  const tiles = openings.flatMap(({ label, use }) =>
    use.map(([name, value]) => {
      const lines = tip(name, label, `Mean use: ${value.toFixed(3)}`);
      return { x: name, y: label, value, text: value.toFixed(2), tip: lines };
    }),
  );
  const categories = { title: 'Category', levels: [...new Set(tiles.map(({ x }) => x))] };
  const settings = { title: 'Setting', levels: openings.map(({ label }) => label) };
  const rows = tiles.map((tile) => ({ ...tile, label: tile.x, low: null, high: null }));
  const spec = openings.length > 1 ? heatMap(tiles, categories, settings, USE) : bars(rows, 'Category', USE);
  const others = openings.some(({ hasOthers }) => hasOthers) ? ' Other optimal play may use them differently.' : '';
  return chart(
    'The use of each category',
    sentences(`The mean over this solution's first moves.${others}`, rest),
    spec,
  );
}

export function solutionCharts(view: ResultView, solved: readonly SolvedCell[]): Chart[] {
  const [factors, cells] = [factorsOf(view), solved.slice(0, MOST_CELLS)];
  const openings = cells.flatMap((cell) => openingsOf(cell, settingLabel(factors, cell)));
  const playable = openings.filter(({ mix }) => mix.length > 0);
  const title = playable.some(({ hasOthers }) => hasOthers) ? 'An optimal opening mix' : 'The best opening mix';
  const mixes = playable.flatMap(({ label, mix }) => {
    const rows = mix.map(([action, weight]) => exactRow(action, weight, tip(action, `Weight: ${chance(weight)}`)));
    return rowViews(label, rows, (shown) => bars(shown, 'Opening move', { title: 'Weight', format: '%' }));
  });
  const { measure, direction } = objectiveIn(cells[0]);
  const replies = cells.flatMap((cell) => {
    const perfect = { value: valueIn(cell), label: `perfect play, ${amountText(measure, valueIn(cell))}` };
    const rows = cell.bestReplies
      .map((reply) => {
        const { against, share, value = share } = reply;
        const text = amountText(measure, value);
        const lines = tip(
          `Against ${against}`,
          `Open with ${replyText(reply)}`,
          `${capitalised(meanName(measure))}: ${text}`,
          `Against perfect play: ${amountText(measure, perfect.value)}`,
        );
        return { ...exactRow(against, value, lines), text };
      })
      .sort((a, b) => a.value - b.value);
    const axis = { title: `The best reply's ${meanName(measure)}`, format: isRate(measure) ? '%' : ',f' } as const;

    return rowViews(settingLabel(factors, cell), rows, (shown) => dots(shown, 'Against', axis, perfect));
  });
  const rest =
    solved.length > cells.length && `This has the first ${cells.length} of ${countOf(solved)}, and the table has all.`;
  const exploited = sentences(
    'What the best reply to it gets, from seat 1. The dashed line is what seat 1 gets against perfect play,',
    `so only the distance ${direction === 'maximize' ? 'to its right' : 'to its left'} is the strategy's own fault.`,
    rest,
  );
  const grid = gridOf(view);
  return [
    ...(grid ? useMaps(view, grid, solved) : []),
    ...chart(title, sentences('How often this solution makes each opening move.', rest), mixes),
    ...(grid ? [] : useChart(openings, rest)),
    ...chart('How far each strategy can be exploited', exploited, replies),
  ];
}
