import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { describeIn } from '../../support/browser.js';
import { fileFrom, named, openLab, writeLab } from '../../support/lab.js';
import { fromRoot, scratch, simJson } from '../../support/sim.js';

const SAMPLE = ['--seed', 'é 1', '--n', '2000'];
const OWN_GAMES = [
  ['chutes', '--n 1000'],
  ['deck', '--n 300 --strategy money --opponent random'],
  ['liars', '--n 1000 --set dice=2'],
  ['noughts', '--n 100 --strategy search:budget=20'],
  ['skirmish', '--n 1000'],
  ['yahtzee', '--n 30'],
  ['zombie', '--n 500 --set players=3 --seats table,shots,random --swap-seats'],
].map(([name, flags]) => [name, [fromRoot(`test/games/${name}.ts`), '--seed', '7', ...flags.split(' ')]]);

/** Both browsers open the same pages, and are held to the same files. */
const known = new Map();
const once = (make) => (words, name) => {
  const key = JSON.stringify([make.name, words, name]);
  if (!known.has(key)) known.set(key, make(words, name));
  return known.get(key);
};
const [pageFor, due] = [once(writeLab), once(fileFrom)];
const summaryOf = (...words) => due(['run', ...words], 'summary.csv');

let template;
let templatePage;
beforeAll(async () => {
  template = join(scratch(), 'race.ts');
  writeFileSync(template, readFileSync(fromRoot('templates/game.ts')));
  templatePage = await writeLab([template, ...SAMPLE, '--step-timeout', '0.5']);
});
const lineWith = (text) =>
  readFileSync(template, 'utf8')
    .split('\n')
    .findIndex((line) => line.includes(text)) + 1;

for (const browser of ['chromium', 'firefox']) {
  describeIn(browser)(`the lab in ${browser}`, () => {
    test('has the counts of the command line for the built-in games', async () => {
      const lab = await openLab(browser, await pageFor(SAMPLE));
      for (const game of ['goal', 'mud', 'battle']) {
        await lab.set('which-game', game);
        expect(await lab.saved('summary.csv')).toBe(await summaryOf(game, ...SAMPLE));
      }
      await lab.set('set.dice', '3');
      await lab.set('player1', 'nash');
      expect(await lab.saved('summary.csv')).toBe(
        await summaryOf('battle', ...SAMPLE, '--set', 'dice=3', '--strategy', 'nash'),
      );
    });

    test.each(OWN_GAMES)('has the counts of the command line for %s', async (_, words) => {
      const summary = await summaryOf(...words);
      expect(await (await openLab(browser, await pageFor(words))).saved('summary.csv')).toBe(summary);
    });

    test('leaves a run for a change in the middle of it, and a link gives that answer again', async () => {
      const lab = await openLab(browser, await pageFor(['battle', '--seed', '3', '--n', '1e10']));
      const playing = () => /^[\d,]+ of 10,000,000,000/.test(document.querySelector('.working')?.textContent);
      await lab.waitFor(playing);
      const before = await lab.text('.key-figures b');
      await lab.set('player1', 'defensive');
      await lab.waitFor(() => document.querySelector('.findings:not(.stale)')?.textContent.includes('defensive'));
      expect(await lab.text('.key-figures b')).not.toBe(before);

      await lab.click(named('stop'));
      const words = ['battle', '--seed', '3', '--strategy', 'defensive', '--n'];
      expect(await lab.saved('summary.csv')).toBe(await summaryOf(...words, await lab.value('n')));

      await lab.set('n', '3000');
      await lab.set('set.knockout', 'zero');
      const summary = await summaryOf(...words, '3000', '--set', 'knockout=zero');
      expect(await lab.saved('summary.csv')).toBe(summary);
      const { hash } = new URL(await lab.value('link'));
      expect(hash).toMatch(/^#game=battle&set\.knockout=zero&strategy=defensive&seed=3&n=3000&code=\w+$/);
      await lab.reload(hash);
      expect(await lab.saved('summary.csv')).toBe(summary);
    });

    test('points at a syntax error and at an endless loop, and keeps the text', async () => {
      const lab = await openLab(browser, templatePage);
      const run = () => lab.click(named('run')).then(lab.settled);
      await lab.click('#tab-code');
      await lab.typeAfter('const d6', ' const = 1;');
      expect(await run()).toBe(`race.ts:${lineWith('const d6')}: Unexpected token.`);
      expect(await lab.text('.cm-line:has(.cm-lintRange-error)')).toContain('const = 1;');

      await lab.click(named('revert'));
      const loop = ' while (scores[seat] >= 0) scores[seat] += 0;';
      await lab.typeAfter('scores[seat] += points', loop);
      const endless = `race.ts:${lineWith('scores[seat] += points')}: One step ran for more than 0.5 seconds, so it may be an endless loop.`;
      expect(await run()).toContain(endless);

      await lab.reload();
      expect(await lab.settled()).toContain(endless);
      await lab.click('#tab-code');
      const saved = (await lab.download(named('save-file'))).bytes.toString();
      expect(saved).toBe(readFileSync(template, 'utf8').replace('+= points;', `+= points;${loop}`));

      await lab.click(named('revert'));
      expect(await run()).toBe('');
      expect(await lab.text('.outcome')).toBe((await simJson(['run', template, ...SAMPLE, '--no-save'])).finding);
    });

    test('plays a whole game by hand, with the dice of the same game in a simulation', async () => {
      const lab = await openLab(browser, await pageFor(['battle', '--seed', '3', '--set', 'dice=5']));
      await lab.click('#tab-play');
      await lab.click(named('begin'));
      await lab.set('amount.1', '3');
      await lab.set('amount.2', '2');
      const told = await simJson('replay battle 1 --seed 3 --set dice=5 --strategy 0/3/2/0');
      for (const _ of told.steps) await lab.click('#play[aria-busy="false"] [type="submit"]');
      const winner = told.winner === 1 ? 'Blue' : 'Computer';
      expect(await lab.text('.ending')).toBe(`${winner} wins after ${told.length} rounds.`);

      const rolls = told.steps.flatMap(({ lines }) => lines).filter(({ text }) => /rolls [a-z]+ \d/.test(text));
      const faces = rolls.flatMap(({ text }) => text.replace(/^.* rolls|\(.*?\)/g, '').match(/\d/g));
      const drawn = await lab.evaluate(() =>
        [...document.querySelectorAll('.story li')]
          .reverse()
          .flatMap((step) => [...step.querySelectorAll('svg.die')].map((die) => String(die.children.length))),
      );
      expect(faces).toHaveLength(10 * told.length);
      expect(drawn).toEqual(faces);
    });
  });
}
