import { grouped } from '../../engine/words.js';
import type { ResultView } from '../view.js';
import { basisOf } from '../words/basis.js';
import { cycleText, rulesOf } from '../words/lineups.js';
import { html, type Markup } from './markup.js';

const MOST = { ruleSets: 100, open: 12 };

/** The rings of a round robin in which each strategy beats the next, under each rule set. */
export function cyclesSection(view: ResultView): Markup | false {
  const cyclic = view.roundRobins.filter(({ cycles }) => cycles.length > 0);
  const items = cyclic.slice(0, MOST.ruleSets).flatMap((table) => {
    const rules = rulesOf(view, table);
    return table.cycles.map((cycle) => html`<li>${rules && html`<b>With ${rules}:</b> `}${cycleText(cycle)}.</li>`);
  });
  const list = html`<ul class="remarks">${items}</ul>`;
  const rest =
    cyclic.length > MOST.ruleSets &&
    ` These are under the first ${MOST.ruleSets} of ${grouped(cyclic.length)} rule sets that have one.`;
  return (
    items.length > 0 &&
    html`<section id="cycles">
<h2>Cycles</h2>
<p class="note">As in rock, paper, scissors, each ${basisOf(view).clearly}beats the next, so which is best depends on the opponent.${rest}</p>
${items.length > MOST.open ? html`<details><summary>${items.length} cycles</summary>${list}</details>` : list}
</section>`
  );
}
