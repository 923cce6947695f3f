import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';
import { pages, ROOT, read } from '../../scripts/docs.js';

const prose = (path) => read(path).replace(/^```.*?^```$/gms, '');

const anchorsOf = (path) =>
  [...prose(path).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

const linksOf = (path) =>
  [
    ...prose(path)
      .replace(/`[^`\n]*`/g, '')
      .matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g),
  ].map(([, file, anchor]) => ({
    file: file === '' ? path : posix.join(posix.dirname(path), file),
    anchor,
  }));

test.each(pages())('every link in %s leads to a file, and to a heading that it has', (path) => {
  const leads = ({ file, anchor }) => existsSync(join(ROOT, file)) && (!anchor || anchorsOf(file).includes(anchor));
  expect(linksOf(path).filter((link) => !leads(link))).toEqual([]);
});

test('the README links to every page', () => {
  const linked = ['README.md', ...linksOf('README.md').map(({ file }) => file)];
  expect(pages().filter((path) => !linked.includes(path))).toEqual([]);
});
