import yargs, { type Argv } from 'yargs';
import { InputError } from '../engine/errors.js';
import { findName, nearestName, requireName } from '../engine/names.js';
import { readFlag } from '../engine/rules.js';
import { quoted } from '../engine/words.js';
import { VERSION } from '../node/package.js';
import { ESCAPED, unescaped } from '../report/shell.js';
import { type Command, commands } from './command-list.js';
import { type Flag, type FlagName, flags, type Invocation } from './flags.js';

const ASKS_FOR_HELP = ['--help', '-h'];

function declare(parser: Argv, command: Command): Argv {
  for (const name of command.flags) {
    const { value, about }: Flag = flags[name];
    const describe = command.flagHelp?.[name] ?? about;
    parser.option(
      name,
      value === undefined ? { type: 'boolean', describe } : { type: 'string', requiresArg: true, describe },
    );
  }
  return parser;
}

/** Every value stays text: yargs would turn the seed 1e3 into 1000, and 10k into NaN. */
function baseParser(): Argv {
  return yargs()
    .scriptName('sim')
    .locale('en')
    .version(false)
    .help(false)
    .exitProcess(false)
    .wrap(Math.min(110, process.stdout.columns ?? 110))
    .parserConfiguration({
      'parse-numbers': false,
      'parse-positional-numbers': false,
      'dot-notation': false,
      'boolean-negation': false,
      'camel-case-expansion': false,
    });
}

function help(name: string | undefined): Promise<string> {
  const parser = baseParser();
  if (name === undefined) {
    for (const [each, { operands, about }] of Object.entries(commands))
      parser.command([each, ...operands].join(' '), about);
    const ending =
      '<what> is a built-in game, a game file or an experiment file. `sim <command> --help` lists its flags.';
    return parser.usage('Simulate, solve, replay and play dice games.').epilogue(ending).getHelp();
  }
  const command = commands[name];
  const usage = `sim ${[name, ...command.operands].join(' ')}\n\n${command.about}.`;
  return declare(parser, command).usage(usage).epilogue(`Example: sim ${command.example}`).getHelp();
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

/** Spells every flag as `--name=value`, in any letter case, so that a value such as -5 is never taken for a flag. */
function spellOut(name: string, words: readonly string[]): { spelled: string[]; operands: string[] } {
  const [spelled, operands]: string[][] = [[], []];
  const rest = [...words];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const [, typed, attached] = /^--?(\p{L}[^=]*)(?:=(.*))?$/su.exec(word) ?? [];
    if (typed === undefined) {
      operands.push(...(word === '--' ? rest.splice(0) : [word]));
      continue;
    }
    const flagName = findName(typed, commands[name].flags) as FlagName | undefined;
    if (flagName === undefined) throw unknownFlag(typed, name);
    const flag: Flag = flags[flagName];
    const next = () => (rest[0]?.startsWith('--') ? undefined : rest.shift());
    const value = flag.value === undefined ? readFlag(attached ?? true) : (attached ?? next());
    if (value === undefined)
      throw new InputError(
        `--${flagName} ${flag.value ? `needs a value: --${flagName} ${flag.value}` : 'takes no value'}.`,
      );
    if (!flag.repeats && spelled.some((earlier) => earlier.startsWith(`--${flagName}=`))) {
      throw new InputError(`--${flagName} is given twice. Keep one.`);
    }
    spelled.push(`--${flagName}=${value}`);
  }
  return { spelled, operands };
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
  const { spelled, operands } = spellOut(name, rest);
  const missing = command.operands.slice(operands.length).filter((operand) => operand.startsWith('<'));
  if (missing.length > 0)
    throw new InputError(`\`sim ${name}\` needs ${missing.join(' and ')}. For example: sim ${command.example}`);
  if (operands.length > command.operands.length) {
    throw new InputError(
      `Unexpected ${quoted(operands[command.operands.length])}. A flag takes one value, so repeat the flag or quote the value.`,
    );
  }
  const parsed = declare(baseParser(), command).parseSync(spelled);
  const given = command.flags.filter((flag) => parsed[flag] !== undefined);
  const values = given.map((flag) => [flag, 'repeats' in flags[flag] ? [parsed[flag]].flat() : parsed[flag]]);
  return { command: name, operands, flags: Object.fromEntries(values) };
}
