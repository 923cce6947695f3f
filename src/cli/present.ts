import { Address } from '../node/cluster/address.js';
import { command, folderArgument } from '../node/commands.js';
import type { Outcome } from '../node/pursue.js';
import { batched } from '../node/record/files.js';
import { resultText } from '../node/record/record.js';
import type { Effort } from '../report/terminal/summary.js';
import { BEST_FILE } from '../report/tune/best-file.js';
import type { Invocation } from './flags.js';
import { print, warn } from './output.js';

export const INTERRUPTED = 130;

/** The flags of an invocation as words again, less those that `keep` turns down. */
export function flagWords({ flags }: Invocation, keep: (name: string) => boolean): string[] {
  return Object.entries(flags).flatMap(([name, value]) => {
    if (value === undefined || value === false || !keep(name)) return [];
    if (value === true) return [`--${name}`];
    return [value].flat().flatMap((text) => (text.startsWith('--') ? [`--${name}=${text}`] : [`--${name}`, text]));
  });
}

/** The queue as it was given, but for its password. */
function queueWords(queue: string | undefined): string[] {
  if (queue === undefined) return [];
  const address = new Address(queue);
  const { username = '', password } = address.login();
  const login = `${encodeURIComponent(username)}:${password ? 'PASSWORD' : ''}@`;
  return ['--queue', String(address).replace('://', login === ':@' ? '://' : `://${login}`)];
}

/** The command that goes on in the same place and under the same limits. */
export function resumeCommand(folder: string, invocation: Invocation | undefined): string {
  const kept = invocation && flagWords(invocation, (name) => ['workers', 'max-states', 'step-timeout'].includes(name));
  return command('resume', folderArgument(folder), ...queueWords(invocation?.flags.queue), ...(kept ?? []));
}

/** Prints a result, and returns the exit status. */
export async function present(invocation: Invocation, { result, effort }: Outcome): Promise<number> {
  for (const warning of result.warnings) warn(warning);
  if (invocation.flags.json) for (const text of batched(resultText(result))) process.stdout.write(text);
  else {
    const { terminalSummary } = await import('../report/terminal/summary.js');
    // The address of a queue may hold a password.
    const words = flagWords(invocation, (name) => !['seed', 'queue', 'workers'].includes(name));
    const folder = result.folder === undefined ? undefined : folderArgument(result.folder);
    const { presenterOf } = await import('../report/presenters/presenters.js');
    const { seed, outline } = presenterOf(result);
    const next: Effort['next'] = effort.files.includes(BEST_FILE)
      ? ['Run the best', command('run', `${folder}/${BEST_FILE}`)]
      : outline?.next && [outline.next[0], command(...outline.next[1])];
    const rerun =
      seed === undefined ? undefined : command(result.kind, ...invocation.operands, ...words, '--seed', seed);
    const again = folder === undefined ? rerun : command('reproduce', folder);
    const finish =
      result.complete || result.folder === undefined ? undefined : resumeCommand(result.folder, invocation);
    print(terminalSummary(result, { ...effort, folder, again, finish, next }));
  }
  if (!result.complete) return INTERRUPTED;
  if (invocation.flags.open && result.folder !== undefined) await (await import('./open.js')).openReport(result.folder);
  return 0;
}
