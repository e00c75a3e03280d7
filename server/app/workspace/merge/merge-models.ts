import { compact, Draft, isDrawn, sameValue, type Model, type ModelRecord, type Patch } from '@archloom/core/model';
import type { MergeConflict } from '@archloom/core/protocol';
import { incomingOf } from '../../formats/archi/write-records';
import type { FieldChange } from '../field-changes';
import { recordChangeWords } from '../field-words';
import { meaningOf, sameMeaning } from '../meaning';
import { allDifferences, differencesAmong } from './differences';
import { MergeMender } from './mend-merge';
import { conflictField, objectText, sideValue } from './merge-conflict';
import { mergeRecord, type Side, type Three } from './merge-record';
import { routedByVictor } from './merge-routes';
import { idsOf, keyedLike, mergeSequences, siblingKey, siblingsOf } from './sibling-order';

export interface MergeOptions {
  /** Whose value stands where both sides changed a field. By default ours. */
  readonly winner?: Side;
  /** A dangling reference that a side already had stays by default. The merge itself never makes one. */
  readonly damage?: 'keep' | 'remove';
  /** If the sides are known to hold the same records, order keys too, but for these. It saves all passes over them. */
  readonly among?: Iterable<string>;
}

export interface MergeResult {
  /** A draft over `ours`. */
  readonly model: Model;
  /** Turns `ours` into the merged model, touching only what has to change. */
  readonly patch: Patch;
  readonly conflicts: readonly MergeConflict[];
}

/** For a record that both sides have. */
function fieldConflict({ base, ours, theirs }: Three, id: string, clash: FieldChange, outcome: Side): MergeConflict {
  const [was, mine, other] = [base?.get(id), ours.get(id)!, theirs.get(id)!];
  return {
    id,
    object: was ? objectText(base!, was) : objectText(ours, mine),
    field: conflictField(clash),
    ours: sideValue(ours, mine, clash),
    theirs: sideValue(theirs, other, clash),
    outcome,
  };
}

function mergeOne(three: Three, id: string, winner: Side, conflicts: MergeConflict[]): ModelRecord | undefined {
  const { base, ours, theirs } = three;
  const [was, mine, other] = [base?.get(id), ours.get(id), theirs.get(id)];
  if (mine && other && mine.kind !== other.kind) {
    if (was && (sameMeaning(was, mine) || sameMeaning(was, other))) return sameMeaning(was, mine) ? other : mine;
    const [ourText, theirText] = [objectText(ours, mine), objectText(theirs, other)];
    conflicts.push({ id, object: ourText, ours: ourText, theirs: theirText, outcome: 'ours' });
    return mine;
  }
  if (mine && other) {
    const { record, clashes } = mergeRecord(was, mine, other, winner);
    for (const clash of clashes)
      if (clash.field !== 'parent' || mine.kind !== 'connection')
        conflicts.push(fieldConflict(three, id, clash, winner));
    return record;
  }
  const [side, record] = mine ? [ours, mine] : [theirs, other!];
  if (!was) return record;
  if (sameMeaning(was, record)) return undefined;
  // Keeping it loses nobody's work, and it is easily deleted again.
  const changed = recordChangeWords(base!, side, meaningOf(was), meaningOf(record));
  const words = mine ? { ours: changed, theirs: 'deleted' } : { ours: 'deleted', theirs: changed };
  conflicts.push({ id, object: objectText(base!, was), ...words, outcome: 'kept, with the change' });
  return record;
}

const BENDS: FieldChange = { field: 'bendpoints', before: undefined, after: undefined };

/** Bends that go with a conflict about a figure are one too, whichever side changed them: either may be chosen. */
function settleRoutes(three: Three, merged: Draft, ids: readonly string[], conflicts: MergeConflict[]): void {
  const told = new Map(conflicts.flatMap(({ id, field }, at) => (field === conflictField(BENDS) ? [[id, at]] : [])));
  const routes = ids.flatMap((id) => routedByVictor(three, merged, id) ?? []);
  for (const { line, side } of routes)
    conflicts[told.get(line.id) ?? conflicts.length] = fieldConflict(three, line.id, BENDS, side);
  merged.apply(routes.map(({ line }) => ({ id: line.id, after: line })));
}

function orderSiblings({ base, ours, theirs }: Three, merged: Draft, members: readonly ModelRecord[]): void {
  for (const member of new Map(members.map((record) => [siblingKey(record), record])).values()) {
    const [was, mine, other] = [base, ours, theirs].map((model) => idsOf(model && siblingsOf(model, member)));
    const ids = mergeSequences(was!, mine!, other!, idsOf(siblingsOf(merged, member)));
    const present = ids.map((id) => merged.get(id)!);
    merged.apply(
      keyedLike(present, ours).flatMap((after, at) => (after === present[at] ? [] : { id: after.id, after })),
    );
  }
}

/** Archi also stores the order of the lines that end on each figure. */
function orderIncoming({ base, ours, theirs }: Three, merged: Draft, ids: readonly string[]): void {
  for (const id of new Set(ids)) {
    const record = merged.count('target', id) > 1 ? merged.get(id) : undefined;
    if (!isDrawn(record)) continue;
    const listed = (model: Model | undefined): string[] => {
      const own = model?.get(id);
      return (own && incomingOf(model!, own)?.split(' ')) ?? [];
    };
    const incoming = mergeSequences(listed(base), listed(ours), listed(theirs), listed(merged));
    if (!sameValue(incoming, listed(merged)))
      merged.apply([{ id, after: compact({ ...record, xml: { ...record.xml, incoming } }) }]);
  }
}

/**
 * Merges two models that come from `base`, by record and field; with no base, both sides added all that they have. It
 * changes none of them. The result is a sound model even where there are conflicts. Both sides need the same root id.
 */
export function mergeModels(
  base: Model | undefined,
  ours: Model,
  theirs: Model,
  options: MergeOptions = {},
): MergeResult {
  const { winner = 'ours', damage = 'keep', among } = options;
  const three = { base, ours, theirs };
  const conflicts: MergeConflict[] = [];
  const { ids, siblings, lineEnds } = among ? differencesAmong(among, ours, theirs) : allDifferences(ours, theirs);
  const merged = new Draft(
    ours,
    ids.map((id) => ({ id, after: mergeOne(three, id, winner, conflicts) })),
  );
  new MergeMender(merged, { ours, theirs }, ids, conflicts, damage).mend();
  if (conflicts.length > 0) settleRoutes(three, merged, ids, conflicts);
  const moved = merged
    .patch()
    .flatMap(({ before, after }) => (before && after && siblingKey(before) === siblingKey(after) ? [] : (after ?? [])));
  orderSiblings(three, merged, [...siblings, ...moved]);
  const lines = merged.patch().flatMap(({ after }) => (after?.kind === 'connection' ? (after.target ?? []) : []));
  orderIncoming(three, merged, [...lineEnds, ...lines]);
  return { model: merged, patch: merged.patch(), conflicts };
}
