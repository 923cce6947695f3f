/** Just enough of WebAssembly's binary format to write functions of vector arithmetic. */

/** Bytes, nested at will, so that putting code together copies nothing. */
export type Code = number | Uint8Array | readonly Code[];

let room = new Uint8Array(2 ** 16);

/** Writes the code into `room` from `at` on, as far as it fits, and returns where it ends. */
function write(code: readonly Code[], at: number): number {
  let end = at;
  for (let index = 0; index < code.length; index++) {
    const part = code[index];
    if (typeof part === 'number') room[end++] = part;
    else if (Array.isArray(part)) end = write(part, end);
    else {
      if (end + part.length <= room.length) room.set(part as Uint8Array, end);
      end += part.length;
    }
  }
  return end;
}

export function flatten(...code: Code[]): Uint8Array {
  const length = write(code, 0);
  if (length <= room.length) return room.slice(0, length);
  room = new Uint8Array(2 * length);
  return flatten(code);
}

const unsigned = (value: number): Code => (value < 0x80 ? value : [(value & 0x7f) | 0x80, unsigned(value >>> 7)]);

function sized(...code: Code[]): Code {
  const bytes = flatten(code);
  return [unsigned(bytes.length), bytes];
}

const [I32, F64, V128, END] = [0x7f, 0x7c, 0x7b, 0x0b];

export const get = (local: number): Code => [0x20, unsigned(local)];
export const set = (local: number, value: Code): Code => [value, 0x21, unsigned(local)];

const digits = (value: number): Code => (value < 0x40 ? value : [(value & 0x7f) | 0x80, digits(value >>> 7)]);
/** A single number, of 0 or more. */
export const whole = (value: number): Code => [0x41, digits(value)];
export const plus = (a: Code, b: Code): Code => [a, b, 0x6a];
export const minus = (a: Code, b: Code): Code => [a, b, 0x6b];
export const times = (a: Code, b: Code): Code => [a, b, 0x6c];
export const bitCount = (a: Code): Code => [a, 0x69];
export const isAbove = (a: Code, b: Code): Code => [a, b, 0x4b];
export const wordAt = (address: Code, offset: number): Code => [address, 0x28, 2, unsigned(offset)];
export const either = (condition: Code, body: Code, otherwise: Code): Code => when(condition, [body, 0x05, otherwise]);
export const when = (condition: Code, body: Code): Code => [condition, 0x04, 0x40, body, END];
export const repeat = (body: Code, again: Code): Code => [0x03, 0x40, body, again, 0x0d, 0, END];

/** On single doubles. */
export const double = {
  of: (value: number): Code => [0x44, ...new Uint8Array(Float64Array.of(value).buffer)],
  at: (address: Code, offset: number): Code => [address, 0x2b, 3, unsigned(offset)],
  store: (address: Code, offset: number, value: Code): Code => [address, value, 0x39, 3, unsigned(offset)],
  plus: (a: Code, b: Code): Code => [a, b, 0xa0],
  times: (a: Code, b: Code): Code => [a, b, 0xa2],
  isBelow: (a: Code, b: Code): Code => [a, b, 0x63],
};

// biome-ignore format: a family a line
const OPCODES = {
  swizzle: 14, splat: 17, anyTrue: 83, signBits: 164,
  eq: 55, lt: 57, ltUnsigned: 58,
  not: 77, and: 78, andNot: 79, or: 80, xor: 81, select: 82, shl: 171, sar: 172, shr: 173,
  add: 174, sub: 177, mul: 181, min: 182, minUnsigned: 183, max: 184,
  'float eq': 71, 'float lt': 73, 'float ceil': 116, 'float floor': 117, 'float trunc': 122,
  'float add': 240, 'float sub': 241, 'float mul': 242, 'float div': 243, 'float min': 244, 'float max': 245,
  toInt: 252, toFloat: 254,
};
export type Instruction = keyof typeof OPCODES;

const vectorOp = (opcode: number, ...operands: Code[]): Code => [operands, 0xfd, unsigned(opcode)];

/** On four whole numbers of 32 bits, or on two doubles. */
export const op = (name: Instruction, ...operands: Code[]): Code => vectorOp(OPCODES[name], ...operands);
export const lanes = (values: readonly number[]): Code => [vectorOp(12), values.map((value) => [value, 0, 0, 0])];
/** Four of the eight words of two vectors. */
export const shuffle = (a: Code, b: Code, words: readonly number[]): Code => [
  vectorOp(13, a, b),
  words.map((word) => [0, 1, 2, 3].map((byte) => 4 * word + byte)),
];
export const load = (address: Code, offset: number): Code => [vectorOp(0, address), 2, unsigned(offset)];
export const loadSplat = (address: Code, offset: number): Code => [vectorOp(9, address), 2, unsigned(offset)];
export const store = (address: Code, offset: number, value: Code): Code => [
  vectorOp(11, address, value),
  2,
  unsigned(offset),
];

/** A word from each of the four addresses that a local holds. */
export function gather(addresses: number, offset: number): Code {
  const address = (lane: number) => [vectorOp(27, get(addresses)), lane];
  const first: Code = [vectorOp(92, address(0)), 2, unsigned(offset)];
  return [1, 2, 3].reduce((rest, lane) => [vectorOp(86, address(lane), rest), 2, unsigned(offset), lane], first);
}

/** The four words of one local go to the four addresses that another holds. */
export const scatter = (addresses: number, offset: number, words: number): Code =>
  [0, 1, 2, 3].map((lane) => [vectorOp(90, vectorOp(27, get(addresses)), lane, get(words)), 2, unsigned(offset), lane]);

/** Its locals are its parameters, then more whole numbers, then vectors, then doubles. It leaves one whole number as its result. */
export interface Routine {
  parameters: number;
  integers: number;
  vectors: number;
  doubles?: number;
  body: Code;
}

export interface Program {
  memory: ArrayBuffer;
  routines: ((...parameters: number[]) => number)[];
}

interface WebAssemblyApi {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: Program['routines'] & { m: { buffer: ArrayBuffer } } };
}

/** V8 compiles the same bytes only once, for as long as a module of them is alive. */
let recentModules: object[] = [];

/** Undefined where WebAssembly or its vectors are missing. */
export function compile(routines: readonly Routine[], bytes: number): Program | undefined {
  const pages = unsigned(Math.ceil(bytes / 65536));
  const section = (id: number, entries: Code[]) => [id, sized(unsigned(entries.length), entries)];
  const name = (text: string) => sized([...text].map((letter) => letter.charCodeAt(0)));
  const binary = [
    [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    section(
      1,
      routines.map(({ parameters }) => [0x60, sized(new Array(parameters).fill(I32)), 1, I32]),
    ),
    section(3, [...routines.keys()]),
    section(5, [[1, pages, pages]]),
    section(7, [[name('m'), 2, 0], ...routines.map((_, index) => [name(String(index)), 0, index])]),
    section(
      10,
      routines.map(({ integers, vectors, doubles = 0, body }) =>
        sized(3, integers, I32, unsigned(vectors), V128, doubles, F64, body, END),
      ),
    ),
  ];
  try {
    const { Module, Instance } = (globalThis as unknown as { WebAssembly: WebAssemblyApi }).WebAssembly;
    const module = new Module(flatten(binary));
    const { exports } = new Instance(module);
    recentModules = [module, ...recentModules.slice(0, 7)];
    return { memory: exports.m.buffer, routines: routines.map((_, index) => exports[index]) };
  } catch {
    // No JIT, an old processor, or too little address space: plain JavaScript gives the same results.
    return undefined;
  }
}
