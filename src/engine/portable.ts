/** What Node and browsers both can do, but not under one name. */
import { sha256 as digest } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';

export const sha256 = (data: string | Uint8Array): string =>
  bytesToHex(digest(typeof data === 'string' ? utf8ToBytes(data) : data));

const { setImmediate = setTimeout } = globalThis as { setImmediate?: (work: () => void) => unknown };

/** Lets timers, signals and messages in. */
export const nextTurn = (): Promise<void> => new Promise((resolve) => void setImmediate(() => resolve()));

const BYTES_AT_ONCE = 8192;

export function toBase64(bytes: Uint8Array): string {
  let text = '';
  for (let at = 0; at < bytes.length; at += BYTES_AT_ONCE)
    text += String.fromCharCode(...bytes.subarray(at, at + BYTES_AT_ONCE));
  return btoa(text);
}

export const fromBase64 = (text: string): Uint8Array => Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0));
