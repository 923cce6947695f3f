/** A search's answer in words, and what a reader has to know beside it. */
import type { Candidate, RangeEnd, Skipped, TuneResult } from '../../analysis/tuning/results.js';
import { objectiveIn } from '../../engine/objective.js';
import { printRuleValue } from '../../engine/rules.js';
import { capitalised, grouped, listed, plural } from '../../engine/words.js';
import { level } from '../words/figures.js';
import { settingsText } from '../words/labels.js';
import { measuresIn, rangeText, type TunedMeasure } from './measures.js';

const under = ({ changes, varied }: Candidate): string =>
  listed(changes.map((name) => settingsText({ [name]: varied[name] }))) || 'the present rules';

/** Such as "the highest win rate". */
export function aimText(result: TuneResult): string | undefined {
  const objective = objectiveIn(result.experiment);
  const noun = measuresIn(result).find(({ name }) => name === objective?.measure)?.noun;
  return objective && `the ${objective.direction === 'maximize' ? 'highest' : 'lowest'} ${noun}`;
}

function figuresText(candidate: Candidate, measures: readonly TunedMeasure[]): string {
  return listed(measures.map(({ name, noun, withRange }) => `the ${noun} is ${withRange(candidate.measures[name])}`));
}

function endsText(ends: readonly RangeEnd[], best: Candidate): string[] {
  return ends.map(({ rule, end, value, isLimit, mayNotHelp }) => {
    const place = printRuleValue(best.varied[rule]) === printRuleValue(value) ? 'at' : 'near';
    const stands = `${rule} is ${place} the ${end === 'lowest' ? 'low' : 'high'} end of its range, ${printRuleValue(value)}`;
    if (isLimit) return `${stands}, and the game allows no ${end === 'lowest' ? 'less' : 'more'}.`;
    if (mayNotHelp) return `${stands}, but nothing shows that going further would help.`;
    return `${stands}: try ${end === 'lowest' ? 'lower' : 'higher'} values.`;
  });
}

/** The others that meet the targets, the present rules first, and that the objective cannot tell from the best. */
function rivalText({ candidates: [best, ...others], present, experiment }: TuneResult): string | false {
  const measure = objectiveIn(experiment)?.measure;
  if (measure === undefined) return false;
  const own = best.measures[measure];
  const rival = [...(present !== null && best.changes.length > 0 ? [present] : []), ...others].find(
    ({ met, measures: { [measure]: other } }) => met && own.low <= other.high + 1e-9 && other.low <= own.high + 1e-9,
  );
  return rival !== undefined && `With ${under(rival)} it ${experiment.exact ? 'is' : 'may be'} as good.`;
}

function goalOf({ experiment }: TuneResult): string {
  const targets = Object.keys(experiment.target).length;
  return targets === 1 ? 'the target' : targets === 2 ? 'both targets' : 'all the targets';
}

/** The present rules need not be among the values that were given, and may do better than any of those. */
function presentText(result: TuneResult, measures: readonly TunedMeasure[]): string | undefined {
  const { candidates, present, experiment } = result;
  const [[best], objective] = [candidates, objectiveIn(experiment)];
  if (!present?.met || best.changes.length === 0) return undefined;
  const [now, found] = [figuresText(present, measures), `${under(best)}: ${figuresText(best, measures)}.`];
  const already = `The present rules already meet ${goalOf(result)}: ${now}.`;
  if (!best.met) return `${already} No other rule set was shown to. The nearest has ${found}`;
  if (objective === undefined) return `${already} So does the game with ${found}`;
  const [own, other] = [present, best].map((each) => each.measures[objective.measure]);
  const isBetter = (objective.direction === 'maximize' ? own.low - other.high : other.low - own.high) > 1e-9;
  if (!isBetter) return undefined;
  return `The present rules do better than any rule set that was found: ${now}. The best of those has ${found}`;
}

function metText(result: TuneResult, measures: readonly TunedMeasure[]): string {
  const { candidates, search } = result;
  const [best] = candidates;
  const targets = measures.filter(({ target }) => target).length;
  const [aim, figures] = [aimText(result), figuresText(best, measures)];
  const goal = goalOf(result);
  if (aim !== undefined) {
    const among = targets === 0 ? '' : ` among the rule sets that meet ${goal}`;
    const found = search.tried < search.size || !result.experiment.exact ? ' that was found' : '';
    return `${capitalised(aim)}${found}${among} comes with ${under(best)}: ${figures}.`;
  }
  if (best.changes.length === 0) return `The present rules already meet ${goal}: ${figures}.`;
  return `With ${under(best)} the game meets ${goal}: ${figures}.`;
}

