import type { TuneResult } from '../../analysis/tuning/results.js';
import { objectiveIn } from '../../engine/objective.js';
import { printRuleValue } from '../../engine/rules.js';
import { grouped } from '../../engine/words.js';
import { type Content, html } from '../html/markup.js';
import { sentences } from '../html/measures.js';
import type { TableColumn } from '../html/page-data.js';
import { plainTable } from '../html/plain-table.js';
import type { KeyFigure, Outline } from '../presenters/outline.js';
import { level } from '../words/figures.js';
import { roughText } from './charts.js';
import { meaningOf, measuresIn, rangeText } from './measures.js';
import { candidatesGrid, effectsGrid, effectsNote, questionLines } from './tables.js';

export function keyFigures(result: TuneResult): KeyFigure[] {
  const { candidates, experiment } = result;
  return candidates.slice(0, 1).flatMap((best) =>
    measuresIn(result).map((measure): KeyFigure => {
      const figure = best.measures[measure.name];
      const bounds = experiment.exact ? 'over all optimal play' : `${level(experiment.confidence)} interval`;
      const known = figure.low === figure.high ? 'exact' : `${bounds} ${measure.range(figure)}`;
      const wanted = measure.target && `; the target is ${rangeText(measure)}`;
      return [measure.title, measure.text(figure), known + (wanted ?? '')];
    }),
  );
}

function orderNote({ candidates, experiment }: TuneResult): string | false {
  if (candidates.length < 2) return false;
  if (!candidates[0].met) return 'The nearest to the targets comes first.';
  if (objectiveIn(experiment) !== undefined) return 'These differ clearly from each other, and the best comes first.';
  return 'These differ clearly from each other. Those that change the fewest rules come first, and then those that change them least.';
}

export function tuneSections(result: TuneResult): Content {
  const [grid, steps] = [candidatesGrid(result, true), effectsGrid(result)];
  const meanings = measuresIn(result).flatMap((measure) => meaningOf(measure, result) ?? []);
  const asked = questionLines(result).map(
    ([heading, lines]) => html`<dt>${heading}</dt><dd>${lines.map((line) => html`<div>${line}</div>`)}</dd>`,
  );
  return [
    result.candidates.length > 0 &&
      html`<section id="candidates">
<h2>The rule sets</h2>
<p class="note">${sentences(orderNote(result), grid.below, result.present !== null && '"Now" is the rules as they are, and the others are named by what they change.', ...meanings)}</p>
${plainTable('The table of rule sets', grid.headings, grid.rows)}
</section>`,
    html`<section id="search"><h2>The search</h2><dl class="pairs">${asked}</dl></section>`,
    result.effects.length > 0 &&
      html`<section id="effects">
<h2>Which rules matter</h2>
<p class="note">${sentences('What one step of each rule, away from rule set 1, adds to each figure.', effectsNote(result))}</p>
${plainTable('The table of steps', steps.headings, steps.rows)}
</section>`,
  ];
}

/** Those that the search thought worth most games come first. */
export function triedTable(result: TuneResult): Outline['table'] {
  const { exact, vary } = result.experiment;
  const rows = result.tried.toSorted((a, b) => b.games - a.games);
  const ofRules = Object.keys(vary).map((name): TableColumn => {
    const values = rows.map(({ varied }) => varied[name]);
    const numbers = values.filter((value) => typeof value === 'number');
    return {
      heading: name,
      prefix: `${name}=`,
      texts: values.map(printRuleValue),
      keys: numbers.length === rows.length ? numbers : undefined,
    };
  });
  const ofMeasures = measuresIn(result).map((measure) => ({
    heading: exact ? measure.title : `${measure.title}, roughly`,
    unit: measure.unit,
    texts: rows.map(({ measures, games }) => roughText(measure, measures[measure.name], games)),
    keys: rows.map(({ measures }) => measures[measure.name]),
  }));
  const games = { heading: 'Games', texts: rows.map((row) => grouped(row.games)), keys: rows.map((row) => row.games) };
  const note = exact
    ? 'Every rule set that was worked out.'
    : 'Every rule set that was tried, as the search saw it. These figures are rough, and luck flatters the best of them: go by the table at the top.';
  return {
    columns: [...ofRules, ...ofMeasures, ...(exact ? [] : [games])],
    note,
    rows: 'rule sets',
    file: 'tried.csv',
  };
}
