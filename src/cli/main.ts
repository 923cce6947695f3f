#!/usr/bin/env node
import { codeOf } from '../engine/errors.js';
import { commands } from './command-list.js';
import type { Invocation } from './flags.js';
import { print } from './output.js';
import { parse } from './parse.js';

// A reader such as `head` may leave before the output ends, which is no failure.
process.stdout.on('error', (error) => process.exit(codeOf(error) === 'EPIPE' ? process.exitCode : 1));

let invocation: Invocation | undefined;
try {
  const parsed = await parse(process.argv.slice(2));
  if (typeof parsed === 'string') print(parsed);
  else {
    invocation = parsed;
    const command = await commands[parsed.command].load();
    process.exitCode = await command.default(parsed);
  }
} catch (error) {
  const { explain } = await import('./explain.js');
  const { text, status } = explain(error, invocation);
  process.stderr.write(`${text}\n`);
  process.exitCode = status;
}
