/** Just enough of WebAssembly's binary format to write one function of 32-bit vector arithmetic. */
export type Code = readonly number[];

function unsigned(value: number): number[] {
  return value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...unsigned(value >>> 7)];
}

const sized = (bytes: Code): Code => [...unsigned(bytes.length), ...bytes];
const section = (id: number, ...bytes: number[]): Code => [id, ...sized(bytes)];
const vectorOp = (opcode: number, ...operands: Code[]): Code => [...operands.flat(), 0xfd, ...unsigned(opcode)];
const [I32, V128, END] = [0x7f, 0x7b, 0x0b];

export const get = (local: number): Code => [0x20, local];
export const set = (local: number, value: Code): Code => [...value, 0x21, local];
/** From 0 to 63. */
export const small = (value: number): Code => [0x41, value];
export const minus = (a: Code, b: Code): Code => [...a, ...b, 0x6b];
export const repeatWhileAbove = (a: Code, b: Code, body: Code): Code => [
  0x03,
  0x40,
  ...body,
  ...a,
  ...b,
  0x4b,
  0x0d,
  0,
  END,
];

export const lanes = (values: readonly number[]): Code => [
  ...vectorOp(12),
  ...values.flatMap((value) => [value, 0, 0, 0]),
];
export const splat = (value: Code): Code => vectorOp(17, value);
export const loadSplat = (address: Code, offset: number): Code => [...vectorOp(9, address), 2, ...unsigned(offset)];
export const store = (address: Code, offset: number, value: Code): Code => [
  ...vectorOp(11, address, value),
  4,
  ...unsigned(offset),
];
export const add = (a: Code, b: Code): Code => vectorOp(174, a, b);
export const xor = (a: Code, b: Code): Code => vectorOp(81, a, b);
export const shiftLeft = (a: Code, bits: number): Code => vectorOp(171, a, small(bits));
export const rotateLeft = (a: Code, bits: number): Code =>
  vectorOp(80, shiftLeft(a, bits), vectorOp(173, a, small(32 - bits)));

export interface Program {
  memory: ArrayBuffer;
  run(...parameters: number[]): void;
}

interface WebAssemblyApi {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: { m: { buffer: ArrayBuffer }; f: Program['run'] } };
}

/** A function of integer parameters, followed by vector locals. Undefined where WebAssembly or its vectors are missing. */
export function compile(parameters: number, vectors: number, bytes: number, body: Code): Program | undefined {
  const pages = unsigned(Math.ceil(bytes / 65536));
  const binary = [
    ...[0, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    ...section(1, 1, 0x60, ...sized(new Array(parameters).fill(I32)), 0),
    ...section(3, 1, 0),
    ...section(5, 1, 1, ...pages, ...pages),
    ...section(7, 2, ...sized([0x6d]), 2, 0, ...sized([0x66]), 0, 0),
    ...section(10, 1, ...sized([1, vectors, V128, ...body, END])),
  ];
  try {
    const { Module, Instance } = (globalThis as unknown as { WebAssembly: WebAssemblyApi }).WebAssembly;
    const { m, f } = new Instance(new Module(Uint8Array.from(binary))).exports;
    return { memory: m.buffer, run: f };
  } catch {
    // No JIT, an old processor, or too little address space: the plain generator gives the same words.
    return undefined;
  }
}
