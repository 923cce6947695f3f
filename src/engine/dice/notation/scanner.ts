import { grouped, printable } from '../../words.js';
import { hintAt } from './hints.js';
import { NOTATION_LIMITS, NotationError } from './syntax.js';

/** Each plain sign, and what is pasted for it from books and pages. */
const PASTED = Object.entries({ '*': '×·⋅∗', '/': '÷⁄', '-': '−–—‐‑', '>=': '≥', '<=': '≤', '<>': '≠' });

/** Reads text without regard to letter case, spaces and pasted signs, and remembers the column of each character. */
export class Scanner {
  readonly text: string = '';
  at = 0;
  private readonly columns: number[] = [];

  constructor(readonly source: string) {
    const characters = [...source.slice(0, 2 * NOTATION_LIMITS.length + 2)];
    if (characters.length > NOTATION_LIMITS.length)
      this.fail(`dice may be ${grouped(NOTATION_LIMITS.length)} characters long at most.`, NOTATION_LIMITS.length + 1);
    for (const [index, character] of characters.entries()) {
      if (/[\s\p{Cf}]/u.test(character)) continue;
      const isWide = character >= '！' && character <= '～';
      const [sign] = PASTED.find(([, pasted]) => pasted.includes(character)) ?? [];
      const plain = sign ?? (isWide ? character.normalize('NFKC') : character).toLowerCase();
      if (/\d/.test(plain) && /\d$/.test(this.text) && this.column(this.text.length - 1) < index)
        this.fail(
          'two numbers stand side by side. Put a sign such as + between them, or leave out the space.',
          index + 1,
        );
      this.text += plain;
      while (this.columns.length < this.text.length) this.columns.push(index + 1);
    }
  }

  column(at = this.at): number {
    return this.columns[at] ?? (this.columns.at(-1) ?? 0) + 1;
  }

  sees(pattern: RegExp): string | undefined {
    const found = pattern.exec(this.text.slice(this.at));
    return found?.index === 0 ? found[0] : undefined;
  }

  take(pattern: RegExp): string | undefined {
    const found = this.sees(pattern);
    this.at += found?.length ?? 0;
    return found;
  }

  fail(reason: string, column = this.column()): never {
    throw new NotationError(this.source, column, reason);
  }

  expected(what: string): never {
    const found = [...this.source][this.column() - 1];
    const hint = hintAt(this.source, this.column());
    return this.fail(
      `expected ${what}, but ${this.at < this.text.length ? `found '${printable(found)}'` : 'the text ends'}.${hint === undefined ? '' : ` ${hint}`}`,
    );
  }
}
