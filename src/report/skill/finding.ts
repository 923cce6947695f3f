import type { Meeting, SkillResult } from '../../analysis/ladder/results.js';
import { grouped, listed, plural } from '../../engine/words.js';
import { isUnopposed } from '../../experiment/plan-skill.js';
import { percentWithRange } from '../words/figures.js';

/** With luck below these parts, a game is mostly skill, or a mix. */
const LUCK = { mostlySkill: 0.4, mixed: 0.7 };
const NEARLY_ALL = 0.99;

export const goesByObjective = ({ ladder }: SkillResult): boolean =>
  ladder.some(({ objective }) => objective !== undefined);

export const shareText = ({ share, low, high }: Meeting): string => percentWithRange({ value: share, low, high });

export const isClearGain = ({ low, even }: Meeting): boolean => low > even;

export function verdictOf(meeting: Meeting): string {
  if (isClearGain(meeting)) return 'stronger';
  return meeting.high < meeting.even ? 'weaker' : 'no clear gain';
}

export function luckSentence(result: SkillResult): string {
  const { overRandom, luck, facts, complete, hasChance } = result;
  if (!complete || luck === null) return 'The ladder was interrupted before it was finished.';
  if (overRandom === null) return `${facts.title} has no decisions to make, so it is all luck.`;
  // Bell curves say little about their far ends.
  const outdone =
    overRandom.low > NEARLY_ALL ? 'nearly all games' : `about ${shareText(overRandom)} of games, with ties as half`;
  const taken = goesByObjective(result)
    ? `does better than random play in ${outdone}`
    : `takes ${shareText(overRandom)} of games from random play`;
  const best = `${overRandom.strategy}, at the top of the ladder, ${taken}`;
  if (!isClearGain(overRandom)) return `No skill shows in ${facts.title}: ${best}, which luck alone could do.`;
  const rounded = Math.round(100 * luck.value);
  const coin = `as if a coin decided ${rounded === 0 ? 'next to none' : `about ${rounded}%`} of them and skill the rest`;
  if (!hasChance) return `${facts.title} has no dice, so its only luck is in what the players guess: ${best}, ${coin}.`;
  const kind =
    luck.value < LUCK.mostlySkill
      ? 'mostly skill'
      : luck.value < LUCK.mixed
        ? 'a mix of luck and skill'
        : 'mostly luck';
  return `${isUnopposed(result) ? '' : 'Against a careless player, '}${facts.title} is ${kind}: ${best}, ${coin}.`;
}

/** Where more thought stops paying. */
export function thoughtSentence({ thought, unsolved }: SkillResult): string | undefined {
  const last = thought.findLastIndex(isClearGain);
  const next: SkillResult['thought'][number] | undefined = thought[last + 1];
  if (thought.length === 0) return undefined;
  if (next === undefined)
    return `More thought still pays at a budget of ${grouped(thought[last].budget)}, the largest that was tried${unsolved === null ? '' : ', so a stronger player may leave less to luck'}.`;
  if (last < 0) return 'No budget of the search is clearly stronger than the one before it.';
  const gain = Math.max(0, Math.ceil(100 * (next.high - next.even)));
  return (
    `More thought stops paying clearly at a budget of ${grouped(thought[last].budget)}: ` +
    `going on to ${grouped(next.budget)} gains at most ${plural(gain, 'point')} of share.`
  );
}

export function skillWarnings(result: SkillResult): string[] {
  const met = result.ladder.slice(1) as Meeting[];
  const circling = met
    .filter((each) => verdictOf(each) === 'weaker')
    .map(({ strategy, against }) => `${strategy} loses to ${against}`);
  const cut = met.filter(({ unfinished }) => unfinished > 0).map(({ strategy }) => strategy);
  return [
    circling.length > 0 &&
      `The order is not strict: ${listed(circling, 'and', 4)}, below it. Strategies can beat each other in a circle, which ${isUnopposed(result) ? '`sim run`' : '`sim run --round-robin`'} shows.`,
    cut.length > 0 &&
      `Some games of ${listed(cut, 'and', 4)} reached the limit of steps, and count for nobody. --max-steps raises it.`,
  ].filter((warning) => warning !== false);
}
