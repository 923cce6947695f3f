import { spawn } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { afterAll, inject } from 'vitest';
import { runHere } from './loader/command.js';

export const fromRoot = (...parts) => join(fileURLToPath(new URL('../..', import.meta.url)), ...parts);
export const MAIN = fromRoot('dist/cli/main.js');

const wordsOf = (args) => (typeof args === 'string' ? args.split(' ') : args.map(String));

const serves = (words) => words[0] === 'worker' && words.includes('--queue');

const folders = [];
const running = new Set();
afterAll(() => {
  for (const child of running) child.kill('SIGKILL');
  for (const folder of folders.splice(0)) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
});

/** An empty folder, removed after the test file. */
export function scratch() {
  folders.push(realpathSync(mkdtempSync(join(tmpdir(), 'dicesim-'))));
  return folders.at(-1);
}

/** Starts the real command. `args` is a list, or text to split at spaces. `output` fills as it runs. */
export function start(args, { cwd = scratch(), input = '', env } = {}) {
  const words = wordsOf(args);
  const child = spawn(process.execPath, [MAIN, ...words], { cwd, env: { ...process.env, SIM_QUEUE: '', ...env } });
  const output = { stdout: '', stderr: '', cwd };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      output[stream] += text;
    });
  }
  // The command may end without reading all of its input.
  child.stdin.on('error', () => {});
  if (input !== null) child.stdin.end(input);
  running.add(child);
  const done = new Promise((resolve) => {
    child.on('close', (status, signal) => {
      running.delete(child);
      resolve({ ...output, status, signal });
    });
  });
  return { child, output, done };
}

/** Runs the real command to its end, for tests that are about the process. */
export const simProcess = (args, options) => start(args, options).done;

/**
 * Runs the command in this process, which is several times cheaper. It has worker threads only if it asks for several,
 * or with `threads`. `reply(stdout, stdin)` is called as it prints. An `env`, or a worker for a queue, takes a process.
 */
export function sim(args, { cwd = scratch(), input = '', env, reply, threads } = {}) {
  const words = wordsOf(args);
  if (env !== undefined || serves(words)) return simProcess(words, { cwd, input, env });
  return runHere(fromRoot(inject('entry')), words, {
    cwd,
    input,
    reply,
    threads: threads ?? /--workers[ =](?!1\b)/.test(words.join(' ')),
  });
}

/** Runs a command that must succeed, with --json. */
export async function simJson(args, options) {
  const words = wordsOf(args);
  const { status, stdout, stderr } = await sim([...words, '--json'], options);
  if (status !== 0) throw new Error(`sim ${words.join(' ')} ended with ${status}: ${stderr}`);
  return JSON.parse(stdout);
}

/** The text of every CSV file in a run folder, by name. */
export function csvFiles(folder) {
  const names = readdirSync(folder).filter((name) => name.endsWith('.csv'));
  return Object.fromEntries(names.sort().map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
}

export const recordIn = (folder) => JSON.parse(readFileSync(join(folder, 'run.json'), 'utf8'));

/** Waits until `holds` returns something true; a throw counts as not yet. The test's timeout bounds the wait. */
export async function until(holds) {
  for (let tries = 0; tries < 5000; tries++) {
    const value = await (async () => holds())().catch(() => undefined);
    if (value) return value;
    await setTimeout(20);
  }
  throw new Error(`Still waiting for ${holds}`);
}
