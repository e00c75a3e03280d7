import {
  changedFields,
  compact,
  fieldOf,
  sameValue,
  type Change,
  type Feature,
  type ModelRecord,
  type Patch,
  type Property,
} from '@archloom/core/model';
import type { Work } from '../turns';
import { meaningOf } from './meaning';

/** One field before and after. Each property and each feature counts as a field of its own, named by `key`. */
export interface FieldChange {
  readonly field: string;
  readonly key?: string;
  readonly before: unknown;
  readonly after: unknown;
}

type Entry = Property & Feature;

const isKeyed = (field: string): field is 'properties' | 'features' => field === 'properties' || field === 'features';
const keyOf = (entry: Entry): string => entry.key ?? entry.name ?? '';

/** A key can repeat, so its value is a list. */
export function valueOf(record: ModelRecord, { field, key }: Pick<FieldChange, 'field' | 'key'>): unknown {
  if (key === undefined || !isKeyed(field)) return fieldOf(record, field);
  const values = (record[field] ?? []).filter((entry) => keyOf(entry) === key).map(({ value }) => value ?? '');
  return values.length > 0 ? values : undefined;
}

export function fieldChanges(before: ModelRecord, after: ModelRecord): FieldChange[] {
  const change = (field: string, key?: string): FieldChange => ({
    field,
    key,
    before: valueOf(before, { field, key }),
    after: valueOf(after, { field, key }),
  });
  const changes: FieldChange[] = [];
  for (const field of changedFields(before, after)) {
    const count = changes.length;
    if (isKeyed(field))
      for (const key of new Set([...(before[field] ?? []), ...(after[field] ?? [])].map(keyOf))) {
        const keyed = change(field, key);
        if (!sameValue(keyed.before, keyed.after)) changes.push(keyed);
      }
    if (changes.length === count) changes.push(change(field));
  }
  return changes;
}

export function sameField(a: FieldChange, b: FieldChange): boolean {
  return a.field === b.field && (a.key === b.key || a.key === undefined || b.key === undefined);
}

/** The record with one field as `source` has it. */
export function withFieldOf(record: ModelRecord, source: ModelRecord, { field, key }: FieldChange): ModelRecord {
  if (key === undefined || !isKeyed(field)) return compact({ ...record, [field]: fieldOf(source, field) });
  const hasKey = (entry: Entry): boolean => keyOf(entry) === key;
  const [own, theirs]: (readonly Entry[])[] = [record[field] ?? [], source[field] ?? []];
  const at = own!.some(hasKey) ? own!.findIndex(hasKey) : theirs!.findIndex(hasKey);
  const entries = own!.filter((entry) => !hasKey(entry)).toSpliced(at, 0, ...theirs!.filter(hasKey));
  return compact({ ...record, [field]: entries.length > 0 ? entries : undefined });
}

/** Order keys, the order of fields and a file's layout differ from one run of an edit to the next, and say nothing to a person. */
function effectOf({ before, after }: Change): unknown {
  if (before && after)
    return Object.fromEntries(
      fieldChanges(before, after).map((change) => [
        `${change.field} ${change.key}`,
        change.field === 'order' || change,
      ]),
    );
  return [before && meaningOf(before), after && meaningOf(after)];
}

/** Whether two patches do the same, whatever else differs in the records that they touch. */
export function* sameEffect(a: Patch, b: Patch): Work<boolean> {
  if (a.length !== b.length) return false;
  let others: Map<string, Change> | undefined;
  for (const [at, change] of a.entries()) {
    // Two runs of one edit mostly write in the same order.
    const other =
      b[at]!.id === change.id ? b[at] : (others ??= new Map(b.map((each) => [each.id, each]))).get(change.id);
    if (!other || !sameValue(effectOf(change), effectOf(other))) return false;
    yield;
  }
  return true;
}
