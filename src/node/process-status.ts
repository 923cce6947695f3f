import { readFileSync } from 'node:fs';

/** The fields of Linux's `stat` file that follow the name. Other systems, and some containers, have no /proc. */
export function processStatus(id: number | 'thread-self'): string[] | undefined {
  try {
    const text = readFileSync(`/proc/${id}/stat`, 'latin1');
    return text.replace(/^.*\) /s, '').split(' ');
  } catch {
    return undefined;
  }
}
