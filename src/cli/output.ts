import { printable } from '../engine/words.js';

export function warn(message: string): void {
  process.stderr.write(`Warning: ${printable(message)}\n`);
}

export function print(text: string): void {
  process.stdout.write(text.endsWith('\n') ? text : `${text}\n`);
}

export const printJson = (value: unknown): void => print(JSON.stringify(value, null, 2));
