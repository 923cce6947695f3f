import { isRate, type Objective, signOf } from '../../engine/objective.js';
import { type ActionSums, mapMoments } from '../../sim/tally/parts/actions.js';
import { partOf, type Ratio, TwoMeans } from '../../stats/ratios.js';

/** "better" and "worse" go by the objective's direction. They tell what goes with the action, not what it causes. */
export type ActionVerdict =
  'better' | 'worse' | 'no clear difference' | 'too few games' | 'never taken' | 'always taken' | 'only forced';

/** One of player 1's actions. All but `forced` count only decisions among two or more actions. */
export interface ActionFigures {
  /** As it is printed. */
  action: string;
  offered: number;
  taken: number;
  /** Times that it was the only legal action. */
  forced: number;
  takeRate: Ratio | null;
  /** The objective's mean, with a game counted once for each such decision. */
  whenTaken: Ratio | null;
  whenPassed: Ratio | null;
  /** Taken less passed over. The intervals of all the cell's actions hold together, at the level of confidence. */
  difference: Ratio | null;
  /** The same, with an interval that holds only for an action that was picked beforehand. */
  differenceAlone: Ratio | null;
  verdict: ActionVerdict;
}

function verdictOf(offered: number, taken: number, difference: Ratio | null, sign: number): ActionVerdict {
  if (difference === null) return offered === 0 ? 'only forced' : taken === 0 ? 'never taken' : 'always taken';
  const { value, low, high } = difference;
  if (low === null || high === null) return 'too few games';
  if (low <= 0 && high >= 0) return 'no clear difference';
  return value * sign > 0 ? 'better' : 'worse';
}

const JUDGED: ActionVerdict[] = ['better', 'no clear difference', 'worse'];
const rankOf = ({ verdict }: ActionFigures): number =>
  JUDGED.includes(verdict) ? JUDGED.indexOf(verdict) : JUDGED.length;

/** By verdict, and then the most favourable difference first. Those that cannot be judged come last, by their use. */
export function actionFigures(sums: ActionSums, objective: Objective, confidence: number): ActionFigures[] {
  const sign = signOf(objective);
  const counted = sums.actions.map((own) => {
    const moments = mapMoments(own, (sum) => BigInt(sum));
    const [taken, offered] = [Number(moments.a[0]), Number(moments.a[0] + moments.b[0])];
    const means = offered > 0 ? new TwoMeans(moments, isRate(objective.measure)) : undefined;
    return { ...own, taken, offered, moments, means, alone: means?.difference(confidence) ?? null };
  });
  const family = counted.filter(({ alone }) => typeof alone?.low === 'number').length;
  const together = 1 - (1 - confidence) / Math.max(1, family);
  const figures = counted
    .filter(({ offered, forced }) => offered + forced > 0)
    .map(({ action, offered, taken, forced, moments, means, alone }): ActionFigures => {
      const difference = means?.difference(together) ?? null;
      return {
        ...{ action, offered, taken, forced },
        takeRate: offered > 0 ? partOf(moments, confidence) : null,
        whenTaken: means?.mean('a', confidence) ?? null,
        whenPassed: means?.mean('b', confidence) ?? null,
        difference,
        differenceAlone: alone,
        verdict: verdictOf(offered, taken, difference, sign),
      };
    });
  const merit = (row: ActionFigures) =>
    JUDGED.includes(row.verdict) ? sign * (row.difference?.value ?? 0) : row.taken;
  return figures.sort((a, b) => rankOf(a) - rankOf(b) || merit(b) - merit(a) || b.offered - a.offered);
}
