import type { ModelRecord, Patch } from '@archloom/core/model';
import {
  closeSync,
  existsSync,
  fdatasyncSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  writeSync,
} from 'node:fs';
import path from 'node:path';
import { writeWholeSync } from '../../formats/write-whole';
import type { Step } from '../history';
import type { WorkEntry } from '../write-ahead';
import type { Identity } from './fingerprint';
import { jsonIn, lineOf, type LongLists } from './journal-line';

/** A journal on disk. Each line is a checksum and a JSON list of entries, which count wholly or not at all. */

export const JOURNAL_VERSION = 2;

export interface Base {
  /** Of the file that the entries after this one build on. */
  readonly hash: string;
  /** No record of that file had a higher order key in memory. */
  readonly lastOrder: number;
}

export interface Header extends Base {
  readonly type: 'journal';
  readonly version: number;
  readonly file: string;
  readonly identity?: Identity;
  /** For a model with no id of its own. */
  readonly sample?: readonly string[];
}

export type JournalEntry =
  | WorkEntry
  | Header
  /** A save is about to replace the file, and may or may not get that far. The new file `lacks` the edits made while it was written. */
  | ({ readonly type: 'saving'; readonly lacks?: Patch } & Base)
  /** Untouched records that the work refers to or stands beside, so that it can be merged into a changed file. */
  | { readonly type: 'context'; readonly records: readonly ModelRecord[] }
  | {
      readonly type: 'state';
      readonly unsaved: Patch;
      readonly done: readonly Step[];
      readonly undone: readonly Step[];
    };

/** Zeros after the last line. A flush into space that the file already has need not also store a new length. */
const ROOM = Buffer.alloc(64 * 1024);

/** Room for the longest path. */
const HEADER_BYTES = 65_536;
const LONG_LIST = 1000;

/** Those of its steps and pending changes. */
export function patchesIn(entry: JournalEntry): Patch[] {
  if (entry.type === 'state') return [...entry.done, ...entry.undone].map(({ patch }) => patch);
  return entry.type === 'step' ? [entry.step.patch] : entry.type === 'pending' ? [entry.change.patch] : [];
}

function lineFor(entries: readonly JournalEntry[], encoded?: LongLists): Buffer[] {
  let lists = encoded;
  const noteIfLong = (list: readonly unknown[]): void => {
    if (list.length > LONG_LIST) lists = new Map(lists).set(list, lists?.get(list));
  };
  for (const entry of entries) {
    if (entry.type === 'state' || entry.type === 'context')
      noteIfLong(entry.type === 'state' ? entry.unsaved : entry.records);
    if (entry.type === 'batch' && entry.told) noteIfLong(entry.told);
    patchesIn(entry).forEach(noteIfLong);
  }
  return lineOf(entries, lists);
}

/** Makes a rename in the folder survive a power cut. Windows has no such call, and needs none. */
export function syncFolder(folder: string): void {
  if (process.platform === 'win32') return;
  const handle = openSync(folder, 'r');
  try {
    fsyncSync(handle);
  } finally {
    closeSync(handle);
  }
}

export class JournalFile {
  private readonly handle: number;
  /** Of the lines, without the room after them. */
  size: number;
  private roomEnd = 0;

  /** Replaces any earlier journal, wholly or not at all. */
  constructor(file: string, entries: readonly JournalEntry[]) {
    const bytes = Buffer.concat(entries.flatMap((entry) => lineFor([entry])));
    mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    writeWholeSync(file, bytes, { mode: 0o600 });
    syncFolder(path.dirname(file));
    this.handle = openSync(file, 'r+');
    this.size = bytes.length;
  }

  /** After a failure, nothing more may be appended. */
  append(entries: readonly JournalEntry[], flush: boolean, encoded?: LongLists): void {
    const line = lineFor(entries, encoded);
    const end = line.reduce((position, { length }) => position + length, this.size);
    // The room comes first, so that a full disk cannot refuse an edit whose line is already whole.
    if (end > this.roomEnd) this.roomEnd = this.write(ROOM, end);
    line.reduce((position, piece) => this.write(piece, position), this.size);
    if (flush) this.flush();
    this.size = end;
  }

  flush(): void {
    fdatasyncSync(this.handle);
  }

  close(): void {
    closeSync(this.handle);
  }

  /** Returns the position after the bytes. */
  private write(bytes: Buffer, position: number): number {
    for (let done = 0; done < bytes.length;) done += writeSync(this.handle, bytes, done, undefined, position + done);
    return position + bytes.length;
  }
}

/** The entries before the first broken line. A broken last line is room, or was never acknowledged; one further up is `damaged`. */
export function parseJournal(bytes: Buffer): { entries: JournalEntry[]; damaged: boolean } {
  const entries: JournalEntry[] = [];
  let broken = false;
  for (let start = 0, end; start < bytes.length; start = end + 1) {
    end = bytes.indexOf('\n', start);
    if (end < 0) end = bytes.length;
    const json = jsonIn(bytes.subarray(start, end));
    if (!json) broken = true;
    else if (broken) return { entries, damaged: true };
    else for (const entry of JSON.parse(json.toString()) as JournalEntry[]) entries.push(entry);
  }
  return { entries, damaged: entries.length === 0 };
}

/** Reads no more than the first line. Undefined if the journal is damaged there, or has just gone. */
export function readHeader(file: string): Header | undefined {
  if (!existsSync(file)) return undefined;
  const [handle, start] = [openSync(file, 'r'), Buffer.alloc(HEADER_BYTES)];
  try {
    readSync(handle, start);
  } finally {
    closeSync(handle);
  }
  const [first] = parseJournal(start.subarray(0, start.indexOf('\n') + 1)).entries;
  return first?.type === 'journal' ? first : undefined;
}

export function replaceHeader(file: string, header: Header): void {
  const bytes = readFileSync(file);
  writeWholeSync(file, Buffer.concat([...lineFor([header]), bytes.subarray(bytes.indexOf('\n') + 1)]), { mode: 0o600 });
}
