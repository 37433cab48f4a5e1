import { isUtf8 } from 'node:buffer';
import { closeSync, openSync, readSync } from 'node:fs';
import { MAX_TEXT_BYTES } from './limits.js';
import { FILE_TOO_LONG, LINE_TOO_LONG, NOT_UTF8, type Problem, UTF16, unreadable } from './problems.js';

const CHUNK_BYTES = 64 * 1024;
const NEWLINE = 0x0a;

/** Has a byte order mark, or the zero bytes of ASCII characters. */
function isUtf16(start: Buffer): boolean {
  if (start.length < 2) return false;
  const first = start.readUInt16BE(0);
  return first === 0xfffe || first === 0xfeff || (start[0] === 0) !== (start[1] === 0);
}

/** Goes line by line only to find the lines at fault. */
function* decodeLines(bytes: Buffer): Generator<string | Problem> {
  if (isUtf8(bytes)) {
    yield bytes.toString();
    return;
  }
  for (let start = 0; start <= bytes.length; ) {
    const newline = bytes.indexOf(NEWLINE, start);
    const line = bytes.subarray(start, newline < 0 ? bytes.length : newline);
    yield isUtf8(line) ? line.toString() : NOT_UTF8;
    start += line.length + 1;
  }
}

/** Reads one file at a time through one buffer. Synchronous reads are several times faster on small files. */
export class TextReader {
  private buffer = Buffer.allocUnsafe(CHUNK_BYTES);

  whole(path: string): string | Problem {
    let descriptor: number | undefined;
    try {
      descriptor = openSync(path, 'r');
      let length = 0;
      for (let count = -1; count !== 0; length += count) {
        if (length > MAX_TEXT_BYTES) return FILE_TOO_LONG;
        count = this.readAt(descriptor, length);
      }
      const bytes = this.buffer.subarray(0, length);
      if (isUtf16(bytes)) return UTF16;
      return isUtf8(bytes) ? bytes.toString() : NOT_UTF8;
    } catch (thrown) {
      return unreadable(thrown as NodeJS.ErrnoException);
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  }

  /** Yields runs of whole lines, without their last newline. A problem stands for one line. */
  *lines(path: string): Generator<string | Problem> {
    let descriptor: number | undefined;
    try {
      descriptor = openSync(path, 'r');
      yield* this.linesOf(descriptor);
    } catch (thrown) {
      yield unreadable(thrown as NodeJS.ErrnoException);
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  }

  private *linesOf(descriptor: number): Generator<string | Problem> {
    let count = this.readAt(descriptor, 0);
    if (isUtf16(this.buffer.subarray(0, count))) {
      yield UTF16;
      return;
    }
    // The bytes of an unfinished line, at the start of the buffer.
    let held = 0;
    for (; count > 0; count = this.readAt(descriptor, held)) {
      const newline = this.buffer.subarray(held, held + count).lastIndexOf(NEWLINE);
      if (newline >= 0) {
        yield* decodeLines(this.buffer.subarray(0, held + newline));
        held = this.buffer.copy(this.buffer, 0, held + newline + 1, held + count);
      } else if (held + count <= MAX_TEXT_BYTES) held += count;
      else {
        yield LINE_TOO_LONG;
        held = yield* this.skipLine(descriptor);
      }
    }
    if (held > 0) yield* decodeLines(this.buffer.subarray(0, held));
  }

  /** Drops the rest of a line, yields the whole lines read past it, and returns how many bytes are left over. */
  private *skipLine(descriptor: number): Generator<string | Problem, number> {
    for (let count = this.readAt(descriptor, 0); count > 0; count = this.readAt(descriptor, 0)) {
      const bytes = this.buffer.subarray(0, count);
      const first = bytes.indexOf(NEWLINE);
      if (first < 0) continue;
      const last = bytes.lastIndexOf(NEWLINE);
      if (last > first) yield* decodeLines(bytes.subarray(first + 1, last));
      return bytes.copy(this.buffer, 0, last + 1);
    }
    return 0;
  }

  /** The buffer grows to one byte past the limit, which is enough to see that the limit is passed. */
  private readAt(descriptor: number, offset: number): number {
    if (offset === this.buffer.length) {
      this.buffer = Buffer.concat([this.buffer], Math.min(offset * 2, MAX_TEXT_BYTES + 1));
    }
    return readSync(descriptor, this.buffer, offset, Math.min(CHUNK_BYTES, this.buffer.length - offset), null);
  }
}
