import type { SolvedCell } from '../../analysis/solving/cell-results.js';
import type { Guide } from '../../analysis/solving/guide.js';
import { capitalised, listed, plural } from '../../engine/words.js';
import type { ResultView } from '../view.js';
import { chance } from '../words/figures.js';
import { likeliestTable } from '../words/guide.js';
import { cellLabel, rulesLabel } from '../words/labels.js';
import { hasOneMix, hasOtherMixes, heaviestFirst, mixText, openingSeats, replyText } from '../words/openings.js';
import { amountText, meanName, objectiveIn, valueIn } from '../words/solved-aim.js';
import { unknownMetrics } from '../words/unknown-metrics.js';
import { type Block, firstRows } from './blocks.js';
import { metricsTable } from './metrics.js';
import { exactCell } from './one-cell.js';

function useTable(cell: SolvedCell, seat: number, title: string): Block {
  const ranges = hasOtherMixes(cell, seat) ? cell.useRange?.[seat] : undefined;
  const names = Object.keys({ ...cell.use[seat], ...ranges });
  const row = (name: string) => [
    name,
    (cell.use[seat][name] ?? 0).toFixed(3),
    ...(ranges ? [`${ranges[name].least.toFixed(3)} to ${ranges[name].most.toFixed(3)}`] : []),
  ];
  const headings = [title, '>Mean use', ...(ranges ? ['>In all optimal play'] : [])];
  return names.length > 0 && { headings, rows: names.map(row) };
}

function howToPlay(cell: SolvedCell, guide: Guide): Block {
  const { key, ...table } = likeliestTable(cell, guide);
  const rest = `The report maps the best action over any two fields, and policy.csv (--policy) has all ${plural(guide.decisions, 'decision')}.`;
  return (
    table.rows.length > 0 && {
      ...table,
      above: 'How to play the likeliest positions:',
      below: [...key, rest].join('\n'),
    }
  );
}

function oneSolution(cell: SolvedCell): Block[] {
  const seats = openingSeats(cell);
  const whose = (seat: number) => (seats.length > 1 ? ` of seat ${seat + 1}` : '');
  const { dominated, bestReplies, actions } = cell;
  const { measure } = objectiveIn(cell);
  const names = dominated.map(({ action }) => action);
  return [
    ...seats.flatMap((seat) => [
      hasOneMix(cell, seat) &&
        firstRows(
          [`Opening move${whose(seat)}`, '>Weight'],
          heaviestFirst(cell.mix[seat]),
          ([action, value]) => [action, chance(value)],
          'mix.csv',
        ),
      useTable(cell, seat, `Category${whose(seat)}`),
    ]),
    dominated.length > 0 &&
      `Dominated, ${dominated.length} of ${actions} (another is never worse, and sometimes better):\n` +
        listed(names, 'and', 120)
          .replace(/(.{1,98})(?: |$)/g, '  $1\n')
          .trimEnd(),
    bestReplies.length > 0 && {
      headings: ['Against', 'Best reply opens with', `>Its ${meanName(measure)}`],
      rows: bestReplies.map((reply) => [
        reply.against,
        replyText(reply),
        amountText(measure, reply.value ?? reply.share),
      ]),
      below: `Against perfect play it is ${amountText(measure, valueIn(cell))}.`,
    },
    cell.guide !== undefined && cell.guide.decisions > cell.winChances.length && howToPlay(cell, cell.guide),
    cell.notes.join('\n'),
  ];
}

export function solutionTables(view: ResultView, cells: readonly SolvedCell[]): Block[] {
  if (cells.length === 1)
    return [exactCell(view), metricsTable(view), unknownMetrics(cells).join('\n'), ...oneSolution(cells[0])];
  const { measure } = objectiveIn(cells[0]);
  const measures = Object.keys(cells[0].use[0] ?? {});
  const label = new Set(cells.map((cell) => cell.strategies[1])).size > 1 ? cellLabel : rulesLabel;
  const row = (cell: SolvedCell) => {
    const use = measures.map((name) => cell.use[0][name]?.toFixed(2) ?? '');
    const length = cell.length === null ? '' : cell.length.mean.toFixed(2);
    const start = [label(cell), amountText(measure, valueIn(cell)), length];
    const played = hasOneMix(cell, 0) ? `${Object.keys(cell.mix[0]).length} of ${cell.actions}` : '';
    return [...start, played, ...use, mixText(cell, 3)];
  };
  const headings = [
    'Setting',
    `>${capitalised(meanName(measure))}`,
    `>${capitalised(view.facts.unit)}s`,
    '>Played',
    ...measures.map((name) => `>${capitalised(name)}`),
    'Opening mix',
  ];
  return [{ headings, rows: cells.map(row) }];
}
