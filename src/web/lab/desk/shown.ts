/** A result as the lab shows it: a top in everyday words, and then what the report has. */
import type { CellView } from '../../../analysis/cell-view.js';
import { gamesOf, type Result } from '../../../analysis/results.js';
import { printRuleValue, type RuleValues } from '../../../engine/rules.js';
import type { Texts } from '../../../experiment/lab-settings.js';

import { tableColumns, tableSection } from '../../../report/html/cell-table.js';
import { html } from '../../../report/html/markup.js';
import { figuresTable } from '../../../report/html/page-shell.js';
import type { GuidingPresenter } from '../../../report/html/top.js';
import { differencesIn } from '../../../report/lab/differences.js';
import { endingsOf, mainFigures, plainFinding, trustText } from '../../../report/lab/plain.js';
import { inLabWords } from '../../../report/lab/words.js';
import { presenterOf } from '../../../report/presenters/presenters.js';
import { cellLabel } from '../../../report/words/labels.js';
import type { Answer, CellSummary } from '../protocol.js';

/** More would make a menu that nobody can use. */
const MOST_CELLS_TO_REPLAY = 500;

function summaryOf(result: Result, cell: CellView): CellSummary {
  const played = result.kind === 'run' ? result.cells[cell.number - 1] : undefined;
  const games = {
    'The longest': played?.longest?.game,
    'The shortest': played?.shortest?.game,
    'One that did not finish': played?.firstUnfinished,
  };
  return {
    label: cellLabel(cell),
    notable: Object.entries(games).flatMap(([title, game]): CellSummary['notable'] => (game ? [[title, game]] : [])),
  };
}

const printed = (values: RuleValues): Texts =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, printRuleValue(value)]));

export function shown(result: Result): Answer {
  const presenter: GuidingPresenter = presenterOf(result);
  const { view, outline } = presenter;
  const own = outline?.table ?? presenter.table?.();
  const columns = own?.columns ?? tableColumns(view, presenter.moreColumns?.());
  const table = own ? figuresTable(columns, own) : tableSection(view, columns);
  return {
    plain: result.kind === 'solve' ? undefined : plainFinding(view),
    finding: inLabWords(view.finding),
    warnings: view.warnings.map(inLabWords),
    figures: outline?.keyFigures ?? mainFigures(view),
    endings: endingsOf(view),
    differences: differencesIn(view),
    trust: trustText(view),
    games: result.kind === 'run' ? result.experiment.n : undefined,
    played: gamesOf(result).reduce((sum, games) => sum + games, 0),
    cells: view.cells.slice(0, MOST_CELLS_TO_REPLAY).map((cell) => summaryOf(result, cell)),
    offers: result.kind === 'tune' ? result.candidates.map(({ varied }) => printed(varied)) : [],
    tables: presenter.csvTables().map(({ name }) => name),
    details: {
      above: inLabWords(html`${presenter.remarks?.()}${presenter.guide?.()}${outline?.sections}`.source),
      charts: presenter.charts(),
      below: inLabWords(html`${presenter.sections?.()}${table}`.source),
      columns,
    },
  };
}
