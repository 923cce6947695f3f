import { about, InputError } from '../../engine/errors.js';
import { isRate } from '../../engine/objective.js';
import { listed, quoted } from '../../engine/words.js';
import { readProportion } from '../amounts.js';
import type { Settings } from '../experiment.js';
import { isUse, printAmount, printTarget, type Target, tidy, toleranceOf } from './target.js';

const MISSPELT = /^(-?[\d.]+%?)\s*(?:[-–—…:]|\.{3}|to)\s*(-?[\d.]+%?)$/;
const COMPARED = /^([<>≤≥])=?\s*(.+)$/;

function notARange(measure: string, text: string): InputError {
  const [, from, to] = MISSPELT.exec(text) ?? [];
  const [, sign, amount] = COMPARED.exec(text) ?? [];
  const meant = from ? `${from}..${to}` : sign && ('<≤'.includes(sign) ? `..${amount}` : `${amount}..`);
  const examples = isRate(measure) ? '68%..72%, 60%.., ..2% or 70%' : '3.8..4.2, 4.., ..6 or 4';
  const ofComma = text.includes('=') ? ' Give each measure a target of its own.' : ' A number has no comma in it.';
  const mend = meant ? `Did you mean '${meant}'?` : `Write it as ${examples}.${text.includes(',') ? ofComma : ''}`;
  return new InputError(`The target for ${measure} must be a range or one value; got ${quoted(text)}. ${mend}`);
}

/** The two ends as they were typed, which are the same for one value. An open end is null. */
function endsIn(measure: string, text: string): (number | null)[] {
  const typed = text.split('..').map((end) => end.trim());
  if (typed.length > 2 || typed.every((end) => end === '') || text.includes('...')) throw notARange(measure, text);
  if (text.includes('%') && !isRate(measure))
    throw new InputError(`${measure} is a mean and no rate, so its target takes no %; got ${quoted(text)}.`);
  // In 68..72%, the sign is for both.
  const withSign = (end: string) => (text.endsWith('%') && !end.endsWith('%') && Number(end) >= 1 ? `${end}%` : end);
  return [typed[0], typed.at(-1) ?? ''].map((end) => {
    const amount = end === '' ? null : readProportion(withSign(end));
    if (amount === undefined) throw notARange(measure, text);
    return amount;
  });
}

function requirePossible(measure: string, text: string, [min, max]: (number | null)[]): void {
  const ends = [min, max].filter((end) => end !== null);
  if (isRate(measure) && ends.some((end) => end < 0 || end > 1)) {
    const lacksSign = !text.includes('%') && ends.every((end) => end >= 0 && end <= 100);
    const mend = lacksSign ? `Did you mean '${text.replace(/\d+(\.\d+)?/g, '$&%')}'?` : 'Give a range within that.';
    throw new InputError(`${measure} lies from 0% to 100%, so it cannot be ${quoted(text)}. ${mend}`);
  }
  if (measure === 'length' && (ends.some((end) => end < 0) || max === 0))
    throw new InputError(`length is above 0, so it cannot be ${quoted(text)}. Give a range such as 4..6.`);
  if (isUse(measure) && ends.some((end) => end < 0))
    throw new InputError(`${measure} is never below 0, so it cannot be ${quoted(text)}. Give a range such as 0.5..`);
  if (min !== null && max !== null && min > max) {
    const mend = `${printAmount(measure, max)}..${printAmount(measure, min)}`;
    throw new InputError(`The target ${quoted(text)} for ${measure} is empty. Write it from low to high: ${mend}.`);
  }
}

function readTarget(measure: string, given: unknown): Target {
  const text = (Array.isArray(given) && given.length === 2 ? given.join('..') : String(given)).trim();
  const [min, max] = endsIn(measure, text);
  requirePossible(measure, text, [min, max]);
  const rate = isRate(measure);
  // Nothing lies beyond 0% or 100%, so ..0% is one value too.
  const [least, most] = rate ? [min ?? 0, max ?? 1] : [min, max];
  if (least === null || least !== most) return { min, max };
  const [low, high] = [-1, 1].map((side) => tidy(least + side * toleranceOf(measure, least)));
  const floor = rate || isUse(measure) ? 0 : -Infinity;
  return { min: Math.max(floor, low), max: rate ? Math.min(1, high) : high, around: least };
}

/** A won game is not drawn, and the share is the wins and at most half the draws. */
function requireCompatible(targets: Record<string, Target>): void {
  const [least, most] = [(of: string) => targets[of]?.min ?? 0, (of: string) => targets[of]?.max ?? 1];
  const clashes: [measures: string[], excess: number, why: string][] = [
    [['win', 'draw'], least('win') + least('draw') - 1, 'wins and draws come to at most 100%'],
    [['win', 'share'], least('win') - most('share'), 'the share is never below the wins'],
    [['share', 'draw'], least('share') + least('draw') / 2 - 1, 'a draw counts for at most half'],
    [['win', 'share', 'draw'], least('share') - most('win') - most('draw') / 2, 'a draw counts for at most half'],
  ];
  const [measures, , why] = clashes.find(([, excess]) => excess > 1e-12) ?? [];
  if (measures === undefined) return;
  const named = measures.flatMap((each) => (each in targets ? `${each}=${printTarget(each, targets[each])}` : []));
  throw new InputError(`The targets ${listed(named)} contradict each other: ${why}. Change or drop one.`);
}

/** By the measure's proper name, which `measureOf` gives. */
export function readTargets(given: Settings, measureOf: (typed: string) => string): Record<string, Target> {
  const targets = new Map<string, Target>();
  for (const [typed, range] of Object.entries(given)) {
    about(['target', typed], () => {
      const measure = measureOf(typed);
      if (targets.has(measure)) throw new InputError(`${measure} has two targets. Keep one, such as ${measure}=A..B.`);
      targets.set(measure, readTarget(measure, range));
    });
  }
  const read = Object.fromEntries(targets);
  about(['target'], () => requireCompatible(read));
  return read;
}
