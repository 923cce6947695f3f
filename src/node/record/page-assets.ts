import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import type { PageAssets } from '../../report/html/page-shell.js';

const ownFile = (name: string): string => readFileSync(new URL(`../../web/report/${name}`, import.meta.url), 'utf8');

/** As text: importing the libraries would take a quarter of a second. */
const library = (name: string): string =>
  readFileSync(new URL(`${name}.min.js`, import.meta.resolve(name)), 'utf8').replace(
    /\/\/# sourceMappingURL=\S+\s*$/,
    '',
  );

export const pageAssets = (): PageAssets => ({
  styles: ownFile('page.css'),
  script: ownFile('main.js'),
  chartLibraries: () => ['vega', 'vega-lite', 'vega-embed'].map(library),
  gzip: (bytes) => gzipSync(bytes, { level: 2 }),
});
