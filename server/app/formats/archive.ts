import { limitExceeded, LIMITS, Refusal } from '@archloom/core/model';
import { inTurns } from '../turns';
import { badFile, type Files } from './content';
import { checkUnpackedSize, damagedZip, isZip } from './zip';

/** Archives from elsewhere. Checksums are verified, and unpacking stops at the limits whatever the headers claim. */

const AT_ONCE = 16;
/** Stored and deflated. */
const READABLE_METHODS = [0, 8];

export function isArchive(bytes: Uint8Array): boolean {
  return isZip(bytes) || (bytes[0] === 0x1f && bytes[1] === 0x8b);
}

function checkSize(bytes: number, files: number): void {
  checkUnpackedSize(bytes);
  if (files > LIMITS.archiveFiles)
    throw limitExceeded('The archive', LIMITS.archiveFiles, 'files', 'Unpack it, and open the folder.');
}

async function zipFiles(bytes: Uint8Array): Promise<Files> {
  const { Uint8ArrayReader, ZipReader } = await import('@zip.js/zip.js/lib/zip-core-custom.js');
  // Some writers' entry headers disagree with their directory. Archi goes by the directory, and the checksums still hold.
  const options = { checkCrc32: true, checkLocalDirectory: false, useWebWorkers: false };
  const reader = new ZipReader(new Uint8ArrayReader(bytes), options);
  const entries = [];
  let total = 0;
  for await (const entry of reader.getEntriesGenerator()) {
    if (entry.encrypted) throw badFile('It is a zip archive with a password.', 'Unpack it, and open what is inside.');
    if (!READABLE_METHODS.includes(entry.compressionMethod))
      throw badFile(
        'It is a zip archive that is not packed in the usual way (Deflate).',
        'Unpack it, and open what is inside.',
      );
    if (!entry.directory) checkSize((total += entry.uncompressedSize), entries.push(entry));
  }
  const files = new Map<string, Uint8Array>();
  for await (const some of inTurns(entries, AT_ONCE)) {
    const contents = await Promise.all(some.map((entry) => entry.arrayBuffer()));
    some.forEach(({ filename }, at) => files.set(filename.replaceAll('\\', '/'), new Uint8Array(contents[at]!)));
  }
  return files;
}

async function tarFiles(bytes: Uint8Array): Promise<Files> {
  let total = 0;
  const limiter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      checkUnpackedSize((total += chunk.length));
      controller.enqueue(chunk);
    },
  });
  const tar = new Blob([bytes.slice()]).stream().pipeThrough(new DecompressionStream('gzip')).pipeThrough(limiter);
  const { unpackTar } = await import('modern-tar');
  const entries = await unpackTar(await new Response(tar).arrayBuffer(), { strict: true });
  checkSize(total, entries.length);
  const files = new Map<string, Uint8Array>();
  const bare = (name = ''): string => name.replace(/^\.\//, '');
  for (const { header, data } of entries) {
    // Of files that are hard links to one another, only the first has its bytes.
    const held = header.type === 'link' ? files.get(bare(header.linkname)) : header.type === 'file' && data;
    if (!held) continue;
    if (held !== data) checkUnpackedSize((total += held.length));
    files.set(bare(header.name), held);
  }
  return files;
}

/** The files of a zip or .tar.gz archive, by path. */
export async function unpack(bytes: Uint8Array): Promise<Files> {
  try {
    return await (isZip(bytes) ? zipFiles(bytes) : tarFiles(bytes));
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw isZip(bytes)
      ? damagedZip(String(error))
      : badFile('It is a gzip file, but no whole tar archive.', 'Unpack it, and open what is inside.');
  }
}
