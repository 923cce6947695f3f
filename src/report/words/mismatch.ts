import type { Mismatch } from '../../analysis/mismatches.js';
import { grouped, quoted } from '../../engine/words.js';

export function mismatchText({ cell, noun = 'cell', count, recorded, found }: Mismatch): string {
  const shown = (value: unknown) => (typeof value === 'number' ? grouped(value) : quoted(value ?? 'none'));
  return `${noun} ${cell}: ${count} was recorded as ${shown(recorded)}, and is now ${shown(found)}`;
}
