import type { Dice } from '../../engine/dice/dice.js';
import { pickIndex, totalWeight } from '../../engine/dice/pick.js';
import type { Luck } from '../../engine/strategy.js';

/** A loop that rolls until something comes up has no last branch, so it is cut where the chance is this small. */
const NEGLIGIBLE = 1e-18;
const DEEP = 24;
const DEEPEST = 10_000;

type Sampler = (odds: readonly number[]) => number;

/** Thrown to abandon a run. */
export const CUT_OFF = Symbol('cut off');

/**
 * Luck that tries every answer. Code is run once for each way that its rolls can fall: the answers count up like an
 * odometer, the last roll fastest.
 */
export class Branches implements Luck {
  /** Of the answers given in this run. */
  chance = 1;
  /** Rolls made in this run. */
  depth = 0;
  /** The index of each answer. Past `depth` it holds answers that are fixed in advance. */
  answers: number[] = [];
  private sample: Sampler | undefined = undefined;
  private readonly odds: (readonly number[])[] = [];

  /** Starts again from the first branch, or from the given one. `sample` picks each new answer, in place of the first. */
  reset(answers?: readonly number[], sample?: Sampler): void {
    this.sample = sample;
    if (answers !== undefined || this.answers.length > 0) this.answers = answers?.slice() ?? [];
    this.chance = 1;
    this.depth = 0;
  }

  /** Goes back to the start of the branch that was just run. */
  again(): void {
    this.chance = 1;
    this.depth = 0;
  }

  /** Moves on to the next branch, if there is one. */
  next(): boolean {
    const { answers, odds } = this;
    while (answers.length > 0) {
      const last = answers.length - 1;
      const answer = possibleFrom(odds[last], answers[last] + 1);
      if (answer < odds[last].length) {
        answers[last] = answer;
        this.again();
        return true;
      }
      answers.pop();
    }
    return false;
  }

  choose(odds: readonly number[]): number {
    const { depth } = this;
    if (depth >= DEEP && (this.chance < NEGLIGIBLE || depth > DEEPEST)) throw CUT_OFF;
    if (depth === this.answers.length) this.answers.push(this.sample?.(odds) ?? possibleFrom(odds, 0));
    this.odds[depth] = odds;
    this.chance *= odds[this.answers[depth]];
    return this.answers[this.depth++];
  }

  roll<T>(dice: Dice<T>): T {
    return dice.distribution().outcomes[this.choose(dice.odds())];
  }

  pick(weights: readonly number[]): number {
    return this.choose(oddsOf(weights));
  }
}

/** A fixed stream of draws by the given odds, for estimates that only ever hasten a refusal. */
export function sampler(): Sampler {
  let word = 1;
  return (odds) => {
    word = (Math.imul(word, 1664525) + 1013904223) | 0;
    return pickIndex(odds, word);
  };
}

export function oddsOf(weights: readonly number[]): number[] {
  const total = totalWeight(weights);
  // Array.from would take longer than all the rest of a step.
  const odds = new Array<number>(weights.length);
  for (let at = 0; at < weights.length; at++) odds[at] = weights[at] / total;
  return odds;
}

function possibleFrom(odds: readonly number[], from: number): number {
  let index = from;
  while (index < odds.length && odds[index] === 0) index++;
  return index;
}
