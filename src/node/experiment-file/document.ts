import { isAlias, isMap, isScalar, isSeq, LineCounter, type Node, parseDocument, type YAMLError } from 'yaml';
import { InputError } from '../../engine/errors.js';
import { limits } from '../../engine/limits.js';
import { quoted } from '../../engine/words.js';
import type { TypedList } from '../../experiment/experiment.js';
import { unquoted } from '../../experiment/quotes.js';
import { settingList, strategyKeys } from '../../experiment/resolved.js';
import { readExperimentText, tooLarge } from './text.js';

export type Path = readonly (string | number)[];

/** The name that a key stands for at this place, or a complaint about it. `same` is equal for repeats of one key. */
export type KeyReader = (typed: string, parent: Path) => { key: string; same: string } | { complaint: string };

const MOST_DEPTH = 8;

/** Whether the value at this place is text of the user's own, in which quotes may be meant. */
const isFreeText = (path: Path): boolean =>
  path.length === 1
    ? settingList.some(({ key, file }) => file === 'text' && key === path[0])
    : strategyKeys.some((key) => key === path[0]) && path.at(-1) === 'name';

function syntaxMessage({ code, message }: YAMLError): string {
  if (code === 'TAB_AS_INDENT') return 'This line is indented with a tab. YAML needs spaces.';
  if (code === 'MULTIPLE_DOCS') return 'A second document starts here. Keep one experiment in a file.';
  return `${message.replace(/\.$/, '')}. Check the brackets, quotes and indentation here.`;
}

/** A YAML or JSON file as data in which every value is text as it was typed, and every key knows its place. */
export class FileDocument {
  readonly data: unknown;
  /** Where a comma between digits may have been meant for thousands. */
  readonly typedLists: TypedList[] = [];
  private readonly text: string;
  private readonly lines = new LineCounter();
  private readonly offsets = new Map<string, number>();
  private expandedSize = 0;

  constructor(
    private readonly path: string,
    private readonly readKey: KeyReader,
  ) {
    this.text = readExperimentText(path);
    // The failsafe schema leaves 007 and 1e3 as typed; what a value means depends on its key.
    const options = { schema: 'failsafe', uniqueKeys: false, prettyErrors: false, lineCounter: this.lines } as const;
    const document = parseDocument(this.text, options);
    const error = document.errors.find(({ code }) => code === 'TAB_AS_INDENT') ?? document.errors[0];
    if (error !== undefined) throw this.errorAtOffset(error.pos[0], syntaxMessage(error));
    this.data = this.convert(document.contents, [], new Map());
  }

  /** Places the message at the key or, if the file lacks it, at the nearest key above. */
  errorAt(path: Path, message: string): InputError {
    const offset = this.offsets.get(JSON.stringify(path));
    return offset === undefined && path.length > 0
      ? this.errorAt(path.slice(0, -1), message)
      : this.errorAtOffset(offset ?? 0, message);
  }

  has(path: Path): boolean {
    return this.offsets.has(JSON.stringify(path));
  }

  private errorAtOffset(offset: number, message: string): InputError {
    const { line, col } = this.lines.linePos(offset);
    return new InputError(`${this.path}:${line}:${col}: ${message}`);
  }

  /** What `<<` brings into a map. Of several maps, the first wins. */
  private borrowed(value: unknown, offset: number): [string, unknown][] {
    const maps = [value].flat().filter((map) => map !== null);
    const stray = maps.find((map) => !(map instanceof Map));
    if (stray === undefined) return maps.reverse().flatMap((map) => [...(map as Map<string, unknown>)]);
    const mend = typeof stray === 'string' ? ` Did you mean ${quoted(`*${stray}`)}?` : '';
    throw this.errorAtOffset(offset, `<< takes a map to borrow from; got ${quoted(stray)}.${mend}`);
  }

  private convert(node: unknown, path: Path, anchors: Map<string, Node>, isKey = false): unknown {
    if (isAlias(node)) {
      const target = anchors.get(node.source);
      if (target === undefined) throw this.errorAt(path, `The alias *${node.source} has no anchor before it.`);
      return this.convert(target, path, anchors, isKey);
    }
    if (!isScalar(node) && !isSeq(node) && !isMap(node)) return null;
    if (node.anchor !== undefined) anchors.set(node.anchor, node);
    this.expandedSize += 1 + (isScalar(node) ? String(node.value).length : 0);
    if (this.expandedSize > limits.experimentBytes) throw tooLarge(this.path);
    if (path.length > MOST_DEPTH) throw this.errorAt(path, 'This is nested deeper than any experiment can be.');
    if (isScalar(node)) {
      const text = String(node.value ?? '').normalize('NFC');
      if (node.type === 'PLAIN' && /^(|~|null)$/i.test(text)) return null;
      const keepsQuotes = isKey ? path.length === 1 && path[0] === 'variants' : isFreeText(path);
      return keepsQuotes || node.type !== 'PLAIN' ? text.trim() : unquoted(text.trim());
    }
    if (isSeq(node)) {
      if (node.flow && node.range && typeof path.at(-1) === 'string') {
        const text = this.text.slice(node.range[0], node.range[1]).replace(/\s#.*/g, '');
        this.typedLists.push({ where: path, text: text.replace(/\s+/g, ' ') });
      }
      return node.items.map((item, index) => {
        this.offsets.set(JSON.stringify([...path, index]), (item as Node).range?.[0] ?? 0);
        return this.convert(item, [...path, index], anchors);
      });
    }
    const own = new Map<string, [string, unknown]>();
    const merged: [string, unknown][] = [];
    for (const pair of node.items) {
      const offset = (pair.key as Node | null)?.range?.[0] ?? 0;
      const typed = String(this.convert(pair.key, path, anchors, true) ?? '');
      if (typed === '<<') {
        merged.push(...this.borrowed(this.convert(pair.value, path, anchors), offset));
        continue;
      }
      if (pair.value === null && /^\d,\d{3}\b/.test(this.text.slice(offset - 2, offset + 4)))
        throw this.errorAtOffset(offset, 'Within braces a comma ends a value. Write the number without commas.');
      const read = this.readKey(typed, path);
      if ('complaint' in read) throw this.errorAtOffset(offset, read.complaint);
      if (own.has(read.same)) throw this.errorAtOffset(offset, `The key ${quoted(typed)} is repeated. Keep one.`);
      this.offsets.set(JSON.stringify([...path, read.key]), offset);
      own.set(read.same, [read.key, this.convert(pair.value, [...path, read.key], anchors)]);
    }
    // A Map keeps the order of the file, where an object would move names such as "2" to the front.
    return new Map([...merged, ...own.values()]);
  }
}
