import type { PackedFiles } from '../../report/html/page-data.js';
import { element } from './dom.js';

export function save(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  element('a', { href, download: name }).click();
  // Some browsers read the address only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function unpack(packed: string): Promise<Blob> {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const text = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).text();
  // Excel reads a file as UTF-8 only if it starts with this mark.
  return new Blob([/\P{ASCII}/u.test(text) ? '\ufeff' : '', text], { type: 'text/csv;charset=utf-8' });
}

export function offerPackedFiles(files: PackedFiles): void {
  for (const link of document.querySelectorAll<HTMLAnchorElement>('#data a')) {
    if (!(link.download in files)) continue;
    link.onclick = async (event) => {
      event.preventDefault();
      save(link.download, await unpack(files[link.download]));
    };
  }
}
