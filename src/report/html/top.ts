/** The top of the page: the question, the answer, any warnings and the main figures. */

import type { Result, SolveResult } from '../../analysis/results.js';
import { grouped, listed, plural } from '../../engine/words.js';
import { level } from '../words/figures.js';

import { factorsOf, settingLabel, strategyFamily } from './factors.js';
import { html, type Markup } from './markup.js';
import { lengthMeasure, type Measure, scoreMeasure, shareMeasure } from './measures.js';
import { changedRules } from './rules-section.js';

const METHODS = { run: 'Simulation', exact: 'Exact result', solve: 'Optimal play' };
const MOST_SOLUTIONS_WITH_NOTES = 12;

type KeyFigure = [name: string, value: string, detail: string];

export function titleOf(result: Result): string {
  const { facts, experiment, cells } = result;
  if (experiment.name !== facts.name) return experiment.name;
  const factors = factorsOf(result);
  const varied = factors
    .filter(({ kind }) => !experiment.roundRobin || kind === 'sweep' || kind === 'variant')
    .map(({ kind, title }) => (kind === 'sweep' ? title : kind));
  const steady = (side: 'strategy' | 'opponent') =>
    factors.some(({ kind }) => kind === side) ? '' : strategyFamily(cells[0], side);
  const lineup = [steady('strategy'), steady('opponent') && `against ${steady('opponent')}`].filter(Boolean).join(' ');
  const subject = experiment.roundRobin ? 'a round robin' : lineup;
  const joint = subject.startsWith('against ') ? ' ' : ': ';
  return `${facts.title}${subject && joint + subject}${varied.length > 0 ? `, by ${listed(varied)}` : ''}`;
}

function keyFigures(result: Result): KeyFigure[] {
  const { cells, experiment } = result;
  const ofMeasure = ({ title, read }: Measure): KeyFigure[] => {
    const measured = cells.length === 1 && cells[0].length !== null ? read(cells[0]) : null;
    if (measured === null) return [];
    const { reading, range, exact } = measured;
    const known = reading.low === reading.high ? 'in every game' : `${level(experiment.confidence)} interval ${range}`;
    const interval = reading.low === null ? range : known;
    return [[title, reading.text, exact === undefined ? interval || 'exact' : `${interval}; exactly ${exact}`]];
  };
  const figures = [shareMeasure(result), lengthMeasure(result), scoreMeasure].flatMap(ofMeasure);
  if (result.kind !== 'run' || cells.length > 1) return figures;
  const [{ games, unfinished }] = result.cells;
  return [...figures, ['Games', grouped(games), unfinished > 0 ? `${grouped(unfinished)} unfinished` : 'all finished']];
}

function solutionNotes(result: SolveResult): Markup | false {
  const { cells } = result;
  if (cells.length > MOST_SOLUTIONS_WITH_NOTES) return false;
  const factors = factorsOf(result);
  const [{ notes, dominated }] = cells;
  const items =
    cells.length === 1
      ? notes.map((note) => html`<li>${note}</li>`)
      : cells.map(
          (cell) =>
            cell.notes.length > 0 && html`<li><b>${settingLabel(factors, cell)}:</b> ${cell.notes.join(' ')}</li>`,
        );
  const pairs = dominated.map(({ action, by }) => `${action} (${by})`).join(', ');
  const list = html`<details><summary>The dominated moves, each with one that is never worse and sometimes better</summary>
<p class="note">${pairs}</p></details>`;
  return html`<ul class="remarks">${items}</ul>${cells.length === 1 && dominated.length > 0 && list}`;
}

function scope(result: Result): string {
  const { facts, experiment, cells } = result;
  const games = result.kind === 'run' ? result.cells.reduce((sum, cell) => sum + cell.games, 0) : 0;
  return [
    experiment.name !== facts.name && facts.title,
    METHODS[result.kind],
    cells.length > 1 && plural(cells.length, 'cell'),
    result.kind === 'run' && plural(games, 'game'),
    result.kind === 'run' && cells.length > 1 && `${level(experiment.confidence)} intervals`,
    experiment.swapSeats && 'seats swapped',
  ]
    .filter(Boolean)
    .join(' · ');
}

export function pageTop(result: Result): Markup {
  const { description } = result.experiment;
  const changed = changedRules(result);
  const figures = keyFigures(result).map(
    ([name, value, detail]) => html`<div><dt>${name}</dt><dd><b>${value}</b> <span>${detail}</span></dd></div>`,
  );
  return html`<header>
<p class="scope">${scope(result)}</p>
<h1>${titleOf(result)}</h1>
${description && html`<p class="question">${description}</p>`}
<p id="finding">${result.finding}</p>
${result.warnings.map((warning) => html`<p class="warning"><b>Warning.</b> ${warning}</p>`)}
${changed.length > 0 && html`<p class="note">Played with <a href="#rules">changed rules</a>: ${changed.join(', ')}.</p>`}
${result.kind === 'solve' && solutionNotes(result)}
${figures.length > 0 && html`<dl class="key-figures">${figures}</dl>`}
</header>`;
}
