/** A row of the table is known by its names: its strategy, its opponent and its rules. */
import type { TableColumn } from './page-data.js';

const VERSUS = /\s+(?:vs\.?|versus|against)(?:\s+|$)/;

/** What names a row beside its first column, which alone stays in view on a phone. */
export const otherNames = ([, ...others]: readonly TableColumn[], row: number): string =>
  others.flatMap(({ prefix, texts }) => (prefix === undefined ? [] : prefix + texts[row])).join(', ');

/** Texts longer than this need room to be read. */
export const SHORT = 24;

/** The style of a table's cell. */
export function classOf({ keys, prefix, texts }: TableColumn, place: number, row?: number): string {
  const isProse = keys === undefined && place > 0 && row !== undefined && texts[row].length > SHORT;
  return [keys && 'figure', place > 0 && prefix !== undefined && 'other-name', isProse && 'prose']
    .filter(Boolean)
    .join(' ');
}

const wordsIn = (text: string): string[] =>
  text
    .toLowerCase()
    .replace(/\s*=\s*/g, '=')
    .split(/\s+|,(?!\d)/)
    .filter(Boolean);

/** A column of text names its rows too, and one of figures can be asked for as `heading=value`. */
function wordsOf({ prefix, keys, heading, texts }: TableColumn, row: number): string[] {
  return wordsIn((prefix ?? (keys === undefined ? '' : `${heading}=`)) + texts[row]);
}

/** Makes a function that finds the rows with every word of a query. In "a vs b", the sides count. */
export function rowFinder(columns: readonly TableColumn[]): (query: string) => Set<number> {
  const [{ texts, shared = '' }] = columns;
  const searched = columns.filter(({ prefix, keys }, at) => at === 0 || prefix !== undefined || keys === undefined);
  const rows = texts.map((_, row) => {
    const side = (opponent: boolean) =>
      searched.flatMap((column) => (Boolean(column.opponent) === opponent ? wordsOf(column, row) : []));
    const [own, opposing] = [side(false), side(true)];
    const all = [...own, ...opposing, ...wordsIn(shared)];
    return { row, own, opposing, all: [...all, ...all.flatMap((word) => word.split(':'))] };
  });
  /** A whole name is not taken for the start of a longer one: dice=6 leaves out dice=60. */
  const test = (word: string): ((words: readonly string[]) => boolean) =>
    rows.some(({ all }) => all.includes(word))
      ? (words) => words.includes(word)
      : (words) => words.some((each) => each.includes(word));
  return (query) => {
    const [first, second = []] = query.toLowerCase().split(VERSUS).map(wordsIn);
    const [ofFirst, ofSecond] = [first.map(test), second.map(test)];
    const found = rows.filter(({ all }) => [...ofFirst, ...ofSecond].every((has) => has(all)));
    const inOrder = found.filter(({ own, opposing }) => ofFirst.at(-1)?.(own) && ofSecond.at(0)?.(opposing));
    // A round robin has each pair one way round only.
    return new Set((inOrder.length > 0 ? inOrder : found).map(({ row }) => row));
  };
}
