import { enlivenMaps } from './action-map.js';
import { offerCopies } from './copy.js';
import { find, pageData } from './dom.js';
import { Figure } from './figure.js';
import { enlivenPairs } from './pair-picker.js';
import { offerPackedFiles } from './save.js';
import { enlivenTable } from './table.js';

/** What fits between the margins of A4 and of US Letter. */
const PRINT_WIDTH = 660;

const dark = matchMedia('(prefers-color-scheme: dark)');
const figures = [...document.querySelectorAll('figure')].map(
  (frame, index) => new Figure(frame, pageData(`views-${index}`)),
);
let printing = false;

async function drawForScreen(): Promise<void> {
  for (const figure of figures) {
    if (printing) return;
    await figure.draw(dark.matches ? 'dark' : 'light');
    // Lets the browser show each chart as soon as it is ready.
    await new Promise((resolve) => setTimeout(resolve));
  }
}

const tableForPrint = enlivenTable(find('#cells'), pageData('columns'));
offerPackedFiles(pageData('files'));
offerCopies(document);
enlivenPairs(document);
enlivenMaps(document);
drawForScreen();

// No pointer leaves a chart on a touch screen, so the tooltip would stay while the page moved under it.
addEventListener('touchstart', () => document.querySelector('#vg-tooltip-element')?.classList.remove('visible'));
dark.addEventListener('change', drawForScreen);
let resizing: ReturnType<typeof setTimeout> | undefined;
addEventListener('resize', () => {
  clearTimeout(resizing);
  resizing = setTimeout(drawForScreen, 150);
});
// Drawing waits on promises alone, so it ends before the browser lays out the pages.
addEventListener('beforeprint', () => {
  printing = true;
  tableForPrint(true);
  for (const figure of figures) figure.draw('light', PRINT_WIDTH);
});
addEventListener('afterprint', () => {
  printing = false;
  tableForPrint(false);
  drawForScreen();
});
