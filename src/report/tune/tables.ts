/** The tables that the terminal and the page both show. */
import type { Candidate, Effect, TuneResult } from '../../analysis/tuning/results.js';
import { printRuleValue } from '../../engine/rules.js';
import { listed } from '../../engine/words.js';
import { printValues } from '../../experiment/tuning/values.js';
import { type Grid, type Pair, pairs } from '../terminal/blocks.js';
import { level } from '../words/figures.js';
import { lineupLabel, settingsText } from '../words/labels.js';
import { aimText, figuresNote, skippedText, triedText } from './finding.js';
import { gapTitle, gapWithRange, measuresIn, type TunedMeasure, targetText } from './measures.js';

const MOST_VALUES_TEXT = 70;

interface TextGrid extends Grid {
  rows: string[][];
}

/** What was asked, and how much was looked at: headings, each with its lines. */
export function questionLines(result: TuneResult): [heading: string, lines: string[]][] {
  const { experiment, candidates, search, facts } = result;
  const aim = aimText(result);
  const strategies = (result.present ?? candidates[0])?.strategies ?? [];
  const players = lineupLabel({ rules: {}, variant: null, swept: {}, strategies, team: facts.cooperative });
  const short = (text: string) =>
    text.length > MOST_VALUES_TEXT
      ? `${text.slice(0, MOST_VALUES_TEXT / 2)} … ${text.slice(-MOST_VALUES_TEXT / 4)}`
      : text;
  const targets = measuresIn(result).filter(({ target }) => target !== undefined);
  const all = {
    Target: targets.map((each) => `${each.noun} ${targetText(each)}`),
    Aim: aim === undefined ? [] : [aim],
    Varied: Object.entries(experiment.vary).map(([name, values]) => `${name}=${short(printValues(values))}`),
    'Played by': players === '' ? [] : [players],
    Tried: [triedText(result)],
    Skipped: search.skipped.map(skippedText),
  };
  return Object.entries(all).filter(([, lines]) => lines.length > 0);
}

export const questionGrid = (result: TuneResult): Grid =>
  pairs(
    questionLines(result).flatMap(([heading, lines]) => lines.map((line, at): Pair => [at === 0 ? heading : '', line])),
  );

function verdictText({ met, verdicts }: Candidate): string {
  const named = (verdict: string) => Object.keys(verdicts).filter((measure) => verdicts[measure] === verdict);
  if (met) return 'met';
  return named('missed').length > 0 ? `misses ${listed(named('missed'))}` : `unsure of ${listed(named('unsure'))}`;
}

/** The candidates by their numbers, and then the present rules unless they are among them. */
export function labelledCandidates({ candidates, present }: TuneResult): [string, Candidate][] {
  const rows = candidates.map((each, at): [string, Candidate] => [
    `${at + 1}${each.changes.length > 0 ? '' : ' (now)'}`,
    each,
  ]);
  return present === null || candidates.some(({ changes }) => changes.length === 0)
    ? rows
    : [...rows, ['Now', present]];
}

/** A `compact` one names each row by its changes alone, and has the verdict next, where a phone shows it. */
export function candidatesGrid(result: TuneResult, compact = false): TextGrid {
  const [measures, names] = [measuresIn(result), compact ? [] : Object.keys(result.experiment.vary)];
  const changed = ({ changes, varied }: Candidate) =>
    settingsText(Object.fromEntries(changes.map((name) => [name, varied[name]])));
  const hasTargets = measures.some(({ target }) => target);
  const ordered = (figures: string[], verdict: string) =>
    hasTargets ? (compact ? [verdict, ...figures] : [...figures, verdict]) : figures;
  return {
    headings: [
      'Rule set',
      ...names.map((name) => `>${name}`),
      ...ordered(
        measures.map(({ title }) => `>${title}`),
        'Targets',
      ),
    ],
    rows: labelledCandidates(result).map(([label, candidate]) => [
      compact ? `${label}: ${changed(candidate) || settingsText(candidate.varied)}` : label,
      ...names.map((name) => printRuleValue(candidate.varied[name])),
      ...ordered(
        measures.map(({ name, withRange }) => withRange(candidate.measures[name])),
        verdictText(candidate),
      ),
    ]),
    below: figuresNote(result),
  };
}

export const stepText = ({ rule, from, to }: Effect): string =>
  `${rule}: ${printRuleValue(from)} to ${printRuleValue(to)}`;

export const effectsNote = ({ experiment }: TuneResult): string =>
  experiment.exact
    ? ''
    : `Both sides of a step play with the same luck. Intervals are ${level(experiment.confidence)}.`;

export function effectsGrid(result: TuneResult): TextGrid {
  const measures = measuresIn(result);
  const change = (effect: Effect) => (measure: TunedMeasure) => gapWithRange(measure, effect.measures[measure.name]);
  return {
    above: 'What one step of each rule does to rule set 1:',
    headings: ['Step', ...measures.map((measure) => `>${gapTitle(measure)}`)],
    rows: result.effects.map((effect) => [stepText(effect), ...measures.map(change(effect))]),
  };
}
