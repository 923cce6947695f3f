/** Just enough of WebAssembly's binary format to write one function of 32-bit vector arithmetic. */

/** Bytes, nested at will, so that putting code together copies nothing. */
export type Code = number | readonly Code[];

function flatten(code: Code, bytes: number[] = []): number[] {
  if (typeof code === 'number') bytes.push(code);
  else for (let index = 0; index < code.length; index++) flatten(code[index], bytes);
  return bytes;
}

const unsigned = (value: number): Code => (value < 0x80 ? value : [(value & 0x7f) | 0x80, unsigned(value >>> 7)]);

function sized(...code: Code[]): Code {
  const bytes = flatten(code);
  return [unsigned(bytes.length), bytes];
}

const vectorOp = (opcode: number, ...operands: Code[]): Code => [operands, 0xfd, unsigned(opcode)];
const [I32, V128, END] = [0x7f, 0x7b, 0x0b];

export const get = (local: number): Code => [0x20, local];
export const set = (local: number, value: Code): Code => [value, 0x21, local];
/** From 0 to 63. */
export const small = (value: number): Code => [0x41, value];
export const minus = (a: Code, b: Code): Code => [a, b, 0x6b];
export const repeatWhileAbove = (a: Code, b: Code, body: Code): Code => [0x03, 0x40, body, a, b, 0x4b, 0x0d, 0, END];

export const lanes = (values: readonly number[]): Code => [vectorOp(12), values.map((value) => [value, 0, 0, 0])];
export const splat = (value: Code): Code => vectorOp(17, value);
export const loadSplat = (address: Code, offset: number): Code => [vectorOp(9, address), 2, unsigned(offset)];
export const store = (address: Code, offset: number, value: Code): Code => [
  vectorOp(11, address, value),
  4,
  unsigned(offset),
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
  const header = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
  const types = [1, sized(1, 0x60, sized(new Array(parameters).fill(I32)), 0)];
  const functions = [3, sized(1, 0)];
  const memories = [5, sized(1, 1, pages, pages)];
  const exported = [7, sized(2, sized('m'.charCodeAt(0)), 2, 0, sized('f'.charCodeAt(0)), 0, 0)];
  const bodies = [10, sized(1, sized(1, vectors, V128, body, END))];
  try {
    const { Module, Instance } = (globalThis as unknown as { WebAssembly: WebAssemblyApi }).WebAssembly;
    const binary = new Uint8Array(flatten([header, types, functions, memories, exported, bodies]));
    const { m, f } = new Instance(new Module(binary)).exports;
    return { memory: m.buffer, run: f };
  } catch {
    // No JIT, an old processor, or too little address space: the plain generator gives the same words.
    return undefined;
  }
}
