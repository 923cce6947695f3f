/** How every player of a line-up did, where `--seats` gave each a strategy. */
import type { CellView, Figure } from '../../analysis/cell-view.js';
import { type Chart, chart, tip, type View } from '../charts/chart.js';
import { dots } from '../charts/dots.js';
import { hasRate, type ResultView } from '../view.js';
import { cellLabel } from '../words/labels.js';
import { seatsText } from '../words/lineups.js';
import { scaleOf } from '../words/scale.js';
import { countOf } from '../words/settings.js';
import { evenShare, intervalNote, measuredText, ofMean, ofRate, sentences, shareNote } from './measures.js';

const MOST_CELLS = 40;

function viewOf(cell: CellView, label: string, title: 'Share' | 'Mean score', figures: readonly Figure[]): View {
  const ofShares = title === 'Share';
  const rows = figures.map((figure, player) => {
    const measured = (ofShares ? ofRate : ofMean)(figure);
    const name = `${player + 1}: ${cell.strategies[player]}`;
    return { ...measured.reading, label: name, tip: tip(`Player ${name}`, measuredText(title, measured)) };
  });
  const spec = dots(rows, 'Player', { title, format: ofShares ? '%' : ',f' }, ofShares ? evenShare([cell]) : undefined);
  return { label: [title, label].filter(Boolean).join(', '), spec };
}

export function playersChart(view: ResultView): Chart[] {
  const cells = view.cells.filter((cell) => cell.players > 1 && cell.games !== 0 && hasRate(cell));
  if (view.experiment.seats.length === 0 || cells.length === 0) return [];
  const byScore = ['score', 'margin'].includes(scaleOf(view).measure);
  const views = cells.slice(0, MOST_CELLS).flatMap((cell) => {
    const label = view.cells.length > 1 ? cellLabel(cell) : '';
    const both = [viewOf(cell, label, 'Share', cell.playerShares), viewOf(cell, label, 'Mean score', cell.scores)];
    return byScore ? both.reverse() : both;
  });
  const caption = sentences(
    `Each plays ${seatsText(view, cells[0].players)}.`,
    shareNote(view, true),
    intervalNote(view, 'lines'),
    cells.length > MOST_CELLS && `The menu has the first ${countOf(cells, MOST_CELLS)}, and players.csv has all.`,
  );
  return chart('How each player does', caption, views);
}
