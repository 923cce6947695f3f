import type { Result } from '../../analysis/results.js';
import { printRuleValue } from '../../engine/rules.js';
import { grouped, plural, printable } from '../../engine/words.js';
import { lineupLabel } from '../words/labels.js';
import { pairs, sections } from './layout.js';
import { exactCell, sampledCell } from './one-cell.js';
import { cellTable, groupTables, roundRobinTables } from './rankings.js';
import { solutionTables } from './solution.js';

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

function body(result: Result): string {
  if (result.kind === 'solve') return solutionTables(result);
  if (result.roundRobins.length > 0) return roundRobinTables(result);
  if (result.groups.length > 0) return groupTables(result);
  if (result.cells.length > 1)
    return cellTable(
      result,
      result.cells.map((_, index) => index + 1),
    );
  return result.kind === 'run' ? sampledCell(result.cells[0], result) : exactCell(result.cells[0], result);
}

function speed({ games, seconds, workers }: Effort): string {
  const rate = Number((games / seconds).toPrecision(3));
  return `${rate >= 1e6 ? `${rate / 1e6} million` : grouped(rate)} games a second on ${plural(workers, 'worker')}, ${seconds.toFixed(2)} s`;
}

function footer(result: Result, effort: Effort): string {
  const { folder, again } = effort;
  const tail = result.kind === 'run' ? 0 : result.cells.reduce((most, cell) => Math.max(most, cell.tail), 0);
  return pairs([
    result.kind === 'run'
      ? ['Seed', result.seed]
      : [
          'Method',
          `exact; ${tail > 0 ? `the tail that was cut off is below 1e${Math.max(-15, Math.floor(Math.log10(tail)) + 1)}` : 'nothing was cut off'}`,
        ],
    effort.games > 0 && ['Speed', speed(effort)],
    folder !== undefined && ['Files', `${folder} (${effort.files.join(', ')})`],
    again !== undefined && ['Reproduce', again],
    effort.finish !== undefined && ['Finish', effort.finish],
  ]);
}

export function terminalSummary(result: Result, effort: Effort): string {
  return `${sections([heading(result), body(result), footer(result, effort), printable(result.finding)])}\n`;
}
