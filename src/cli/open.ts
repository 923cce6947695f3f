import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join, resolve } from 'node:path';
import { REPORT_FILE } from '../report/html/page-shell.js';
import { warn } from './output.js';

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer.exe' };

export const openReport = (folder: string): Promise<void> => openInBrowser(join(folder, REPORT_FILE));

/** The path is one argument and passes through no shell. */
export async function openInBrowser(file: string): Promise<void> {
  const opener = process.env.BROWSER || (OPENERS[process.platform] ?? 'xdg-open');
  const child = spawn(opener, [resolve(file)], { detached: true, stdio: 'ignore' });
  child.unref();
  await once(child, 'spawn').catch(() => warn(`Cannot start ${opener}. Open ${file} yourself, or set BROWSER.`));
}
