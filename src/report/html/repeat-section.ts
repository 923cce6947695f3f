/** "Repeat it". The page may be anywhere, so its commands hold no path, and say where to be run. */
import type { AnyRecord } from '../../analysis/provenance.js';
import { listed } from '../../engine/words.js';
import { isObjectId } from '../../experiment/sources.js';
import type { Presenter } from '../presenters/presenter.js';
import type { Pair } from '../terminal/blocks.js';
import { flagWords } from './flag-command.js';
import { html, type Markup } from './markup.js';

export interface Commands {
  /** The words after `sim`, as a command for the reader's shell. */
  command(...words: (string | number)[]): string;
  /** Stands in place of the commands, on a page that has no run folder. */
  repeat?: Markup;
}

const MOST_IMPORTS = 6;

/** `where` says where to run the commands, each of which has its purpose. */
export const commandList = (where: string, commands: readonly Pair[]): Markup =>
  html`<p>${where}</p>
<dl class="commands">${commands.map(([purpose, text]) => html`<dt>${purpose}</dt><dd><code>${text}</code></dd>`)}</dl>`;

export const ANYWHERE = 'In any folder, with dicesim installed:';

const bareName = (path: string): string => path.replace(/.*\//, '');

/** The users' files, by name. */
function filesText(files: AnyRecord['files']): string {
  const imports = [...new Set(files.flatMap((file) => file.imports.map(({ path }) => bareName(path))))];
  const own = listed(files.map(({ path }) => bareName(path)));
  return imports.length === 0
    ? own
    : `${own}, with the files imported from there (${listed(imports, 'and', MOST_IMPORTS)})`;
}

/** A word that names one of the files, perhaps with parameters after it, loses the author's folders. */
function withoutFolder(word: string, files: AnyRecord['files']): string {
  const [at] = files.map(({ path }) => word.lastIndexOf(`/${bareName(path)}`)).filter((place) => place >= 0);
  return at === undefined ? word : word.slice(at + 1).replace(/^-/, './-');
}

function commandsFor(record: AnyRecord, { replays, outline }: Presenter, { command }: Commands): Markup {
  const { plan, files, complete } = record;
  if ([plan.game, ...plan.strategies.map(({ source }) => source ?? '')].some(isObjectId))
    return html`<p>A program handed over the game or a strategy as an object, so only that program can repeat this.</p>`;
  const anew = [['Work it all out again', flagWords(record, outline)] as const, outline?.next ?? []].flatMap(
    ([purpose, words]): Pair[] =>
      purpose && words ? [[purpose, command(...words.map((word) => withoutFolder(String(word), files)))]] : [],
  );
  const next = outline?.nextFile?.(record);
  const fresh = files.length === 0 ? ANYWHERE : `With dicesim installed, in a folder that holds ${filesText(files)}:`;
  const also =
    files.length === 0 ? '' : `. If the folder has been sent elsewhere, it must also hold ${filesText(files)}`;
  return html`${anew.length > 0 && commandList(fresh, anew)}
${commandList(`In the run folder, where this page was written. These need its run.json${also}:`, [
  ['Check that every figure comes out the same', command('reproduce', '.')],
  ...(complete ? [] : [['Finish the run', command('resume', '.')] satisfies Pair]),
  ...(next ? [[next.title, command('run', next.name)] satisfies Pair] : []),
  ...(replays?.() ?? []).map(([game, words]): Pair => [`Replay ${game}`, command('replay', '.', ...words)]),
])}`;
}

export function repeatSection(record: AnyRecord, presenter: Presenter, commands: Commands): Markup {
  const { dicesim, node } = record.versions;
  const facts: Pair[] = [
    ...presenter.method,
    ['Version', `dicesim ${dicesim}${commands.repeat === undefined ? ` on Node ${node}` : ''}`],
    ...record.files.map(({ path, sha256 }): Pair => [bareName(path), `SHA-256 ${sha256}`]),
  ];
  return html`<section id="repeat">
<h2>Repeat it</h2>
<dl class="pairs">${facts.map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>
${commands.repeat ?? commandsFor(record, presenter, commands)}
</section>`;
}
