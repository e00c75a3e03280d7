import type { ModelRecord } from './records';

/** One record before and after. No `before`: it was created. No `after`: it was removed. */
export interface Change {
  readonly id: string;
  readonly before?: ModelRecord;
  readonly after?: ModelRecord;
}

/** The whole effect of an edit, each record at most once. Replies, cards, undo and refreshes all derive from it. */
export type Patch = readonly Change[];

export function invert(patch: Patch): Patch {
  return patch.map(({ id, before, after }) => ({ id, before: after, after: before }));
}

export const isRealChange = ({ before, after }: Change): boolean => !sameValue(before, after);

/** One patch with the effect of several in a row. */
export function squash(changes: Patch): Patch {
  if (changes.length === 1) return changes.filter(isRealChange);
  const byId = new Map<string, Change>();
  for (const change of changes) {
    const earlier = byId.get(change.id);
    byId.set(change.id, earlier ? { ...change, before: earlier.before } : change);
  }
  return [...byId.values()].filter(isRealChange);
}

export function fieldOf(value: object | undefined, field: string): unknown {
  return (value as Record<string, unknown> | undefined)?.[field];
}

/** The fields in which two values differ. */
export function changedFields(before: object, after: object): string[] {
  const fields: string[] = [];
  for (const field in before) if (!sameValue(fieldOf(before, field), fieldOf(after, field))) fields.push(field);
  for (const field in after) if (!(field in before) && fieldOf(after, field) !== undefined) fields.push(field);
  return fields;
}

/** Deep equality of JSON values, in which an undefined field equals an absent one. */
export function sameValue(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return false;
  for (const field in a) if (!sameValue(fieldOf(a, field), fieldOf(b, field))) return false;
  for (const field in b) if (!(field in a) && fieldOf(b, field) !== undefined) return false;
  return true;
}
