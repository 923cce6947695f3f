/** Runs the command in this process, lending it the arguments, the folder and the streams. */
import { PassThrough } from 'node:stream';
import { pathToFileURL } from 'node:url';

/** `threads` is whether the command that is running gets real ones. */
export const current = { threads: undefined };

let last = Promise.resolve();

/** Returns what puts the property back. */
function lend(object, key, value) {
  const before = Object.getOwnPropertyDescriptor(object, key);
  Object.defineProperty(object, key, { value, configurable: true, writable: true, enumerable: true });
  return () => (before ? Object.defineProperty(object, key, before) : delete object[key]);
}

function capture(name, output, onOutput) {
  const stream = process[name];
  const listeners = stream.listeners('error');
  const giveBack = lend(stream, 'write', (text, ...rest) => {
    output[name] += text;
    onOutput?.();
    if (typeof rest.at(-1) === 'function') process.nextTick(rest.at(-1));
    return true;
  });
  return () => {
    giveBack();
    for (const added of stream.listeners('error')) if (!listeners.includes(added)) stream.off('error', added);
  };
}

async function run(main, words, { cwd, input, reply, threads }) {
  const output = { stdout: '', stderr: '', cwd };
  const stdin = new PassThrough();
  if (reply === undefined) stdin.end(input);
  const home = process.cwd();
  process.chdir(cwd);
  const loans = [
    capture('stdout', output, reply && (() => reply(output.stdout, stdin))),
    capture('stderr', output),
    lend(process, 'argv', [process.execPath, main, ...words]),
    lend(process, 'stdin', stdin),
    lend(current, 'threads', threads),
  ];
  try {
    await (await import(pathToFileURL(main).href)).main();
    return { ...output, status: process.exitCode ?? 0, signal: null };
  } finally {
    for (const giveBack of loans) giveBack();
    process.exitCode = undefined;
    process.chdir(home);
  }
}

/** A process has one folder and one output, so commands take turns. */
export function runHere(...given) {
  const done = last.then(() => run(...given));
  last = done.catch(() => {});
  return done;
}
