/** Line-ups as users write them. */
import type { StrategyInput } from './experiment.js';
import { listItems } from './strategy-specs.js';

export type SeatsInput = string | readonly (StrategyInput | readonly StrategyInput[])[];

const isList = (item: unknown): item is readonly StrategyInput[] => Array.isArray(item);

/** A list within a line-up is an action, such as [4,0,0]. */
function playersIn(item: StrategyInput | readonly StrategyInput[]): StrategyInput[] {
  if (isList(item)) return [`[${item}]`];
  return typeof item === 'object' || typeof item === 'function' ? [item] : listItems(String(item));
}

/** `[a, b]` is one line-up, and `[[a, b], [b, a]]` and `['a,b', 'b,a']` are two. */
export function lineupsIn(given: SeatsInput = []): StrategyInput[][] {
  const items = typeof given === 'string' ? [given] : given;
  const several = items.every((item) => isList(item) || playersIn(item).length > 1);
  return (several ? items.map((item) => (isList(item) ? item : [item])) : [items]).map((lineup) =>
    lineup.flatMap(playersIn),
  );
}

export const printLineup = (labels: readonly string[]): string =>
  labels.map((label) => (listItems(label).length > 1 ? `[${label}]` : label)).join(',');
