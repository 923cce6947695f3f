/** What Node and browsers both can do, but not under one name. */
import { sha256 as digest } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { strFromU8, strToU8 } from 'fflate/browser';

export const sha256 = (data: string | Uint8Array): string =>
  bytesToHex(digest(typeof data === 'string' ? utf8ToBytes(data) : data));

const { setImmediate = setTimeout } = globalThis as { setImmediate?: (work: () => void) => unknown };

/** Lets timers, signals and messages in. */
export const nextTurn = (): Promise<void> => new Promise((resolve) => void setImmediate(() => resolve()));

// With `true`, fflate has one character for each byte, as btoa and atob do.
export const toBase64 = (bytes: Uint8Array): string => btoa(strFromU8(bytes, true));
export const fromBase64 = (text: string): Uint8Array => strToU8(atob(text), true);
