import { statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { InputError } from '../../engine/errors.js';
import { printable } from '../../engine/words.js';
import { labAssets } from '../../node/lab/assets.js';
import { labContent } from '../../node/lab/lab-content.js';
import { hyphenated } from '../../node/paths.js';
import { cannotWrite, readAtMost, writeWhole } from '../../node/record/files.js';
import { makeFolders } from '../../node/record/folder.js';
import { labPage, WRITTEN_BY_COMMAND } from '../../report/lab/page.js';
import type { Invocation } from '../flags.js';
import { openInBrowser } from '../open.js';
import { print, printJson } from '../output.js';
import { experimentFlags } from '../settings.js';
import { watched } from '../watch.js';

function fileFor(out: string | undefined, usual: string): string {
  if (out === undefined) return usual;
  if (out.trim() === '') throw new InputError('The page has no name. Give one with --out, such as lab.html.');
  if (/[\\/]$/.test(out) || statSync(out, { throwIfNoEntry: false })?.isDirectory()) return join(out, usual);
  if (/\.html?$/i.test(out)) return out;
  throw new InputError(`A browser opens the page only if its name ends in .html; got ${printable(out)}.`);
}

function requireReplaceable(file: string): void {
  if (!statSync(file, { throwIfNoEntry: false }) || readAtMost(file, 200).includes(WRITTEN_BY_COMMAND)) return;
  throw new InputError(
    `${printable(file)} was not written by \`sim lab\`, and is left as it is. Choose another name with --out, or overwrite it with --force.`,
  );
}

export default async function lab({ operands: [what], flags }: Invocation): Promise<undefined> {
  const content = await watched(flags, (options) => labContent(what, experimentFlags(flags), options));
  const name = what === undefined ? 'dicesim' : hyphenated(content.games[0].id).slice(0, 60) || 'game';
  const file = fileFor(flags.out?.toString(), `${name}-lab.html`);
  try {
    if (!flags.force) requireReplaceable(file);
    makeFolders(dirname(resolve(file)));
  } catch (error) {
    throw cannotWrite(file, error);
  }
  writeWhole(file, labPage(content, labAssets(), true));
  const { size } = statSync(file);
  if (flags.json) printJson({ file, bytes: size, games: content.games.map(({ id }) => id) });
  else print(`Wrote ${printable(file)}. Open it in a browser, or send it to someone: it needs nothing else.`);
  if (flags.open) await openInBrowser(file);
}
