/** The text of a user's file, in whichever encoding it was saved. */
export function decodeText(bytes: Buffer): string {
  const even = bytes.subarray(0, bytes.length & ~1);
  const mark = bytes.toString('hex', 0, 2);
  if (mark === 'fffe' || (bytes[0] > 0 && bytes[1] === 0)) return even.toString('utf16le');
  if (mark === 'feff' || (bytes[0] === 0 && bytes[1] > 0)) return even.swap16().toString('utf16le');
  const text = bytes.toString('utf8');
  // What is not UTF-8 was most likely saved as Windows' "ANSI".
  return Buffer.from(text).equals(bytes) ? text : new TextDecoder('windows-1252').decode(bytes);
}
