import { addTo } from '@archloom/core/basics';
import { Refusal, type Model, type ModelRecord } from '@archloom/core/model';
import type { Coverage } from '@archloom/core/protocol';

/** What a reader found in a file. */
export interface ModelContent {
  readonly records: readonly ModelRecord[];
  /** What the user should know about the reading: upgrades, repairs, content that we do not understand. */
  readonly notices: readonly string[];
  /** Absent when the format holds every field of every record. */
  readonly coverage?: Coverage;
  /** Made-up ids that stand for a mere number in the file. */
  readonly countedIds?: ReadonlySet<string>;
  /** It holds only the edits of an export, and the whole file would change more. */
  readonly passesOver?: boolean;
}

export const isEmptyModel = (model: Model): boolean =>
  model.count('kind', 'element') + model.count('kind', 'view') === 0;

/** Spreadsheets change line ends, and many tools drop the spaces around a text. */
export const plainText = (text = ''): string => (text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text).trim();

export function placesByIdOf(
  places: Coverage['places'],
  mapped = (id: string): string => id,
): Map<string, Coverage['places']> {
  const byId = new Map<string, Coverage['places'][number][]>();
  for (const place of places) for (const id of place.ids) addTo(byId, mapped(id), place);
  return byId;
}

/** The files of a model that is a folder, by relative path with forward slashes. */
export type Files = ReadonlyMap<string, Uint8Array>;

/** What a writer made. */
export interface Written<T = Uint8Array> {
  readonly data: T;
  /** What the format cannot hold, one sentence a kind. */
  readonly losses: readonly string[];
}

/** Told which files a lossless save is about to replace or remove, and what the result will be. It may stop the save. */
export type BeforeWrite = (replaced: readonly string[], result: Uint8Array | Files) => Promise<void>;

export function changedMeanwhile(): Refusal {
  return new Refusal('CONFLICT', 'Something else is changing it right now.', 'Save again in a moment.');
}

export function badFile(message: string, correction: string): Refusal {
  return new Refusal('BAD_FILE', message, correction);
}

/** Counts no further than it must, so that a huge input is refused before it is parsed. The pattern must be global. */
export function occursMoreThan(text: string, pattern: RegExp, limit: number): boolean {
  if (text.length <= limit) return false;
  let count = 0;
  for (pattern.lastIndex = 0; count <= limit && pattern.test(text);) count++;
  return count > limit;
}

/** Runs work on one file of several, so that a refusal says which. */
export function inFile<T>(name: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof Refusal ? new Refusal(error.code, `${name}: ${error.message}`, error.correction) : error;
  }
}
