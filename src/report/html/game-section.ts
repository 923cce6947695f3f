/** "The game": what it is, how its actions are written, and what each strategy plays. */
import type { AnyRecord } from '../../analysis/provenance.js';
import { listed } from '../../engine/words.js';
import type { Presenter } from '../presenters/presenter.js';
import { settingsText } from '../words/labels.js';
import { rulesAsPlayed } from '../words/rules-played.js';
import { strategyLines } from '../words/strategy-lines.js';
import { html, type Markup } from './markup.js';

/** A record from before these words were kept has no such section. */
export function gameSection({ plan }: AnyRecord, { view, otherStrategies = [] }: Presenter): Markup | false {
  const { primer, actionName, title } = view.facts;
  if (primer === undefined) return false;
  const { about, rulebook = [], rules, example } = primer;
  const varied = rulesAsPlayed(view).filter(({ mark }) => mark === 'varies');
  const written = settingsText(Object.fromEntries(varied.map(({ name }) => [name, rules[name]])));
  const lines = strategyLines(primer, plan.strategies, otherStrategies, actionName);
  const amounts = example?.amounts.map(([name, amount]) => `${name} ${amount}`) ?? [];
  const untold = `The code of ${title} has no rulebook to show here. Its author can add one as howToPlay.`;
  return html`<section id="game">
<h2>The game</h2>
${about && html`<p>${about}</p>`}
${rulebook.map((paragraph) => html`<p>${paragraph}</p>`)}
${rulebook.length === 0 && html`<p class="note">${untold}</p>`}
${rulebook.length > 0 && written && html`<p class="note">This is the game with ${written}. <a href="#rules">The rules</a> give the other values that were played.</p>`}
${example && html`<p>The ${actionName} <b>${example.action}</b> means ${listed(amounts)}.</p>`}
${lines.length > 0 && html`<h3>The strategies</h3><dl class="pairs">${lines.map(([name, line]) => html`<dt>${name}</dt><dd>${line}</dd>`)}</dl>`}
</section>`;
}
