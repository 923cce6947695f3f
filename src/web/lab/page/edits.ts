/** Edits are kept in the browser under the code that they were made to, so a page with newer code starts clean. */
import { sha256 } from '../../../engine/portable.js';
import type { Texts } from '../../../experiment/lab-settings.js';
import type { LabGame } from '../../../report/lab/content.js';

export const fingerprintOf = ({ files }: LabGame): string =>
  sha256(JSON.stringify(files.map(({ name, text }) => [name, text]))).slice(0, 12);

const keyFor = (game: LabGame): string => `dicesim-lab ${fingerprintOf(game)}`;

export function keptEdits(game: LabGame): Texts {
  try {
    const kept: object = JSON.parse(localStorage.getItem(keyFor(game)) ?? '{}');
    return Object.fromEntries(Object.entries(kept).filter(([, text]) => typeof text === 'string'));
  } catch {
    return {};
  }
}

/** Returns whether the browser would keep them. */
export function keepEdits(game: LabGame, texts: Texts): boolean {
  try {
    if (Object.keys(texts).length === 0) localStorage.removeItem(keyFor(game));
    else localStorage.setItem(keyFor(game), JSON.stringify(texts));
    return true;
  } catch {
    return false;
  }
}
