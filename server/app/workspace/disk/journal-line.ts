import { hexOfWord } from '@archloom/core/model';
import { randomUUID } from 'node:crypto';
import { crc32 } from 'node:zlib';
import { atOnce, type Work } from '../../turns';

/** One line of a journal: a checksum, a space and JSON. */

const CHECKSUM_LENGTH = 8;
const PIECE_BYTES = 256 * 1024;

const checksum = (pieces: readonly (Buffer | string)[]): string =>
  hexOfWord(pieces.reduce((sum, piece) => crc32(piece, sum), 0));

/** Long lists, each with its JSON if that has been made already. */
export type LongLists = ReadonlyMap<readonly unknown[], readonly Buffer[] | undefined>;

/** A list as JSON, in pieces. One text of that size is slow to turn into bytes, and may be longer than a text can be. */
export function* encodeList(items: readonly unknown[]): Work<Buffer[]> {
  const pieces = [Buffer.from('[')];
  for (let start = 0, count = 1; start < items.length;) {
    const json = JSON.stringify(items.slice(start, start + count));
    pieces.push(Buffer.from(`${start > 0 ? ',' : ''}${json.slice(1, -1)}`));
    start += count;
    count = json.length < PIECE_BYTES ? 2 * count : Math.ceil(count / 2);
    yield;
  }
  return [...pieces, Buffer.from(']')];
}

function piecesOf(value: unknown, lists: LongLists): Buffer[] {
  const [mark, met] = [randomUUID(), new Array<readonly unknown[]>()];
  const json = JSON.stringify(value, (_, inner: unknown) =>
    Array.isArray(inner) && lists.has(inner) ? (met.push(inner), mark) : inner,
  );
  return json.split(`"${mark}"`).flatMap((text, at) => {
    const list = met[at];
    return [Buffer.from(text), ...(list ? (lists.get(list) ?? atOnce(encodeList(list))) : [])];
  });
}

/** The bytes of the line, to be written one after another. `lists` are those in the value that may be long. */
export function lineOf(value: unknown, lists?: LongLists): Buffer[] {
  if (lists?.size) {
    const pieces = piecesOf(value, lists);
    return [Buffer.from(`${checksum(pieces)} `), ...pieces, Buffer.from('\n')];
  }
  const json = JSON.stringify(value);
  return [Buffer.from(`${checksum([json])} ${json}\n`)];
}

/** The JSON of a line without its end, unless it is broken. */
export function jsonIn(line: Buffer): Buffer | undefined {
  const json = line.subarray(CHECKSUM_LENGTH + 1);
  return json.length > 0 && checksum([json]) === line.toString('latin1', 0, CHECKSUM_LENGTH) ? json : undefined;
}
