import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import {
  chartsDrawn,
  chartsOn,
  describeInBrowser,
  figure,
  openReport,
  shownTooltip,
  tableRows,
  tooltipAt,
} from '../support/browser.js';
import { csvRows, HIGH_ROLL, runFolder } from '../support/report-runs.js';
import { fromRoot, recordIn, scratch, start, until } from '../support/sim.js';

/** Opens the report of a command, and checks that it has these charts, each with marks and two labelled axes. */
async function reportOf(args, titles, files) {
  const folder = await runFolder(args, files);
  const page = await openReport(folder);
  const charts = await chartsOn(page);
  expect(charts.map(({ title }) => title)).toEqual(titles);
  for (const { title, marks, axes } of charts) {
    expect(marks, title).toBeGreaterThan(0);
    expect(axes, title).toHaveLength(2);
  }
  expect(await page.locator('#finding').textContent()).toBe(recordIn(folder).finding);
  expect(await page.locator('main').innerText()).not.toMatch(/NaN|undefined|null|Infinity|\[object/);
  expect(statSync(join(folder, 'report.html')).size).toBeLessThan(1.5e6);
  return { folder, page };
}

/** The numbers in a line of a tooltip are these, to the digits that it shows. */
function expectFigures(line, values, scale = 100) {
  const shown = line.replaceAll(',', '').match(/-?\d+(\.\d+)?/g);
  const decimals = (text) => text.split('.')[1]?.length ?? 0;
  expect(shown).toEqual(values.map((value, at) => (value * scale).toFixed(decimals(shown[at]))));
}

const rates = (row) => [row.win_rate, row.win_rate_low, row.win_rate_high];
const axisLabels = (chart, axis) =>
  chart
    .locator('.role-axis-label text')
    .evaluateAll(
      (labels, scale) =>
        labels.filter(({ __data__ }) => __data__.mark.group.datum.scale === scale).map((label) => label.textContent),
      axis,
    );

describeInBrowser('the charts of a simulation', () => {
  test('one cell', async () => {
    const titles = [
      'How the games end',
      "Each seat's share",
      'How long a game takes',
      'The estimate as the games add up',
      'What happens in a game',
      'How each metric is spread',
    ];
    const { folder, page } = await reportOf('run battle --strategy defensive --n 2000', titles);
    const [summary] = csvRows(folder, 'summary.csv');
    const outcome = await tooltipAt(figure(page, titles[0]), { label: 'Win' });
    expectFigures(outcome[1], rates(summary));
    expectFigures(outcome[2], [summary.wins, 2000], 1);

    const lengths = figure(page, titles[2]);
    const [shortest] = csvRows(folder, 'lengths.csv');
    expect(await tooltipAt(lengths, { part: shortest.games / 2000 })).toEqual([
      `Rounds: ${shortest.length}`,
      `${shortest.games} of 2,000 finished games`,
    ]);
    expect(await lengths.locator('.role-mark text').allTextContents()).toEqual([
      `median ${summary.median_length}`,
      `99% within ${summary.p99_length}`,
    ]);

    expectFigures((await tooltipAt(figure(page, titles[3]), { x: 2000 }))[1], rates(summary));
    const [metric] = csvRows(folder, 'metrics.csv');
    const knockouts = await tooltipAt(figure(page, titles[4]), { label: 'knockouts, defensive' });
    expectFigures(knockouts[2], [metric.mean, metric.mean_low, metric.mean_high], 1);
  });

  test('several strategies are ranked, and measured from the leader', async () => {
    const titles = [
      'The strategies, ranked',
      'Distance from the leader',
      'How long the games take',
      'Metrics',
      'How each metric is spread',
    ];
    const { folder, page } = await reportOf('run battle --strategy aggressive,blitz,defensive --n 1000', titles);
    const ranking = figure(page, titles[0]);
    expect(await axisLabels(ranking, 'y')).toEqual(['blitz', 'defensive', 'aggressive']);
    expect(await ranking.locator('svg').textContent()).toContain('even, 50%');
    expectFigures((await tooltipAt(ranking, { label: 'defensive' }))[1], rates(csvRows(folder, 'summary.csv')[2]));
    // The file has the leader less the rival, and the chart the rival less the leader.
    const pair = csvRows(folder, 'comparisons.csv').find(({ cell, baseline }) => cell === '2' && baseline === '3');
    const distance = await tooltipAt(figure(page, titles[1]), { label: 'defensive' });
    expect(distance[0]).toBe('defensive less blitz');
    expectFigures(distance[1], [pair.difference, pair.difference_high, pair.difference_low], -100);
  });

  test('a swept parameter is a line, beside a level one for a strategy without it', async () => {
    const titles = [
      'Win rate by strategy and strategy.at',
      'The strategies, ranked',
      'Distance from the leader',
      'Length by strategy and strategy.at',
    ];
    const args = [
      'run',
      fromRoot('examples/pig.ts'),
      ...'--strategy hold,roll --sweep strategy.at=18..21 --n 300'.split(' '),
    ];
    const { folder, page } = await reportOf(args, titles);
    const lines = figure(page, titles[0]);
    expect(await lines.locator('.role-legend-label').allTextContents()).toEqual(['hold', 'roll']);
    const summary = csvRows(folder, 'summary.csv');
    expectFigures((await tooltipAt(lines, { series: 'hold', x: 19 }))[1], rates(summary[1]));
    expectFigures((await tooltipAt(lines, { series: 'roll', x: 21 }))[1], rates(summary[4]));
  });

  test('two swept rules are a heat map, with a menu for a third', async () => {
    const titles = ['Win rate by sides and dice', 'Length by sides and dice'];
    const { folder, page } = await reportOf(
      'run goal --sweep dice=3..6 --sweep sides=6..8 --sweep bustOn=[13],[14] --n 300',
      titles,
    );
    const map = figure(page, titles[0]);
    await map.getByRole('combobox').selectOption('bustOn=[14]');
    await chartsDrawn(page);
    const row = csvRows(folder, 'summary.csv').find(({ cell }) => cell === '12');
    const tooltip = await tooltipAt(map, { x: '4', y: '8' });
    expect(tooltip[0]).toBe('dice=4, sides=8, bustOn=[14]');
    expectFigures(tooltip[1], rates(row));
  });

  test('variants are measured from the baseline', async () => {
    const titles = [
      'Win rate under each set of rules',
      'Change from the baseline',
      'How long the games take',
      'How fair the seats are',
      "Each seat's edge",
      'Metrics',
      'How each metric is spread',
    ];
    const files = {
      'seats.yaml': 'game: mud\nrules: { players: 3 }\nvariants: { plain: {}, helped: { headStart: 9 } }',
    };
    const { folder, page } = await reportOf('run seats.yaml --n 1000', titles, files);
    const [change] = csvRows(folder, 'comparisons.csv');
    const tooltip = await tooltipAt(figure(page, titles[1]), { label: 'helped' });
    expectFigures(tooltip[1], [change.difference, change.difference_low, change.difference_high]);
    expect(tooltip[2]).toMatch(/^A clear difference/);
  });

  test('a round robin is a heat map in order of rank, centred on 50%', async () => {
    const titles = [
      'Who beats whom',
      'The strategies, ranked',
      'How long each match-up takes',
      'How each metric is spread',
    ];
    const { folder, page } = await reportOf(
      'run battle --strategy uniform,defensive,blitz --round-robin --n 500',
      titles,
    );
    const map = figure(page, titles[0]);
    const order = csvRows(folder, 'ranking.csv').map(({ strategy }) => strategy);
    expect([await axisLabels(map, 'x'), await axisLabels(map, 'y')]).toEqual([order, order]);
    const [{ strategy, opponent, opponent_share }] = csvRows(folder, 'matchups.csv');
    const tooltip = await tooltipAt(map, { y: opponent, x: strategy });
    expectFigures(tooltip[1].split('(')[0], [opponent_share]);
    const [{ spec }] = JSON.parse(await page.locator('#views-0').textContent());
    const [from, to] = spec.layer[0].encoding.color.scale.domain;
    expect((from + to) / 2).toBeCloseTo(0.5, 12);
  });

  test('draws and scores, from 1 to 8 players', async () => {
    const titles = [
      'How fair the seats are',
      "Each seat's edge",
      'Share by players',
      'Length by players',
      "Player 1's score by players",
    ];
    const { folder, page } = await reportOf('run high.js --sweep players=1..8 --n 300', titles, {
      'high.js': HIGH_ROLL,
    });
    const { share, share_low, share_high, draws } = csvRows(folder, 'summary.csv')[7];
    expectFigures((await tooltipAt(figure(page, titles[2]), { x: 8 }))[1], [share, share_low, share_high]);
    expect((await tableRows(page))[7].Draws).toBe(draws);
  });

  test('a grid of thousands of cells is drawn on a canvas, and keeps its tooltips', async () => {
    const folder = await runFolder('run battle --set dice=5 --strategy every --opponent every --n 4 --max-steps 20');
    const page = await openReport(folder);
    const [map, overall] = await chartsOn(page);
    expect(map.colours).toBeGreaterThan(4);
    expect(overall.marks).toBe(20);
    await page.locator('canvas').first().hover();
    const [heading, , counts] = await shownTooltip(page);
    const row = csvRows(folder, 'summary.csv').find((each) => heading === `${each.strategy} against ${each.opponent}`);
    expect(counts).toMatch(new RegExp(`^${row.wins} wins? in 4 games`));
    expect(await page.getByRole('status').textContent()).toBe('Rows 1 to 25 of 3,136');
  });
});

describeInBrowser('the charts of exact results', () => {
  test('exact values stand beside the estimates', async () => {
    const titles = ['How the games end', 'How long a game takes'];
    const { page } = await reportOf('run goal --preset craps --exact --n 500', titles);
    // Craps is won 244 times in 495.
    expect(await tooltipAt(figure(page, titles[0]), { label: 'Win' })).toContain('Exact: 49.2929%');
    expect((await tableRows(page))[0]['Exact win rate']).toBe('49.2929%');
  });

  test('sim exact, with draws and scores', async () => {
    const titles = ['How the games end', "Each seat's share", 'How long a game takes', 'Final scores'];
    const { page } = await reportOf('exact high.js', titles, { 'high.js': HIGH_ROLL });
    expect(await tooltipAt(figure(page, titles[0]), { label: 'Draw' })).toEqual(['Draw', 'Rate: 16.6667%']);
    // The seats are equal but for rounding, which the axis must not magnify.
    expect(await axisLabels(figure(page, titles[1]), 'x')).toEqual(expect.arrayContaining(['46%', '54%']));
  });

  test('sim solve', async () => {
    const titles = [
      'The best opening mix',
      'The use of each category',
      'How far each strategy can be exploited',
      'How the games end',
      "Each seat's share",
      'How long a game takes',
      'What happens in a game',
    ];
    const { folder, page } = await reportOf('solve battle --set dice=3', titles);
    const [{ action, weight }] = csvRows(folder, 'mix.csv');
    expectFigures((await tooltipAt(figure(page, titles[0]), { label: action }))[1], [weight]);
    expect(await axisLabels(figure(page, titles[1]), 'y')).toEqual(['speed', 'life', 'attack', 'big attack']);
  });
});

describeInBrowser('a report with little to show', () => {
  test('one game', async () => {
    const { page } = await reportOf('run goal --n 1', ['How the games end', 'How long a game takes']);
    expect(await page.locator('.key-figures').textContent()).toContain('not enough games for an interval');
  });

  test('no game finished', async () => {
    const args = 'run high.js --set endless=true --max-steps 3 --n 20';
    const { page } = await reportOf(args, ['How the games end'], { 'high.js': HIGH_ROLL });
    expect(await page.locator('header .warning').textContent()).toContain('20 games reached the cap of 3 steps');
    expect(await page.locator('.key-figures dt').allTextContents()).toEqual(['Games']);
    expect(await page.locator('code').allTextContents()).toContain('sim replay . 1');
  });

  test('a cell in which no game finished is not drawn as 0%', async () => {
    const args = 'run high.js --sweep endless=false,true --max-steps 3 --n 20';
    const page = await openReport(await runFolder(args, { 'high.js': HIGH_ROLL }));
    expect(await axisLabels(page.locator('figure').first(), 'y')).toEqual(['endless=false']);
    expect((await tableRows(page))[1]).toMatchObject({ Share: '', Unfinished: '20' });
  });

  test('an interrupted run, with cells that were never reached', async () => {
    const cwd = scratch();
    const { child, done } = start('run goal --sweep sides=6..60 --n 1e10 --seed 7 --workers 1 --out out', { cwd });
    const folder = join(cwd, 'out');
    await until(() => recordIn(folder).cells[0].games > 0);
    child.kill('SIGINT');
    expect((await done).status).toBe(130);
    const page = await openReport(folder);
    expect(await page.locator('header .warning').first().textContent()).toContain('The run was interrupted');
    expect(await page.locator('code').allTextContents()).toContain('sim resume .');
    expect((await chartsOn(page))[0].marks).toBeGreaterThan(0);
    expect((await tableRows(page)).at(-1)).toMatchObject({ Number: '25', Games: '0', 'Win rate': '' });
  });
});
