import { ContractError } from '../../errors.js';
import { cached } from '../../memo.js';
import { isObject } from '../../plain-data.js';
import type { Rule, RuleOptions } from '../../rules.js';
import { quoted } from '../../words.js';
import { Dice } from '../dice.js';
import { buildDice, isEndless, UNFOLLOWED } from './build.js';
import { parseDice } from './parse.js';
import { NotationError } from './syntax.js';

const MOST_REMEMBERED = 2000;

/** Dice from notation. They are also a rule whose value is text everywhere but in the game's own code. */
export class WrittenDice extends Dice<number> implements Rule<string> {
  readonly default: string;
  readonly expects = 'dice, such as 2d6+3';
  readonly about: string | undefined;
  readonly houseRule: string | undefined;

  /** @internal Always one word through one table, so rolls follow from the odds and not from the spelling. */
  constructor(
    text: string,
    private readonly inner: Dice<number>,
    cut: number,
    options: RuleOptions = {},
  ) {
    const shortcut = { rollsWhole: () => true, distribution: () => inner.distribution() };
    super({ kind: 'combined', parts: [inner], merge: (total: number) => total, shortcut, written: text, cut });
    this.default = text;
    this.about = options.about;
    this.houseRule = options.houseRule;
  }

  read(given: unknown): string | undefined {
    return this.whyNot(given) === undefined ? diceFor(String(given)).default : undefined;
  }

  whyNot(given: unknown): string | undefined {
    if (isObject(given) && !(given instanceof WrittenDice))
      return 'Give one text. In a YAML file, put quotes round dice that have braces.';
    try {
      diceFor(String(given));
      return undefined;
    } catch (error) {
      if (error instanceof NotationError) return `At column ${error.column}: ${error.reason}`;
      throw error;
    }
  }

  revive(text: string): Dice<number> {
    return diceFor(text);
  }

  /** @internal */
  described(options: RuleOptions): WrittenDice {
    return new WrittenDice(this.default, this.inner, this.cut(), options);
  }

  /** The notation. */
  override toString(): string {
    return this.default;
  }

  toJSON(): string {
    return this.default;
  }
}

/** A game may call dice() at every step, and every cell of a sweep asks for the same few. */
const remembered = new Map<string, WrittenDice>();

function diceFor(source: string): WrittenDice {
  if (remembered.size >= MOST_REMEMBERED) remembered.clear();
  return cached(remembered, source, () => {
    const parsed = parseDice(source);
    const cut = isEndless(parsed.expression) ? UNFOLLOWED : 0;
    return cached(remembered, parsed.text, () => new WrittenDice(parsed.text, buildDice(parsed), cut));
  });
}

/** Dice as people write them, such as `dice('4d6kh3')`. Among `rules` or `params`, they can be set and swept as text. */
export function dice(notation: string, options?: RuleOptions): WrittenDice {
  if (typeof notation !== 'string')
    throw new ContractError(`dice() takes text, as in dice('2d6+3'); got ${quoted(notation)}.`);
  return options === undefined ? diceFor(notation) : diceFor(notation).described(options);
}
