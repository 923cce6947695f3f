import { appendFileSync, closeSync, mkdirSync, openSync, readSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { crc32 } from 'node:zlib';
import { cannotWrite, remove, writeWhole } from './files.js';
import { GAME_PARTS, GAMES_FILE } from './folder.js';

const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? -1;

/** Each piece must be used before the next is asked for, as they share one buffer. */
function* bytesOf(path: string, from: number, length: number): Generator<Uint8Array> {
  if (length === 0) return;
  const buffer = Buffer.allocUnsafe(Math.min(length, 1 << 20));
  const file = openSync(path, 'r');
  try {
    for (let done = 0; done < length; ) {
      const read = readSync(file, buffer, 0, Math.min(buffer.length, length - done), from + done);
      if (read === 0) throw new Error(`${path} is shorter than its record says.`);
      done += read;
      yield buffer.subarray(0, read);
    }
  } finally {
    closeSync(file);
  }
}

/**
 * games.csv. While a run is unfinished each cell's rows are in a part file, and the record says how many bytes of it
 * count, and their CRC-32. So rows and totals agree after any interruption or edit, and a cell can be extended in the
 * middle of the file.
 */
export class GameLog {
  private readonly file: string;
  private readonly parts: string;

  constructor(
    folder: string,
    private readonly header: string,
    /** By cell. */
    readonly bytes: number[],
    readonly checksums: number[],
  ) {
    this.file = join(folder, GAMES_FILE);
    this.parts = join(folder, GAME_PARTS);
  }

  /** Brings the part files to the recorded lengths. Returns the cells whose rows are lost and must be played again. */
  open(): number[] {
    const lost: number[] = [];
    let offset = Buffer.byteLength(this.header);
    this.guarded(() => {
      mkdirSync(this.parts, { recursive: true });
      this.bytes.forEach((length, cell) => {
        const part = this.part(cell);
        if (length > 0 && this.holdsRows(part, 0, cell)) truncateSync(part, length);
        else if (length > 0 && this.holdsRows(this.file, offset, cell)) {
          writeWhole(part, bytesOf(this.file, offset, length));
        } else {
          if (length > 0) lost.push(cell);
          remove(part);
          this.bytes[cell] = this.checksums[cell] = 0;
        }
        offset += length;
      });
    });
    return lost;
  }

  append(cell: number, rows: string): void {
    this.guarded(() => appendFileSync(this.part(cell), rows));
    this.bytes[cell] += rows.length;
    this.checksums[cell] = crc32(rows, this.checksums[cell]);
  }

  assemble(): void {
    writeWhole(this.file, this.pieces());
    remove(this.parts, true);
  }

  private holdsRows(path: string, from: number, cell: number): boolean {
    if (sizeOf(path) < from + this.bytes[cell]) return false;
    let checksum = 0;
    for (const piece of bytesOf(path, from, this.bytes[cell])) checksum = crc32(piece, checksum);
    return checksum === this.checksums[cell];
  }

  private *pieces(): Generator<string | Uint8Array> {
    yield this.header;
    for (const [cell, length] of this.bytes.entries()) yield* bytesOf(this.part(cell), 0, length);
  }

  private part(cell: number): string {
    return join(this.parts, `${cell + 1}.csv`);
  }

  private guarded(write: () => void): void {
    try {
      write();
    } catch (error) {
      throw cannotWrite(this.file, error);
    }
  }
}
