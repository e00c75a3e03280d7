import { fieldOf, type Model, type ModelRecord } from '@archloom/core/model';
import { placeAmongSiblings } from './file-order';

/**
 * Some files give two objects one id. References mean the first, and each later one has an alias in memory. Unsaved work
 * and outside changes go by ids, so an object must get the same alias in every reading of its file.
 */

const MARK = '-repeat';
const aliasOf = (id: string, count: number): string => (count > 1 ? `${id}${MARK}${count}` : id);
const countIn = (alias: string): number => Number(alias.slice(alias.lastIndexOf(MARK) + MARK.length));

export const isAlias = (id: string): boolean => id.includes(MARK) && countIn(id) > 1;

/** To be told of each id of a file, in turn. */
export class Aliases {
  /** The highest number that an id has had so far, also in an alias that was saved. */
  private readonly counts = new Map<string, number>();

  idFor(written: string, taken: Pick<ReadonlySet<string>, 'has'>): string {
    if (isAlias(written)) this.note(written.slice(0, written.lastIndexOf(MARK)), countIn(written));
    let id = written;
    while (taken.has(id)) id = aliasOf(written, this.note(written, (this.counts.get(written) ?? 1) + 1));
    return id;
  }

  private note(id: string, count: number): number {
    if (Number.isInteger(count) && count < 2 ** 31) this.counts.set(id, Math.max(count, this.counts.get(id) ?? 1));
    return count;
  }
}

function isWrittenBefore(model: Model, one: ModelRecord, other: ModelRecord): boolean {
  const [first, second] = [one, other].map((record) => [record, ...model.ancestors(record)].reverse());
  const at = first!.findIndex((record, depth) => record.id !== second![depth]?.id);
  if (at < 0 || at === second!.length) return at < 0;
  const [a, b] = [first![at]!, second![at]!].map((record) => placeAmongSiblings(first![at - 1], record));
  return (a!.rank - b!.rank || a!.order - b!.order) < 0;
}

/**
 * The id that the file had, for a record that repeated one. It gets its alias instead once something refers to this very
 * record, or a reader would no longer take it for the same repeat.
 */
export function repeatedId(model: Model, record: ModelRecord): string | undefined {
  const { id, xml } = record;
  const written = xml?.duplicateOf;
  if (!written) return undefined;
  const isAlone = model.referrers(id).every((other) => other.parent === id && fieldOf(other, 'source') !== id);
  const earlier = [written, aliasOf(written, countIn(id) - 1)].map((other) => model.get(other));
  return isAlone && earlier.every((other) => other && isWrittenBefore(model, other, record)) ? written : undefined;
}
