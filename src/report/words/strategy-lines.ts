/** A line on each strategy that a result names. */

import { listed } from '../../engine/words.js';
import type { Primer, StrategySpec } from '../../experiment/experiment.js';
import { splitParameters } from '../../experiment/strategy-specs.js';
import type { Pair } from '../terminal/blocks.js';

const MOST_IN_MIX = 12;

type Described = Primer['strategies'][number];

const sentence = (text: string): string => (/[.!?]$/.test(text) ? text : `${text}.`);

function mixLine(mix: NonNullable<StrategySpec['mix']>): string {
  const total = mix.reduce((sum, [, weight]) => sum + weight, 0);
  const parts = mix
    .filter(([, weight]) => weight > 0)
    .sort((a, b) => b[1] - a[1])
    .map(([action, weight]) => `${action} (${Number(((100 * weight) / total).toPrecision(3))}%)`);
  return `Picks at random each time: ${listed(parts, 'or', MOST_IN_MIX)}.`;
}

function lineOf({ about, standsFor, params = [] }: Described): string {
  const own = standsFor === undefined ? about || 'Its code has no description' : `Another name for ${standsFor}`;
  const settings = params.map((param) => `${param.name}=${param.default}${param.about ? ` (${param.about})` : ''}`);
  return sentence(own) + (settings.length > 0 ? ` Unless its name says otherwise, ${listed(settings)}.` : '');
}

/** `others` are names among the game's strategies that no spec has. */
export function strategyLines(
  primer: Primer,
  specs: readonly StrategySpec[],
  others: readonly string[],
  action: string,
): Pair[] {
  const lines = new Map<string, string>();
  function add(label: string, fromFile = false): void {
    const [name] = splitParameters(label);
    const found = primer.strategies.find((each) => each.name === name && Boolean(each.fromFile) === fromFile);
    if (found === undefined || lines.has(name)) return;
    lines.set(name, lineOf(found));
    if (found.standsFor !== undefined) add(found.standsFor);
  }
  const unbanned = specs.filter(({ ban }) => ban === undefined);
  const fixed = unbanned.filter(({ label, mix }) => mix?.length === 1 && mix[0][0] === label).map(({ label }) => label);
  for (const { label, mix, source } of unbanned) {
    const isOwn = mix?.length !== 1 || !primer.strategies.some(({ name }) => name === label);
    if (mix === undefined || !isOwn) add(label, source !== undefined);
    else if (mix.length > 1) lines.set(label, mixLine(mix));
    else if (mix[0][0] !== label) lines.set(label, `Always plays ${mix[0][0]}.`);
  }
  for (const { rollouts } of unbanned) if (rollouts !== undefined) add(rollouts.label, rollouts.source !== undefined);
  for (const name of others) add(name);
  if (fixed.length > 0)
    lines.set(
      listed(fixed, 'and', 4),
      `${fixed.length > 1 ? 'Each always' : 'Always'} plays the ${action} that it is named after.`,
    );
  if (unbanned.length < specs.length)
    lines.set('… without …', `The same strategy, which may not take that ${action} where it has another.`);
  return [...lines];
}
