/** The top of the page: the question, the answer, any warnings and the main figures. */

import type { SolvedCell } from '../../analysis/solving/cell-results.js';
import { grouped, listed, plural } from '../../engine/words.js';
import type { KeyFigure } from '../presenters/outline.js';
import type { Presenter } from '../presenters/presenter.js';
import { intervalTitle, type ResultView } from '../view.js';
import { level } from '../words/figures.js';
import { relationIn } from '../words/labels.js';
import { changedRules } from '../words/rules-played.js';
import { extentOf } from '../words/settings.js';
import { factorsOf, settingLabel, strategyFamily } from './factors.js';
import { type Content, html, type Markup } from './markup.js';
import { lengthMeasure, type Measure, objectiveMeasure, scoreMeasure } from './measures.js';

/** More than a few would push the charts out of sight. */
const SOLUTIONS_WITH_NOTES = { most: 12, unfolded: 3 };

export function titleOf({ view, outline }: Presenter): string {
  const { facts, experiment, cells } = view;
  if (experiment.name !== facts.name) return experiment.name;
  if (outline !== undefined) return `${facts.title}: ${outline.subject}`;
  const factors = factorsOf(view);
  const varied = factors
    .filter(({ kind }) => !experiment.roundRobin || kind === 'sweep' || kind === 'variant')
    .map(({ kind, title }) => (kind === 'sweep' ? title : kind));
  const steady = (side: 'strategy' | 'opponent') =>
    factors.some(({ kind }) => kind === side) ? '' : strategyFamily(cells[0], side);
  const relation = relationIn(cells[0]);
  const lineup = [steady('strategy'), steady('opponent') && `${relation} ${steady('opponent')}`]
    .filter(Boolean)
    .join(' ');
  const subject = experiment.roundRobin ? 'a round robin' : lineup;
  const joint = subject.startsWith(`${relation} `) ? ' ' : ': ';
  return `${facts.title}${subject && joint + subject}${varied.length > 0 ? `, by ${listed(varied)}` : ''}`;
}

function keyFigures(view: ResultView): KeyFigure[] {
  const { cells, experiment } = view;
  const ofMeasure = ({ title, read }: Measure): KeyFigure[] => {
    const measured = cells.length === 1 && cells[0].length !== null ? read(cells[0]) : null;
    if (measured === null) return [];
    const { reading, range, exact } = measured;
    const known = reading.low === reading.high ? 'in every game' : `${level(experiment.confidence)} interval ${range}`;
    const interval = reading.low === null ? range : known;
    return [[title, reading.text, exact === undefined ? interval || 'exact' : `${interval}; exactly ${exact}`]];
  };
  const measures = [objectiveMeasure(view), lengthMeasure(view), scoreMeasure];
  const figures = measures.filter(({ title }, at) => at === 0 || title !== measures[0].title).flatMap(ofMeasure);
  const [{ games, outcomes }] = cells;
  if (games === null || cells.length > 1) return figures;
  const unfinished = outcomes.open > 0 ? `${grouped(outcomes.open)} unfinished` : 'all finished';
  return [...figures, ['Games', grouped(games), unfinished]];
}

export function solutionNotes(view: ResultView, cells: readonly SolvedCell[]): Markup | false {
  if (cells.length > SOLUTIONS_WITH_NOTES.most) return false;
  const factors = factorsOf(view);
  const [{ notes, dominated }] = cells;
  const items =
    cells.length === 1
      ? notes.map((note) => html`<li>${note}</li>`)
      : cells.map(
          (cell) =>
            cell.notes.length > 0 && html`<li><b>${settingLabel(factors, cell)}:</b> ${cell.notes.join(' ')}</li>`,
        );
  if (cells.length > SOLUTIONS_WITH_NOTES.unfolded && items.some(Boolean))
    return html`<details><summary>What optimal play is like under each set of rules</summary><ul class="remarks">${items}</ul></details>`;
  const pairs = dominated.map(({ action, by }) => `${action} (${by})`).join(', ');
  const list = html`<details><summary>The dominated moves, each with one that is never worse and sometimes better</summary>
<p class="note">${pairs}</p></details>`;
  return html`<ul class="remarks">${items}</ul>${cells.length === 1 && dominated.length > 0 && list}`;
}

function scope({ view, title, outline }: Presenter): string {
  const [{ facts, experiment, cells }, interval] = [view, intervalTitle(view)];
  const games = cells.reduce((sum, cell) => sum + (cell.games ?? 0), 0);
  return [
    experiment.name !== facts.name && facts.title,
    title,
    cells.length > 1 && extentOf(cells),
    ...(outline?.scope ?? [games > 0 && plural(games, 'game')]),
    interval && cells.length > 1 && `${interval}s`,
    experiment.swapSeats && 'seats swapped',
  ]
    .filter(Boolean)
    .join(' · ');
}

/** A solution goes on to say how to play. */
export type GuidingPresenter = Presenter & { guide?(): Content };

export function pageTop(presenter: GuidingPresenter): Markup {
  const { view, outline, remarks, guide } = presenter;
  const [{ description }, { primer }] = [view.experiment, view.facts];
  const changed = changedRules(view);
  const figures = (outline?.keyFigures ?? keyFigures(view)).map(
    ([name, value, detail]) => html`<div><dt>${name}</dt><dd><b>${value}</b> <span>${detail}</span></dd></div>`,
  );
  return html`<header>
<p class="scope">${scope(presenter)}</p>
<h1>${titleOf(presenter)}</h1>
${description && html`<p class="question">${description}</p>`}
<p id="finding">${view.finding}</p>
${view.warnings.map((warning) => html`<p class="warning"><b>Warning.</b> ${warning}</p>`)}
${primer && html`<p class="note">${primer.about?.replace(/(?<![.!?])$/, '.')} <a href="#game">About the game${primer.rulebook ? ', and how it is played' : ''}</a>.</p>`}
${changed.length > 0 && html`<p class="note">Played with <a href="#rules">changed rules</a>: ${changed.join(', ')}.</p>`}
${remarks?.()}
${figures.length > 0 && html`<dl class="key-figures">${figures}</dl>`}
</header>
${guide?.()}${outline?.sections}`;
}
