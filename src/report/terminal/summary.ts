import type { Result } from '../../analysis/results.js';
import { printRuleValue } from '../../engine/rules.js';
import { grouped, plural, printable } from '../../engine/words.js';
import { presenterOf } from '../presenters/presenters.js';
import { lineupLabel } from '../words/labels.js';
import { pairs } from './blocks.js';
import { sections } from './layout.js';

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
}

function heading({ facts, experiment, cells }: Result): string {
  const [first] = cells;
  const steady = Object.entries(first.rules).filter(([name, value]) => {
    const text = printRuleValue(value);
    const changed = text !== printRuleValue(facts.rules[name]?.default ?? value);
    return (
      changed &&
      (!facts.rules[name].follows || name in experiment.rules) &&
      cells.every((cell) => printRuleValue(cell.rules[name]) === text)
    );
  });
  const title = experiment.name === facts.name ? facts.title : `${experiment.name} (${facts.title})`;
  const subject = cells.length === 1 ? lineupLabel(first) : plural(cells.length, 'cell');
  const rules = steady.map(([name, value]) => `${name}=${printRuleValue(value)}`).join(', ');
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
  const { terminal, method } = presenterOf(result);
  const { folder, again } = effort;
  const footer = pairs([
    method.brief,
    effort.games > 0 && ['Speed', speed(effort)],
    folder !== undefined && ['Files', `${folder} (${effort.files.join(', ')})`],
    again !== undefined && ['Reproduce', again],
    effort.finish !== undefined && ['Finish', effort.finish],
  ]);
  return `${sections([heading(result), ...terminal(), footer, printable(result.finding)])}\n`;
}
