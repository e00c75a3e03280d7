import type { ModelRecord } from '@archloom/core/model';
import { CLIPBOARD_TYPE } from '@archloom/core/protocol';
import type { EditStep } from '../edit-run';
import type { JournalEntry } from './journal-file';

const withIdsInTurn = (steps: readonly EditStep[]): EditStep[] => steps.map((step) => ({ ...step, idsInTurn: true }));

/**
 * The entries of a journal of version 1, as today's. Its operations took all their new ids in turn, and it knew an object
 * that repeats an id by its position among the file's `records`.
 */
export function fromVersion1(entries: readonly JournalEntry[], records: readonly ModelRecord[]): JournalEntry[] {
  const aliases = new Map<string, string>(
    records.flatMap(({ id, order, xml }) => (xml?.duplicateOf ? [[`${xml.duplicateOf}-${order}`, id] as const] : [])),
  );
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
