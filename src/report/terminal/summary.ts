import type { Result } from '../../analysis/results.js';
import { grouped, plural, printable } from '../../engine/words.js';
import type { Presenter } from '../presenters/presenter.js';
import { presenterOf } from '../presenters/presenters.js';
import { lineupLabel } from '../words/labels.js';
import { changedRules } from '../words/rules-played.js';
import { extentOf } from '../words/settings.js';
import { type Pair, pairs } from './blocks.js';
import { sections } from './layout.js';
import { lineupBlock } from './lineups.js';

/** What a command did besides finding the result. */
export interface Effort {
  /** Games played by this command. */
  games: number;
  seconds: number;
  workers: number;
  files: readonly string[];
  /** Where the files went, as a command names it. */
  folder?: string;
  /** The command that gives this result again. */
  again?: string;
  /** The command that goes on, where the work was interrupted. */
  finish?: string;
  /** What to do with the answer, and the command for it. */
  next?: Pair;
}

function heading({ view, outline }: Presenter): string {
  const { facts, experiment, cells } = view;
  const title = experiment.name === facts.name ? facts.title : `${experiment.name} (${facts.title})`;
  const subject = outline?.subject ?? (cells.length === 1 ? lineupLabel(cells[0]) : extentOf(cells));
  const rules = changedRules(view).join(', ');
  const lines = [
    `${title}${subject && `: ${subject}`}${experiment.swapSeats ? ', seats swapped' : ''}`,
    experiment.description,
    rules && `Rules: ${rules}`,
  ];
  return lines.flatMap((line) => (line ? [printable(line)] : [])).join('\n');
}

function speed({ games, seconds, workers }: Effort): string {
  const rate = Number((games / seconds).toPrecision(3));
  return `${rate >= 1e6 ? `${rate / 1e6} million` : grouped(rate)} games a second on ${plural(workers, 'worker')}, ${seconds.toFixed(2)} s`;
}

export function terminalSummary(result: Result, effort: Effort): string {
  const presenter = presenterOf(result);
  const { view, terminal, method } = presenter;
  const { folder, again } = effort;
  const footer = pairs([
    method[0],
    effort.games > 0 && ['Speed', speed(effort)],
    folder !== undefined && ['Files', `${folder} (${effort.files.join(', ')})`],
    again !== undefined && ['Reproduce', again],
    effort.finish !== undefined && ['Finish', effort.finish],
    effort.next ?? false,
  ]);
  return `${sections([heading(presenter), ...terminal(), lineupBlock(view), footer, printable(result.finding)])}\n`;
}
