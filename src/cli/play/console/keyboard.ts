import { createInterface, emitKeypressEvents, type Key } from 'node:readline';
import { PassThrough } from 'node:stream';
import type { ReadStream, WriteStream } from 'node:tty';

/**
 * Answers typed at a terminal. Its own echo stays off and keys wait in a queue, so what is typed ahead is neither
 * lost nor shown before its question. Each question has a line editor of its own, so no history, undo or yank can
 * bring back an earlier answer.
 */
export class Keyboard {
  private readonly waiting: [text: string, key: Key][] = [];
  private lastKey: Key | undefined;
  private ended = false;
  private showPrompt: (() => void) | undefined;
  private wake: (() => void) | undefined;

  constructor(
    private readonly input: ReadStream,
    private readonly output: WriteStream,
    private readonly interrupt: () => void,
  ) {
    emitKeypressEvents(input);
    input.setRawMode(true).on('keypress', this.onKey).on('end', this.onEnd).on('error', this.onEnd);
  }

  /** Undefined is the end of the input. A `secret` line is never shown. */
  async read(prompt: string, secret: boolean): Promise<string | undefined> {
    const output = secret ? undefined : this.output;
    const editor = createInterface({ input: new PassThrough(), output, prompt, terminal: true, historySize: 0 });
    let line: string | undefined;
    editor.once('line', (text) => {
      line = text;
    });
    editor.once('close', this.onEnd);
    this.showPrompt = () => (output?.isTTY ? editor.prompt(true) : this.output.write(prompt));
    this.showPrompt();

    while (line === undefined && !this.ended) {
      const next = this.waiting.shift();
      if (next !== undefined) editor.write(...next);
      else await this.nextKey();
    }
    this.showPrompt = undefined;
    editor.off('close', this.onEnd).close();
    if (secret && line !== undefined) this.output.write('\n');
    return line;
  }

  close(): void {
    this.input.off('keypress', this.onKey).setRawMode(false).pause();
    this.onEnd();
  }

  private nextKey(): Promise<void> {
    return new Promise((resolve) => {
      this.wake = resolve;
    });
  }

  private readonly onKey = (text: string, key: Key): void => {
    const endsPastedLineAgain = key.name === 'enter' && this.lastKey?.name === 'return';
    this.lastKey = key;
    // A raw terminal sends no signals, and these two keys must work between questions too.
    if (key.ctrl && key.name === 'c') this.interrupt();
    else if (key.ctrl && key.name === 'z') this.suspend();
    else if (!endsPastedLineAgain) this.waiting.push([text, key]);
    this.wake?.();
  };

  private readonly onEnd = (): void => {
    this.ended = true;
    this.wake?.();
  };

  private suspend(): void {
    if (process.platform === 'win32') return;
    this.input.setRawMode(false);
    // As the terminal would, this stops the whole job, npx included. The call returns once the job goes on.
    process.kill(0, 'SIGTSTP');
    this.input.setRawMode(true);
    this.showPrompt?.();
  }
}
