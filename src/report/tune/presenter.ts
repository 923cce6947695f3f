import type { TuneResult } from '../../analysis/tuning/results.js';
import { grouped, listed, plural } from '../../engine/words.js';
import type { SettingKey } from '../../experiment/experiment.js';
import { settingList, settingWords } from '../../experiment/resolved.js';
import { isUse } from '../../experiment/tuning/target.js';
import { viewWithoutCells } from '../presenters/outline.js';
import type { Presenter } from '../presenters/presenter.js';
import { bestExperiment } from './best-experiment.js';
import { BEST_FILE } from './best-file.js';
import { tuneCharts } from './charts.js';
import { tuneTables } from './files.js';
import { tuneFinding, tuneWarnings } from './finding.js';
import { keyFigures, triedTable, tuneSections } from './page.js';
import { candidatesGrid, effectsGrid, questionGrid } from './tables.js';

const RUN_THE_BEST = 'Run the best';
const NOT_FOR_TUNE: SettingKey[] = ['n', 'precision'];

function tuneWords({ experiment, measures }: TuneResult, game: string): string[] {
  const keys = settingList.map(({ key }) => key).filter((key) => !NOT_FOR_TUNE.includes(key));
  const solved = measures.some(isUse) && experiment.exact;
  const asked = solved ? { ...experiment, strategies: [] } : experiment;
  return ['tune', game, ...settingWords(asked, true, keys), ...(experiment.exact ? ['--exact'] : [])];
}

export function tunePresenter(result: TuneResult): Presenter {
  const { experiment, candidates, effects, search, seed, run } = result;
  const { exact, budget, rng, vary } = experiment;

  return {
    view: viewWithoutCells(
      result,
      [result, ...candidates].map(({ rules }) => rules),
      !exact,
    ),
    outline: {
      subject: `tuning ${listed(Object.keys(vary), 'and', 5)}`,
      scope: [`${plural(search.tried, 'rule set')} measured`, exact ? 'exact figures' : plural(result.games, 'game')],
      keyFigures: keyFigures(result),
      sections: tuneSections(result),
      table: triedTable(result),
      words: (game) => tuneWords(result, game),
      next: run === null ? undefined : [RUN_THE_BEST, run],
      nextFile(provenance) {
        const text = bestExperiment({ ...provenance, ...result });
        return text === undefined ? undefined : { title: RUN_THE_BEST, name: BEST_FILE, text };
      },
    },
    title: 'Tuning',
    seed,
    worded: () => ({
      ...result,
      finding: tuneFinding(result),
      warnings: [...new Set([...result.warnings, ...tuneWarnings(result)])],
    }),
    terminal: () => [
      questionGrid(result),
      candidates.length > 0 && candidatesGrid(result),
      effects.length > 0 && effectsGrid(result),
    ],
    csvTables: () => tuneTables(result),
    charts: () => tuneCharts(result),
    method: exact
      ? [
          ['Method', 'exact'],
          ['Budget', plural(budget ?? 0, 'rule set')],
        ]
      : [
          ['Seed', seed],
          ['Budget', `${grouped(budget ?? 0)} games`],
          ['Random numbers', `${rng}, stream version ${result.stream}`],
        ],
  };
}
