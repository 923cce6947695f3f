import { CHECKS } from '../../analysis/checking/conformance.js';
import { listed, plural, printable } from '../../engine/words.js';
import { type Checked, CheckFault, checkFile } from '../../node/check.js';
import type { Invocation } from '../flags.js';
import { print, printJson, warn } from '../output.js';
import { experimentFlags } from '../settings.js';
import { watched } from '../watch.js';

function speedLines({ cells, notCompiled }: Checked): string[] {
  if (notCompiled.length === 0) return ['It compiles, which makes long runs several times faster.'];
  const which = notCompiled.length === cells ? 'It runs' : 'Some settings run';
  const lines = [...new Set(notCompiled.map(({ obstacle }) => obstacle))].map((obstacle) => {
    const settings = notCompiled.filter((each) => each.obstacle === obstacle).map(({ setting }) => setting);
    const where = settings.length === cells ? '' : ` (${listed([...new Set(settings)], 'and', 3)})`;
    return printable(`  ${obstacle}${where}`);
  });
  return [`${which} as plain TypeScript, which is slower than compiled, and just as right:`, ...lines];
}

export default async function check(invocation: Invocation): Promise<number> {
  const { operands, flags } = invocation;
  try {
    const checked = await watched(flags, (options) =>
      checkFile(operands[0], flags.game, experimentFlags(flags), options),
    );
    for (const warning of new Set(checked.warnings)) warn(warning);
    const passed = [...CHECKS, ...(checked.structure === undefined ? [] : [checked.structure])];
    const heading = `${printable(operands[0])} passed, in ${plural(checked.games, 'game')} of ${plural(checked.cells, 'setting')}:`;
    if (flags.json) printJson({ passed: true, checks: passed, ...checked });
    else print([heading, ...passed.map((line) => `  ${line}`), '', ...speedLines(checked)].join('\n'));
    return 0;
  } catch (error) {
    if (!(error instanceof CheckFault) || error.trial === undefined) throw error;
    const { what, flags: played } = error.trial;
    const strategy = played.strategies?.map(String);
    const replayed = { ...flags, preset: played.preset, strategy, 'swap-seats': played.swapSeats };
    // The command that replays the fault is made from the invocation, so that now tells what was played.
    Object.assign(invocation, { operands: [what], flags: replayed });
    if (flags.json) printJson({ passed: false, problem: error.message, game: error.game ?? null });
    throw error;
  }
}
