import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { html, type Markup } from './markup.js';
import type { PackedFiles } from './page-data.js';

/** Of CSV text in one page, before it is compressed. */
const MOST_BYTES = 4e6;

/** The files that fit in the page, in the order given. */
export function packFiles(folder: string, names: readonly string[]): PackedFiles {
  const packed: PackedFiles = {};
  let room = MOST_BYTES;
  for (const name of names) {
    const { size } = statSync(join(folder, name));
    if (size > room) continue;
    room -= size;
    packed[name] = gzipSync(readFileSync(join(folder, name)), { level: 2 }).toString('base64');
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
