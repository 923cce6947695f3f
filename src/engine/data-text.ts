/** Plain data as a person reads it. */
import { isObject } from './plain-data.js';

/** Stands for what is not there yet, such as a hand before the deal. */
const GAP = '–';

const isMissing = (value: unknown): boolean => value === undefined || value === null || Number.isNaN(value);

/** Such as "hand [4,6], pot 3". A field that holds nothing is left out. */
export const fieldsText = (fields: object): string =>
  Object.entries(fields)
    .filter(([, value]) => !isMissing(value))
    .map(([name, value]) => `${name} ${dataText(value)}`)
    .join(', ');

export function dataText(value: unknown): string {
  if (isMissing(value) || value === '') return GAP;
  if (!isObject(value)) return String(value);
  return Array.isArray(value) ? `[${Array.from(value, dataText).join(',')}]` : `{${fieldsText(value)}}`;
}

/** For a game's own line of text, where a missing value has already been put in. */
export const withoutGaps = (text: string): string => text.replace(/\b(undefined|NaN)\b/g, GAP);
