import { printRuleValue, type RuleValues } from '../../engine/rules.js';
import { listed } from '../../engine/words.js';
import type { ResultView } from '../view.js';
import { html, type Markup } from './markup.js';

const MOST_VALUES = 12;

function rulesAsPlayed({ facts, cells, experiment }: ResultView) {
  return Object.entries(facts.rules).map(([name, rule]) => {
    const values = [...new Set(cells.map((cell) => printRuleValue(cell.rules[name])))];
    const usual = printRuleValue(rule.default);
    const set = [experiment.rules, experiment.sweep, ...experiment.variants.map(({ rules }) => rules)].some(
      (rules) => name in rules,
    );
    // A default that follows other rules moves with them, which is no change of its own.
    const own = set || rule.follows === undefined;
    const mark = own && (values.length > 1 ? 'varies' : values[0] !== usual && 'changed');
    return { ...rule, name, values, mark, usual: rule.follows ?? usual };
  });
}

/** The rules that differ from their defaults in the same way in every cell, as `name=value`. */
export const changedRules = (view: ResultView): string[] =>
  rulesAsPlayed(view).flatMap(({ name, values, mark }) => (mark === 'changed' ? `${name}=${values[0]}` : []));

const settings = (rules: RuleValues): string =>
  Object.entries(rules)
    .map(([name, value]) => `${name}=${printRuleValue(value)}`)
    .join(', ');

export function rulesSection(view: ResultView): Markup | false {
  const { preset, variants } = view.experiment;
  const rows = rulesAsPlayed(view).map(
    ({ name, values, mark, usual, about, houseRule }) => html`<tr${mark && html` class="marked"`}>
<th scope="row">${name}</th>
<td>${listed(values, 'and', MOST_VALUES)}${mark && html` <span class="tag">${mark}</span> <span class="note">default ${usual}</span>`}</td>
<td>${about}${houseRule && html`<div class="note"><span class="tag house">house rule</span> ${houseRule}</div>`}</td>
</tr>`,
  );
  const named = variants.map(({ name, rules }) => html`<dt>${name}</dt><dd>${settings(rules) || 'no change'}</dd>`);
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
