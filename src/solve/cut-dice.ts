/** Dice that explode without end have tables that stop somewhere. What they leave out counts towards the tail. */
import type { RuleSet } from '../engine/ruleset.js';
import type { Evaluation } from './evaluate/evaluate.js';

/** The most that was cut from the dice of any one step, and from those of any one choice of a strategy. */
const mostCut = new WeakMap<RuleSet, { step: number; choice: number }>();

export function noteCut(ruleSet: RuleSet, where: 'step' | 'choice', cut: number): void {
  if (cut === 0) return;
  const most = mostCut.get(ruleSet) ?? { step: 0, choice: 0 };
  most[where] = Math.max(most[where], cut);
  mostCut.set(ruleSet, most);
}

export function withCutDice<T extends Evaluation & { visits: Float64Array }>(ruleSet: RuleSet, evaluation: T): T {
  const most = mostCut.get(ruleSet);
  if (most === undefined) return evaluation;
  const steps = evaluation.visits.reduce((sum, times) => sum + times, evaluation.neverEnds);
  return { ...evaluation, tail: evaluation.tail + steps * (most.step + ruleSet.play.players * most.choice) };
}
