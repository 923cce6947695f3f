import type { Moments } from '../../../stats/ratios.js';
import { type TallyPart, UNSOUND } from './part.js';

/** The most different actions that a cell keeps figures for. */
export const MOST_ACTIONS = 2000;

/** In `Moments`, a is how often a game took the action and b how often it passed it over. The sums are decimal text. */
export interface ActionSum extends Moments<string> {
  action: string;
  /** Times that it was the only legal action. These count in no other sum. */
  forced: number;
}

export interface ActionSums {
  /** Those with a value of the objective. No other game counts here. */
  games: number;
  /** Player 1's decisions among two or more actions. */
  choices: number;
  /** Whether there were more actions than are kept. */
  cut: boolean;
  /** In the order of `byName`. */
  actions: ActionSum[];
}

/**
 * The actions that are kept are the first in this order. It rests on the name alone, so an action that is kept in the
 * end was kept in every range of games, and its sums are whole.
 */
export const byName = (a: string, b: string): number => a.length - b.length || (a < b ? -1 : Number(a > b));

export function mapMoments<From, To>(
  moments: Moments<From>,
  change: (sum: From, name: keyof Moments, power: number) => To,
): Moments<To> {
  const names = ['a', 'b', 'aa', 'ab', 'bb'] as const;
  const lists = names.map((name) => [name, moments[name].map((sum, power) => change(sum, name, power))]);
  return Object.fromEntries(lists);
}

const added = (known: ActionSum, more: ActionSum): ActionSum => ({
  action: known.action,
  forced: known.forced + more.forced,
  ...mapMoments(known, (sum, name, power) => String(BigInt(sum) + BigInt(more[name][power]))),
});

function merged(known: ActionSums, more: ActionSums): ActionSums {
  const all = new Map(known.actions.map((sums) => [sums.action, sums]));
  for (const sums of more.actions) {
    const before = all.get(sums.action);
    all.set(sums.action, before === undefined ? sums : added(before, sums));
  }
  return {
    games: known.games + more.games,
    choices: known.choices + more.choices,
    cut: known.cut || more.cut || all.size > MOST_ACTIONS,
    actions: [...all.values()].sort((a, b) => byName(a.action, b.action)).slice(0, MOST_ACTIONS),
  };
}

function isSound({ games, choices, cut, actions }: ActionSums, played: number): boolean {
  const taken = actions.reduce((sum, { a }) => sum + Number(a[0]), 0);
  const fits = ({ a: [a], b: [b], aa: [aa], bb: [bb] }: ActionSum) =>
    Number(a) + Number(b) <= choices &&
    [
      [a, aa],
      [b, bb],
    ].every(([count, squares]) => BigInt(count) >= 0n && BigInt(squares) >= BigInt(count));
  return games <= played && (cut ? taken <= choices : taken === choices) && actions.every(fits);
}

/** Only a run that asks for figures on the actions has this part. */
export const actions: TallyPart<{ actionSums?: ActionSums }> = {
  empty: () => ({}),
  add(total, { actionSums }) {
    if (actionSums !== undefined)
      total.actionSums = total.actionSums ? merged(total.actionSums, actionSums) : actionSums;
  },
  schema(z, count) {
    const whole = z.string().regex(/^-?\d+$/);
    const [two, three] = [z.tuple([whole, whole]), z.tuple([whole, whole, whole])];
    const sums = z.object({ action: z.string(), forced: count, a: two, b: two, aa: three, ab: three, bb: three });
    const kept = z.array(sums).max(MOST_ACTIONS);
    return { actionSums: z.object({ games: count, choices: count, cut: z.boolean(), actions: kept }).optional() };
  },
  flaw: ({ actionSums, games }) => actionSums !== undefined && !isSound(actionSums, games) && UNSOUND,
  bare: ({ actionSums }) => (actionSums === undefined ? {} : { actionSums }),
};
