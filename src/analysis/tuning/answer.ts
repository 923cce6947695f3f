/** From the search's leaders to the answer: each is measured again, on games that the search never saw. */
import { keyOf } from '../../engine/plain-data.js';
import type { RuleValues } from '../../engine/rules.js';
import { checkpointAfter } from '../../sim/checkpoints.js';
import { sumOf } from '../../sim/tally/parts/part.js';
import type { Around } from './effects.js';
import { FIRST_GAME, isSkip, type Reading } from './gauge.js';
import type { Candidate } from './results.js';
import type { RuleSets } from './rule-sets.js';
import { byChange, type Trial, type Trials } from './trials.js';

const LEAST_GAMES = { forTargets: 20_000, forObjective: 100_000 };
/** A rule set gets at most this many times the games that the search gave it. */
const MOST_GROWTH = 16;

export interface Measured {
  trial: Trial;
  reading: Reading;
}

/**
 * The number of games is fixed beforehand, since stopping when the figures look good would flatter them. It is meant to
 * fit the interval into the range twice over, also if the search was somewhat lucky.
 */
function gamesFor({ figures, games }: Trial, { aims }: Around): number {
  const room = aims.room(figures);
  return room > 0 ? games * Math.min(MOST_GROWTH, (2 / Math.max(room - 0.5, 0.01)) ** 2) : 0;
}

/** What is wanted, cut down to the allowance. A first that is `favoured` is the last to give way, down to half of it. */
function rationed(wanted: readonly number[], allowance: number, favoured: boolean): number[] {
  if (!favoured) return wanted.map((games) => Math.floor(games * Math.min(1, allowance / sumOf(wanted))));
  const [first, ...others] = wanted;
  const rest = sumOf(others);
  const own = Math.min(first, Math.floor(Math.max(allowance / 2, allowance - rest)));
  return [own, ...others.map((games) => Math.floor(games * Math.min(1, (allowance - own) / rest)))];
}

/** The leaders as they turn out, best first, and the present rules for comparison. */
export async function measureAgain(
  leaders: readonly Trial[],
  trials: Trials,
  around: Around,
  allowance: number,
): Promise<{ measured: Measured[]; present: Reading | undefined }> {
  const { space, aims, logbook } = around;
  const unchanged = leaders.findIndex(({ change }) => change[0] === 0);
  const home = space.axes.every(({ holdsPresent }) => holdsPresent) ? space.valuesAt(space.home) : {};
  const settings = [...leaders.map(({ point }) => space.valuesAt(point)), ...(unchanged < 0 ? [home] : [])];
  const least = LEAST_GAMES[aims.objective ? 'forObjective' : 'forTargets'];
  const wanted = settings.map((_, at) =>
    checkpointAfter(Math.max(least, leaders[at] ? gamesFor(leaders[at], around) : 0) - 1),
  );
  // Where the order is decided by these games, all get the same ones.
  const favoured = aims.objective === undefined && aims.miss(leaders[0].figures) === 0;
  const counts = aims.exact
    ? wanted.map(() => 0)
    : rationed(wanted, allowance, favoured).map((games) => Math.max(2, games));
  const outcomes = await logbook.measure(
    settings.map((varied, at) => ({ varied, first: FIRST_GAME.answer, count: counts[at] })),
  );
  const measured = leaders.flatMap((trial, at) => {
    const reading = outcomes[at];
    if (isSkip(reading)) trials.skip(trial.point, reading);
    return isSkip(reading) ? [] : { trial, reading };
  });
  const [standing, miss, merit] = [
    ({ reading }: Measured) =>
      Number(aims.areMet(reading.figures)) - Number(aims.verdicts(reading.figures).includes('missed')),
    // Of those that are unsure, the likeliest to meet the targets goes first.
    ({ reading }: Measured) => aims.miss(reading.figures, -1),
    ({ reading }: Measured) => aims.merit(reading.figures),
  ];
  measured.sort(
    (a, b) => standing(b) - standing(a) || miss(a) - miss(b) || merit(b) - merit(a) || byChange(a.trial, b.trial),
  );
  const present = outcomes[unchanged < 0 ? leaders.length : unchanged];
  return { measured, present: isSkip(present) ? undefined : present };
}

export function candidateOf(given: RuleValues, reading: Reading, ruleSets: RuleSets, around: Around): Candidate {
  const { space, aims, measures } = around;
  const { figures, games, unfinished } = reading;
  const { rules, specs, warnings } = ruleSets.setUp(given);
  const varied = Object.fromEntries(space.axes.map(({ name, present }) => [name, given[name] ?? present]));
  const ofOthers = Object.entries(varied).filter(([name]) => name.startsWith('opponent.'));
  return {
    rules,
    params: { ...specs[0]?.params, ...Object.fromEntries(ofOthers) },
    varied,
    changes: space.axes.filter(({ name, present }) => keyOf(varied[name]) !== keyOf(present)).map(({ name }) => name),
    met: aims.areMet(figures),
    verdicts: Object.fromEntries(aims.verdicts(figures).map((verdict, at) => [measures[at], verdict])),
    measures: Object.fromEntries(measures.map((measure, at) => [measure, figures[at]])),
    strategies: specs.map(({ label }) => label),
    games,
    unfinished,
    warnings,
  };
}
