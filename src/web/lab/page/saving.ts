import { strToU8, zipSync } from 'fflate/browser';
import { besideTheOthers, filesBehind, withEdits } from '../../../report/lab/content.js';
import { LAB_ASSETS, type LabAssets, labPage } from '../../../report/lab/page.js';
import { save } from '../../report/save.js';
import { form } from './asking.js';
import { content, stored } from './assets.js';
import { drafts, game, original, settings } from './state.js';

const stem = (): string => game.value.entry.replace(/\.\w+$/, '');

/** Excel reads a CSV file as UTF-8 only if it starts with a byte order mark. */
export const saveText = (name: string, text: string): void =>
  save(name, new Blob([name.endsWith('.csv') ? '\uFEFF' : '', text], { type: 'application/octet-stream' }));

/** The code that was run, as one file or as a folder's worth. */
export function saveCode(): void {
  const { files, entry, builtIn, strategyFiles } = game.value;
  const entries = builtIn === undefined ? [entry, ...strategyFiles] : strategyFiles;
  const needed = [...new Set(entries.flatMap((name) => filesBehind(files, name)))].map((file) => besideTheOthers(file));
  if (needed.length === 1) saveText(needed[0].name, needed[0].text);
  else
    save(
      `${stem()}.zip`,
      new Blob([zipSync(Object.fromEntries(needed.map(({ name, text }) => [name, strToU8(text)]))) as BlobPart]),
    );
}

/** A page of this game alone, which opens as this one stands. */
export function savePage(): void {
  const edited = withEdits(original.value, drafts.value);
  const games = [{ ...edited, title: form.value?.title ?? edited.title, start: settings.value }];
  const assets = Object.fromEntries(LAB_ASSETS.map((name) => [name, stored(name)])) as LabAssets;
  save(`${stem()}-lab.html`, new Blob([...labPage({ ...content, games }, assets, false)], { type: 'text/html' }));
}
