/** "How to play": the likeliest positions, and the place where the page's script draws the map. */
import type { SolvedCell } from '../../analysis/solving/cell-results.js';
import type { Guide } from '../../analysis/solving/guide.js';
import { grouped, plural } from '../../engine/words.js';
import { POLICY_FILE } from '../csv/policy.js';
import type { ResultView } from '../view.js';
import { likeliestTable } from '../words/guide.js';
import { countOf } from '../words/settings.js';
import { factorsOf, settingLabel } from './factors.js';
import { dataScript, html, Markup } from './markup.js';

import { plainTable } from './plain-table.js';

function likeliest(cell: SolvedCell, guide: Guide): Markup | false {
  const { headings, rows, key } = likeliestTable(cell, guide);
  return (
    rows.length > 0 &&
    html`<h3>The likeliest positions</h3>
<div class="positions">${plainTable('The likeliest positions', headings, rows)}</div>
<p class="note">Per game is how often a position comes up. ${key.join(' ')}</p>`
  );
}

function guideFor(cell: SolvedCell, guide: Guide, index: number): Markup {
  const { map, decisions } = guide;
  const scope =
    map.positions < decisions
      ? `the likeliest ${grouped(map.positions)} of the ${grouped(decisions)} decisions`
      : `all ${plural(decisions, 'decision')}`;
  const data = dataScript(`map-${index}`, { map, start: guide.likeliest[0]?.state ?? {} });
  return html`<h3>The best action, by position</h3>
<p class="note">Pick two fields of the game's state, and a value for each of the others. The map holds ${scope} that can
arise. Where several actions are equally good, it shows one.</p>
<noscript><p class="note">The map needs scripts.</p></noscript>
<div class="action-map" data-source="map-${index}"></div>
${new Markup(data)}${likeliest(cell, guide)}`;
}

export function guideSection(view: ResultView, cells: readonly SolvedCell[]): Markup | false {
  const factors = factorsOf(view);
  const guides = cells.flatMap((cell, index) => {
    if (cell.guide === undefined) return [];
    const body = guideFor(cell, cell.guide, index);
    if (cells.length === 1) return body;
    return html`<details${index === 0 && html` open`}><summary>${settingLabel(factors, cell)}</summary>${body}</details>`;
  });
  const whole = view.experiment.policy
    ? html`<a href="${POLICY_FILE}">${POLICY_FILE}</a>, beside this page in its run folder, has`
    : `With --policy, sim solve also writes ${POLICY_FILE}, which has`;
  const some = guides.length < cells.length && `This shows ${guides.length} of the ${countOf(cells)}. `;
  return (
    guides.length > 0 &&
    html`<section id="guide">
<h2>How to play</h2>
${guides}
<p class="note">${some}${whole} a row for every position.</p>
</section>`
  );
}
