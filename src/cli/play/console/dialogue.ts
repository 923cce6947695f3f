import { setImmediate } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { InputError } from '../../../engine/errors.js';
import { printable } from '../../../engine/words.js';
import { unlessAborted } from '../../../node/waiting.js';
import { Keyboard } from './keyboard.js';
import { PipedAnswers } from './piped-answers.js';
import { Screen } from './screen.js';

export interface Question<T> {
  prompt: string;
  /** Typed unseen. */
  secret?: boolean;
  /** "quit" is an answer here, so only "q" leaves. */
  takesQuit?: boolean;
  /** Gets the answer as plain, trimmed text. An `InputError` is explained, and the question is asked again. */
  read(answer: string): T | Promise<T>;
}

/** Thrown when the person leaves, by q, Ctrl-C or the end of the input. */
export class Leaving extends Error {}

const plain = (line: string): string => printable(stripVTControlCharacters(line)).replace(/\s+/g, ' ').trim();

/** Questions and answers on the standard streams. */
export class Dialogue {
  readonly screen = new Screen(process.stdout);
  /** What "?" shows. */
  help: readonly string[] = [];
  private readonly stop = new AbortController();
  private readonly source: Keyboard | PipedAnswers;
  private readonly interrupt = (): void => this.stop.abort();

  constructor() {
    const { stdin, stdout } = process;
    this.source = stdin.isTTY ? new Keyboard(stdin, stdout, this.interrupt) : new PipedAnswers(stdin, stdout);
    process.on('SIGINT', this.interrupt).on('SIGTERM', this.interrupt);
  }

  /** Aborted by Ctrl-C. */
  get signal(): AbortSignal {
    return this.stop.signal;
  }

  async ask<T>(question: Question<T>): Promise<T> {
    for (;;) {
      const answer = plain(await this.nextLine(question));
      if (/^q$/i.test(answer) || (/^quit$/i.test(answer) && !question.takesQuit)) throw new Leaving();
      if (answer === '?') {
        for (const line of [...this.help, 'Answer q to leave.']) this.screen.say(line);
        continue;
      }
      try {
        return await question.read(answer);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        this.screen.say(error.message, 'notice');
      }
    }
  }

  /** Gives Ctrl-C its chance, in a stretch that would otherwise never wait. */
  async leaveIfInterrupted(): Promise<void> {
    await setImmediate();
    if (this.signal.aborted) throw new Leaving();
  }

  close(): void {
    this.source.close();
    // npx passes Ctrl-C on, and the second arrival must not cut the goodbye short.
    if (!this.signal.aborted) process.off('SIGINT', this.interrupt).off('SIGTERM', this.interrupt);
  }

  private async nextLine({ prompt, secret = false }: Question<unknown>): Promise<string> {
    await this.leaveIfInterrupted();
    const line = await unlessAborted(this.source.read(`${printable(prompt)} `, secret), this.signal).catch((error) => {
      if (!this.signal.aborted) throw error;
    });
    if (line !== undefined) return line;
    this.screen.say();
    throw new Leaving();
  }
}
