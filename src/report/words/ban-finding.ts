/** What player 1 loses without an action. */
import { type CellView, type Figure, objectiveOf } from '../../analysis/cell-view.js';
import { EXACT_TIE, groupBy } from '../../analysis/compare/groups.js';
import { negated } from '../../analysis/compare/player-figures.js';
import type { Verdict } from '../../analysis/results.js';
import { grouped, listed, printable } from '../../engine/words.js';
import { banIn } from '../../experiment/bans.js';
import type { ResultView } from '../view.js';
import { meanRange, meanText, points, pointsRange, unsigned, widthOf } from './figures.js';
import { groupSetting } from './labels.js';
import { type Yardstick, yardstickOf } from './lineups.js';

const MOST_NAMED = 4;

interface Effect {
  action: string;
  cell: CellView;
  baseline: CellView;
  /** Above 0 where the player does worse without the action. */
  loss: Figure;
  verdict: Verdict;
}

/** A ban's baseline is the last cell before it that has none. */
function effectsIn({ cells, comparisons, sampled }: ResultView, { lessIsBetter }: Yardstick): Effect[] {
  const tests = new Map(comparisons.map((each) => [`${each.cell} ${each.baseline}`, each]));
  let [baseline] = cells;
  return cells.flatMap((cell) => {
    const action = banIn(cell);
    if (action === undefined) baseline = cell;
    const [before, after] = [objectiveOf(baseline), objectiveOf(cell)];
    if (action === undefined || before === null || after === null) return [];
    const test = tests.get(`${cell.number} ${baseline.number}`);
    const change = test?.difference ?? { value: after.value - before.value };
    const loss = lessIsBetter ? change : negated(change);
    const level = sampled || Math.abs(loss.value) < EXACT_TIE * Math.max(1, Math.abs(before.value));
    const verdict = test?.verdict ?? (level ? 'no clear difference' : loss.value > 0 ? 'worse' : 'better');
    return [{ action: printable(action), cell, baseline, loss, verdict }];
  });
}

function amountText(amount: Figure, { isRate }: Yardstick): string {
  const { value, low, high } = amount;
  const range = isRate ? pointsRange({ value, low: low ?? value, high: high ?? value }) : meanRange(amount);
  return unsigned(
    `${isRate ? `${points(amount)} points` : meanText(amount)}${widthOf(amount) > 0 ? ` (${range})` : ''}`,
  );
}

/** The bans of one baseline, the costliest first. */
function ofSetting(effects: readonly Effect[], { sampled }: ResultView, yardstick: Yardstick): string {
  const [first, ...others] = effects;
  const { name, text } = yardstick;
  const { action, baseline, cell, loss, verdict } = first;
  const setting = groupSetting(baseline, 'strategy');
  const size = (effect: Effect) =>
    amountText(effect.verdict === 'better' ? negated(effect.loss) : effect.loss, yardstick);
  const move = `its ${name} goes from ${text(objectiveOf(baseline))} to ${text(objectiveOf(cell))}`;
  const outcome = {
    worse: `loses ${size(first)}: ${move}`,
    better: `loses nothing, and gains ${size(first)}: ${move}`,
    undecided: 'leaves too many games unfinished to say what it loses',
    'no clear difference': sampled
      ? `shows no clear loss of ${name}: the ban costs it ${amountText(loss, yardstick)}`
      : `loses nothing: its ${name} stays at ${text(objectiveOf(baseline))}`,
  }[verdict];
  const named = (wanted: Verdict, phrase: (effect: Effect) => string, joiner = 'and') =>
    listed(others.filter((effect) => effect.verdict === wanted).map(phrase), joiner, MOST_NAMED);
  const sized = (effect: Effect) => `${size(effect)} without ${effect.action}`;
  const [worse, better] = [named('worse', sized), named('better', sized)];
  const [level, open] = (['no clear difference', 'undecided'] as const).map((each) =>
    named(each, (effect) => effect.action, 'or'),
  );
  const clauses = [
    `Without ${action}, ${baseline.strategies[0]}${setting && ` ${setting}`} ${outcome}`,
    worse && `it loses ${worse}`,
    better && `it gains ${better}`,
    level && `banning ${level} makes no ${sampled ? 'clear ' : ''}difference`,
    open && `unfinished games hide the cost of banning ${open}`,
  ];
  return clauses.filter(Boolean).join('; ');
}

/** Empty for a result without bans. */
export function ofBans(view: ResultView): string {
  const yardstick = yardstickOf(view);
  const isLoss = ({ verdict }: Effect) => Number(verdict === 'worse');
  const effects = effectsIn(view, yardstick).sort((a, b) => isLoss(b) - isLoss(a) || b.loss.value - a.loss.value);
  if (effects.length === 0) return '';
  const settings = groupBy(effects, ({ baseline }) => String(baseline.number));
  const sentence = ofSetting(settings[0], view, yardstick);
  if (settings.length === 1) return `${sentence}.`;
  const counts = groupBy(effects.filter(isLoss), ({ action }) => action).map(
    (own) => `banning ${own[0].action} is a ${view.sampled ? 'clear ' : ''}loss in ${grouped(own.length)}`,
  );
  const overall = listed(counts, 'and', MOST_NAMED) || `none shows a ${view.sampled ? 'clear ' : ''}loss`;
  return `${sentence}. That is the costliest of ${grouped(settings.length)} settings, of which ${overall}.`;
}
