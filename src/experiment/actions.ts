/** Actions that a user names as a strategy or in a mix, in games whose legal actions depend on the position. */
import { type AnyPlayer, seeingState } from '../engine/ask.js';
import { type Dice, weighted } from '../engine/dice/dice.js';
import { InputError } from '../engine/errors.js';
import { Match } from '../engine/match.js';
import { nearestName, unknownName } from '../engine/names.js';
import { copyData } from '../engine/plain-data.js';
import { Streams } from '../engine/random/streams.js';
import type { RuleSet } from '../engine/ruleset.js';
import type { Choose } from '../engine/strategy.js';
import { listed, printable, quoted } from '../engine/words.js';
import { random } from '../strategies/catalogue.js';

type Parsed = ReturnType<RuleSet['parse']>;
type Decision = [state: unknown, seat: number];

/** How much random play is searched for an action that the opening lacks. */
const SAMPLE = { games: 200, stepsPerGame: 500, decisions: 3000 };
/** An action to ban may be a rare one. */
const WIDE_SAMPLE = { games: 5000, stepsPerGame: 2000, decisions: 50_000 };

export const actionsVary = ({ play }: RuleSet): boolean =>
  typeof play.actions === 'function' && play.isLegal === undefined;

/** The decisions of some games played at random, the same each time. */
function* sampleDecisions(ruleSet: RuleSet, most = SAMPLE): Generator<Decision> {
  const met: Decision[] = [];
  const atRandom = random.forRuleSet(ruleSet);
  const choose: Choose<unknown, unknown> = (state, seat, luck) => {
    met.push([copyData(state), seat]);
    return atRandom(state, seat, luck);
  };
  seeingState.add(choose);
  const match = new Match(ruleSet, new Array(ruleSet.play.players).fill(choose), new Streams('actions'));
  for (let game = 1, count = 0; game <= most.games && count < most.decisions; game++) {
    match.begin(game, 0);
    for (let step = 0; step < most.stepsPerGame && match.ending() === undefined; step++) {
      match.takeStep();
      count += met.length;
      yield* met.splice(0);
    }
  }
}

/** A game that opens with a roll need not have any actions before it, or even be able to list them. */
export function atOpening<T>(ruleSet: RuleSet, look: (state: unknown) => T): T | undefined {
  const opening = ruleSet.play.start();
  try {
    return look(opening);
  } catch (error) {
    if (actionsVary(ruleSet) && !(error instanceof InputError)) return undefined;
    throw error;
  }
}

export const openingAction = (text: string, ruleSet: RuleSet): Parsed =>
  atOpening(ruleSet, (state) => ruleSet.parse(text, state, 0));

/** The action that `text` stands for at the opening or later, why it is refused, or undefined if it is no action. */
export function findAction(text: string, ruleSet: RuleSet): Parsed {
  let parsed = openingAction(text, ruleSet);
  if (!actionsVary(ruleSet) || (parsed !== undefined && 'action' in parsed)) return parsed;
  for (const [state, seat] of sampleDecisions(ruleSet)) {
    parsed = ruleSet.parse(text, state, seat);
    if (parsed !== undefined && 'action' in parsed) break;
  }
  return parsed;
}

export function requireAction(text: string, ruleSet: RuleSet): unknown {
  const parsed = findAction(text, ruleSet);
  if (parsed !== undefined && 'action' in parsed) return parsed.action;
  throw new InputError(`Cannot play ${quoted(text)}. ${parsed?.refusal ?? 'It is not an action of this game.'}`);
}

/** What `every` stands for: the opening's actions or, if it has none, those that were legal at each sampled decision. */
export function everyAction(ruleSet: RuleSet): string[] {
  const printed = (...[state, seat]: Decision) => ruleSet.actions(state, seat).map((action) => ruleSet.print(action));
  let common = atOpening(ruleSet, (state) => printed(state, 0));
  if (common !== undefined) return common;
  for (const decision of sampleDecisions(ruleSet)) {
    const legal = new Set(printed(...decision));
    common = (common ?? [...legal]).filter((action) => legal.has(action));
  }
  if (common?.length) return common;
  throw new InputError("'every' stands for each action taken every time, but no action of this game is always legal.");
}

interface Bannable {
  /** As it is printed. */
  action: string;
  /** False for one that is too rare for a trial to meet, and is taken on trust. */
  met: boolean;
}

const wordsIn = (text: string): string[] => text.match(/[\p{L}\p{N}_]+/gu) ?? [];

/** Whether the game's `code` has each word of `text`, which is no mere part of an action that was met. */
function isPlausible(text: string, code: string, met: readonly string[]): boolean {
  const [words, known] = [wordsIn(text), new Set(wordsIn(code))];
  const isPartOf = (name: string) => words.every((word) => wordsIn(name).includes(word));
  return /\p{L}/u.test(text) && words.every((word) => known.has(word)) && !met.some(isPartOf);
}

