import { grouped } from '../../engine/words.js';
import type { TableColumn } from '../../report/html/page-data.js';
import { classOf, otherNames, rowFinder } from '../../report/html/row-names.js';
import { button, element, find } from './dom.js';

const PAGE_ROWS = 25;
const PRINTED_ROWS = 500;

/** Rows without a figure go last in either direction. */
function comparer({ keys, texts }: TableColumn, sign: number): (a: number, b: number) => number {
  if (keys === undefined) {
    const { compare } = new Intl.Collator('en', { numeric: true });
    return (a, b) => sign * compare(texts[a], texts[b]);
  }
  return (a, b) => Number(keys[a] === null) - Number(keys[b] === null) || sign * ((keys[a] ?? 0) - (keys[b] ?? 0));
}

function rowOf(columns: readonly TableColumn[], row: number): HTMLElement {
  const cells = columns.map((column, at) => element('td', { className: classOf(column, at, row) }, column.texts[row]));
  cells[0].dataset.also = otherNames(columns, row);
  return element('tr', {}, ...cells);
}

/** Turns the plain table into one that sorts, filters and pages. It returns a switch for the longer table of print. */
export function enlivenTable(section: HTMLElement, columns: readonly TableColumn[]): (printing: boolean) => void {
  const order = columns[0].texts.map((_, row) => row);
  if (order.length < 2) return () => {};
  const headings = [...section.querySelectorAll('th')];
  const example = [(columns[0].prefix ?? '') + columns[0].texts[0], otherNames(columns, 0)].join(' ').trim();
  const filter = element('input', { type: 'search', placeholder: `such as ${example}` });
  const status = element('span', { role: 'status' });
  const previous = button('Previous', () => show(first - PAGE_ROWS));
  const next = button('Next', () => show(first + PAGE_ROWS));
  let findRows: ReturnType<typeof rowFinder> | undefined;
  let first = 0;

  function wantedRows(): number[] {
    if (filter.value.trim() === '') return order;
    findRows ??= rowFinder(columns);
    const found = findRows(filter.value);
    return order.filter((row) => found.has(row));
  }

  function show(from: number, count = PAGE_ROWS): void {
    const rows = wantedRows();
    const page = rows.slice(from, from + count);
    find('tbody', section).replaceChildren(...page.map((row) => rowOf(columns, row)));
    first = from;
    previous.disabled = from === 0;
    next.disabled = from + count >= rows.length;
    status.textContent =
      rows.length === 0
        ? 'No row has all of those words.'
        : `Rows ${grouped(from + 1)} to ${grouped(from + page.length)} of ${grouped(rows.length)}`;
  }

  function sortBy(index: number): void {
    const was = headings[index].ariaSort;
    const descending = was === null ? columns[index].keys !== undefined : was === 'ascending';
    for (const heading of headings) heading.ariaSort = null;
    headings[index].ariaSort = descending ? 'descending' : 'ascending';
    order.sort(comparer(columns[index], descending ? -1 : 1));
    show(0);
  }

  const controls = columns.map(({ heading }, index) => button(heading, () => sortBy(index)));
  function showHeadings(plain: boolean): void {
    for (const [index, heading] of headings.entries())
      heading.firstChild?.replaceWith(plain ? columns[index].heading : controls[index]);
  }

  showHeadings(false);
  filter.oninput = () => show(0);
  if (order.length > PAGE_ROWS) {
    find('.scrolls', section).before(element('label', { className: 'filter note' }, 'Filter', filter));
    find('.pager', section).replaceChildren(previous, next, status);
  }
  show(0);
  return (printing) => {
    // Chromium repeats a table's headings on each sheet, but not the buttons among them.
    showHeadings(printing);
    show(0, printing ? PRINTED_ROWS : PAGE_ROWS);
  };
}
