import { resumeRun } from '../../node/reopen.js';
import type { Invocation } from '../flags.js';
import { present } from '../present.js';
import { watched } from '../watch.js';

export default async function resume(invocation: Invocation): Promise<number> {
  const { operands, flags } = invocation;
  return present(invocation, await watched(flags, (options) => resumeRun(operands[0], flags.n, options)));
}
