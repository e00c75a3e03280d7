import { countUp } from '@archloom/core/basics';
import { fieldOf, type Model, type ModelRecord } from '@archloom/core/model';
import { placeAmongSiblings } from './file-order';

/**
 * Some files give two objects one id. References mean the first, and each later one has an alias in memory. Unsaved work
 * and outside changes go by ids, so an object must get the same alias in every reading of its file.
 */

const MARK = '-repeat';
const aliasOf = (id: string, count: number): string => (count > 1 ? `${id}${MARK}${count}` : id);
const countIn = (alias: string): number => Number(alias.slice(alias.lastIndexOf(MARK) + MARK.length));

/** Each repeat is compared with all before it, so later ones are always saved under their aliases. */
const MOST_REPEATS_KEPT = 100;

/** Gives each repeat in a file the first alias that is free. */
export class Aliases {
  private readonly counts = new Map<string, number>();

  idFor(written: string, taken: Pick<ReadonlySet<string>, 'has'>): string {
    let id = written;
    while (taken.has(id)) id = aliasOf(written, countUp(this.counts, written) + 1);
    return id;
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
  if (!written || !(countIn(id) <= MOST_REPEATS_KEPT)) return undefined;
  const isAlone = model.referrers(id).every((other) => other.parent === id && fieldOf(other, 'source') !== id);
  const earlier = Array.from({ length: countIn(id) - 1 }, (_, at) => model.get(aliasOf(written, at + 1)));
  return isAlone && earlier.every((other) => other && isWrittenBefore(model, other, record)) ? written : undefined;
}
