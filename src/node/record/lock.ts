import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { codeOf, InputError } from '../../engine/errors.js';
import { shownPath } from '../paths.js';
import { processStatus } from '../process-status.js';

const LOCK = /^\.lock-(\d+)-(\d*)-(.*)$/;
const TRIES = 4;

export const isLockFile = (name: string): boolean => LOCK.test(name);

/** On Linux: when the process started, which tells it from a later one with its id; "dead" for a zombie. */
function startOf(pid: number): string {
  const fields = processStatus(pid);
  return fields?.[0] === 'Z' ? 'dead' : (fields?.[19] ?? '');
}

const thisHost = (): string => hostname().replace(/[^\w.-]/g, '_');

function isStale(name: string): boolean {
  const [, pid, start, host] = LOCK.exec(name) ?? [];
  if (host !== thisHost()) return false;
  try {
    process.kill(Number(pid), 0);
  } catch (error) {
    return codeOf(error) === 'ESRCH';
  }
  return ![start, ''].includes(startOf(Number(pid)));
}

/**
 * Makes this process the folder's only writer, and returns the function that ends that.
 * Each claimant writes a file of its own and then looks for others, so taking over from a killed process has no race.
 */
export async function lockFolder(folder: string): Promise<() => void> {
  const own = `.lock-${process.pid}-${startOf(process.pid)}-${thisHost()}`;
  const release = () => {
    process.off('exit', release);
    rmSync(join(folder, own), { force: true });
  };
  let holder = own;
  for (let attempt = 1; attempt <= TRIES; attempt++) {
    try {
      writeFileSync(join(folder, own), '', { flag: 'wx' });
    } catch (error) {
      if (codeOf(error) === 'EEXIST') break;
      throw error;
    }
    const others = readdirSync(folder).filter((name) => isLockFile(name) && name !== own);
    const stale = others.filter(isStale);
    for (const name of stale) rmSync(join(folder, name), { force: true });
    const live = others.find((name) => !stale.includes(name));
    if (live === undefined) {
      process.on('exit', release);
      return release;
    }
    // Two that arrive together both step back, for different times.
    release();
    holder = live;
    await setTimeout(5 + ((process.pid * attempt * 7) % 40));
  }
  const [, pid, , host] = LOCK.exec(holder) ?? [];
  const mend = host === thisHost() ? 'Wait for it, or use another --out.' : `If it has gone, delete ${holder} there.`;
  throw new InputError(`${shownPath(folder)} is in use by process ${pid} on ${host}. ${mend}`);
}
