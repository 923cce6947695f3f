import type { Meeting, Rung, SkillResult } from '../../analysis/ladder/results.js';
import { isRate } from '../../engine/objective.js';
import { capitalised, grouped, plural } from '../../engine/words.js';
import { objectiveFor } from '../../experiment/objective.js';
import { isUnopposed, LADDER_STATES } from '../../experiment/plan-skill.js';
import { settingWords } from '../../experiment/resolved.js';
import { type Chart, chart, tip } from '../charts/chart.js';
import { dots } from '../charts/dots.js';
import type { CsvTable } from '../csv/text.js';
import { html } from '../html/markup.js';
import { type KeyFigure, type Outline, viewWithoutCells } from '../presenters/outline.js';
import type { Presenter } from '../presenters/presenter.js';
import type { Grid } from '../terminal/blocks.js';
import { level, meanWithRange, percent, percentRange, percentWithRange } from '../words/figures.js';
import { meanName } from '../words/solved-aim.js';
import {
  goesByObjective,
  isClearGain,
  luckSentence,
  shareText,
  skillWarnings,
  thoughtSentence,
  verdictOf,
} from './finding.js';

const KEPT_SETTINGS = [
  'preset',
  'rules',
  'strategies',
  'maximize',
  'minimize',
  'budget',
  'n',
  'confidence',
  'seed',
  'rng',
  'maxSteps',
] as const;

const meetingIn = (rung: Rung): Meeting | undefined => (rung.share === null ? undefined : (rung as Meeting));

const shareTitle = (result: SkillResult): string =>
  goesByObjective(result) ? 'Beats the one below' : 'Takes from the one below';

function shareNote(result: SkillResult): string {
  const { players, experiment, overRandom } = result;
  const even = Math.round(100 * (overRandom?.even ?? 1 / players));
  const meaning = goesByObjective(result)
    ? `About how often its game comes out better than one of the rung below${isUnopposed(result) ? '' : ', where both play against that rung'}; ties count as half, and 50% is even`
    : players === 2
      ? 'Its share of the games against the rung below, with seats swapped'
      : `Its share of the games against ${players - 1} players of the rung below, in every seat in turn; about ${even}% is even`;
  return `${meaning}. In brackets, the ${level(experiment.confidence)} interval.`;
}

/** The strongest first, as on a ladder. */
function ladderColumns(result: SkillResult): Outline['table']['columns'] {
  const rungs = result.ladder.toReversed();
  const met = rungs.map(meetingIn);
  const { measure } = objectiveFor(result);
  const written = isRate(measure) ? percentWithRange : meanWithRange;
  const own = {
    heading: capitalised(meanName(measure)),
    unit: isRate(measure) ? '% of games' : 'per game',
    texts: rungs.map(({ objective }) => (objective ? written(objective) : '')),
    keys: rungs.map(({ objective }) => objective?.value ?? null),
  };
  return [
    { heading: 'Strategy', prefix: '', texts: rungs.map(({ strategy }) => strategy) },
    ...(goesByObjective(result) ? [own] : []),
    {
      heading: shareTitle(result),
      unit: '% of games',
      texts: met.map((each) => (each ? shareText(each) : '')),
      keys: rungs.map(({ share }) => share),
    },
    { heading: 'Verdict', texts: met.map((each) => (each ? verdictOf(each) : '')) },
    {
      heading: 'Games',
      unit: 'played',
      texts: met.map((each) => (each ? grouped(each.games) : '')),
      keys: rungs.map(({ games }) => games),
    },
  ];
}

function ladderGrid(result: SkillResult): Grid {
  const columns = ladderColumns(result);
  return {
    headings: columns.map(({ heading, keys }) => (keys ? `>${heading}` : heading)),
    rows: result.ladder.map((_, row) => columns.map(({ texts }) => texts[row])),
    below: shareNote(result),
  };
}

function thoughtGrid({ thought }: SkillResult): Grid {
  return {
    headings: ['Budget of search', 'Against', '>Share', 'Verdict'],
    rows: thought.map((each, at) => [
      grouped(each.budget),
      at === 0 ? 'random' : grouped(thought[at - 1].budget),
      shareText(each),
      verdictOf(each),
    ]),
  };
}

