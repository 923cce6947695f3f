/** A kernel as a routine, which goes through the games four at a time. */
import { UNDER_WAY } from '../../engine/ending.js';
import {
  bitCount,
  type Code,
  get,
  type Instruction,
  isAbove,
  load,
  when as onlyIf,
  op,
  plus,
  type Routine,
  repeat,
  set,
  shuffle,
  store,
  whole,
} from '../../engine/wasm.js';
import { RESULT_COLUMN } from '../game/cell.js';
import type { Kernel } from '../game/columns.js';
import { usersOf } from '../game/gate.js';
import { isOp, Node } from '../graph.js';
import { COLUMN_BYTES, type Memory } from './memory.js';
import { Tables } from './tables.js';
import { Writer } from './writer.js';

/** Its parameter is where the games end, in bytes. It returns how many are still under way. */
const [END, AT, LEFT, VECTORS] = [0, 1, 2, 3];
const [EVEN, ODD] = [
  [0, 2, 4, 6],
  [1, 3, 5, 7],
];

type Operand = Node['args'][number];

class KernelWriter {
  readonly writer: Writer;
  private readonly tables: Tables;
  private readonly users: Map<Node, Node[]>;
  /** Four doubles take two locals. */
  private readonly locals = new Map<Node, number[]>();
  /** By column: the place just before its first store, where its old value is read if that is wanted later. */
  private readonly beforeStores = new Map<number, Code[]>();

  constructor(
    private readonly kernel: Kernel,
    memory: Memory,
  ) {
    this.writer = new Writer(memory, VECTORS);
    this.tables = new Tables(this.writer);
    const { stores, gate } = kernel;
    this.users = usersOf([...stores.values(), ...(gate ? [gate.when, ...gate.stores.values()] : [])]);
  }

  write(): void {
    const { writer } = this;
    const { stores, gate } = this.kernel;
    this.store(stores);
    if (gate === undefined) return;
    const passes = op('anyTrue', this.words(gate.when));
    writer.body.push(
      onlyIf(
        passes,
        writer.apart(() => this.store(gate.stores)),
      ),
    );
  }

  /** Values are computed in the order of the game's code and stored at once, which keeps few of them in registers. */
  private store(stores: Kernel['stores']): void {
    const { floats } = this.kernel;
    const order = ([, value]: [number, Operand]) => (value instanceof Node ? value.id : Infinity);
    for (const [column, value] of [...stores].sort((a, b) => order(a) - order(b) || 0)) {
      if (isOp(value, 'column') && value.args[0] === column && stores === this.kernel.stores) continue;
      const [low, high] = floats.has(column) ? this.halves(value) : [this.words(value)];
      if (!this.beforeStores.has(column)) {
        const room: Code[] = [];
        this.beforeStores.set(column, room);
        this.writer.body.push(room);
      }
      const parts = high === undefined ? [low] : [shuffle(low, high, EVEN), shuffle(low, high, ODD)];
      this.writer.body.push(parts.map((part, at) => store(get(AT), (column + at) * COLUMN_BYTES, part)));
    }
  }

  private words(operand: Operand): Code {
    if (this.isReadAnew(operand)) return this.integers(operand as Node);
    return operand instanceof Node
      ? get(this.localsOf(operand)[0])
      : this.writer.int(operand === true ? -1 : Number(operand));
  }

  /** Reading a column a second time is cheaper than keeping it, which takes a register or a store. */
  private isReadAnew(operand: Operand): boolean {
    if (!isOp(operand, 'column') || this.beforeStores.has(operand.args[0] as number)) return false;
    return (this.users.get(operand)?.length ?? 0) <= 2;
  }

  private halves(operand: Operand): Code[] {
    return operand instanceof Node
      ? this.localsOf(operand).map(get)
      : [0, 1].map(() => this.writer.float(operand as number));
  }

  private localsOf(node: Node): number[] {
    let locals = this.locals.get(node);
    if (locals !== undefined) return locals;
    const { writer } = this;
    const compute = () =>
      (node.kind === 'float' ? this.doubles(node) : [this.integers(node)]).map((code) => writer.keep(code));
    const room = node.op === 'column' ? this.beforeStores.get(node.args[0] as number) : undefined;
    locals = room === undefined ? compute() : writer.into(room, compute);
    this.locals.set(node, locals);
    return locals;
  }

