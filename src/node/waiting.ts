import { setTimeout as sleep } from 'node:timers/promises';

/** Waits, but no longer than until the signal aborts. */
export const pause = (milliseconds: number, signal: AbortSignal): Promise<void> =>
  sleep(milliseconds, undefined, { signal }).catch(() => {});

/** Settles as `work` does, unless the signal aborts first. With the server down, a command may never settle. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

/** Gives tidying up its chance: returns when it has ended, well or badly, or when the time is up. */
export async function attemptFor(milliseconds: number, work: Promise<unknown>): Promise<void> {
  const ended = new AbortController();
  void Promise.allSettled([work]).then(() => ended.abort());
  await pause(milliseconds, ended.signal);
}
