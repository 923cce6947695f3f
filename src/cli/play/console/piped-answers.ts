import type { Readable, Writable } from 'node:stream';
import { printable } from '../../../engine/words.js';

async function* linesOf(input: Readable): AsyncGenerator<string, undefined> {
  let unfinished = '';
  for await (const chunk of input.setEncoding('utf8')) {
    const lines = (unfinished + chunk).split('\n');
    unfinished = lines.pop() ?? '';
    yield* lines;
  }
  if (unfinished !== '') yield unfinished;
}

/** Lines are taken only as they are asked for, so none is lost however early it arrives. */
export class PipedAnswers {
  private readonly lines: AsyncGenerator<string, undefined>;

  constructor(
    private readonly input: Readable,
    private readonly output: Writable,
  ) {
    this.lines = linesOf(input);
  }

  async read(prompt: string, secret: boolean): Promise<string | undefined> {
    this.output.write(prompt);
    const { value: line } = await this.lines.next();
    // Nothing else echoes a pipe, and the output should read as the conversation that it was.
    if (line !== undefined) this.output.write(`${secret ? '' : printable(line).trim()}\n`);
    return line;
  }

  close(): void {
    this.input.destroy();
  }
}
