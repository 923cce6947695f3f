/** What a designer should notice in a solution, in words. */
import { isRate } from '../../engine/objective.js';
import { grouped, listed, plural } from '../../engine/words.js';
import { chance } from './figures.js';
import { bracketed, groupSetting, rulesLabel } from './labels.js';
import { deadCategories, hasOneMix, hasOtherMixes, needlessCategories, type Solved } from './openings.js';
import { aimClause, amountText, isForShare, meanName, objectiveIn, reached, valueIn } from './solved-aim.js';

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
  const gets = (reply: Solved['bestReplies'][number]) => reply.value ?? reply.share;
  const [most] = bestReplies.toSorted((a, b) => gets(b) - gets(a));
  const [least] = bestReplies.toSorted((a, b) => gets(a) - gets(b));
  const { measure } = objectiveIn(cell);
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
    most !== undefined &&
      gets(most) - gets(least) > 1e-6 &&
      `The best reply takes from ${amountText(measure, gets(least))} against ${least.against} to ${amountText(measure, gets(most))} against ${most.against}; against perfect play it takes ${amountText(measure, valueIn(cell))}.`,
    neverEnds > 0 &&
      `Under this play ${chance(neverEnds)} of games never end${measure === 'share' ? ', which counts as a draw' : ''}.`,
  ].filter((note) => note !== false);
}

function ofOne(cell: Solved, action: string): string {
  const example = hasOtherMixes(cell, 0) ? ' for example' : '';
  const opens = played(cell).length === 1 && hasOneMix(cell, 0) ? `, opening${example} with ${played(cell)[0]}` : '';
  const share =
    cell.drawChance + cell.neverEnds > 0
      ? `takes a share of ${chance(cell.value)}`
      : `wins ${chance(cell.value)} of games`;
  const result = isForShare(cell) ? share : reached(cell);
  const aim = aimClause(objectiveIn(cell));
  if (responds(cell)) return `The best response to ${cell.strategies[1]}${aim} ${result}${opens}.`;
  if (cell.winChances.length === 1) return `Optimal play${aim} ${result}${opens}.`;
  if (!hasOneMix(cell, 0) || (played(cell).length < 2 && Object.keys(cell.use[0]).length === 0))
    return `With optimal play${aim} seat 1 ${result}${opens}.`;
  const dead = deadCategories(cell);
  const count = played(cell).length;
  const some = `${count} of ${plural(cell.actions, action)}`;
  if (hasOtherMixes(cell, 0)) {
    const none = dead.length > 0 ? `, and none uses ${listed(dead, 'or')}` : '';
    return `One of several optimal openings plays ${some}${none}; seat 1 ${result}.`;
  }
  const never = dead.length > 0 ? `, and ${listed(dead)} never` : '';
  return `With optimal play${aim} ${some} ${count === 1 ? 'is' : 'are'} played${never}; seat 1 ${result}.`;
}

/** Where the share is the same whatever happens, the play that was found for it is no better than any other. */
const endsAlike = ({ winChances, drawChance, lossChance, scores }: Solved): boolean =>
  [winChances[0], drawChance, lossChance].some((each) => each > 1 - 1e-9) && (scores[0]?.sd ?? 0) > 1e-6;

export function solveFinding(cells: readonly Solved[], action: string): string {
  const finding = findingOver(cells, action);
  if (!cells.every((cell) => isRate(objectiveIn(cell).measure) && endsAlike(cell))) return finding;
  const flags =
    cells[0].winChances.length === 1 || responds(cells[0])
      ? '--maximize score or --minimize score'
      : '--maximize margin';
  return `${finding} Every game ends alike, but the scores differ, and this play takes no heed of them. To play for them, use ${flags}.`;
}

function findingOver(cells: readonly Solved[], action: string): string {
  if (cells.length === 1) return ofOne(cells[0], action);
  const sameOpponent = new Set(cells.map((cell) => cell.strategies[1])).size === 1;
  const label = (cell: Solved) => (sameOpponent ? rulesLabel(cell) : groupSetting(cell, 'strategy'));
  if (responds(cells[0]) || Object.keys(cells[0].use[0]).length === 0) {
    const [least, ...rest] = cells.toSorted((a, b) => valueIn(a) - valueIn(b));
    const most = rest[rest.length - 1];
    const objective = objectiveIn(least);
    const aim = aimClause(objective);
    const who = responds(least) ? `The best response${aim}` : `With optimal play${aim} seat 1`;
    const at = (cell: Solved) => `${amountText(objective.measure, valueIn(cell))} (${label(cell)})`;
    return `${who} ${isForShare(least) ? 'takes a share' : `reaches a ${meanName(objective.measure)}`} from ${at(least)} to ${at(most)}.`;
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
