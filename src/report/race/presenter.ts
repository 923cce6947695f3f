import type { RunResult } from '../../analysis/results.js';
import { grouped } from '../../engine/words.js';
import { actionCharts } from '../html/actions.js';
import { detailCharts } from '../html/detail-charts.js';
import type { Presenter } from '../presenters/presenter.js';
import { runPresenter } from '../presenters/run.js';
import { actionBlocks } from '../terminal/actions.js';

import { detailWarnings } from '../words/details.js';
import { runWarnings } from '../words/warnings.js';
import { raceTables } from './files.js';
import { raceFinding, raceWarnings } from './finding.js';
import { raceCharts, raceTable } from './page.js';
import { raceBlocks } from './terminal.js';
import { amountText, racesView } from './view.js';

/** A run's presenter, with the race's standings wherever that would rank cells by their own figures. */
export function racePresenter(result: RunResult): Presenter {
  const usual = runPresenter(result);
  const { view } = usual;
  const { cells, experiment } = result;
  const all = racesView(result, view);
  const close =
    experiment.precision === null ? '' : ` or the rest lie within ${amountText(experiment.precision, all.scale)}`;
  const games = `until one is best${close}, and at most ${grouped(experiment.n)}`;
  // The precision is asked of the gaps here, and not of each cell.
  const warnings = () => runWarnings({ ...result, experiment: { ...experiment, precision: null } });
  return {
    ...usual,
    title: 'Race',
    worded: (brief) => ({
      ...result,
      finding: brief ? 'The race is not finished.' : raceFinding(all),
      warnings: [...result.warnings, ...warnings(), ...raceWarnings(all), ...detailWarnings(result)],
    }),
    terminal: () => [...raceBlocks(all), ...actionBlocks(view, cells)],
    csvTables: () => raceTables(all, usual.csvTables()),
    charts: () => [...raceCharts(all), ...actionCharts(view, cells), ...detailCharts(view, cells)],
    table: () => raceTable(all),
    method: usual.method.map(([name, text]) => [name, name === 'Games' ? games : text]),
  };
}
