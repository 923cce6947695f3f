import { listed } from '../../engine/words.js';
import type { ResultView } from '../view.js';
import { settingsText } from '../words/labels.js';
import { rulesAsPlayed } from '../words/rules-played.js';
import { html, type Markup } from './markup.js';

const MOST_VALUES = 12;

export function rulesSection(view: ResultView): Markup | false {
  const { preset, variants } = view.experiment;
  const rows = rulesAsPlayed(view).map(
    ({ name, values, mark, usual, about, houseRule }) => html`<tr${mark && html` class="marked"`}>
<th scope="row">${name}</th>
<td>${listed(values, 'and', MOST_VALUES)}${mark && html` <span class="tag">${mark}</span> <span class="note">default ${usual}</span>`}</td>
<td>${about}${houseRule && html`<div class="note"><span class="tag house">house rule</span> ${houseRule}</div>`}</td>
</tr>`,
  );
  const named = variants.map(({ name, rules }) => html`<dt>${name}</dt><dd>${settingsText(rules) || 'no change'}</dd>`);
  return (
    rows.length > 0 &&
    html`<section id="rules">
<h2>The rules</h2>
${preset !== null && html`<p class="note">From the preset ${preset}.</p>`}
<table><thead><tr><th scope="col">Rule</th><th scope="col">Value</th><th scope="col">Meaning</th></tr></thead>
<tbody>${rows}</tbody></table>
${named.length > 0 && html`<h3>Variants</h3><dl class="pairs">${named}</dl>`}
</section>`
  );
}
