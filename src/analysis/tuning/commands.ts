import { printRuleValue } from '../../engine/rules.js';
import type { StrategySpec } from '../../experiment/experiment.js';
import { settingWords } from '../../experiment/resolved.js';
import { isParameterSweep } from '../../experiment/rule-sets.js';
import { isObjectId } from '../../experiment/sources.js';
import { splitParameters } from '../../experiment/strategy-specs.js';
import type { Job } from '../job.js';
import type { RuleSets, Setup } from './rule-sets.js';

const SAYS_HOW_IT_IS_PLAYED = ['preset', 'rules', 'strategies', 'opponents', 'seats', 'swapSeats', 'maxSteps'] as const;

/** The game and the flags that play one rule set, for `sim run` or `sim replay`. None for a mix or an object. */
export function playWords(
  { plan, sources }: Job,
  { space }: { space: Pick<RuleSets['space'], 'axes'> },
  setup: Setup,
): string[] | undefined {
  const pathOf = (id: string) => {
    const path = sources.bundle(id)?.path;
    return path === undefined ? id : sources.host.shownPath(path).replaceAll('\\', '/').replace(/^-/, './-');
  };
  const typed = ({ label, source, mix }: StrategySpec): string | undefined => {
    if (mix !== undefined) return mix.length === 1 ? mix[0][0] : undefined;
    if (source === undefined) return label;
    return isObjectId(source) ? undefined : [pathOf(source), splitParameters(label)[1]].filter(Boolean).join(':');
  };
  const names = setup.specs.map(typed).filter((name) => name !== undefined);
  if (isObjectId(plan.game) || names.length < setup.specs.length) return undefined;

  const { experiment, facts } = plan;
  // A rule that follows others would move with them, unless it is set.
  const changed = space.axes.filter(({ name, present }) => {
    if (isParameterSweep(name) || !(name in setup.varied)) return false;
    return printRuleValue(setup.varied[name]) !== printRuleValue(present) || facts.rules[name].follows !== undefined;
  });
  const seated = experiment.seats.length > 0;
  const played = {
    ...experiment,
    rules: { ...experiment.rules, ...Object.fromEntries(changed.map(({ name }) => [name, setup.varied[name]])) },
    strategies: seated ? [] : names.slice(0, 1),
    opponents: seated ? [] : names.slice(1, 2),
    seats: seated ? [names] : [],
  };
  return [pathOf(plan.game), ...settingWords(played, true, SAYS_HOW_IT_IS_PLAYED)];
}
