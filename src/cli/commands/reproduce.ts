import { grouped, plural, printable } from '../../engine/words.js';
import { reproduceRun } from '../../node/reopen.js';
import { mismatchText } from '../../report/words/mismatch.js';
import type { Invocation } from '../flags.js';
import { print, printJson } from '../output.js';
import { watched } from '../watch.js';

const MOST_SHOWN = 8;

export default async function reproduce({ operands, flags }: Invocation): Promise<number> {
  const found = await watched(flags, (options) => reproduceRun(operands[0], options));
  const { reproduced, mismatches, games } = found;
  if (flags.json) printJson(found);
  else if (reproduced) {
    const same = games > 0 ? `every count is the same, over ${plural(games, 'game')}` : 'every figure is the same';
    print(`Reproduced: ${same}.`);
  } else {
    const lines = mismatches.slice(0, MOST_SHOWN).map((mismatch) => `  ${printable(mismatchText(mismatch))}`);
    const more = mismatches.length - lines.length;
    print(['Not reproduced:', ...lines, ...(more > 0 ? [`  ... and ${grouped(more)} more`] : [])].join('\n'));
  }
  return reproduced ? 0 : 1;
}
