import { GameFault, InputError, RunError } from '../engine/errors.js';
import { grouped, printable } from '../engine/words.js';
import { command, folderArgument } from '../node/commands.js';
import { commands } from './command-list.js';
import type { Invocation } from './flags.js';
import { flagWords, INTERRUPTED, resumeCommand } from './present.js';

function replayLine({ game, cell = 1, seed, folder, replay }: GameFault, invocation: Invocation | undefined): string[] {
  if (replay !== undefined) return replay.length === 0 ? [] : [`To see the game: ${command('replay', ...replay)}`];
  if (game === undefined || invocation === undefined) return [];
  const [what] = invocation.operands;
  const recorded = folder ?? (['resume', 'reproduce'].includes(invocation.command) ? what : undefined);
  const kept = flagWords(
    invocation,
    (name) => commands.replay.flags.includes(name) && !['seed', 'json', 'n'].includes(name),
  );
  const target =
    recorded === undefined
      ? [what, game, ...kept, '--seed', seed ?? '']
      : [folderArgument(recorded), game, ...flagWords(invocation, (name) => name === 'step-timeout')];
  return [
    `This was game ${grouped(game)}${cell > 1 ? ` of cell ${cell}` : ''}. To see it: ${command('replay', ...target, ...(cell > 1 ? ['--cell', cell] : []))}`,
  ];
}

/** What to print for a failure, and the exit status. */
export function explain(error: unknown, invocation: Invocation | undefined): { text: string; status: number } {
  if (error instanceof Error && error.name === 'AbortError') return { text: 'Interrupted.', status: INTERRUPTED };
  if (!(error instanceof InputError || error instanceof RunError)) {
    const trace = error instanceof Error ? error.stack : error;
    return { text: `dicesim failed, and that is a bug in it:\n${trace}`, status: 1 };
  }
  const lines = [`Error: ${error.message}`, ...(error instanceof GameFault ? replayLine(error, invocation) : [])];
  if (error.folder !== undefined) {
    lines.push(`What was finished is saved. To go on: ${resumeCommand(error.folder, invocation)}`);
  }
  return { text: lines.map(printable).join('\n'), status: error instanceof InputError ? 2 : 1 };
}