function unmetText(result: TuneResult, measures: readonly TunedMeasure[]): (string | false)[] {
  const { candidates, search, experiment, rangeEnds } = result;
  const [best] = candidates;
  const isMissed = Object.values(best.verdicts).includes('missed');
  const failing = measures.filter(({ name }) => best.verdicts[name] === (isMissed ? 'missed' : 'unsure'));
  const goal = Object.keys(experiment.target).length === 1 ? 'the target' : 'the targets';
  const wanted = listed(failing.map((measure) => `for the ${measure.noun} (${rangeText(measure)})`));
  const nearest = `The nearest has ${under(best)}: ${figuresText(best, measures)}.`;
  if (!isMissed) {
    const why = experiment.exact
      ? `Only some optimal play meets the target ${wanted}.`
      : `That may meet the target ${wanted}, but its interval does not lie inside. Widen the target, or raise --budget.`;
    return [`No rule set could be shown to meet ${goal}.`, nearest, why];
  }
  // What the solver declined may well meet the targets.
  const ruledOut = search.skipped.filter(({ why }) => why !== 'unsolved');
  const isWhole = search.tried + ruledOut.reduce((sum, { count }) => sum + count, 0) >= search.size;
  const unknown = search.skipped.find(({ why }) => why === 'unsolved');
  return [
    isWhole && !search.cutShort ? `No rule set meets ${goal}.` : `No rule set was found that meets ${goal}.`,
    `${nearest} That misses the target ${wanted}.`,
    ...endsText(rangeEnds, best),
    unknown === undefined
      ? rangeEnds.every((end) => end.isLimit || end.mayNotHelp) && `Vary another rule as well, or widen ${goal}.`
      : `${plural(unknown.count, 'rule set')} could not be worked out, and may do better.`,
  ];
}

function unfinishedText({ search: { tried, leading }, experiment }: TuneResult): string {
  const stopped = `There is no answer yet: the search stopped after ${plural(tried, 'rule set')}.`;
  if (leading === undefined) return stopped;
  const doubt = experiment.exact ? '' : ' That may be luck, since it has not been measured again.';
  return `${stopped} The most promising so far has ${settingsText(leading)}.${doubt}`;
}

export function tuneFinding(result: TuneResult): string {
  const [best] = result.candidates;
  if (best === undefined) return unfinishedText(result);
  const measures = measuresIn(result);
  const ofPresent = presentText(result, measures);
  if (ofPresent !== undefined) return ofPresent;
  const open = result.rangeEnds.filter(({ isLimit }) => !isLimit);
  const said = best.met
    ? [metText(result, measures), rivalText(result), ...endsText(open, best)]
    : unmetText(result, measures);
  return said.filter(Boolean).join(' ');
}

const SKIPPED: Record<Skipped['why'], string> = {
  refused: 'refused',
  endless: 'with games that do not end',
  unmeasured: 'without one of the measures',
  unsolved: 'that could not be worked out',
};

export const skippedText = ({ why, count, example, message }: Skipped): string =>
  `${grouped(count)} ${SKIPPED[why]}, such as ${settingsText(example)}. ${message}`;

export function triedText({ search: { tried, size, skipped }, experiment, games }: TuneResult): string {
  const all = size > Number.MAX_SAFE_INTEGER ? `about ${size.toExponential(1)} rule sets` : plural(size, 'rule set');
  const looked = tried + skipped.reduce((sum, { count }) => sum + count, 0);
  return `${looked >= size ? 'all' : `${grouped(looked)} of`} ${all}, ${experiment.exact ? 'exactly' : `in ${plural(games, 'game')}`}`;
}

export function figuresNote({ experiment, candidates }: TuneResult): string {
  if (!experiment.exact) {
    return (
      `Each was measured again on games that the search never saw. Brackets hold ${level(experiment.confidence)} intervals` +
      `${Object.keys(experiment.target).length > 0 ? ', and a target is met only if its whole interval lies in the range' : ''}.`
    );
  }
  const varies = candidates.some(({ measures }) => Object.values(measures).some(({ low, high }) => low < high));
  return `The figures are exact.${varies ? ' Brackets hold the least and the most that optimal play can have.' : ''}`;
}

export function tuneWarnings({ candidates: [best], search, experiment, complete }: TuneResult): string[] {
  const budget = `The budget of ${plural(experiment.budget ?? 0, experiment.exact ? 'rule set' : 'game')}`;
  return [
    ...(best?.warnings ?? []),
    complete &&
      search.cutShort &&
      `${budget} ran out before the search had settled. A larger --budget may find better.`,
    best?.unfinished > 0 &&
      `${grouped(best.unfinished)} of the best rule set's ${plural(best.games, 'game')} did not finish. They count as not won, and are in no mean.`,
  ].filter((warning) => warning !== false);
}
