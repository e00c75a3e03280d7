import type { Patch } from '@archloom/core/model';
import type { ModelDocument } from './document';
import type { Editing } from './editing';
import type { WorkEntry } from './write-ahead';

/** The work that is not in the model itself, as entries and back: pending changes, batches and request keys. */

export function entriesOf({ pending, batches, requestKeys }: Editing): WorkEntry[] {
  const work: WorkEntry[] = [
    ...pending.list().map((change) => ({ type: 'pending' as const, change })),
    ...[...batches.values()].map((batch) => batch.entry(batch.steps, batch.told)),
    ...requestKeys.entries(),
  ];
  const decisions = pending.decisions.map((decision) => ({ type: 'decision' as const, decision }));
  return work.length > 0 ? [...decisions, ...work] : [];
}

/** The ids of the steps that pending changes would undo or redo. */
export const stepsNamedIn = (work: readonly WorkEntry[]): string[] =>
  work.flatMap((entry) =>
    entry.type === 'pending' && entry.change.proposal.kind !== 'edit' ? entry.change.proposal.changeIds : [],
  );

/** For a document that records nothing yet, and whose history is already back. */
export function restoreEntries(editing: Editing, { history }: ModelDocument, entries: readonly WorkEntry[]): void {
  const { pending, batches, requestKeys } = editing;
  const queued = new Map<string, Patch>();
  for (const entry of entries) if (entry.type === 'pending') queued.set(entry.change.card.changeId, entry.change.patch);
  const patchOf = (changeId = ''): Patch => queued.get(changeId) ?? history.find(changeId)?.patch ?? [];
  for (const entry of entries) {
    if (entry.type === 'pending') pending.put(entry.change);
    else if (entry.type === 'decision') pending.settle(entry.decision);
    else if (entry.type === 'key')
      requestKeys.remember(entry.key, { ...entry.receipt, patch: patchOf(entry.receipt.changeId) }, entry.undone);
    else if (entry.type === 'batch')
      (batches.get(entry.id) ?? editing.beginBatch(entry.author, entry.intent, entry.id)).restore(
        entry.steps,
        entry.told,
      );
    else if (entry.type === 'batchEnd') {
      batches.delete(entry.id);
      if (entry.rolledBack) requestKeys.forget(entry.id);
    }
  }
  // A journal of version 1 does not say what a batch's author was told.
  for (const batch of batches.values()) if (batch.told.length === 0) batch.restore([], batch.patch);
}
