import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, extname, resolve } from 'node:path';
import { InputError } from '../../engine/errors.js';
import { requireName } from '../../engine/names.js';
import { listed, printable, quoted } from '../../engine/words.js';
import { showcase } from '../../games/showcase.js';
import { command } from '../../node/commands.js';
import { packageFile } from '../../node/package.js';
import { hyphenated } from '../../node/paths.js';
import { causeOf } from '../../node/record/files.js';
import { makeFolders } from '../../node/record/folder.js';
import type { Invocation } from '../flags.js';
import { print } from '../output.js';

const CODE = ['.ts', '.js', '.mts', '.mjs'];
const KINDS: Record<string, { template: string; extensions: string[]; run(file: string): string[] }> = {
  game: { template: 'game.ts', extensions: CODE, run: (file) => [file] },
  strategy: { template: 'strategy.ts', extensions: CODE, run: (file) => [showcase.game, '--strategy', file] },
  experiment: { template: 'experiment.yaml', extensions: ['.yaml', '.yml', '.json'], run: (file) => [file] },
};

export default async function create({ operands: [typedKind, typedFile] }: Invocation): Promise<undefined> {
  const kind = requireName('kind', typedKind, Object.keys(KINDS));
  const { template, extensions, run } = KINDS[kind];
  const file = (extname(typedFile) === '' ? typedFile + extensions[0] : typedFile).replace(/^-/, './-');
  const extension = extname(file).toLowerCase();
  if (!extensions.includes(extension))
    throw new InputError(
      `The name of the ${kind}'s file must end in ${listed(extensions, 'or')}; got ${quoted(file)}.`,
    );
  if (existsSync(file))
    throw new InputError(`${printable(file)} already exists, and is left as it is. Choose another name.`);

  // Only letters, digits and hyphens reach the file, so a name can never become code.
  const name = hyphenated(basename(file, extname(file))) || `my-${kind}`;
  let text = readFileSync(packageFile(`templates/${template}`), 'utf8').replace(`my-${kind}`, name);
  if (extension === '.json') text = `${JSON.stringify((await import('yaml')).parse(text), null, 2)}\n`;
  try {
    makeFolders(dirname(resolve(file)));
    writeFileSync(file, text, { flag: 'wx' });
  } catch (error) {
    throw new InputError(`Cannot write ${printable(file)}: ${causeOf(error)}.`);
  }
  print(`Wrote ${printable(file)}. Next:\n  ${command('check', file)}\n  ${command('run', ...run(file))}`);
}
