/** A solution's opening as text, which needs no script. */
import type { SolvedCell } from '../../analysis/solving/cell-results.js';
import { chance } from '../words/figures.js';
import { hasOneMix, hasOtherMixes, heaviestFirst, mixText, openingSeats } from '../words/openings.js';
import { useColumns } from './category-use.js';
import { html, type Markup } from './markup.js';
import type { TableColumn } from './page-data.js';
import { plainTable } from './plain-table.js';

const MOST_IN_A_ROW = 8;

/** For a lone cell. */
export function mixSection(cell: SolvedCell): Markup | false {
  const seats = openingSeats(cell);
  const tables = seats
    .filter((seat) => hasOneMix(cell, seat))
    .map((seat) => {
      const heading = `Opening move${seats.length > 1 ? ` of seat ${seat + 1}` : ''}`;
      const rows = heaviestFirst(cell.mix[seat]).map(([action, weight]) => [action, chance(weight)]);
      return html`${plainTable(heading, [heading, '>Chance of playing it'], rows)}
${hasOtherMixes(cell, seat) && html`<p class="note">This is one of several openings that are equally good.</p>`}`;
    });
  return tables.length > 0 && html`<section id="mix"><h2>The opening</h2>${tables}</section>`;
}

/** For the table of several. */
export function mixColumns(cells: readonly SolvedCell[]): TableColumn[] {
  if (cells.length === 1 || cells.every(({ mix }) => Object.keys(mix[0]).length === 0)) return [];
  return [
    ...useColumns(cells),
    { heading: 'Opening mix', unit: "seat 1's", texts: cells.map((cell) => mixText(cell, MOST_IN_A_ROW)) },
  ];
}
