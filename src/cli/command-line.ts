import { codeOf } from '../engine/errors.js';
import { causeOf } from '../node/record/files.js';
import { startThreadEarly } from '../node/threads/thread.js';
import type { Invocation } from './flags.js';
import { print } from './output.js';

/** Does what the process's arguments say. `alone` is for a process that does nothing else. */
export async function main(alone = false): Promise<void> {
  const words = process.argv.slice(2);
  if (alone && words[0] === 'run') startThreadEarly();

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
    const [{ parse }, { commands }] = await Promise.all([import('./parse.js'), import('./command-list.js')]);
    const parsed = await parse(words);
    if (typeof parsed === 'string') return print(parsed);
    invocation = parsed;
    const command = await commands[parsed.command].load();
    process.exitCode = await command.default(parsed);
  } catch (error) {
    const { explain } = await import('./explain.js');
    const { text, status } = explain(error, invocation);
    process.stderr.write(`${text}\n`);
    process.exitCode = status;
  }
}
