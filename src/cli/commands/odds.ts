import { NotationError } from '../../engine/dice/notation/syntax.js';
import { InputError } from '../../engine/errors.js';
import { listed, printable } from '../../engine/words.js';
import { command } from '../../node/commands.js';
import { type OddsResult, odds } from '../../report/odds/answer.js';
import { oddsText } from '../../report/odds/terminal.js';
import type { Invocation } from '../flags.js';
import { print, printJson, warn } from '../output.js';

const SHOWN_AROUND = 36;

/** Without quotes, a shell cuts `3d6 vs d20` and `2d6 + 3` into words. */
function expressionsIn(words: readonly string[]): string[] {
  const expressions: string[] = [];
  for (const word of words) {
    const last = expressions.at(-1);
    const goesOn =
      last !== undefined &&
      (/([-+*/×−÷,({]|\bvs\.?|\bx)\s*$/i.test(last) || /^([+*/×÷)}]|[-−][\d.]*$|x$|vs\b|[kd][hl]\d*$)/i.test(word));
    expressions.push(goesOn ? `${expressions.pop()} ${word}` : word);
  }
  return expressions;
}

/** The text around the fault, with a mark below it. */
function pointer({ source, column }: NotationError): string {
  const from = Math.max(0, column - 1 - SHOWN_AROUND);
  const characters = [...source].slice(from, column + SHOWN_AROUND).map((character) => printable(character) || ' ');
  return `  ${characters.join('')}\n  ${' '.repeat(column - 1 - from)}^`;
}

async function save(result: OddsResult, expressions: string[], out: string, { flags }: Invocation): Promise<void> {
  const { saveOdds } = await import('../../node/record/odds-folder.js');
  const bounds = ['at-least', 'at-most'].flatMap((name) =>
    flags[name] === undefined ? [] : [`--${name}`, String(flags[name])],
  );
  const files = await saveOdds(out, result, command('odds', ...expressions, ...bounds), flags.force === true);
  if (!flags.json) print(`${oddsText(result)}\n\nWrote ${listed(files)} in ${printable(out)}.`);
  if (flags.open) await (await import('../open.js')).openReport(out);
}

export default async function answerOdds(invocation: Invocation): Promise<number> {
  const { operands, flags } = invocation;
  if (flags.open && flags.out === undefined)
    throw new InputError('--open needs a folder for the report. Add --out DIR.');
  const expressions = expressionsIn(operands);
  if (operands.length > 1 && operands.every((word) => /^1?d\d+[kd][hl]?\d*$/i.test(word)))
    warn('Each of these keeps or drops from a single die. A shell makes that of {d4,d6}kh1, unless it is in quotes.');
  let result: OddsResult;
  try {
    result = odds(expressions, { atLeast: flags['at-least'], atMost: flags['at-most'] });
  } catch (error) {
    if (!(error instanceof NotationError)) throw error;
    process.stderr.write(`Error: ${error.message}\n${pointer(error)}\n`);
    return 2;
  }
  if (flags.out !== undefined) await save(result, expressions, String(flags.out), invocation);
  else if (!flags.json) print(oddsText(result));
  if (flags.json) printJson(result);
  return 0;
}
