import type { Chart } from '../charts/chart.js';
import { html, type Markup } from './markup.js';

/** Narrow charts stand in pairs; one without a neighbour takes the whole width. */
function widths(charts: readonly Chart[]): boolean[] {
  let waiting = false;
  return charts.map(({ wide }, index) => {
    const paired = waiting || (!wide && charts[index + 1]?.wide === false);
    waiting = paired && !waiting;
    return !paired;
  });
}

export function chartSection(charts: readonly Chart[]): Markup | false {
  const wide = widths(charts);
  const figures = charts.map(
    ({ title, caption }, index) => html`<figure${wide[index] && html` class="wide"`}>
<figcaption><h2>${title}</h2><p class="note">${caption}</p></figcaption>
<div class="plot"></div>
</figure>`,
  );
  return (
    charts.length > 0 &&
    html`<noscript><p class="note">The charts need scripts. Their figures are in the table.</p>
<style>#charts { display: none }</style></noscript>
<section id="charts" aria-label="Charts">${figures}</section>`
  );
}
