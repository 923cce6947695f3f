/** What the build has made for the lab's page. */
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import type { LabFile } from '../../report/lab/content.js';
import { type LabAssets, PACKED } from '../../report/lab/page.js';
import { packageFile } from '../package.js';
import { pageAssets } from '../record/page-assets.js';

const built = (name: string): string => readFileSync(packageFile(`dist/web/lab/${name}`), 'utf8');

export function labAssets(): LabAssets {
  const report = pageAssets();
  const assets = {
    styles: built('lab.css'),
    app: built('app.js'),
    desk: built('desk.js'),
    player: built('player.js'),
    editor: built('editor.js'),
    highs: built('highs.txt'),
    licences: built('LICENCES.txt'),
    charts: report.chartLibraries().join('\n;'),
    reportStyles: report.styles,
    reportScript: report.script,
  };
  for (const name of PACKED) assets[name] = gzipSync(assets[name]).toString('base64');
  return assets;
}

/** A built-in game's rules as a user's files, its own first. */
export const builtInFiles = (name: string): LabFile[] => JSON.parse(built('built-in.json'))[name];
