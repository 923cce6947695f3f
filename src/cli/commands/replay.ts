import { findGame, type Replayed, type ToldStep, tellGame } from '../../api/replay.js';
import { capitalised, grouped, listed, plural, printable, quoted } from '../../engine/words.js';
import { identityOf } from '../../sim/stats/cell-result.js';
import { cellLabel } from '../../sim/stats/labels.js';
import type { Invocation } from '../flags.js';
import { print, printJson, warn } from '../output.js';
import { experimentFlags } from '../settings.js';
import { watched } from '../watch.js';

function endingText({ outcome, players, names, length, scores }: Replayed, unit: string): string {
  const who = listed(players.map((player) => names[player - 1]));
  const ending = {
    win: `${who} ${players.length === 1 ? 'wins' : 'win'}`,
    draw: names.length === 1 ? 'The game is drawn' : `${who} draw`,
    loss: names.length === 1 ? `${names[0]} loses` : 'Nobody wins',
    unfinished: 'The game is still unfinished',
  }[outcome];
  const scored = scores.map((score, player) => `${names[player]} ${score}`).join(', ');
  return `${ending} after ${plural(length, unit)}.${scored && ` Scores: ${scored}.`}`;
}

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
    say(
      '',
      `${capitalised(heading)}${status === undefined ? '' : `: ${status}`}`,
      ...lines.map(({ text }) => `  ${text}`),
    );
  }
  say('', endingText(next.value, plan.facts.unit));
  if (flags.json) printJson({ ...next.value, steps });
}
