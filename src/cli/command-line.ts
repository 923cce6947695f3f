import { codeOf } from '../engine/errors.js';
import { causeOf } from '../node/record/files.js';
import { startThreadsEarly } from '../node/threads/thread.js';
import { commands } from './command-list.js';
import type { Invocation } from './flags.js';
import { print } from './output.js';
import { parse } from './parse.js';

const playsOnThreads = ({ command, flags }: Invocation): boolean =>
  command === 'run' && !(flags.queue ?? process.env.SIM_QUEUE);

/** Does what the process's arguments say. `alone` is for a process that does nothing else. */
export async function main(alone = false): Promise<void> {
  // A reader such as `head` may leave before the output ends, which is no failure.
  process.stdout.on('error', (error) => {
    if (codeOf(error) === 'EPIPE') process.exit();
    process.stderr.write(`Error: Cannot write the output: ${causeOf(error)}.\n`);
    process.exit(1);
  });
  // Progress that nobody reads is no reason to stop the work.
  process.stderr.on('error', () => {});

  let invocation: Invocation | undefined;
  try {
    const parsed = await parse(process.argv.slice(2));
    if (typeof parsed === 'string') return print(parsed);
    invocation = parsed;
    if (alone && playsOnThreads(parsed)) startThreadsEarly(Number(parsed.flags.workers ?? Infinity));
    const command = await commands[parsed.command].load();
    process.exitCode = await command.default(parsed);
  } catch (error) {
    const { explain } = await import('./explain.js');
    const { text, status } = explain(error, invocation);
    process.stderr.write(`${text}\n`);
    process.exitCode = status;
  }
}
