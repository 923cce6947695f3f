import type { WriteStream } from 'node:tty';
import { printable } from '../../../engine/words.js';

const STYLES = { strong: 1, good: 32, bad: 31, notice: 33, dice: 36, hint: 35 } as const;
export type Style = keyof typeof STYLES;

const WIDEST = 100;
const CLEAR_SCREEN_AND_SCROLLBACK = '\x1b[H\x1b[2J\x1b[3J';

/** Breaks a line between words, keeping its indent. */
function wrapped(line: string, width: number): string[] {
  if (line.length <= width) return [line];
  const indent = line.slice(0, line.length - line.trimStart().length);
  const lines: string[] = [];
  for (const word of line.trim().split(' ')) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < width) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(indent + word);
  }
  return lines;
}

/** All that is shown passes through here, so no name or game can steer the terminal. */
export class Screen {
  private readonly obeysCodes: boolean;
  private readonly coloured: boolean;

  constructor(private readonly output: WriteStream) {
    this.obeysCodes = output.isTTY === true && process.env.TERM !== 'dumb';
    this.coloured = this.obeysCodes && !process.env.NO_COLOR;
  }

  say(text = '', style?: Style): void {
    const { isTTY, columns } = this.output;
    const width = isTTY ? Math.min(WIDEST, columns || WIDEST) : Infinity;
    const lines = wrapped(printable(text), width).join('\n');
    this.output.write(style && this.coloured ? `\x1b[${STYLES[style]}m${lines}\x1b[0m\n` : `${lines}\n`);
  }

  /** Says it after an empty line. */
  paragraph(text: string, style?: Style): void {
    this.say();
    this.say(text, style);
  }

  /** Leaves the line whole, so that a command in it can be copied. */
  sayUnbroken(text: string): void {
    this.output.write(`${printable(text)}\n`);
  }

  clear(): void {
    if (this.obeysCodes) this.output.write(CLEAR_SCREEN_AND_SCROLLBACK);
  }
}
