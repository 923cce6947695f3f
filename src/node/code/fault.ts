import { SourceMap } from 'node:module';
import { dirname, resolve } from 'node:path';
import type { Place } from '../../compile/refusal.js';
import type { GameFault } from '../../engine/errors.js';
import type { Bundle } from '../../experiment/code-host.js';
import { faultAmong } from '../../experiment/fault.js';
import { shownPath } from '../paths.js';
import type { Frame } from './call-timer.js';

const MOST_FRAMES = 10;

/** The name that a bundle's script has in stack traces. */
export const scriptName = (bundle: Bundle): string => `dicesim-user-${bundle.id.slice(0, 16)}`;

/** `file:line` in the user's sources for a place in a bundle, counting from 0. */
function sourcePlace(bundle: Bundle, line: number, column: number): string | undefined {
  const entry = new SourceMap(JSON.parse(bundle.sourceMap)).findEntry(line, column);
  if (!('originalSource' in entry)) return undefined;
  const file = resolve(dirname(bundle.path), decodeURI(entry.originalSource.replace(/%(?![0-9a-f]{2})/gi, '%25')));
  return `${shownPath(file)}:${entry.originalLine + 1}`;
}

export function lineOf({ source, start }: Place, bundles: readonly Bundle[]): string | undefined {
  const bundle = bundles.find(({ code }) => code.includes(source));
  const lines = bundle?.code.slice(0, bundle.code.indexOf(source) + start).split('\n');
  return bundle && lines && sourcePlace(bundle, lines.length - 1, lines[lines.length - 1].length);
}

/** The frames in users' scripts that a stack trace passes through, innermost first. */
export function framesIn(thrown: unknown): Frame[] {
  const stack = thrown instanceof Error ? (thrown.stack ?? '') : '';
  const found = stack.matchAll(/^ +at .*?(dicesim-user-\w+):(\d+):(\d+)/gm);
  return [...found].map(([, script, line, column]) => ({ script, line: Number(line) - 1, column: Number(column) - 1 }));
}

/** Placed at the first of these frames that lies in a user's file. */
export function faultAt(frames: readonly Frame[], cause: string, bundles: readonly Bundle[]): GameFault {
  const places = frames.slice(0, MOST_FRAMES).flatMap(({ script, line, column }) => {
    const bundle = bundles.find((candidate) => scriptName(candidate) === script);
    return (bundle && sourcePlace(bundle, line, column)) ?? [];
  });
  const files = bundles.map((bundle) => shownPath(bundle.path));
  return faultAmong(places, cause, files);
}
