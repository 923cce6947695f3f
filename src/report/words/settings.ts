/** People are told of strategies, rule sets and match-ups, where the code has cells. */
import { ruleSetKey } from '../../analysis/compare/groups.js';
import type { CellIdentity } from '../../analysis/results.js';
import { listed, plural } from '../../engine/words.js';
import { bracketed, cellLabel, lineupLabel, opponentsLabel, rulesLabel } from './labels.js';

type Cells = readonly CellIdentity[];
type Noun = [one: string, many: string];

const MOST_NAMED = 4;

const varies = (cells: Cells, key: (cell: CellIdentity) => string | undefined): boolean => {
  const first = cells.length > 0 && key(cells[0]);
  return cells.some((cell) => key(cell) !== first);
};

function lineupNoun(cells: Cells): Noun {
  if (!varies(cells, opponentsLabel)) return ['strategy', 'strategies'];
  if (cells[0].team) return ['line-up', 'line-ups'];
  return varies(cells, ({ strategies }) => strategies[0]) ? ['match-up', 'match-ups'] : ['opponent', 'opponents'];
}

/** What each of these cells is, by what sets it apart from the others. */
export function nounFor(cells: Cells): Noun {
  if (!varies(cells, lineupLabel)) return ['rule set', 'rule sets'];
  return varies(cells, ruleSetKey) ? ['setting', 'settings'] : lineupNoun(cells);
}

/** Such as "5 strategies", for `count` of the cells. */
export const countOf = (cells: Cells, count = cells.length): string => plural(count, ...nounFor(cells));

/** Such as "5 strategies under 3 rule sets". */
export function extentOf(cells: Cells): string {
  const [lineups, ruleSets] = [lineupLabel, ruleSetKey].map((key) => new Set(cells.map(key)).size);
  if (Math.min(lineups, ruleSets) === 1 || lineups * ruleSets !== cells.length) return countOf(cells);
  return `${plural(lineups, ...lineupNoun(cells))} under ${plural(ruleSets, 'rule set')}`;
}

/** Such as " with target=200", for `some` of the cells. It is empty where there are no others. */
export function whereAmong(cells: Cells, some: Cells): string {
  if (cells.length < 2) return '';
  if (some.length === cells.length) return ` for every ${nounFor(cells)[0]}`;
  const [word, label] = varies(cells, lineupLabel) ? ['for', cellLabel] : ['with', rulesLabel];
  return ` ${word} ${listed(some.map(label).map(bracketed), 'and', MOST_NAMED)}`;
}
