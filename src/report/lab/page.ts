/** The lab's HTML file. `sim lab` writes it, and the page writes it again to save itself with its edits. */
import { sha256 } from '@noble/hashes/sha2.js';
import { toBase64 } from '../../engine/portable.js';
import { dataScript, html, Markup } from '../html/markup.js';
import type { LabContent } from './content.js';

/** The page holds each as text, and runs it only once it is needed. */
export const LAB_ASSETS = [
  'styles',
  'app',
  'desk',
  'player',
  'charts',
  'editor',
  'highs',
  'reportStyles',
  'reportScript',
  'licences',
] as const;
export type LabAssets = Record<(typeof LAB_ASSETS)[number], string>;

/** Those that the first answer does not wait for are gzipped, and in base 64. */
export const PACKED = ['charts', 'editor', 'licences'] as const;

/** Marks a page that `sim lab` may write over. One that was saved in a browser may hold the only copy of its edits. */
export const WRITTEN_BY_COMMAND = '<meta name="generator" content="sim lab">';

const START = "(0,eval)(JSON.parse(document.getElementById('asset-app').textContent))";

/** Nothing may be fetched, by the page or by its workers, and no markup can bring a script of its own. */
const policy = (): string =>
  [
    "default-src 'none'",
    `script-src 'sha256-${toBase64(sha256(new TextEncoder().encode(START)))}' 'unsafe-eval'`,
    'worker-src blob: data:',
    "style-src 'unsafe-inline'",
    'img-src data: blob:',
    "form-action 'none'",
    "base-uri 'none'",
  ].join('; ');

export const labTitle = ({ games }: LabContent): string => `${games.length === 1 ? games[0].title : 'dicesim'} lab`;

export function* labPage(content: LabContent, assets: LabAssets, byCommand: boolean): Iterable<string> {
  yield html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
${byCommand && new Markup(WRITTEN_BY_COMMAND)}
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy()}">
<title>${labTitle(content)}</title>
<link rel="icon" href="data:,">
</head>
<body>
<noscript><p>This page plays its games with scripts, which are off. Open the file in a browser such as Firefox or Chrome.</p></noscript>
<div id="lab"></div>
`.source;
  yield dataScript('content', content);
  for (const name of LAB_ASSETS) yield dataScript(`asset-${name}`, assets[name]);
  yield `<script>${START}</script>\n</body>\n</html>\n`;
}
