import { gunzipSync, strFromU8 } from 'fflate/browser';
import { fromBase64 } from '../../../engine/portable.js';
import type { LabContent } from '../../../report/lab/content.js';
import { type LabAssets, PACKED } from '../../../report/lab/page.js';
import { pageData } from '../../report/dom.js';

export const content = pageData<LabContent>('content');

export const stored = (name: keyof LabAssets): string => pageData(`asset-${name}`);

export const asset = (name: keyof LabAssets): string =>
  PACKED.some((each) => each === name) ? strFromU8(gunzipSync(fromBase64(stored(name)))) : stored(name);

const started = new Set<string>();

/** Runs one of the page's own larger scripts, the first time that it is needed. */
export function start(name: 'charts' | 'editor'): void {
  if (started.has(name)) return;
  started.add(name);
  // biome-ignore lint/security/noGlobalEval: the page holds its scripts as text, so that it opens without reading them.
  globalThis.eval(asset(name));
}
