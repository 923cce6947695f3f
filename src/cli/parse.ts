import { InputError } from '../engine/errors.js';
import { findName, nearestName, requireName } from '../engine/names.js';
import { readFlag } from '../engine/rules.js';
import { quoted } from '../engine/words.js';
import { VERSION } from '../node/package.js';
import { ESCAPED, unescaped } from '../report/shell.js';
import { commands } from './command-list.js';
import { type Flags, flags, type Invocation } from './flags.js';

const ASKS_FOR_HELP = ['--help', '-h'];

/** yargs only lays out the help: it is slow to load, and would take the seed 1e3 for 1000 and -5 for a flag. */
async function help(name: string | undefined): Promise<string> {
  const { default: yargs } = await import('yargs');
  const width = Math.min(110, process.stdout.columns ?? 110);
  const page = yargs().scriptName('sim').locale('en').version(false).help(false).wrap(width);
  if (name === undefined) {
    for (const [each, { operands, about }] of Object.entries(commands))
      page.command([each, ...operands].join(' '), about);
    const ending =
      '<what> is a built-in game, a game file or an experiment file. `sim <command> --help` lists its flags.';
    return page.usage('Simulate, solve, replay and play dice games.').epilogue(ending).getHelp();
  }
  const command = commands[name];
  for (const flag of command.flags) {
    const { value, about } = flags[flag];
    page.option(flag, {
      type: value === undefined ? 'boolean' : 'string',
      describe: command.flagHelp?.[flag] ?? about,
    });
  }
  const usage = `sim ${[name, ...command.operands].join(' ')}\n\n${command.about}.`;
  return page.usage(usage).epilogue(`Example: sim ${command.example}`).getHelp();
}

function unknownFlag(typed: string, name: string): InputError {
  const own = commands[name].flags;
  const elsewhere = findName(typed, Object.keys(flags));
  const nearest = elsewhere === undefined ? nearestName(typed, own) : undefined;
  const cause =
    elsewhere === undefined ? `Unknown flag ${quoted(`--${typed}`)}.` : `\`sim ${name}\` takes no --${elsewhere}.`;
  return new InputError(
    `${cause} ${nearest ? `Did you mean '--${nearest}'?` : `\`sim ${name} --help\` lists its flags.`}`,
  );
}

/** Flags may be in any letter case. Their values stay text, and they come back in the order of the help. */
function readWords(name: string, words: readonly string[]): Invocation {
  const operands: string[] = [];
  const given: Flags = {};
  const rest = [...words];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const [, typed, attached] = /^--?(\p{L}[^=]*)(?:=(.*))?$/su.exec(word) ?? [];
    // -d6 is dice, not a flag.
    if (typed === undefined || /^-(d[\d%f(]|[a-z]+\()/i.test(word)) {
      operands.push(...(word === '--' ? rest.splice(0) : [word]));
      continue;
    }
    const flagName = findName(typed, commands[name].flags);
    if (flagName === undefined) throw unknownFlag(typed, name);
    const flag = flags[flagName];
    const next = () => (rest[0]?.startsWith('--') ? undefined : rest.shift());
    const value = flag.value === undefined ? readFlag(attached ?? true) : (attached ?? next());
    if (value === undefined)
      throw new InputError(
        `--${flagName} ${flag.value ? `needs a value: --${flagName} ${flag.value}` : 'takes no value'}.`,
      );
    const earlier = given[flagName];
    if (!flag.repeats && earlier !== undefined) throw new InputError(`--${flagName} is given twice. Keep one.`);
    given[flagName] = flag.repeats ? [earlier ?? [], value].flat().map(String) : value;
  }
  const inOrder = commands[name].flags.filter((flag) => flag in given).map((flag) => [flag, given[flag]]);
  return { command: name, operands, flags: Object.fromEntries(inOrder) };
}

/** The invocation, or the text to print if the words ask for help or the version. */
export async function parse(words: readonly string[]): Promise<Invocation | string> {
  const [first, ...rest] = words[0] === ESCAPED ? words.slice(1).map(unescaped) : words;
  if (['--version', '-v', '-V', 'version'].includes(first)) return VERSION;
  if (first === undefined || ASKS_FOR_HELP.includes(first)) return help(undefined);
  if (first === 'help') return help(rest[0] && requireName('command', rest[0], Object.keys(commands)));
  if (first.startsWith('-')) throw new InputError(`Name a command before ${quoted(first)}. \`sim --help\` lists them.`);
  const name = requireName('command', first, Object.keys(commands));
  if (rest.some((word) => ASKS_FOR_HELP.includes(word))) return help(name);

  const command = commands[name];
  const invocation = readWords(name, rest);
  const { operands } = invocation;
  const missing = command.operands.slice(operands.length).filter((operand) => operand.startsWith('<'));
  if (missing.length > 0)
    throw new InputError(`\`sim ${name}\` needs ${missing.join(' and ')}. For example: sim ${command.example}`);
  if (operands.length > command.operands.length && !command.operands.at(-1)?.endsWith('...>')) {
    throw new InputError(
      `Unexpected ${quoted(operands[command.operands.length])}. A flag takes one value, so repeat the flag or quote the value.`,
    );
  }
  return invocation;
}
