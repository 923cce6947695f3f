import type { SolvedCell, SolveResult } from '../../analysis/results.js';
import { capitalised, listed } from '../../engine/words.js';
import { percent } from '../words/figures.js';
import { cellLabel, rulesLabel } from '../words/labels.js';
import { hasOneMix, hasOtherMixes, replyText } from '../words/openings.js';
import { columns, firstRows, sections } from './layout.js';
import { exactCell } from './one-cell.js';

const heaviestFirst = (mix: Record<string, number>) => Object.entries(mix).sort(([, a], [, b]) => b - a);

/** The seats worth showing: those that open the game, less any that play as seat 1 does. */
function openingSeats({ mix }: SolvedCell): number[] {
  const text = (seat: number) =>
    heaviestFirst(mix[seat])
      .map(([action, weight]) => action + weight.toFixed(8))
      .join();
  return mix.map((_, seat) => seat).filter((seat) => text(seat) !== '' && (seat === 0 || text(seat) !== text(0)));
}

function useTable(cell: SolvedCell, seat: number, title: string): string | false {
  const ranges = hasOtherMixes(cell, seat) ? cell.useRange?.[seat] : undefined;
  const names = Object.keys({ ...cell.use[seat], ...ranges });
  const row = (name: string) => [
    name,
    (cell.use[seat][name] ?? 0).toFixed(3),
    ...(ranges ? [`${ranges[name].least.toFixed(3)} to ${ranges[name].most.toFixed(3)}`] : []),
  ];
  return names.length > 0 && columns([title, '>Mean use', ...(ranges ? ['>In all optimal play'] : [])], names.map(row));
}

function oneSolution(cell: SolvedCell, result: SolveResult): string {
  const seats = openingSeats(cell).filter((seat) => seat === 0 || cell.strategies[seat] === 'optimal');
  const whose = (seat: number) => (seats.length > 1 ? ` of seat ${seat + 1}` : '');
  const { dominated, bestReplies, actions } = cell;
  return sections([
    exactCell(cell, result),
    ...seats.flatMap((seat) => [
      hasOneMix(cell, seat) &&
        firstRows(
          [`Opening move${whose(seat)}`, '>Weight'],
          heaviestFirst(cell.mix[seat]),
          ([action, value]) => [action, percent({ value })],
          'mix.csv',
        ),
      useTable(cell, seat, `Category${whose(seat)}`),
    ]),
    dominated.length > 0 &&
      `Dominated, ${dominated.length} of ${actions} (another is never worse, and sometimes better):\n` +
        listed(
          dominated.map(({ action }) => action),
          'and',
          120,
        )
          .replace(/(.{1,98})(?: |$)/g, '  $1\n')
          .trimEnd(),
    bestReplies.length > 0 &&
      columns(
        ['Against', 'Best reply opens with', '>Its share'],
        bestReplies.map((reply) => [reply.against, replyText(reply), percent({ value: reply.share })]),
      ),
    cell.notes.join('\n'),
  ]);
}

export function solutionTables(result: SolveResult): string {
  const { cells } = result;
  if (cells.length === 1) return oneSolution(cells[0], result);
  const measures = Object.keys(cells[0].use[0] ?? {});
  const label = new Set(cells.map((cell) => cell.strategies[1])).size > 1 ? cellLabel : rulesLabel;
  const row = (cell: SolvedCell) => {
    const mix = heaviestFirst(cell.mix[0]);
    const heaviest = mix.slice(0, 3).map(([action, weight]) => `${action} ${(weight * 100).toFixed(1)}%`);
    const use = measures.map((name) => cell.use[0][name]?.toFixed(2) ?? '');
    const start = [label(cell), percent({ value: cell.value })];
    if (!hasOneMix(cell, 0)) return [...start, '', ...use, 'depends on the position'];
    const others = hasOtherMixes(cell, 0) ? ' (one of several)' : '';
    return [
      ...start,
      `${mix.length} of ${cell.actions}`,
      ...use,
      heaviest.join(', ') + (mix.length > 3 ? ', ...' : '') + others,
    ];
  };
  return columns(
    ['Setting', '>Share', '>Played', ...measures.map((name) => `>${capitalised(name)}`), 'Opening mix'],
    cells.map(row),
  );
}
