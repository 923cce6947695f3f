import { html, type Markup } from './markup.js';

import { SHORT } from './row-names.js';

/** A heading that starts with ">" is of figures. `label` names the table for a reader who cannot see it. */
export function plainTable(label: string, headings: readonly string[], rows: readonly (readonly string[])[]): Markup {
  const align = (column: number) => headings[column].startsWith('>') && html` class="figure"`;
  return html`<div class="scrolls" tabindex="0" role="group" aria-label="${label}"><table>
<thead><tr>${headings.map((heading, column) => html`<th scope="col"${align(column)}>${heading.replace(/^>/, '')}</th>`)}</tr></thead>
<tbody>${rows.map((row) => html`<tr>${row.map((text, column) => html`<td${align(column) || (column > 0 && text.length > SHORT && html` class="prose"`)}>${text}</td>`)}</tr>\n`)}</tbody>
</table></div>`;
}
