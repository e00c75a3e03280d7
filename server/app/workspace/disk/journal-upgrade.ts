import type { ModelRecord } from '@archloom/core/model';
import { CLIPBOARD_TYPE } from '@archloom/core/protocol';
import type { EditStep } from '../edit-run';
import { sameMeaning } from '../meaning';
import type { Reading } from './fingerprint';
import { patchesIn, type JournalEntry } from './journal-file';

const withIdsInTurn = (steps: readonly EditStep[]): EditStep[] => steps.map((step) => ({ ...step, idsInTurn: true }));

/** The first version that the journal has of each object that repeats an id. */
function repeatsIn(entries: readonly JournalEntry[]): Iterable<ModelRecord> {
  const repeats = new Map<string, ModelRecord>();
  for (const entry of entries) {
    const changes = [entry.type === 'state' ? entry.unsaved : [], ...patchesIn(entry)].flat();
    for (const record of entry.type === 'context' ? entry.records : changes.map(({ before }) => before))
      if (record?.xml?.duplicateOf && !repeats.has(record.id)) repeats.set(record.id, record);
  }
  return repeats.values();
}

/**
 * Today's id of each object that repeats one, by its old id. That ended in its position when the file was opened, which a
 * save may have changed since, so what the journal holds of the object counts first.
 */
function aliasesFor(entries: readonly JournalEntry[], { content: { records }, hash }: Reading): Map<string, string> {
  const repeats = records.filter(({ xml }) => xml?.duplicateOf);
  const oldIds = new Map(repeats.map(({ id, order, xml }) => [id, `${xml!.duplicateOf}-${order}`]));
  const isUnchanged = entries[0]?.type === 'journal' && entries[0].hash === hash;
  for (const old of repeatsIn(entries)) {
    const written = old.xml?.duplicateOf;
    const isAlike = (record: ModelRecord): boolean => sameMeaning(record, { ...old, id: record.id });
    const [repeat, another] = repeats.filter((record) => record.xml?.duplicateOf === written && isAlike(record));
    // It stands first in the file if those before it were deleted.
    const match = repeat ?? records.find((record) => isUnchanged && record.id === written && isAlike(record));
    if (!match || another) continue;
    for (const [id, oldId] of oldIds) if (oldId === old.id) oldIds.delete(id);
    oldIds.set(match.id, old.id);
  }
  // An old id that was saved is now that object's own.
  const saved = new Set(records.map(({ id }) => id));
  return new Map([...oldIds].flatMap(([id, oldId]) => (saved.has(oldId) ? [] : [[oldId, id]])));
}

/** The entries of a journal of version 1, as today's. Its operations took all their new ids in turn. */
export function fromVersion1(entries: readonly JournalEntry[], reading: Reading): JournalEntry[] {
  const aliases = aliasesFor(entries, reading);
  const renamed = (json: string): unknown =>
    JSON.parse(json, (key, value: unknown) => {
      if (typeof value !== 'string') return value;
      return key === CLIPBOARD_TYPE ? JSON.stringify(renamed(value)) : (aliases.get(value) ?? value);
    });
  return entries.map((old): JournalEntry => {
    const entry = aliases.size > 0 ? (renamed(JSON.stringify(old)) as JournalEntry) : old;
    if (entry.type === 'batch') return { ...entry, steps: withIdsInTurn(entry.steps) };
    if (entry.type !== 'pending' || entry.change.proposal.kind !== 'edit') return entry;
    const proposal = { kind: 'edit', steps: withIdsInTurn(entry.change.proposal.steps) } as const;
    return { ...entry, change: { ...entry.change, proposal } };
  });
}
