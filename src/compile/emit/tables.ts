/**
 * Reading tables, which a vector does one lane at a time. So all that is looked up by one index is packed into as few
 * words as will hold it, and the guide of a roll gives such a word at once.
 */
import { type Code, gather, get, op, repeat, set, when, whole } from '../../engine/wasm.js';
import type { Node } from '../graph.js';
import { guideOf } from './guide.js';
import type { Writer } from './writer.js';

const LONGEST_SWIZZLED = 16;

/** A table, as some bits of a packed word. */
interface Field {
  node: Node;
  table: ArrayLike<number>;
  bits: number;
  shift: number;
}

const bitsOf = ({ low, high }: Node): number => 32 - Math.clz32(high - low);

/** The sign of a word stays free, for a guide to say that it does not know. */
function packed(fields: readonly Omit<Field, 'shift'>[]): Field[][] {
  const words: { used: number; fields: Field[] }[] = [];
  for (const field of fields) {
    const word = words.find(({ used }) => used + field.bits < 32) ?? words[words.push({ used: 0, fields: [] }) - 1];
    word.fields.push({ ...field, shift: word.used });
    word.used += field.bits;
  }
  return words.map((word) => word.fields);
}

function wordsOf(fields: readonly Field[], length: number): Int32Array {
  const words = new Int32Array(length);
  for (const { node, table, shift } of fields)
    for (let at = 0; at < Math.min(length, table.length); at++) words[at] |= (table[at] - node.low) << shift;
  return words;
}

export class Tables {
  /** The code that gives each table's value, once its index is known. */
  readonly values = new Map<Node, Code>();

  constructor(private readonly writer: Writer) {}

  /** `loads` all have this index. */
  lookUp(index: Code, loads: readonly Node[]): void {
    const { writer } = this;
    const isTiny = (load: Node) => load.table.length <= LONGEST_SWIZZLED && bitsOf(load) <= 8;
    for (const load of loads.filter(isTiny)) {
      const bytes = Uint8Array.from({ length: 16 }, (_, at) => (load.table[at] ?? load.low) - load.low);
      this.found(
        load,
        op('swizzle', writer.vector([...new Int32Array(bytes.buffer)]), op('or', index, writer.int(~0xff))),
      );
    }
    const fields = loads
      .filter((load) => !isTiny(load))
      .map((node) => ({ node, table: node.table, bits: bitsOf(node) }));
    for (const word of packed(fields)) {
      const length = Math.max(...word.map(({ table }) => table.length));
      this.unpack(
        word,
        writer.keep(this.read(wordsOf(word, length), op('minUnsigned', index, writer.int(length - 1)))),
      );
    }
  }

  /** `loads` all have the draw as their index. `direct` says that something else uses it too. */
  draw(node: Node, word: Code, die: Code, loads: readonly Node[], direct: boolean): void {
    const { writer } = this;
    const { length } = node.table;
    const fields = loads.map((load) => ({ node: load, table: load.table, bits: bitsOf(load) }));
    const fit = !direct && packed(fields).length === 1 && fields[0].bits < 32;
    const [first] = packed(fit ? fields : [{ node, table: [...Array(length).keys()], bits: bitsOf(node) }, ...fields]);
    const words = wordsOf(first, length);
    const bounds = node.table as readonly number[];
    const { guide, bits, dice, split } = guideOf(bounds, words);
    const top = op('shr', word, whole(32 - bits));
    const slot = dice === 1 ? top : op('or', top, op('shl', op('minUnsigned', die, writer.int(dice - 1)), whole(bits)));
    const found = writer.keep(this.read(guide, slot));
    if (split)
      writer.body.push(
        when(
          op('signBits', get(found)),
          writer.apart(() => this.search(found, word, bounds, words)),
        ),
      );
    this.unpack(first, found);
    const rest = loads.filter((load) => !first.some((field) => field.node === load));
    if (rest.length > 0) this.lookUp(get(writer.keep(this.values.get(node) as Code)), rest);
  }

  /** Settles the lanes that the guide left open. */
  private search(found: number, word: Code, bounds: readonly number[], words: Int32Array): void {
    const { writer } = this;
    const open = writer.keep(op('sar', get(found), whole(31)));
    const at = writer.keep(op('andNot', get(open), get(found)));
    const passed = writer.locals++;
    const onwards = writer.apart(() => {
      const last = this.read(
        Int32Array.from(bounds, (bound) => bound - 1),
        get(at),
      );
      writer.body.push(
        set(passed, op('and', get(open), op('ltUnsigned', last, word))),
        set(at, op('sub', get(at), get(passed))),
      );
    });
    writer.body.push(repeat(onwards, op('anyTrue', get(passed))));
    const settled = this.read(words, get(at));
    writer.body.push(set(found, op('select', settled, get(found), get(open))));
  }

  private read(words: Int32Array, index: Code): Code {
    const address = this.writer.memory.share(words);
    return gather(this.writer.keep(op('shl', index, whole(2))), address);
  }

  private unpack(fields: readonly Field[], word: number): void {
    for (const field of fields) {
      const shifted = field.shift === 0 ? get(word) : op('shr', get(word), whole(field.shift));
      this.found(
        field.node,
        field === fields.at(-1) ? shifted : op('and', shifted, this.writer.int(2 ** field.bits - 1)),
      );
    }
  }

  private found(node: Node, aboveLow: Code): void {
    this.values.set(node, node.low === 0 ? aboveLow : op('add', aboveLow, this.writer.int(node.low)));
  }
}