function meetingsChart(title: string, caption: string, met: readonly Meeting[], result: SkillResult): Chart[] {
  const rows = met.map((each) => {
    const { strategy, against, share: value, low, high, games } = each;
    const label = `${strategy} against ${against}`;
    const hint = tip(label, shareText(each), `${capitalised(verdictOf(each))}, in ${plural(games, 'game')}`);
    return {
      label,
      value,
      low,
      high,
      text: percent({ value, low, high }),
      tip: hint,
      ...(!isClearGain(each) && { look: 'ring' as const }),
    };
  });
  const even = met.reduce((sum, each) => sum + each.even, 0) / (met.length || 1);
  const reading = `A line is the ${level(result.experiment.confidence)} interval, and a ring marks no clear gain.`;
  return chart(
    title,
    `${caption} ${reading}`,
    dots(rows, 'Strategy', { title: 'Share', format: '%' }, { value: even, label: 'even' }),
    true,
  );
}

function keyFigures({ luck, overRandom, experiment }: SkillResult): KeyFigure[] {
  if (luck === null || overRandom === null) return [];
  const interval = `${level(experiment.confidence)} interval`;
  const share = { ...overRandom, value: overRandom.share };
  return [
    ['Left to luck', percent(luck), `of games between the best and random play; ${interval} ${percentRange(luck)}`],
    [`${overRandom.strategy} against random`, percent(share), `${interval} ${percentRange(share)}`],
  ];
}

function csvTables({ ladder, thought }: SkillResult): CsvTable[] {
  const columns = [
    'strategy',
    'against',
    'games',
    'unfinished',
    'share',
    'share_low',
    'share_high',
    'even_share',
    'budget',
  ];
  const fields = (row: Rung) => [
    row.strategy,
    row.against,
    row.games,
    row.unfinished,
    row.share,
    row.low,
    row.high,
    row.even,
    row.budget,
  ];
  return [
    {
      name: 'ladder.csv',
      columns: [...columns, 'objective_value', 'objective_value_low', 'objective_value_high'],
      rows: () =>
        ladder.map((rung) => [...fields(rung), rung.objective?.value, rung.objective?.low, rung.objective?.high]),
    },
    { name: 'thought.csv', columns, rows: () => thought.map(fields) },
  ];
}

export function skillPresenter(result: SkillResult): Presenter {
  const { ladder, thought, experiment, seed, maxStates, unsolved } = result;
  const solverWords = maxStates === LADDER_STATES ? [] : ['--max-states', maxStates];
  const remarks = [thoughtSentence(result), unsolved !== null && `optimal has no rung. ${unsolved}`].filter(Boolean);
  const [steps, meaning] = [
    ladder.flatMap((rung) => meetingIn(rung) ?? []).reverse(),
    shareNote(result).replace(/ In brackets.*/, ''),
  ];
  return {
    view: viewWithoutCells(result, [result.rules]),
    outline: {
      subject: 'luck and skill',
      scope: [plural(ladder.length, 'rung'), plural(result.games, 'game')],
      keyFigures: keyFigures(result),
      table: { columns: ladderColumns(result), note: shareNote(result), rows: 'rungs', file: 'ladder.csv' },
      words: (game) => ['skill', game, ...settingWords(experiment, true, KEPT_SETTINGS), ...solverWords],
    },
    title: 'Luck and skill',
    seed,
    otherStrategies: ladder.map(({ strategy }) => strategy),
    worded: () => ({
      ...result,
      finding: luckSentence(result),
      warnings: [...result.warnings, ...skillWarnings(result)],
    }),
    terminal: () => (ladder.length === 0 ? [] : [ladderGrid(result), thoughtGrid(result), remarks.join('\n')]),
    remarks: () => remarks.map((remark) => html`<p>${remark}</p>`),
    csvTables: () => csvTables(result),
    charts: () => [
      ...meetingsChart(
        'What each rung takes from the one below',
        `The strongest is at the top. ${meaning}`,
        steps,
        result,
      ),
      ...meetingsChart(
        'What more thought is worth',
        'The budget is the number of games that search plays out for each decision.',
        thought.toReversed(),
        result,
      ),
    ],
    method: [
      ['Seed', seed],
      ['Random numbers', `${experiment.rng}, stream version ${result.stream}`],
    ],
  };
}
