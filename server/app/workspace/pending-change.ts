import { describe, referencesOf, sameValue, type Change, type ModelRecord, type Patch } from '@archloom/core/model';
import type { Author, Conflict, PendingSummary, PolicyFinding, PolicyVerdict } from '@archloom/core/protocol';
import type { ModelDocument } from './document';
import { fieldChanges, sameField } from './field-changes';
import { fieldName, fromDifference, geometryText, valueText } from './field-words';
import type { Proposal } from './proposal';

/** A proposal with the effect that its card shows. */
export interface PendingChange {
  readonly proposal: Proposal;
  readonly patch: Patch;
  readonly card: PendingSummary;
}

function clash(earlier: Change, later: Change): boolean {
  if (!earlier.before || !earlier.after || !later.before || !later.after) return true;
  const fields = fieldChanges(earlier.before, earlier.after);
  return fieldChanges(later.before, later.after).some((field) => fields.some((other) => sameField(field, other)));
}

const referencesIn = (record: ModelRecord | undefined): string[] => (record ? referencesOf(record) : []);

const movesEnd = ({ before, after }: Change): boolean =>
  before?.kind === 'relationship' &&
  after?.kind === 'relationship' &&
  (before.source !== after.source || before.target !== after.target);

/**
 * The changes that a patch builds on: it refers to what they made or gave new ends, writes what they wrote, or removes
 * what they moved something away from.
 */
export function foundationsOf(patch: Patch, earlier: readonly PendingChange[]): string[] {
  if (earlier.length === 0) return [];
  const touched = new Map(patch.map((change) => [change.id, change]));
  const referenced = new Set(patch.flatMap(({ after }) => referencesIn(after)));
  const removed = new Set(patch.flatMap(({ id, after }) => (after ? [] : id)));
  const isBuiltOn = (change: Change): boolean =>
    (touched.has(change.id) && clash(change, touched.get(change.id)!)) ||
    (referenced.has(change.id) && (!change.before || movesEnd(change))) ||
    (removed.size > 0 &&
      !!change.after &&
      referencesIn(change.before).some((id) => removed.has(id) && !referencesIn(change.after).includes(id)));
  return earlier.filter((other) => other.patch.some(isBuiltOn)).map(({ card }) => card.changeId);
}

/** Whether a fresh verdict has findings that the card lacks. */
export function showsTooFew(
  card: PolicyVerdict,
  { policyFindings = [], policyFindingCount = 0 }: PolicyVerdict,
): boolean {
  const keyOf = ({ id, ruleId, elementId }: PolicyFinding): string => id ?? `${ruleId} ${elementId}`;
  const shown = new Set(card.policyFindings?.map(keyOf));
  return (
    policyFindingCount > (card.policyFindingCount ?? 0) || policyFindings.some((found) => !shown.has(keyOf(found)))
  );
}

/** The fields that `fresh` would overwrite and that held something else when `patch` was made. */
export function conflictsOf(patch: Patch, author: Author, fresh: Patch, { model, history }: ModelDocument): Conflict[] {
  const shown = new Map(patch.map((change) => [change.id, change]));
  return fresh.flatMap(({ id, before, after }) => {
    const old = shown.get(id)?.before;
    if (!old || !before || sameValue(old, before)) return [];
    const written = after && fieldChanges(before, after);
    return fieldChanges(old, before).flatMap((meanwhile): Conflict[] => {
      const proposed = written?.find((field) => sameField(field, meanwhile));
      if ((written && !proposed) || meanwhile.field === 'order' || meanwhile.field === 'xml') return [];
      const [current, wanted] = fromDifference({ ...meanwhile, before: meanwhile.after, after: proposed?.after });
      const textOf = (record: ModelRecord, value: unknown): string =>
        geometryText(model, record, meanwhile.field) ?? valueText(model, meanwhile.field, value);
      return [
        {
          id,
          object: describe(model, before),
          field: fieldName(meanwhile),
          current: textOf(before, current),
          currentBy: history.lastWriter(id, meanwhile),
          proposed: after ? textOf(after, wanted) : 'to delete it',
          proposedBy: author,
        },
      ];
    });
  });
}
