import type { AnyRecord } from '../../analysis/provenance.js';
import type { Presenter } from '../presenters/presenter.js';
import type { Pair } from '../terminal/blocks.js';
import { flagWords } from './flag-command.js';
import { html, type Markup } from './markup.js';

export interface Commands {
  /** The words after `sim`, as a command for the reader's shell. */
  command(...words: (string | number)[]): string;
  /** The run folder, as a command names it. */
  folder: string;
}

export function repeatSection(
  record: AnyRecord,
  { method, replays, outline }: Presenter,
  { command, folder }: Commands,
): Markup {
  const asFlags = flagWords(record, outline);
  const commands: (Pair | false)[] = [
    ['Check that every figure comes out the same', command('reproduce', folder)],
    !record.complete && ['Finish the run', command('resume', folder)],
    ...(replays?.() ?? []).map(([game, words]): Pair => [`Replay ${game}`, command('replay', folder, ...words)]),
    asFlags !== undefined && ['Without the run folder', command(...asFlags)],
    outline?.next !== undefined && [outline.next[0], command(...outline.next[1])],
  ];
  const facts: Pair[] = [
    ...method,
    ['Version', `dicesim ${record.versions.dicesim} on Node ${record.versions.node}`],
    ...record.files.map(({ path, sha256 }): Pair => [path.replace(/.*\//, ''), `SHA-256 ${sha256}`]),
  ];
  return html`<section id="repeat">
<h2>Repeat it</h2>
<dl class="pairs">${facts.map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>
<dl class="commands">${commands.map((pair) => pair && html`<dt>${pair[0]}</dt><dd><code>${pair[1]}</code></dd>`)}</dl>
</section>`;
}