  private doubles({ op: name, args }: Node): Code[] {
    if (name === 'column') {
      const [low, high] = [0, 1].map((at) =>
        get(this.writer.keep(load(get(AT), (Number(args[0]) + at) * COLUMN_BYTES))),
      );
      return [shuffle(low, high, [0, 4, 1, 5]), shuffle(low, high, [2, 6, 3, 7])];
    }
    if (name !== 'convert' && name !== 'select') {
      const operands = args.map((arg) => this.halves(arg));
      return [0, 1].map((half) =>
        op(
          `float ${name}` as Instruction,
          operands.map((operand) => operand[half]),
        ),
      );
    }
    const words = this.words(args[0]);
    if (name === 'convert') return [op('toFloat', words), op('toFloat', shuffle(words, words, [2, 3, 2, 3]))];
    const [a, b] = [this.halves(args[1]), this.halves(args[2])];
    return [
      [0, 0, 1, 1],
      [2, 2, 3, 3],
    ].map((lanes, half) => op('select', a[half], b[half], shuffle(words, words, lanes)));
  }

  private integers(node: Node): Code {
    const { writer } = this;
    const [a, b, c] = node.args;
    const words = (operand: Operand) => this.words(operand);
    switch (node.op) {
      case 'column':
        return load(get(AT), Number(a) * COLUMN_BYTES);
      case 'row':
        return op('add', op('shr', op('splat', get(AT)), whole(2)), writer.vector([0, 1, 2, 3]));
      case 'load':
      case 'draw':
        return this.fromTable(node);
      case 'convert':
        return shuffle(...(this.halves(a).map((half) => op('toInt', half)) as [Code, Code]), [0, 1, 4, 5]);
      case 'not':
        return op('not', words(a));
      case 'clamp':
        return op('minUnsigned', words(a), words(b));
      case 'shl':
      case 'shr':
      case 'sar':
        return op(node.op, words(a), whole(Number(b)));
      case 'select':
        return this.selected(a as Node, b, c);
      case 'and':
        if (isOp(b, 'not')) return this.without(a, b.args[0] as Node);
        return isOp(a, 'not') ? this.without(b, a.args[0] as Node) : op('and', words(a), words(b));
      case 'add':
        // A mask is -1 where it holds.
        return isOp(b, 'select') && b.args[1] === 1 && b.args[2] === 0
          ? op('sub', words(a), words(b.args[0]))
          : op('add', words(a), words(b));
      case 'eq':
      case 'lt':
        if (!node.args.some((arg) => arg instanceof Node && arg.kind === 'float')) break;
        return shuffle(...(this.doubles(node) as [Code, Code]), EVEN);
    }
    return op(node.op as Instruction, words(a), words(b));
  }

  /** V8 makes two instructions of `andNot`, so the other side of a branch is flipped out where that is at hand. */
  private without(mask: Operand, part: Node): Code {
    const both = this.users.get(part)?.find(({ op, args }) => op === 'and' && args[0] === mask && args[1] === part);
    return both ? op('xor', this.words(mask), this.words(both)) : op('andNot', this.words(mask), this.words(part));
  }

  /** The general select is three instructions, and most need fewer. */
  private selected(mask: Node, a: Operand, b: Operand): Code {
    const when = this.words(mask);
    if (a === -1 && b === 0) return when;
    if (b === 0) return op('and', when, this.words(a));
    if (a === 0) return op('andNot', this.words(b), when);
    if (typeof a === 'number' && typeof b === 'number')
      return op('xor', op('and', when, this.words(a ^ b)), this.words(b));
    if ((isOp(a, 'add') || isOp(a, 'sub')) && a.args[0] === b) {
      const by = a.args[1];
      return by === 1
        ? op(a.op === 'add' ? 'sub' : 'add', this.words(b), when)
        : op(a.op, this.words(b), op('and', when, this.words(by)));
    }
    return op('select', this.words(a), this.words(b), when);
  }

  private fromTable(node: Node): Code {
    const { tables } = this;
    const index = node.op === 'load' ? (node.args[0] as Node) : node;
    const users = this.users.get(index) ?? [];
    const loads = [...new Set(users.filter((user) => user !== index && user.op === 'load'))];
    if (tables.values.has(node)) return tables.values.get(node) as Code;
    if (index.op === 'draw')
      tables.draw(index, this.words(index.args[0]), this.words(index.args[1]), loads, users.length > loads.length);
    else tables.lookUp(get(this.localsOf(index)[0]), loads);
    return tables.values.get(node) as Code;
  }
}

export function routineOf(kernel: Kernel, memory: Memory): Routine {
  const kernelWriter = new KernelWriter(kernel, memory);
  kernelWriter.write();
  const { writer } = kernelWriter;
  const underWay = op('eq', load(get(AT), RESULT_COLUMN * COLUMN_BYTES), writer.int(UNDER_WAY));
  const onwards = [set(LEFT, plus(get(LEFT), bitCount(op('signBits', underWay)))), set(AT, plus(get(AT), whole(16)))];
  const body = [writer.before, repeat([writer.body, onwards], isAbove(get(END), get(AT))), get(LEFT)];
  return { parameters: AT, integers: VECTORS - AT, vectors: writer.locals - VECTORS, body };
}
