/** What a designer should notice in a solution, in words. */
import { grouped, listed, plural } from '../../engine/words.js';
import type { SolvedCell } from '../results.js';
import { percent } from '../stats/figures.js';
import { bracketed, groupSetting, rulesLabel } from '../stats/labels.js';

type Solved = Omit<SolvedCell, 'notes'>;

const chance = (value: number): string => percent({ value });
const played = ({ mix }: Solved): string[] => Object.keys(mix[0]);
const unused = ({ use }: Solved): string[] => Object.keys(use[0]).filter((name) => use[0][name] < 1e-9);
const responds = ({ strategies }: Solved): boolean => strategies[0] === 'best-response';

export function notesOn(cell: Solved, action: string): string[] {
  const { dominated, actions, value, neverEnds, winChances, bestReplies } = cell;
  const optimal = !responds(cell) && winChances.length === 2;
  const [weakest] = bestReplies.toSorted((a, b) => b.share - a.share);
  const sturdiest = bestReplies.toSorted((a, b) => a.share - b.share)[0];
  return [
    optimal &&
      Object.keys(cell.use[0]).length > 0 &&
      played(cell).length === 1 &&
      `One ${action}, ${played(cell)[0]}, cannot be beaten, so the opening offers no real choice.`,
    optimal &&
      unused(cell).length > 0 &&
      `Optimal play never opens with any ${listed(unused(cell), 'or')}: under these rules it is dead weight.`,
    dominated.length > 0 &&
      `${grouped(dominated.length)} of ${plural(actions, action)} are dominated, and so are never worth choosing.`,
    optimal &&
      (Math.abs(value - 0.5) < 1e-9
        ? 'Neither seat has an edge.'
        : `Seat ${value > 0.5 ? 1 : 2} has the edge: seat 1 takes a share of ${chance(value)}.`),
    weakest?.share - sturdiest?.share > 1e-6 &&
      `The best reply takes from ${chance(sturdiest.share)} against ${sturdiest.against} to ${chance(weakest.share)} against ${weakest.against}.`,
    neverEnds > 0 && `Under this play ${chance(neverEnds)} of games never end, which counts as a draw.`,
  ].filter((note) => note !== false);
}

function ofOne(cell: Solved, action: string): string {
  const opens = played(cell).length === 1 ? `, opening with ${played(cell)[0]}` : '';
  const result =
    cell.drawChance + cell.neverEnds > 0
      ? `takes a share of ${chance(cell.value)}`
      : `wins ${chance(cell.value)} of games`;
  if (responds(cell)) return `The best response to ${cell.strategies[1]} ${result}${opens}.`;
  if (cell.winChances.length === 1) return `Optimal play ${result}${opens}.`;
  if (played(cell).length < 2 && Object.keys(cell.use[0]).length === 0)
    return `With optimal play seat 1 ${result}${opens}.`;
  const never = unused(cell).length > 0 ? `, and ${listed(unused(cell))} never` : '';
  const count = played(cell).length;
  return `With optimal play ${count} of ${plural(cell.actions, action)} ${count === 1 ? 'is' : 'are'} played${never}; seat 1 ${result}.`;
}

export function solveFinding(cells: readonly Solved[], action: string): string {
  if (cells.length === 1) return ofOne(cells[0], action);
  const sameOpponent = new Set(cells.map((cell) => cell.strategies[1])).size === 1;
  const label = (cell: Solved) => (sameOpponent ? rulesLabel(cell) : groupSetting(cell, 'strategy'));
  if (responds(cells[0]) || Object.keys(cells[0].use[0]).length === 0) {
    const [least, ...rest] = cells.toSorted((a, b) => a.value - b.value);
    const most = rest[rest.length - 1];
    const who = responds(least) ? 'The best response' : 'With optimal play seat 1';
    return `${who} takes a share from ${chance(least.value)} (${label(least)}) to ${chance(most.value)} (${label(most)}).`;
  }
  const whole = cells.filter((cell) => unused(cell).length === 0);
  if (whole.length > 0) {
    return `Optimal play uses every category under ${whole.length} of ${plural(cells.length, 'rule set')}: ${listed(
      whole.map((cell) => bracketed(label(cell))),
      'and',
      4,
    )}.`;
  }
  const always = unused(cells[0]).filter((name) => cells.every((cell) => unused(cell).includes(name)));
  return `Under none of the ${grouped(cells.length)} rule sets does optimal play use every category${always.length > 0 ? `, and it never uses ${listed(always, 'or')}` : ''}.`;
}
