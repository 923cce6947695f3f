/** Reads what follows dice or a group. */
import type { Scanner } from './scanner.js';
import type { ComparePoint, Comparison, Group, Selection, Term } from './syntax.js';

export const COMPARISON = /[<>]=|<>|!=|[<>=]/;
export const NUMBER = /\d+(\.\d+)?|\.\d+/;

export function readNumber(scanner: Scanner, what: string): number {
  const column = scanner.column();
  const sign = scanner.take(/-/) ? -1 : 1;
  const digits = scanner.take(NUMBER) ?? scanner.expected(what);
  if (digits.length > 15) scanner.fail('a number may have 15 digits at most.', column);
  return sign * Number(digits) + 0;
}

/** A number alone, as in `r1`, stands for `=1`. */
function readComparePoint(scanner: Scanner): ComparePoint | undefined {
  const column = scanner.column();
  const is = scanner.take(COMPARISON)?.replace('!=', '<>') ?? (scanner.sees(/\d/) && '=');
  return is ? { is: is as Comparison, value: readNumber(scanner, 'a number to compare with'), column } : undefined;
}

function readSelection(scanner: Scanner, word: string, of: Term | Group, column: number): void {
  const name = ({ k: 'kh', d: 'dl' }[word] ?? word) as keyof Selection;
  if (name in of.select) scanner.fail(`${name} is given twice. Keep one.`, column);
  const digits = scanner.take(/\d{1,15}/) ?? (word === 'd' ? scanner.expected('how many dice to drop') : '1');
  if (word === 'd' && of.kind === 'dice' && Number(digits) >= of.count && of.explode === undefined)
    scanner.fail(
      `here d${digits} means "drop the lowest ${digits}", which leaves no dice. To add a die, write +d${digits}.`,
      column,
    );
  of.select[name] = Number(digits);
}

function readDieModifier(scanner: Scanner, word: string, term: Term, column: number): void {
  const key = word.startsWith('!') ? 'explode' : word.startsWith('r') ? 'reroll' : (word as 'min' | 'max');
  if (term[key] !== undefined) {
    const mend =
      key === 'explode' || key === 'reroll' ? `one comparison, as in ${key === 'reroll' ? 'r<=2' : '!>=5'}` : 'one';
    scanner.fail(`these dice already have a rule of this kind. Use ${mend}.`, column);
  }
  const [lowest, highest] = typeof term.sides === 'number' ? [1, term.sides] : [-1, 1];
  const on = (value: number): ComparePoint => ({ ...(readComparePoint(scanner) ?? { is: '=', value }), column });
  if (key === 'explode')
    term.explode = { on: on(highest), compounds: word.startsWith('!!'), penetrates: word.endsWith('p') };
  else if (key === 'reroll') term.reroll = { on: on(lowest), once: word === 'ro' };
  else {
    term[key] = readNumber(scanner, `a number after ${key}`);
    if (!Number.isInteger(term[key])) scanner.fail(`${key} takes a whole number.`, column);
  }
}

export function readModifiers<T extends Term | Group>(scanner: Scanner, of: T): T {
  for (;;) {
    const column = scanner.column();
    const word = scanner.take(/!!?p?|ro?|min|max|[kd][hl]?|f/);
    if (word === undefined) {
      if (!scanner.sees(COMPARISON)) return of;
      if (of.success !== undefined)
        scanner.fail('successes are counted twice. For failures, put f first, as in >=8f=1.');
      of.success = readComparePoint(scanner);
    } else if (word === 'f') {
      if (of.success === undefined || of.failure !== undefined)
        scanner.fail('failures come once, after successes, as in 10d10>=8f=1.', column);
      of.failure = readComparePoint(scanner) ?? scanner.expected('what counts as a failure, such as =1');
    } else if (/^[kd]/.test(word)) readSelection(scanner, word, of, column);
    else if (of.kind === 'dice') readDieModifier(scanner, word, of, column);
    else scanner.fail(`a group cannot take ${word}. Put it on the dice inside.`, column);
  }
}
