import { messageOf } from '@archloom/core/basics';
import { limitExceeded, LIMITS, Refusal } from '@archloom/core/model';
import { unzipSync, zipSync } from 'fflate';
import { badFile } from './content';

/** Of every file that we zip. */
export const ZIP_DATE = new Date(2000, 0, 1);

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

/** The same files always give the same bytes. */
export function zip(files: Iterable<readonly [path: string, bytes: Uint8Array]>): Uint8Array {
  return zipSync(Object.fromEntries(files), { mtime: ZIP_DATE });
}
