import type { PackedFiles } from '../../report/html/page-data.js';
import { element } from './dom.js';

export function save(name: string, content: Blob): void {
  const href = URL.createObjectURL(content);
  element('a', { href, download: name }).click();
  // Some browsers read the address only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function unpack(packed: string): Promise<Blob> {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'));
  return new Response(text, { headers: { 'Content-Type': 'text/csv' } }).blob();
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
