import { gzipSync, strToU8 } from 'fflate/browser';
import { toBase64 } from '../../engine/portable.js';
import { html, type Markup } from './markup.js';
import type { PackedFiles } from './page-data.js';

/** Of CSV text in one page, before it is compressed. */
const MOST_BYTES = 4e6;

export interface TextFile {
  name: string;
  /** A large file's are made anew on each call, and only as far as they are read, so that it is never in memory. */
  pieces(): Iterable<string>;
}

function bytesWithin(room: number, file: TextFile): Uint8Array | undefined {
  let text = '';
  for (const piece of file.pieces()) {
    text += piece;
    if (text.length > room) return undefined;
  }
  const bytes = strToU8(text);
  return bytes.length > room ? undefined : bytes;
}

const gzipInScript = (bytes: Uint8Array): Uint8Array => gzipSync(bytes, { level: 2, mtime: 0 });

/** The files that fit in the page, in the order given. */
export function packFiles(files: readonly TextFile[], gzip = gzipInScript): PackedFiles {
  const packed: PackedFiles = {};
  let room = MOST_BYTES;
  for (const file of files) {
    const bytes = bytesWithin(room, file);
    if (bytes === undefined) continue;
    room -= bytes.length;
    packed[file.name] = toBase64(gzip(bytes));
  }
  return packed;
}

/** Each link leads to the file beside the page, until the page's script puts the packed copy in its place. */
export function downloadsSection(names: readonly string[], packed: PackedFiles): Markup {
  const link = (name: string) => html`<a class="button" href="${name}" download="${name}">${name}</a> `;
  const beside = names.filter((name) => !(name in packed));
  return html`<section id="data">
<h2>The data</h2>
<p class="links">${Object.keys(packed).map(link)}</p>
${
  beside.length > 0 &&
  html`<p class="note">These are not inside this page, so they open only while it is in its run folder:</p>
<p class="links">${beside.map(link)}</p>`
}
</section>`;
}
