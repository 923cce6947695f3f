/** Words for round robins and line-ups: who comes out ahead, and how the players were seated. */
import type { Figure } from '../../analysis/cell-view.js';
import { areLevel, groupBy } from '../../analysis/compare/groups.js';
import { rankedFigure, type Standings } from '../../analysis/compare/round-robin.js';
import { MOST_IN_EVERY_ORDER } from '../../engine/circles.js';
import { grouped, listed, plural } from '../../engine/words.js';
import { seatingsFor } from '../../experiment/seating.js';
import type { ResultView } from '../view.js';
import { basisOf } from './basis.js';
import { bracketed, rulesLabel } from './labels.js';
import { scaleOf } from './scale.js';

/** Such as "in all 6 seating orders". It is empty where nobody's neighbours change. */
export function seatingText({ experiment }: ResultView, players: number): string {
  const { count } = seatingsFor(experiment, players);
  if (count <= players) return '';
  return players <= MOST_IN_EVERY_ORDER
    ? `in all ${count} seating orders`
    : `in ${grouped(count)} seating orders, chosen so that everyone has each seat and each neighbour equally often`;
}

/** How the players of a line-up sat. */
export const seatsText = (view: ResultView, players: number): string =>
  view.experiment.swapSeats ? seatingText(view, players) || 'in each seat in turn' : 'always in the same seat';

export const cycleText = (cycle: readonly string[]): string => [...cycle, cycle[0]].join(' beats ');

export const rulesOf = ({ cells }: ResultView, { matchups }: Standings): string =>
  rulesLabel(cells[matchups[0].cell - 1]);

/** The end of a sentence about several round robins. */
function cyclesClause(view: ResultView): string {
  const all = view.roundRobins;
  const cyclic = all.filter(({ cycles }) => cycles.length > 0);
  if (cyclic.length === 0) return '';
  const [first] = cyclic;
  const example = `with ${rulesOf(view, first)}: ${cycleText(first.cycles[0])}`;
  if (cyclic.length === 1) return `; there is a cycle ${example}`;
  return `; there are cycles under ${cyclic.length === all.length ? 'each' : grouped(cyclic.length)} of them, as ${example}`;
}

export function ofRoundRobins(view: ResultView): string {
  const all: Standings[] = view.roundRobins;
  const champion = ({ ranking }: Standings) => ranking.find(({ beats }) => beats === ranking.length - 1);
  const scale = scaleOf(view);
  const { name } = scale;
  const [first] = all;
  const { clearly } = basisOf(view);
  if (all.length > 1) {
    const [ruleSets, cycles] = [plural(all.length, 'rule set'), cyclesClause(view)];
    const rival = scale.measure === 'share' ? 'every rival' : `every rival on ${name}`;
    const champions = groupBy(all, (table) => champion(table)?.strategy ?? 'no strategy');
    const always = champion(first)?.strategy;
    if (champions.length === 1)
      return always === undefined
        ? `No strategy ${clearly}beats ${rival} under any of the ${ruleSets}${cycles}.`
        : `${always} beats ${rival} under each of the ${ruleSets}${cycles}.`;
    const parts = champions.map(
      (tables) => `${champion(tables[0])?.strategy ?? 'none'} (${plural(tables.length, 'rule set')})`,
    );
    return `The strategy that beats ${rival} depends on the rules: ${listed(parts, 'and', 4)}${cycles}.`;
  }
  const [best, [top]] = [champion(first), first.ranking];
  const lead = rankedFigure(top);
  if (lead === null) return `No strategy's ${name} is known at all of its tables, so there is no ranking.`;
  const cycle = first.cycles.length > 0 ? `; there is a cycle: ${cycleText(first.cycles[0])}` : '';
  const isLevel = (figure: Figure | null) => figure !== null && areLevel(lead.value, figure.value);
  const leaders = first.ranking.filter((row) => isLevel(rankedFigure(row))).map(({ strategy }) => bracketed(strategy));
  const who = leaders.length > 1 ? `${listed(leaders, 'and', 4)} have` : `${top.strategy} has`;
  const highest = `${who} the ${scale.best} mean ${name}, ${scale.withRange(lead)}`;
  const own = best && rankedFigure(best);
  if (!best || !own) return `No strategy ${clearly}beats every rival; ${highest}${cycle}.`;
  const beside = isLevel(own) ? '' : `, though ${highest}`;
  return `${best.strategy} beats every rival, with a mean ${name} of ${scale.withRange(own)}${beside}${cycle}.`;
}
