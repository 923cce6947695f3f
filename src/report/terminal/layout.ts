import Table from 'cli-table3';
import { grouped, printable } from '../../engine/words.js';
import type { Block } from './blocks.js';

const NO_LINES = Object.fromEntries(
  'top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left left-mid mid mid-mid right right-mid'
    .split(' ')
    .map((part) => [part, '']),
);

/** Aligned columns without lines. A heading that starts with ">" is set to the right, as numbers are. */
export function columns(headings: readonly string[], rows: readonly (readonly (string | number)[])[]): string {
  const table = new Table({
    head: headings.some((heading) => heading.replace('>', ''))
      ? headings.map((heading) => printable(heading.replace(/^>/, '')))
      : [],
    colAligns: headings.map((heading) => (heading.startsWith('>') ? 'right' : 'left')),
    chars: { ...NO_LINES, middle: '  ' },
    style: { head: [], border: [], 'padding-left': 0, 'padding-right': 0 },
  });
  table.push(...rows.map((row) => row.map((field) => (typeof field === 'number' ? grouped(field) : printable(field)))));
  return table.toString().replace(/ +$/gm, '');
}

function textOf(block: Block): string {
  if (typeof block !== 'object') return block || '';
  return [block.above, columns(block.headings, block.rows), block.below].filter(Boolean).join('\n');
}

export const sections = (blocks: readonly Block[]): string => blocks.map(textOf).filter(Boolean).join('\n\n');
