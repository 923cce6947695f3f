import { listed, printable } from '../../engine/words.js';
import { rewriteOutputs } from '../../node/reopen.js';
import type { Invocation } from '../flags.js';
import { openReport } from '../open.js';
import { print, printJson } from '../output.js';

export default async function report({ operands, flags }: Invocation): Promise<undefined> {
  const written = await rewriteOutputs(operands[0]);
  if (flags.json) printJson(written);
  else print(`Wrote ${listed(written.files)} in ${printable(written.folder)}.`);
  if (flags.open) await openReport(written.folder);
}
