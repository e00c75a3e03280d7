import { Refusal } from '@archloom/core/model';
import { createReadStream } from 'node:fs';
import { badFile } from '../formats/content';
import { explainingFailure } from '../formats/file-failure';
import { isSameFile, statsOf } from '../formats/file-system';
import { checkFileSize } from '../formats/folder-files';
import { readModelFile, type ModelFileContent } from '../formats/model-file';
import type { ReadOptions } from '../formats/read-model';

/** Only a command reads a pipe. A server that was given one would wait for ever. */

/** A program that starts us may give a socket as stdin. */
export function isPipe(file: string): boolean {
  const stats = statsOf(file);
  return !!stats && (stats.isFIFO() || (stats.isSocket() && isSameFile(file, '/dev/stdin')));
}

/** `need` completes the sentence "It is a pipe, and ...". */
export function refusePipe(file: string, need: string, correction = 'Name a file.'): void {
  if (isPipe(file)) throw new Refusal('INVALID_ARGUMENT', `${file} is a pipe, and ${need}.`, correction);
}

export const refusePastOfPipe = (file: string): void => refusePipe(file, 'git has no earlier version of it');

/** Undefined for what is no pipe. Reading stops at the limit. */
export async function pipedBytes(file: string): Promise<Uint8Array | undefined> {
  if (!isPipe(file)) return undefined;
  return explainingFailure(`Cannot open ${file}`, async () => {
    const stream: AsyncIterable<Buffer> = isSameFile(file, '/dev/stdin') ? process.stdin : createReadStream(file);
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of stream) {
      checkFileSize((size += chunk.length));
      chunks.push(chunk);
    }
    if (size === 0) throw badFile('Nothing came through the pipe.', 'Check the command that writes to it.');
    return Buffer.concat(chunks);
  });
}

/** Reads a model that a command was given: a file, a folder or a pipe. */
export async function readModelInput(file: string, options?: ReadOptions): Promise<ModelFileContent> {
  return readModelFile(file, options, await pipedBytes(file));
}
