import { join } from 'node:path';
import type { Outcome } from '../api/play-out.js';
import { command } from '../report/commands.js';
import { resultText } from '../sim/record/record.js';
import type { Result } from '../sim/results.js';
import type { FlagName, Invocation } from './flags.js';
import { openInBrowser } from './open.js';
import { print, warn } from './output.js';

export const INTERRUPTED = 130;

/** The flags of an invocation as words again, less those that `keep` turns down. */
export function flagWords({ flags }: Invocation, keep: (name: FlagName) => boolean): string[] {
  return Object.entries(flags)
    .filter(([name, value]) => value !== false && keep(name as FlagName))
    .flatMap(([name, value]) =>
      [value]
        .flat()
        .flatMap((each) =>
          each === true
            ? [`--${name}`]
            : String(each).startsWith('--')
              ? [`--${name}=${each}`]
              : [`--${name}`, String(each)],
        ),
    );
}

/** Prints a result, and returns the exit status. */
export async function present(invocation: Invocation, { result, effort }: Outcome<Result>): Promise<number> {
  for (const warning of result.warnings) warn(warning);
  if (invocation.flags.json) print([...resultText(result)].join(''));
  else {
    const { terminalSummary } = await import('../report/terminal/summary.js');
    // The address of a queue may hold a password.
    const words = flagWords(invocation, (name) => !['seed', 'queue', 'workers'].includes(name));
    const again =
      result.kind === 'run' ? command('run', ...invocation.operands, ...words, '--seed', result.seed) : undefined;
    print(terminalSummary(result, { ...effort, again }));
  }
  if (result.kind === 'run' && !result.complete) return INTERRUPTED;
  if (invocation.flags.open && result.folder !== undefined) await openInBrowser(join(result.folder, 'report.html'));
  return 0;
}