const numbersIn = (text: string): number[] => (text.match(/\d+/g) ?? []).map(Number);
/** What stands around the numbers, each piece once: 7+2 and 5+3+1 have one form. */
const formOf = (text: string): string => JSON.stringify([...new Set(text.split(/\d+/))]);
const partsOf = (text: string): string => String(numbersIn(text).sort((a, b) => a - b));

/** Whether `text` is written like actions that were met, with other numbers of about their size. */
function isWrittenAlike(text: string, met: readonly string[]): boolean {
  const [numbers, alike] = [numbersIn(text), met.filter((name) => formOf(name) === formOf(text))];
  const largest = alike.flatMap(numbersIn).reduce((most, number) => Math.max(most, number), -1);
  return numbers.length > 0 && numbers.every((number) => number <= 2 * largest);
}

/** An action that was met with the same numbers in another order, unless the game tells such orders apart. */
function reorderingOf(text: string, met: readonly string[]): string | undefined {
  const keyOf = (name: string) => formOf(name) + partsOf(name);
  const several = met.filter((name) => numbersIn(name).length > 1);
  const orderMatters = new Set(several.map(keyOf)).size < several.length;
  return orderMatters ? undefined : several.find((name) => keyOf(name) === keyOf(text));
}

/** An action to ban. One that is never a choice for `seats` would show no difference, and mislead. */
export function requireBannable(text: string, ruleSet: RuleSet, seats: 'first' | 'any', code: string): Bannable {
  if (!actionsVary(ruleSet)) {
    const parsed = openingAction(text, ruleSet);
    if (parsed !== undefined && 'action' in parsed) return { action: ruleSet.print(parsed.action), met: true };
    const names = () => ruleSet.actions(ruleSet.play.start(), 0).map((action) => printable(ruleSet.print(action)));
    throw new InputError(`Cannot ban ${quoted(text)}. ${parsed?.refusal ?? unknownName('action', text, names())}`);
  }
  const [offered, forced] = [new Set<string>(), new Set<string>()];
  for (const [state, seat] of sampleDecisions(ruleSet, WIDE_SAMPLE)) {
    const names = ruleSet.actions(state, seat).map((action) => ruleSet.print(action));
    const isChoice = names.length > 1 && (seats === 'any' || seat === 0);
    if (!isChoice) for (const name of names) forced.add(name);
    if (!isChoice || names.every((name) => offered.has(name))) continue;
    for (const name of names) offered.add(name);
    const parsed = ruleSet.parse(text, state, seat);
    if (parsed !== undefined && 'action' in parsed) return { action: ruleSet.print(parsed.action), met: true };
  }
  const reordered = reorderingOf(text, [...offered]);
  const isRare = isPlausible(text, code, [...offered]) || (!forced.has(text) && isWrittenAlike(text, [...offered]));
  if (isRare && reordered === undefined) return { action: text, met: false };
  const names = [...offered].map(printable);
  const nearest = reordered === undefined ? nearestName(text, names) : printable(reordered);
  const advice = nearest ? `Did you mean '${nearest}'?` : `It could choose ${listed(names, 'or', 25) || 'nothing'}.`;
  throw new InputError(
    `Cannot ban ${quoted(text)}: in a trial of random play under these rules, player 1 never had it as a choice. ${advice}`,
  );
}

export const mixOdds = (mix: readonly [string, number][], ruleSet: RuleSet): Dice<unknown> =>
  weighted(mix.map(([text, weight]) => [copyData(requireAction(text, ruleSet)), weight]));

/** Draws an action at each decision. One that is not legal there is a fault of the experiment, and not of the game. */
export function mixPlayer(label: string, odds: Dice<unknown>, ruleSet: RuleSet): AnyPlayer {
  if (!actionsVary(ruleSet)) return odds;
  const choose: Choose<unknown, unknown> = (state, seat, luck) => {
    const action = luck.roll(odds);
    if (ruleSet.isLegal(action, state, seat)) return action;
    const name = ruleSet.print(action);
    const legal = ruleSet.actions(state, seat).map((each) => printable(ruleSet.print(each)));
    throw new InputError(
      `Cannot play ${quoted(name)} ${name === label ? 'every time' : `in the mix ${quoted(label)}`}: it is not legal ` +
        `at a decision where seat ${seat + 1} may choose ${listed(legal, 'or', 6)}. An action as a strategy, a mix ` +
        "and 'every' need actions that are always legal. Use random, or a strategy that looks at the position.",
    );
  };
  seeingState.add(choose);
  return choose;
}
