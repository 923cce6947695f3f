import type { CellView } from '../../analysis/cell-view.js';
import { sweptRules } from '../../analysis/compare/groups.js';
import type { CellIdentity, Group } from '../../analysis/results.js';
import { printRuleValue, type RuleValues } from '../../engine/rules.js';

export const settingsText = (rules: RuleValues): string =>
  Object.entries(rules)
    .map(([name, value]) => `${name}=${printRuleValue(value)}`)
    .join(', ');

/** What sets a cell's rules apart from the others'; empty in an experiment with one rule set. */
export const rulesLabel = (cell: CellIdentity): string =>
  [cell.variant, settingsText(Object.fromEntries(sweptRules(cell)))].filter(Boolean).join(', ');

/** Whom player 1 meets: one name where they all play alike, and otherwise each in turn. It is empty for nobody. */
export function opponentsLabel({ strategies: [, ...others] }: Pick<CellIdentity, 'strategies'>): string {
  return new Set(others).size > 1 ? others.join(' + ') : (others[0] ?? '');
}

/** The word that comes before the other players' strategies. */
export const relationIn = ({ team }: CellIdentity): string => (team ? 'teamed with' : 'against');

/** Such as "against random". It is empty for nobody. */
export const companyOf = (cell: CellIdentity): string =>
  cell.strategies.length > 1 ? `${relationIn(cell)} ${opponentsLabel(cell)}` : '';

export function lineupLabel(cell: CellIdentity): string {
  const { strategies } = cell;
  return strategies.length < 2 ? (strategies[0] ?? '') : `${strategies[0]} ${companyOf(cell)}`;
}

export const cellLabel = (cell: CellIdentity): string =>
  [lineupLabel(cell), rulesLabel(cell)].filter(Boolean).join(', ');

/** What sets a cell apart within its group. */
export function labelInGroup(cell: CellIdentity, differsIn: Group['differsIn']): string {
  if (differsIn === 'rules') return rulesLabel(cell);
  if (differsIn === 'strategy') return cell.strategies[0];
  return differsIn === 'opponent' ? opponentsLabel(cell) : lineupLabel(cell);
}

/** What the cells of a group have in common, such as "against random with dice=5"; it may be empty. */
export function groupSetting(cell: CellIdentity, differsIn: Group['differsIn']): string {
  const company = differsIn === 'strategy' || differsIn === 'rules' ? companyOf(cell) : '';
  const rules = differsIn === 'rules' ? '' : rulesLabel(cell);
  return [company, rules && `with ${rules}`].filter(Boolean).join(' ');
}

export const playerName = ({ strategies, players }: CellView, player: number): string =>
  new Set(strategies).size === players ? strategies[player] : `player ${player + 1}`;

/** Whom a cell's win rate belongs to. */
export function subjectOf({ strategies, players, team }: CellView, swapSeats: boolean): string {
  if (team && players > 1) return strategies[0] ?? 'the team';
  if (players === 1) return strategies[0] ?? 'the player';
  if (strategies.length > 0 && (strategies[0] !== strategies[1] || swapSeats)) return strategies[0];
  return `${strategies.length > 0 ? `${strategies[0]} in ` : ''}${swapSeats ? 'player 1' : 'seat 1'}`;
}

/** A label as an item of a list, where its own commas would be taken for the list's. */
export const bracketed = (label: string): string => (label.includes(', ') ? `(${label})` : label);
