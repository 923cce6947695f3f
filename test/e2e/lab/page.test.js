import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { beforeAll, expect, test } from 'vitest';
import { accessibilityFaults, describeInBrowser, openReport } from '../../support/browser.js';
import { contentOf, fileFrom, named, openLab, writeLab } from '../../support/lab.js';
import { fromRoot, scratch, simJson } from '../../support/sim.js';

const BATTLE = ['battle', '--strategy', 'defensive', '--seed', '5', '--n', '4000'];
const open = (file, options) => openLab('chromium', file, options);

function folderWith(files) {
  const folder = scratch();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(join(folder, name, '..'), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

describeInBrowser('the lab page', () => {
  let battle;
  beforeAll(async () => {
    battle = await writeLab(BATTLE);
  });

  test('marks changes, explains a bad value beside its field, and fits a phone in the dark', async () => {
    const lab = await open(battle, { viewport: { width: 390, height: 800 }, colorScheme: 'dark' });
    await lab.set('set.dice', '1001');
    await lab.settled();
    const row = lab.page.locator('.row', { has: lab.page.locator(named('set.dice')) });
    expect(await row.locator('.fault').innerText()).toBe("This must be a whole number from 1 to 1,000; got '1001'.");
    expect(await lab.page.locator('.findings').innerText()).toBe('');

    await lab.click(named('preset.short'));
    await lab.page.locator(named('set.dice')).press('ArrowUp');
    expect(await lab.saved('summary.csv')).toBe(
      await fileFrom(['run', ...BATTLE, '--set', 'dice=8', '--set', 'pointsToWin=2'], 'summary.csv'),
    );
    expect(await lab.page.locator('.changed label').allInnerTexts()).toEqual(['dice', 'pointsToWin']);
    expect(await lab.text('.rulebook')).toContain('split 8 dice');
    await lab.drawn();
    expect(await lab.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    expect(await accessibilityFaults(lab.page)).toEqual([]);
  });

  test('compares with a baseline, and saves an experiment that gives the same files', async () => {
    const lab = await open(battle);
    await lab.click(named('pin'));
    await lab.set('set.lifeGain', '4');
    const folder = folderWith({ 'experiment.yaml': await lab.saved('experiment.yaml') });
    const { comparisons, cells, finding } = await simJson('run experiment.yaml --no-save', { cwd: folder });
    expect(cells.map(({ variant, rules }) => [variant, rules.lifeGain])).toEqual([
      ['baseline', 3],
      ['lifeGain=4', 4],
    ]);
    expect(comparisons).toMatchObject([{ method: 'paired', verdict: 'better' }]);
    const gap = (100 * comparisons[0].difference.value).toFixed(1);
    expect(await lab.text('.difference .headline')).toBe(`+${gap} percentage points Clearly higher`);
    expect(await lab.saved('comparisons.csv')).toBe(
      await fileFrom(['run', 'experiment.yaml'], 'comparisons.csv', folder),
    );

    const report = await openReport(folderWith({ 'report.html': await lab.saved('report.html') }));
    expect(await report.innerText('#finding')).toBe(finding);
    expect(await report.innerText('#repeat')).toContain('sim run experiment.yaml');
  });

  test('has the figures of the command line with the other generator, and for a race worked out exactly', async () => {
    const pig = [
      fromRoot('examples/pig.ts'),
      ...'--strategy optimal --set target=15 --rng alea --n 1000 --seed 1'.split(' '),
    ];
    expect(await (await open(await writeLab(pig))).saved('summary.csv')).toBe(
      await fileFrom(['run', ...pig], 'summary.csv'),
    );

    const mud = ['mud', ...'--sweep players=2,3 --set target=40'.split(' ')];
    const lab = await open(await writeLab([...mud, '--n', '1000']));
    await lab.click(named('ask.exact'));
    expect(await lab.saved('summary.csv')).toBe(await fileFrom(['exact', ...mud], 'summary.csv'));
  });

  test('sweeps, compares strategies, solves, tunes and replays as the commands do', async () => {
    const lab = await open(battle);
    await lab.set('set.dice', '3');
    await lab.set('sweep', 'lifeGain');
    await lab.set('sweep.lifeGain', '2..3');
    await lab.page.getByText('Choose strategies').click();
    await lab.click(named('rival.blitz'));
    const words = [...BATTLE, '--strategy', 'blitz', '--set', 'dice=3', '--sweep', 'lifeGain=2..3'];
    expect(await lab.saved('summary.csv')).toBe(await fileFrom(['run', ...words], 'summary.csv'));

    await lab.click('#tab-replay');
    await lab.set('cell', '3');
    await lab.click(named('The longest'));
    const { longest } = (await simJson(['run', ...words, '--no-save'])).cells[3];
    await lab.page
      .getByRole('heading', { name: `Game ${longest.game.toLocaleString('en')}: step 1 of ${longest.length}` })
      .waitFor();
    await lab.click(named('end'));
    expect(await lab.text('#replay .headline')).toContain(`after ${longest.length} rounds`);

    await lab.click('#tab-answer');
    await lab.click(named('ask.exact'));
    expect(await lab.saved('summary.csv')).toBe(await fileFrom(['exact', ...words], 'summary.csv'));
    await lab.click(named('ask.solve'));
    expect(await lab.saved('mix.csv')).toBe(await fileFrom(['solve', 'battle', ...words.slice(-4)], 'mix.csv'));

    await lab.click(named('ask.tune'));
    await lab.set('target', 'length');
    await lab.set('target.length', '2.5..3.5');
    await lab.set('vary', 'pointsToWin');
    await lab.set('vary.pointsToWin', '1..3');
    const folder = folderWith({ 'experiment.yaml': await lab.saved('experiment.yaml') });
    const { finding, candidates } = await simJson('tune experiment.yaml --no-save', { cwd: folder });
    expect(await lab.text('.headline')).toBe(finding);
    await lab.click(named('offer.0'));
    expect([await lab.value('set.pointsToWin'), candidates[0].met]).toEqual([
      String(candidates[0].rules.pointsToWin),
      true,
    ]);
  });

  test('keeps two people’s secrets, and gives hints and dice odds', async () => {
    const lab = await open(await writeLab([fromRoot('test/games/liars.ts'), '--seed', '1']));
    await lab.click('#tab-play');
    await lab.set('seat2', ' person');
    await lab.click(named('begin'));
    await lab.click(named('hints'));
    await lab.page.getByRole('button', { name: 'Roll for Blue' }).click();
    const hands = [];
    for (const [name, move] of [
      ['Blue', '1x2'],
      ['Gold', 'liar'],
    ]) {
      await lab.page.getByText(`Pass this to ${name}`).waitFor();
      expect(await lab.text('.lead')).not.toMatch(/hand|rolls|Hint:/);
      await lab.click(named('look'));
      expect(await lab.text('.hint p')).toMatch(/^Hint: search would choose/);
      hands.push(/hand\D+(\d)/.exec(await lab.text('.turn .headline'))[1]);
      await lab.page.getByRole('button', { name: move, exact: true }).click();
    }
    expect(await lab.text('.ending')).toContain(hands.some((face) => face <= 2) ? 'Blue wins' : 'Gold wins');
    expect(await lab.text('.lead details')).toMatch(new RegExp(`Blue rolls.*${hands[0]}.*Gold rolls.*${hands[1]}`));

    await lab.click('#tab-odds');
    await lab.set('dice', '2d6');
    await lab.set('atLeast', '10');
    await lab.page.getByText('The chance that 2d6 is at least 10 is 16.6667% (1/6).').waitFor();

    const noughts = await open(
      await writeLab([fromRoot('test/games/noughts.ts'), '--opponent', 'optimal', '--n', '10']),
    );
    await noughts.click('#tab-play');
    await noughts.click(named('begin'));
    await noughts.click(named('hints'));
    await noughts.page.getByText("Blue's chance of winning is 0.00%").waitFor();
    expect(await accessibilityFaults(noughts.page)).toEqual([]);
  });

  test('saves edits as a page and as files that the command line runs', async () => {
    const lab = await open(battle);
    await lab.click('#tab-code');
    await lab.typeAfter("from './limits.js'", ' limits.sides = 12;');
    await lab.click(named('run'));
    await lab.settled();
    expect(await accessibilityFaults(lab.page)).toEqual([]);
    await lab.click('#tab-answer');
    const folder = folderWith({
      'experiment.yaml': await lab.saved('experiment.yaml'),
      ...unzipSync((await lab.download(named('save-code'))).bytes),
    });
    const summary = await lab.saved('summary.csv');
    expect(summary).toBe(await fileFrom(['run', 'experiment.yaml'], 'summary.csv', folder));
    expect(summary).toBe(await fileFrom(['run', ...BATTLE], 'summary.csv'));

    const copy = join(folderWith({ 'copy.html': await lab.saved('save-page') }), 'copy.html');
    expect(contentOf(copy).games[0].files[0].text).toContain('limits.sides = 12;');
    const again = await open(copy);
    expect(await again.saved('summary.csv')).toBe(summary);
    expect(await again.text('.settings')).toContain('Sides of each die. From 1 to 12.');
  });

  test('shows names as text, keeps code out of the page and the address, and has no network', async () => {
    const tag = '</script><img src=x onerror="document.title=1"><!--';
    const game = readFileSync(fromRoot('templates/game.ts'), 'utf8')
      .replace("name: 'my-game'", `name: 'x', title: ${JSON.stringify(tag)}, about: 'In a page: ' + (typeof document)`)
      .replace('bold:', `${JSON.stringify(tag)}:`)
      .replace("unit: 'turn'", `unit: ${JSON.stringify(tag)}`);
    const lab = await open(await writeLab(['game.ts', '--n', '200'], folderWith({ 'game.ts': game })));
    expect(await lab.settled()).toBe('');
    await lab.drawn();
    expect([await lab.text('h1'), await lab.text('.question')]).toEqual([tag, 'In a page: undefined']);
    expect(await lab.evaluate(() => [document.title, document.querySelectorAll('img[src]').length])).toEqual([
      `${tag} lab`,
      0,
    ]);
    const policy = await lab.page.getAttribute('meta[http-equiv]', 'content');
    expect(policy).toMatch(/^default-src 'none'; script-src 'sha256-\S+' 'unsafe-eval'; worker-src blob: data:;/);
    expect(policy).not.toMatch(/connect-src|https?:|\*/);

    await lab.evaluate(() => location.assign('#game=x&set.nothing=1&json.files=[]&n=100&code=0'));
    await lab.page.getByText('this game has nothing of that name: nothing, files.').waitFor();
    expect(await lab.text('header')).toContain('another version of the game’s code');
    await lab.evaluate(() => location.assign('#game=x&strategy=other.ts'));
    await lab.page.getByText("This page has no file 'other.ts'.").first().waitFor();
    await lab.evaluate(() => location.assign('#game=x&pin=%7B'));
    await lab.page.getByText('This link is damaged').waitFor();
    expect(await lab.settled()).toBe('');
  });
});
