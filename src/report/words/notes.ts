/** What a designer should notice in a solution, in words. */
import { grouped, listed, plural } from '../../engine/words.js';
import { chance } from './figures.js';
import { bracketed, groupSetting, rulesLabel } from './labels.js';
import { deadCategories, hasOneMix, hasOtherMixes, needlessCategories, type Solved } from './openings.js';

const played = ({ mix }: Solved): string[] => Object.keys(mix[0]);
const responds = ({ strategies }: Solved): boolean => strategies[0] === 'best-response';

function onFirstMoves(cell: Solved): (string | false)[] {
  const seats = [...cell.mix.keys()].filter((seat) => Object.keys(cell.mix[seat]).length > 0);
  const whose = (some: readonly number[]) =>
    cell.winChances.length === 1 || responds(cell) ? 'The' : some.length > 1 ? "Each seat's" : `Seat ${some[0] + 1}'s`;
  const tied = seats.filter((seat) => hasOneMix(cell, seat) && hasOtherMixes(cell, seat));
  const varying = seats.filter((seat) => !hasOneMix(cell, seat));
  return [
    tied.length > 0 && `${whose(tied)} opening is one of several that are equally good.`,
    varying.length > 0 &&
      `${whose(varying)} best first move depends on what happens before it, so there is no one opening to play. \`sim play --hints\` gives the best move in each position.`,
  ];
}

export function notesOn(cell: Solved, action: string): string[] {
  const { dominated, actions, value, neverEnds, winChances, bestReplies } = cell;
  const optimal = !responds(cell) && winChances.length === 2;
  const ahead = value > 0.5 ? 0 : 1;
  const [weakest] = bestReplies.toSorted((a, b) => b.share - a.share);
  const [sturdiest] = bestReplies.toSorted((a, b) => a.share - b.share);
  const dead = deadCategories(cell);
  const needless = needlessCategories(cell).filter((name) => !dead.includes(name));
  return [
    ...onFirstMoves(cell),
    optimal &&
      Object.keys(cell.use[0]).length > 0 &&
      played(cell).length === 1 &&
      hasOneMix(cell, 0) &&
      !hasOtherMixes(cell, 0) &&
      `Only one ${action}, ${played(cell)[0]}, is optimal for seat 1, so its opening offers no real choice.`,
    optimal &&
      dead.length > 0 &&
      `Optimal play never opens with any ${listed(dead, 'or')}: under these rules it is dead weight in the opening.`,
    optimal &&
      needless.length > 0 &&
      `Some optimal openings use ${listed(needless)}, and others do without${needless.length > 1 ? ' one or more of them' : ''}.`,
    dominated.length > 0 &&
      `${grouped(dominated.length)} of ${plural(actions, action)} are dominated: another is always at least as good.`,
    optimal &&
      (Math.abs(value - 0.5) < 1e-9
        ? 'Neither seat has an edge.'
        : `Seat ${ahead + 1} has the edge, with a share of ${chance(cell.playerShares[ahead] + neverEnds / 2)}.`),
    weakest?.share - sturdiest?.share > 1e-6 &&
      `The best reply takes from ${chance(sturdiest.share)} against ${sturdiest.against} to ${chance(weakest.share)} against ${weakest.against}.`,
    neverEnds > 0 && `Under this play ${chance(neverEnds)} of games never end, which counts as a draw.`,
  ].filter((note) => note !== false);
}

function ofOne(cell: Solved, action: string): string {
  const example = hasOtherMixes(cell, 0) ? ' for example' : '';
  const opens = played(cell).length === 1 && hasOneMix(cell, 0) ? `, opening${example} with ${played(cell)[0]}` : '';
  const result =
    cell.drawChance + cell.neverEnds > 0
      ? `takes a share of ${chance(cell.value)}`
      : `wins ${chance(cell.value)} of games`;
  if (responds(cell)) return `The best response to ${cell.strategies[1]} ${result}${opens}.`;
  if (cell.winChances.length === 1) return `Optimal play ${result}${opens}.`;
  if (!hasOneMix(cell, 0) || (played(cell).length < 2 && Object.keys(cell.use[0]).length === 0))
    return `With optimal play seat 1 ${result}${opens}.`;
  const dead = deadCategories(cell);
  const count = played(cell).length;
  const some = `${count} of ${plural(cell.actions, action)}`;
  if (hasOtherMixes(cell, 0)) {
    const none = dead.length > 0 ? `, and none uses ${listed(dead, 'or')}` : '';
    return `One of several optimal openings plays ${some}${none}; seat 1 ${result}.`;
  }
  const never = dead.length > 0 ? `, and ${listed(dead)} never` : '';
  return `With optimal play ${some} ${count === 1 ? 'is' : 'are'} played${never}; seat 1 ${result}.`;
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
  const named = (some: readonly Solved[]) =>
    `${grouped(some.length)} of ${plural(cells.length, 'rule set')}: ${listed(some.map(label).map(bracketed), 'and', 4)}`;
  const must = cells.filter((cell) => needlessCategories(cell).length === 0);
  // Optimal mixes can be blended, so if each category is in one of them, one of them has every category.
  const may = cells.filter((cell) => deadCategories(cell).length === 0 && !must.includes(cell));
  const sentences = [
    must.length > 0 && `Optimal play uses every category under ${named(must)}.`,
    may.length > 0 && `Some optimal play, but not all, has a use for each category under ${named(may)}.`,
  ].filter((sentence) => sentence !== false);
  if (sentences.length > 0) return sentences.join(' ');
  const always = deadCategories(cells[0]).filter((name) => cells.every((cell) => deadCategories(cell).includes(name)));
  return `Under none of the ${grouped(cells.length)} rule sets does optimal play open with every category${always.length > 0 ? `, and it never opens with ${listed(always, 'or')}` : ''}.`;
}
