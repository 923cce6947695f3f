/** The respects in which the cells of an experiment differ. They decide which charts suit it. */

import type { CellIdentity } from '../../analysis/results.js';
import { printRuleValue } from '../../engine/rules.js';
import type { ResultView } from '../view.js';
import { opponentsLabel, relationIn } from '../words/labels.js';

export interface Factor {
  title: string;
  kind: 'variant' | 'sweep' | 'strategy' | 'opponent';
  numeric: boolean;
  levels: string[];
  of(cell: CellIdentity): string;
}

/** The level of a strategy that lacks a swept parameter. */
export const NOT_SET = 'n/a';

/** A strategy's label less its swept parameters: `hold` for `hold:at=20` in a sweep of `at`. */
export function strategyFamily({ strategies, swept }: CellIdentity, side: 'strategy' | 'opponent'): string {
  let label = side === 'strategy' ? (strategies[0] ?? '') : opponentsLabel({ strategies });
  for (const name in swept) {
    if (!name.startsWith(`${side}.`)) continue;
    const setting = `${name.slice(side.length + 1)}=${printRuleValue(swept[name])}`;
    label = `${label},`.replace(`:${setting},`, ':').replace(`,${setting},`, ',').slice(0, -1);
  }
  return label;
}

export function factorsOf({ cells, experiment }: ResultView): Factor[] {
  const factor = (title: string, kind: Factor['kind'], of: Factor['of'], numeric = false): Factor => {
    return { title, kind, of, numeric, levels: [...new Set(cells.map(of))] };
  };
  const sweeps = Object.entries(experiment.sweep).map(([name, values]) =>
    factor(
      name,
      'sweep',
      ({ swept }) => (swept[name] === undefined ? NOT_SET : printRuleValue(swept[name])),
      values.every((value) => typeof value === 'number'),
    ),
  );
  return [
    factor('Strategy', 'strategy', (cell) => strategyFamily(cell, 'strategy')),
    factor('Opponent', 'opponent', (cell) => strategyFamily(cell, 'opponent')),
    factor('Variant', 'variant', ({ variant }) => variant ?? ''),
    ...sweeps,
  ].filter(({ levels }) => levels.length > 1);
}

export function settingLabel(factors: readonly Factor[], cell: CellIdentity): string {
  const prefix = ({ kind, title }: Factor) =>
    kind === 'sweep' ? `${title}=` : kind === 'opponent' ? `${relationIn(cell)} ` : '';
  return factors.map((factor) => prefix(factor) + factor.of(cell)).join(', ');
}
