function utf16Order(bytes: Buffer): 'little' | 'big' | undefined {
  const mark = bytes.toString('hex', 0, 2);
  if (mark === 'fffe' || (bytes[0] > 0 && bytes[1] === 0)) return 'little';
  return mark === 'feff' || (bytes[0] === 0 && bytes[1] > 0) ? 'big' : undefined;
}

/** The text of a user's file, in whichever encoding it was saved. */
export function decodeText(bytes: Buffer): string {
  const order = utf16Order(bytes);
  if (order !== undefined) {
    const even = Buffer.from(bytes.subarray(0, bytes.length & ~1));
    return (order === 'big' ? even.swap16() : even).toString('utf16le');
  }
  const text = bytes.toString('utf8');
  // What is not UTF-8 was most likely saved as Windows' "ANSI". Unless it streams, Node 20 reads that as Latin-1.
  return Buffer.from(text).equals(bytes) ? text : new TextDecoder('windows-1252').decode(bytes, { stream: true });
}

/** The same file in the same encoding, with every line ending in `ending`. */
export function withLineEndings(bytes: Buffer, ending: string): Buffer {
  const converted = (text: string) => text.replace(/\r\n?|\n/g, ending);
  const order = utf16Order(bytes);
  if (order === undefined) return Buffer.from(converted(bytes.toString('latin1')), 'latin1');
  const little = Buffer.from(converted(decodeText(bytes)), 'utf16le');
  return order === 'big' ? little.swap16() : little;
}
