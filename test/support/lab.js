import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { chartsDrawn, openIn } from './browser.js';
import { scratch, sim } from './sim.js';

/** Runs a command that must succeed, and returns the folder that it ran in. */
export async function succeed(words, cwd = scratch()) {
  const { status, stderr } = await sim(words, { cwd });
  expect(status, stderr).toBe(0);
  return cwd;
}

export const writeLab = async (words, cwd) =>
  join(await succeed(['lab', ...words, '--out', 'lab.html'], cwd), 'lab.html');

export const contentOf = (file) => JSON.parse(/id="content">(.*)<\/script>/.exec(readFileSync(file, 'utf8'))[1]);

/** A file of the folder that this command writes. */
export async function fileFrom(words, name, cwd) {
  const out = scratch();
  await succeed([...words, '--workers', '1', '--out', out], cwd);
  return readFileSync(join(out, name), 'utf8');
}

export const named = (name) => `[name="${name}"]`;

/** A lab page in a browser, with what a person does there. */
export async function openLab(browser, file, options) {
  const tab = await openIn(browser, file, options);
  const present = (selector) => tab.waitFor((wanted) => document.querySelector(wanted) !== null, selector);
  const lab = {
    ...tab,
    present,
    click: (selector) => present(selector).then(() => tab.click(selector)),
    text: (selector) => tab.waitFor((wanted) => document.querySelector(wanted)?.textContent, selector),
    value: (name) => tab.waitFor((wanted) => document.querySelector(wanted)?.value, named(name)),
    /** Puts a value in a box or picks it from a menu. */
    async set(name, value) {
      await present(named(name));
      await tab.evaluate(
        ([selector, text]) => {
          const control = Object.assign(document.querySelector(selector), { value: text });
          for (const type of ['input', 'change']) control.dispatchEvent(new Event(type, { bubbles: true }));
        },
        [named(name), value],
      );
    },
    /** Waits for the work to end, and gives the page's complaint, if it has one. */
    async settled() {
      await present('[data-work]:not([data-work="working"])');
      return tab.evaluate(() => document.querySelector('.trouble p')?.textContent ?? '');
    },
    drawn: () => present('.details[aria-busy="false"]:not(.stale)').then(() => chartsDrawn(tab)),
    /** A file of the finished answer. */
    async saved(name) {
      expect(await lab.settled()).toBe('');
      return (await tab.download(named(name))).bytes.toString().replace(/^\uFEFF/, '');
    },
    /** With `hash`, as if that link had been opened afresh. */
    async reload(hash) {
      await tab.evaluate((wanted) => {
        window.isOld = true;
        if (wanted) history.replaceState(null, '', wanted);
        setTimeout(() => location.reload());
      }, hash);
      await tab.waitFor(() => !window.isOld && document.querySelector('[data-work]') !== null);
    },
    /** Types at the end of the first line of code that holds this text. */
    async typeAfter(text, typed) {
      await present('.cm-line');
      await tab.evaluate((wanted) => {
        const line = [...document.querySelectorAll('.cm-line')].find((each) => each.textContent.includes(wanted));
        document.querySelector('.cm-content').focus();
        getSelection().collapse(line, line.childNodes.length);
        document.dispatchEvent(new Event('selectionchange'));
      }, text);
      await tab.evaluate((wanted) => document.execCommand('insertText', false, wanted), typed);
      await tab.waitFor((wanted) => document.querySelector('.cm-content').textContent.includes(wanted), typed);
    },
  };
  return lab;
}
