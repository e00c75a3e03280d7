import { messageOf } from '@archloom/core/basics';
import { limitExceeded, LIMITS, Refusal } from '@archloom/core/model';
import { unzipSync, Zip, type ZipInputFile } from 'fflate';
import { promisify } from 'node:util';
import { gzip, gzipSync } from 'node:zlib';
import { atOnce, withPauses, type Work } from '../turns';
import { badFile, type Files } from './content';
import { joinBytes } from './join-bytes';

/** Of every file that we zip. */
const ZIP_DATE = new Date(2000, 0, 1);
const DEFLATED = 8;

export function isZip(bytes: Uint8Array): boolean {
  return bytes[0] === 0x50 && bytes[1] === 0x4b;
}

export function checkUnpackedSize(bytes: number): void {
  if (bytes > LIMITS.fileBytes)
    throw limitExceeded('Its unpacked size', LIMITS.fileBytes, 'bytes', 'Remove large images, or split the model.');
}

export const damagedZip = (reason: string): Refusal =>
  badFile(`It is a damaged zip archive (${reason}).`, 'Copy or download the whole file again.');

/** The files of a zip that we made, without waiting. It verifies no checksum, so a user's file goes through `unpack`. */
export function unzip(bytes: Uint8Array): Map<string, Uint8Array> {
  let total = 0;
  const admit = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
    checkUnpackedSize((total += originalSize));
    return !name.endsWith('/');
  };
  try {
    return new Map(Object.entries(unzipSync(bytes, { filter: admit })));
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw damagedZip(messageOf(error));
  }
}

/**
 * The system compresses three times as fast as fflate does. What it gives as gzip is what an entry holds: a header of ten
 * bytes, the deflated data, its checksum and its size.
 */
function* zipOf(gzipped: Iterable<readonly [path: string, bytes: Uint8Array<ArrayBuffer>]>): Work<Uint8Array> {
  const parts: Uint8Array[] = [];
  const archive = new Zip((error, part) => {
    if (error) throw error;
    parts.push(part);
  });
  for (const [filename, bytes] of gzipped) {
    const end = new DataView(bytes.buffer, bytes.byteOffset + bytes.length - 8);
    const [crc, size] = [end.getUint32(0, true), end.getUint32(4, true)];
    const entry: ZipInputFile = { filename, crc, size, compression: DEFLATED, mtime: ZIP_DATE };
    archive.add(entry);
    entry.ondata!(null, bytes.subarray(10, -8), true);
  }
  archive.end();
  return yield* joinBytes(parts);
}

/** The same files always give the same bytes. `level` is from 1, the fastest, to 9. */
export function zip(files: Iterable<readonly [path: string, bytes: Uint8Array]>, level?: number): Uint8Array {
  // Each result keeps its whole buffer alive, so a small file gets a small one.
  const gzipped = Array.from(
    files,
    ([path, bytes]) => [path, gzipSync(bytes, { level, chunkSize: 64 + (bytes.length >> 2) })] as const,
  );
  return atOnce(zipOf(gzipped));
}

/** The same, while the thread serves others. For a few large files; many small ones take it longer. */
export async function zipWithPauses(files: Files): Promise<Uint8Array> {
  const gzipped = new Map<string, Uint8Array<ArrayBuffer>>();
  for (const [path, bytes] of files) gzipped.set(path, await promisify(gzip)(bytes));
  return withPauses(zipOf(gzipped));
}
