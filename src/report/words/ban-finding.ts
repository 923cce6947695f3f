/** What player 1 loses without an action. */
import { type CellView, type Figure, objectiveOf } from '../../analysis/cell-view.js';
import { bansIn } from '../../analysis/compare/bans.js';
import { areLevel, groupBy } from '../../analysis/compare/groups.js';
import { negated } from '../../analysis/compare/player-figures.js';
import type { Verdict } from '../../analysis/results.js';
import { grouped, listed, printable } from '../../engine/words.js';
import type { ResultView } from '../view.js';
import { basisOf } from './basis.js';
import { meanRange, meanText, points, pointsRange, unsigned, widthOf } from './figures.js';
import { groupSetting } from './labels.js';
import { type Scale, scaleOf } from './scale.js';

const MOST_NAMED = 4;

interface Effect {
  action: string;
  baseline: CellView;
  before: Figure;
  after: Figure;
  /** Above 0 where the player does worse without the action. */
  loss: Figure;
  verdict: Verdict;
}

function effectsIn({ cells, comparisons }: ResultView, { direction }: Scale): Effect[] {
  const tests = new Map(comparisons.map((each) => [`${each.cell} ${each.baseline}`, each]));
  return bansIn(cells).flatMap(({ action, cell, baseline }) => {
    const [before, after] = [objectiveOf(baseline), objectiveOf(cell)];
    if (before === null || after === null) return [];
    const test = tests.get(`${cell.number} ${baseline.number}`);
    const change = test?.difference ?? { value: after.value - before.value };
    const loss = direction === 'minimize' ? change : negated(change);
    const level = before.low !== undefined || areLevel(before.value, after.value);
    const verdict = test?.verdict ?? (level ? 'no clear difference' : loss.value > 0 ? 'worse' : 'better');
    return [{ action: printable(action), baseline, before, after, loss, verdict }];
  });
}

function amountText(amount: Figure, { isRate, gapUnit }: Scale): string {
  const { value, low, high } = amount;
  const range = isRate ? pointsRange({ value, low: low ?? value, high: high ?? value }) : meanRange(amount);
  return unsigned(`${isRate ? points(amount) : meanText(amount)}${gapUnit}${widthOf(amount) > 0 ? ` (${range})` : ''}`);
}

/** The bans of one baseline, the costliest first. */
function ofSetting(effects: readonly Effect[], view: ResultView, scale: Scale): string {
  const [first, ...others] = effects;
  const { text } = scale;
  const name = scale.isRate ? scale.name : scale.noun;
  const { action, baseline, before, after, loss, verdict } = first;
  const setting = groupSetting(baseline, 'strategy');
  const size = (effect: Effect) => amountText(effect.verdict === 'better' ? negated(effect.loss) : effect.loss, scale);
  const move = `its ${name} goes from ${text(before)} to ${text(after)}`;
  // Where less is better, a loss is a rise, and "loses 3" would be read as a fall.
  const [loses, gains] = scale.direction === 'minimize' ? ['does worse by', 'does better by'] : ['loses', 'gains'];
  const outcome = {
    worse: `${loses} ${size(first)}: ${move}`,
    better: `loses nothing, and ${gains} ${size(first)}: ${move}`,
    undecided: 'leaves too many games unfinished to say what it loses',
    'no clear difference':
      before.low !== undefined
        ? `shows no clear loss of ${scale.name}: the ban costs it ${amountText(loss, scale)}`
        : `loses nothing: its ${name} stays at ${text(before)}`,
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
    worse && `it ${loses} ${worse}`,
    better && `it ${gains} ${better}`,
    level && `banning ${level} makes no ${basisOf(view).clear}difference`,
    open && `unfinished games hide the cost of banning ${open}`,
  ];
  return clauses.filter(Boolean).join('; ');
}

/** Empty for a result without bans. */
export function ofBans(view: ResultView): string {
  const scale = scaleOf(view);
  const isLoss = ({ verdict }: Effect) => Number(verdict === 'worse');
  const effects = effectsIn(view, scale).sort((a, b) => isLoss(b) - isLoss(a) || b.loss.value - a.loss.value);
  if (effects.length === 0) return '';
  const settings = groupBy(effects, ({ baseline }) => String(baseline.number));
  const sentence = ofSetting(settings[0], view, scale);
  if (settings.length === 1) return `${sentence}.`;
  const { clear } = basisOf(view);
  const counted = (wanted: Verdict, what: string) =>
    groupBy(
      effects.filter(({ verdict }) => verdict === wanted),
      ({ action }) => action,
    ).map((own) => `banning ${own[0].action} is a ${clear}${what} in ${grouped(own.length)}`);
  const losses = listed(counted('worse', 'loss'), 'and', MOST_NAMED) || `none shows a ${clear}loss`;
  const gains = listed(counted('better', 'gain'), 'and', MOST_NAMED);
  return `${sentence}. That is the costliest of ${grouped(settings.length)} settings, of which ${losses}${gains && `; ${gains}`}.`;
}
