import type { AnyRecord } from '../../analysis/provenance.js';
import type { RunResult } from '../../analysis/results.js';
import { grouped, plural } from '../../engine/words.js';
import { level } from '../words/figures.js';
import { flagWords } from './flag-command.js';
import { html, type Markup } from './markup.js';

type Pair = [name: string, value: string];

export interface Commands {
  /** The words after `sim`, as a command for the reader's shell. */
  command(...words: (string | number)[]): string;
  /** The run folder, as a command names it. */
  folder: string;
}

function runCommands({ cells, facts }: RunResult, { command, folder }: Commands): (Pair | false)[] {
  const replay = (game: string | number, index: number) =>
    command('replay', folder, game, ...(cells.length > 1 ? ['--cell', index + 1] : []));
  const length = (index: number) => cells[index].longest?.length ?? -1;
  const longest = cells.reduce((best, _, index) => (length(index) > length(best) ? index : best), 0);
  const open = cells.findIndex((cell) => cell.firstUnfinished !== null);
  return [
    length(longest) >= 0 && [
      `Replay the longest game, of ${plural(length(longest), facts.unit)}`,
      replay('longest', longest),
    ],
    open >= 0 && ['Replay a game that did not finish', replay(cells[open].firstUnfinished ?? 1, open)],
  ];
}

/** The power of ten above a tiny amount, whose own digits are noise. */
const bound = (amount: number): string => `1e${Math.max(-15, Math.floor(Math.log10(amount)) + 1)}`;

function method(record: AnyRecord): Pair[] {
  const { n, precision, rng, seed } = record.experiment;
  if (record.kind !== 'run') {
    const tail = record.cells.reduce((most, cell) => Math.max(most, cell.tail), 0);
    const cut = tail > 0 ? `a chance of at most ${bound(tail)}` : 'nothing';
    const gains = record.kind === 'solve' ? record.cells.map((cell) => cell.exploitability) : [];
    const gain = gains.reduce((most, each) => Math.max(most, each), 0);
    const check: Pair = ['Check', `A best response gains a share of at most ${bound(gain)} over this play`];
    return [['Method', `Exact, with no sampling; ${cut} was cut off`], ...(gains.length > 0 ? [check] : [])];
  }
  return [
    ['Seed', seed],
    ['Games a cell', precision === null ? grouped(n) : `until within ±${level(precision)}, and at most ${grouped(n)}`],
    ['Random numbers', `${rng}, stream version ${record.stream}`],
  ];
}

export function repeatSection(record: AnyRecord, { command, folder }: Commands): Markup {
  const asFlags = flagWords(record);
  const commands: (Pair | false)[] = [
    ['Check that every figure comes out the same', command('reproduce', folder)],
    !record.complete && ['Finish the run', command('resume', folder)],
    ...(record.kind === 'run' ? runCommands(record, { command, folder }) : []),
    asFlags !== undefined && ['Without the run folder', command(...asFlags)],
  ];
  const facts: Pair[] = [
    ...method(record),
    ['Version', `dicesim ${record.versions.dicesim} on Node ${record.versions.node}`],
    ...record.files.map(({ path, sha256 }): Pair => [path.replace(/.*\//, ''), `SHA-256 ${sha256}`]),
  ];
  return html`<section id="repeat">
<h2>Repeat it</h2>
<dl class="pairs">${facts.map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>
<dl class="commands">${commands.map((pair) => pair && html`<dt>${pair[0]}</dt><dd><code>${pair[1]}</code></dd>`)}</dl>
</section>`;
}
