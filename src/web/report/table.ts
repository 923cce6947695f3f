import { grouped } from '../../engine/words.js';
import type { TableColumn } from '../../report/html/page-data.js';
import { button, element, find } from './dom.js';

const PAGE_ROWS = 25;

/** Rows without a figure go last in either direction. */
function comparer({ keys, texts }: TableColumn, sign: number): (a: number, b: number) => number {
  if (keys === undefined) {
    const { compare } = new Intl.Collator('en', { numeric: true });
    return (a, b) => sign * compare(texts[a], texts[b]);
  }
  return (a, b) => Number(keys[a] === null) - Number(keys[b] === null) || sign * ((keys[a] ?? 0) - (keys[b] ?? 0));
}

/** Turns the plain table into one that sorts, filters and pages. */
export function enlivenTable(section: HTMLElement, columns: readonly TableColumn[]): void {
  const order = columns[0].texts.map((_, row) => row);
  if (order.length < 2) return;
  const headings = [...section.querySelectorAll('th')];
  const names = columns.filter(({ keys }) => keys === undefined);
  const filter = element('input', { type: 'search', placeholder: 'Filter by name', ariaLabel: 'Filter by name' });
  const status = element('span', { role: 'status' });
  const previous = button('Previous', () => show(first - PAGE_ROWS));
  const next = button('Next', () => show(first + PAGE_ROWS));
  let first = 0;

  function show(from: number): void {
    const wanted = filter.value.trim().toLowerCase();
    const rows = wanted
      ? order.filter((row) => names.some(({ texts }) => texts[row].toLowerCase().includes(wanted)))
      : order;
    const page = rows.slice(from, from + PAGE_ROWS);
    const cells = (row: number) =>
      columns.map(({ texts, keys }) => element('td', { className: keys ? 'figure' : '' }, texts[row]));
    find('tbody', section).replaceChildren(...page.map((row) => element('tr', {}, ...cells(row))));
    first = from;
    previous.disabled = from === 0;
    next.disabled = from + PAGE_ROWS >= rows.length;
    status.textContent =
      rows.length === 0
        ? 'No cell has that name.'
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

  headings.forEach((heading, index) => {
    heading.replaceChildren(button(columns[index].heading, () => sortBy(index)));
  });
  headings[0].ariaSort = 'ascending';
  filter.oninput = () => show(0);
  if (order.length > PAGE_ROWS) {
    find('.pager', section).replaceChildren(previous, next, status, ...(names.length > 0 ? [filter] : []));
  }
  show(0);
}
