import type { CellView } from '../../analysis/cell-view.js';
import { intervalTitle, type ResultView } from '../view.js';
import { meanText, percent, percentRange } from '../words/figures.js';
import { seatsText } from '../words/lineups.js';
import { type Block, firstRows } from './blocks.js';

/** Every player of every line-up that `--seats` gave. */
export function lineupBlock(view: ResultView): Block {
  const [{ cells, experiment }, interval] = [view, intervalTitle(view)];
  const played = cells.filter(({ games, players }) => games !== 0 && players > 1);
  if (experiment.seats.length === 0 || played.length === 0) return false;
  const [several, scored] = [cells.length > 1, played.every(({ scores }) => scores.length > 0)];
  const row = ([cell, player]: readonly [CellView, number]) => [
    ...(several ? [String(cell.number)] : []),
    player + 1,
    cell.strategies[player],
    percent(cell.playerShares[player]),
    ...(interval ? [percentRange(cell.playerShares[player])] : []),
    ...(scored ? [meanText(cell.scores[player])] : []),
  ];
  const headings = [
    several && '>Cell',
    '>Player',
    'Strategy',
    '>Share',
    interval && `>${interval}`,
    scored && '>Score',
  ];
  const seats = played.flatMap((cell) => cell.strategies.map((_, player) => [cell, player] as const));

  return {
    ...firstRows(
      headings.filter((heading) => heading !== false),
      seats,
      row,
      'players.csv',
    ),
    above: `Each player, ${seatsText(view, played[0].players)}:`,
  };
}
