import { type ToldStep, tellGame } from '../../analysis/replay.js';
import { identityOf } from '../../analysis/sampled/cell-result.js';
import { capitalised, grouped, printable, quoted } from '../../engine/words.js';
import { findGame } from '../../node/find-game.js';
import { resultText } from '../../report/words/game-result.js';
import { cellLabel } from '../../report/words/labels.js';
import type { Invocation } from '../flags.js';
import { print, printJson, warn } from '../output.js';
import { experimentFlags } from '../settings.js';
import { watched } from '../watch.js';

export default async function replay({ operands: [what, which], flags }: Invocation): Promise<undefined> {
  const target = await watched(flags, (options) => findGame(what, which, flags.cell, experimentFlags(flags), options));
  const { plan } = target;
  for (const warning of plan.warnings) warn(warning);
  const say = (...lines: string[]) => flags.json || print(lines.map(printable).join('\n'));
  const setting = cellLabel(identityOf(plan, plan.cells[0]));
  say(
    `${plan.facts.title}, game ${grouped(target.game)} of seed ${quoted(plan.experiment.seed)}${setting && `: ${setting}`}`,
  );

  const steps: ToldStep[] = [];
  const telling = tellGame(target);
  let next = telling.next();
  for (; !next.done; next = telling.next()) {
    const { heading, lines, status } = next.value;
    if (flags.json) steps.push(next.value);
    const title = `${capitalised(heading)}${status === undefined ? '' : `: ${status}`}`;
    say('', title, ...lines.map(({ text }) => `  ${text}`));
  }
  say('', resultText(next.value, next.value.names, plan.facts));
  if (flags.json) printJson({ ...next.value, steps });
}
