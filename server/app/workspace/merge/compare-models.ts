import {
  Draft,
  ModelStore,
  sameValue,
  type Change,
  type Model,
  type ModelRecord,
  type Patch,
} from '@archloom/core/model';
import type { ModelContent } from '../../formats/content';
import { matchIds, withMatchedIds } from '../../formats/match-ids';
import { meaningOf } from '../meaning';
import { sameButForOrder } from './differences';
import { keyedLike, siblingGroups } from './sibling-order';

/** The records under the ids that their counterparts have in `reference`. */
function alignedRecords(reference: Model, { records, coverage }: ModelContent): readonly ModelRecord[] {
  const madeUpIds = coverage?.madeUpIds ?? [];
  // Without made-up ids, a record that `reference` has under its own id needs no matching, which saves most of the work.
  const isOpen = ({ id, kind }: ModelRecord): boolean =>
    kind === 'model' || kind === 'folder' || kind === 'profile' || reference.get(id)?.kind !== kind;
  const open = new ModelStore(madeUpIds.length > 0 ? records : records.filter(isOpen));
  const matches = [...matchIds(open, madeUpIds, reference).ids].filter(([id, match]) => id !== match);
  if (matches.length === 0) return records;
  const own = new Set(records.map(({ id }) => id));
  const others = new Map(matches.filter(([, match]) => open.get(match) || !own.has(match)));
  return records.map((record) => withMatchedIds(record, others));
}

export const alignedWith = (reference: Model, content: ModelContent): ModelStore =>
  new ModelStore(alignedRecords(reference, content));

/** An empty text says no more than none, nor does a default that a file spells out. */
const saysNothing = (field: string, value: unknown): boolean =>
  value === '' || (!value && (field === 'accessType' || field === 'directed'));

/** The value itself, unless it has such a field. */
function stated<T extends object>(value: T): T {
  let copy: T | undefined;
  for (const field in value) if (saysNothing(field, value[field])) delete (copy ??= { ...value })[field];
  return copy ?? value;
}

function comparable(record: ModelRecord): ModelRecord {
  const plain = stated(record.xml || record.kind === 'model' ? { ...meaningOf(record), order: record.order } : record);
  const { properties } = plain;
  return properties?.some((property) => stated(property) !== property)
    ? { ...plain, properties: properties.map(stated) }
    : plain;
}

/**
 * What differs between two readings, as the patch from one to the other. The layout of the files is no difference, and of
 * all orders only that of figures is one, since it decides what covers what.
 */
export function compareModels(
  first: ModelContent,
  second: ModelContent,
): { before: Model; after: Model; patch: Patch } {
  const before = new ModelStore(first.records.map(comparable));
  const records = alignedRecords(before, second).map(comparable);
  const figures = [...siblingGroups(records.filter(({ kind }) => kind === 'figure')).values()];
  const placed = new Map(
    figures.flatMap((siblings) => keyedLike(siblings, before)).map((figure) => [figure.id, figure]),
  );
  const unmet = new Set(before.records());
  const [replaced, added] = [new Map<ModelRecord, ModelRecord>(), new Array<Change>()];
  for (const read of records) {
    const [old, record] = [before.get(read.id), read.kind === 'figure' ? placed.get(read.id)! : read];
    if (!old) added.push({ id: record.id, after: record });
    else if (record.kind === 'figure' ? !sameValue(old, record) : !sameButForOrder(old, record))
      replaced.set(old, record.kind === 'figure' ? record : { ...record, order: old.order });
    if (old) unmet.delete(old);
  }
  const patch = [...before.records()]
    .filter((old) => unmet.has(old) || replaced.has(old))
    .map((old): Change => ({ id: old.id, before: old, after: replaced.get(old) }))
    .concat(added);
  return { before, after: new Draft(before, patch), patch };
}
