/** Words for round robins and line-ups: what they are ranked by, and how the players were seated. */
import type { Figure } from '../../analysis/cell-view.js';
import { groupBy } from '../../analysis/compare/groups.js';
import { rankedFigure, type Standings } from '../../analysis/compare/round-robin.js';
import { MOST_IN_EVERY_ORDER } from '../../engine/circles.js';
import { isRate, metricIn } from '../../engine/objective.js';
import { grouped, listed, plural } from '../../engine/words.js';
import { objectiveFor } from '../../experiment/objective.js';
import { seatingsFor } from '../../experiment/seating.js';
import type { ResultView } from '../view.js';
import { meanRange, meanText, percent, percentRange, widthOf } from './figures.js';

export interface Yardstick {
  /** Such as "share" or "score". */
  name: string;
  isShare: boolean;
  isRate: boolean;
  lessIsBetter: boolean;
  /** Each is empty for a missing figure. */
  text(figure: Figure | null): string;
  range(figure: Figure | null): string;
  withRange(figure: Figure | null): string;
}

export function yardstickOf(view: ResultView): Yardstick {
  const { measure, direction } = objectiveFor(view);
  const rate = isRate(measure);
  const text: Yardstick['text'] = (figure) => (figure === null ? '' : (rate ? percent : meanText)(figure));
  const range: Yardstick['range'] = (figure) =>
    figure && widthOf(figure) > 0 ? (rate ? percentRange : meanRange)(figure) : '';
  const names: Record<string, string> = { win: 'win rate', draw: 'draw rate', seatEdge: 'seat edge' };
  return {
    name: metricIn(measure) ?? names[measure] ?? measure,
    isShare: measure === 'share',
    isRate: rate,
    lessIsBetter: direction === 'minimize',
    text,
    range,
    withRange: (figure) => text(figure) + (range(figure) && ` (${range(figure)})`),
  };
}

/** Such as "in all 6 seating orders". It is empty where nobody's neighbours change. */
export function seatingText({ experiment }: ResultView, players: number): string {
  const { count } = seatingsFor(experiment, players);
  if (count <= players) return '';
  return players <= MOST_IN_EVERY_ORDER
    ? `in all ${count} seating orders`
    : `in ${grouped(count)} seating orders, chosen so that everyone has each seat and each neighbour equally often`;
}

export const cycleText = (cycle: readonly string[]): string => [...cycle, cycle[0]].join(' beats ');

export function ofRoundRobins(view: ResultView): string {
  const all: Standings[] = view.roundRobins;
  const champion = ({ ranking }: Standings) => ranking.find(({ beats }) => beats === ranking.length - 1);
  const { name, isShare, lessIsBetter, withRange } = yardstickOf(view);
  const [first] = all;
  if (all.length > 1) {
    const rival = isShare ? 'every rival' : `every rival on ${name}`;
    const champions = groupBy(all, (table) => champion(table)?.strategy ?? 'no strategy');
    if (champions.length === 1)
      return `${champion(first)?.strategy ?? 'No strategy clearly'} beats ${rival} under each of the ${grouped(all.length)} rule sets.`;
    const parts = champions.map(
      (tables) => `${champion(tables[0])?.strategy ?? 'none'} (${plural(tables.length, 'rule set')})`,
    );
    return `The strategy that beats ${rival} depends on the rules: ${listed(parts, 'and', 4)}.`;
  }
  const [best, [top]] = [champion(first), first.ranking];
  if (rankedFigure(top) === null) return `No strategy's ${name} is known at all of its tables, so there is no ranking.`;
  const cycle = first.cycles.length > 0 ? `; there is a cycle: ${cycleText(first.cycles[0])}` : '';
  const highest = `${top.strategy} has the ${lessIsBetter ? 'lowest' : 'highest'} mean ${name}, ${withRange(rankedFigure(top))}`;
  if (best === undefined) return `No strategy clearly beats every rival; ${highest}${cycle}.`;
  const beside = best === top ? '' : `, though ${highest}`;
  return `${best.strategy} beats every rival, with a mean ${name} of ${withRange(rankedFigure(best))}${beside}${cycle}.`;
}
