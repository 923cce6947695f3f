import { limits } from '../../limits.js';
import { grouped } from '../../words.js';
import { evaluate } from './arithmetic.js';
import { COMPARISON, NUMBER, readModifiers, readNumber } from './modifiers.js';
import { Scanner } from './scanner.js';
import { type Expression, FUNCTIONS, NOTATION_LIMITS, type Operator, type Parsed, type Term } from './syntax.js';

const FUNCTION = new RegExp(FUNCTIONS.join('|'));

class Parser extends Scanner {
  private depth = 0;

  /** One expression, or several with `vs` between them. */
  sides(most: number): Parsed[] {
    const sides: Parsed[] = [];
    do {
      const start = this.at;
      const expression = this.sum();
      const text = this.text
        .slice(start, this.at)
        .replaceAll('df', 'dF')
        .replace(/(?<!ma)x/g, '*');
      sides.push({ source: this.source, text, expression });
    } while (sides.length < most && this.take(/vs\.?|versus/));
    if (this.at < this.text.length) this.unexpected('+, -, * or /');
    return sides;
  }

  private unexpected(what: string): never {
    if (this.sees(/vs|versus/)) this.fail(`vs compares two rolls in \`sim odds\`, and has no place here.`);
    const comparison = this.sees(COMPARISON);
    if (comparison === undefined) this.expected(what);
    this.fail(
      `${comparison} counts successes, so it has to follow dice. For the chance of a total, use --at-least or --at-most, or put braces round the total, as in {d20+5}>=15.`,
    );
  }

  private operations(signs: RegExp, operand: () => Expression): Expression {
    let left = operand();
    for (let sign = this.take(signs); sign !== undefined; sign = this.take(signs)) {
      const [column, operator] = [this.column(this.at - 1), sign.replace('x', '*') as Operator];
      left = { kind: 'operation', column, operator, parts: [left, operand()] };
    }
    return left;
  }

  private sum(): Expression {
    return this.operations(/[-+]/, () => this.operations(/[*x/]/, () => this.signed()));
  }

  private signed(): Expression {
    const column = this.column();
    const minuses = this.take(/[-+]*/)?.replaceAll('+', '').length ?? 0;
    const operand = this.operand();
    return minuses % 2 === 0 ? operand : { kind: 'function', column, name: 'negate', parts: [operand] };
  }

  private enclosed(closer: ')' | '}'): Expression[] {
    const opened = this.column(this.at - 1);
    if (++this.depth > NOTATION_LIMITS.nesting)
      this.fail(`brackets may be ${NOTATION_LIMITS.nesting} deep at most.`, opened);
    const parts = [this.sum()];
    while (closer === '}' && this.take(/,/)) parts.push(this.sum());
    if (!this.take(closer === ')' ? /\)/ : /\}/)) this.unexpected(`${closer} to close the bracket at column ${opened}`);
    this.depth--;
    return parts;
  }

  private numberOrBracket(): Expression | undefined {
    const column = this.column();
    if (this.take(/\(/)) return this.enclosed(')')[0];
    return this.sees(NUMBER) ? { kind: 'number', column, value: readNumber(this, 'a number') } : undefined;
  }

  private operand(): Expression {
    const column = this.column();
    if (this.take(/\{/)) return readModifiers(this, { kind: 'group', column, parts: this.enclosed('}'), select: {} });
    const name = this.take(FUNCTION) as (typeof FUNCTIONS)[number] | undefined;
    if (name !== undefined) {
      if (!this.take(/\(/)) this.expected(`( after ${name}`);
      return { kind: 'function', column, name, parts: [this.enclosed(')')[0]] };
    }
    const first = this.numberOrBracket();
    if (!this.take(/d/)) return first ?? this.expected('dice or a number, such as 2d6');
    const count = first === undefined ? 1 : this.whole(first, column, 'the number of dice', 0, limits.diceInPool);
    return readModifiers(this, { kind: 'dice', column, count, sides: this.dieSides(), select: {} });
  }

  private dieSides(): Term['sides'] {
    const column = this.column();
    if (this.take(/%/)) return 100;
    const fudge = this.take(/f(\.[12])?/);
    if (fudge !== undefined) return fudge === 'f.1' ? 'F.1' : 'F';
    const sides = this.numberOrBracket() ?? this.expected('the number of sides, % or F');
    return this.whole(sides, column, 'the number of sides', 1, limits.sides);
  }

  private whole(expression: Expression, column: number, what: string, least: number, most: number): number {
    const value = evaluate(expression, this.source, (dice) =>
      this.fail(`${what} cannot itself be rolled.`, dice.column),
    );
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    return this.fail(`${what} must be a whole number from ${least} to ${grouped(most)}.`, column);
  }
}

export const parseDice = (source: string): Parsed => new Parser(source).sides(1)[0];

/** One expression, or the two of "3d6 vs d20". */
export const parseContest = (source: string): Parsed[] => new Parser(source).sides(2);
