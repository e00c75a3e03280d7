import {
  Draft,
  invert,
  isRealChange,
  ModelStore,
  plural,
  type Model,
  type ModelRecord,
  type Patch,
} from '@archloom/core/model';
import type { FileConflict } from '@archloom/core/protocol';
import type { ModelContent } from '../formats/content';
import type { ModelDocument } from './document';
import { alignedWith } from './merge/compare-models';
import { mergeModels } from './merge/merge-models';
import type { Side } from './merge/merge-record';
import type { ModelStorage } from './open-model';

function replacement(ours: Model, theirs: Model): Patch {
  const ids = new Set([...ours.records(), ...theirs.records()].map(({ id }) => id));
  const changes = [...ids].map((id) => ({ id, before: ours.get(id), after: theirs.get(id) }));
  return changes.filter(isRealChange);
}

/** Makes the open model these records with unsaved work on them. */
export function takeUpWork(document: ModelDocument, records: readonly ModelRecord[], unsaved: Patch): void {
  document.absorb(replacement(document.model, new Draft(new ModelStore(records), unsaved)), unsaved);
}

/**
 * What has happened to the file since it held `base`, with order keys that fit those of `base`. Undefined if it now holds
 * another model. `ours` is `base` with its unsaved work.
 */
export function changeInFile(base: Model, ours: Model, content: ModelContent): Patch | undefined {
  const theirs = content.coverage ? alignedWith(ours, content) : new ModelStore(content.records);
  return theirs.rootId === base.rootId ? mergeModels(base, base, theirs).patch : undefined;
}

/**
 * Brings a change to the file into the open model, keeping its unsaved work, at a cost that follows those two. Without a
 * `winner`, a conflict is returned and nothing is changed.
 */
export function takeChangeInFile(document: ModelDocument, change: Patch, winner?: Side): FileConflict | undefined {
  const { model: ours, unsaved } = document;
  if (unsaved.length === 0) return void document.absorb(change, []);
  const base = new Draft(ours, invert(unsaved));
  const [theirs, among] = [new Draft(base, change), [...unsaved, ...change].map(({ id }) => id)];
  const { model: merged, patch, conflicts } = mergeModels(base, ours, theirs, { winner, among });
  if (conflicts.length > 0 && !winner) {
    const message = `The file was changed by something else, and ${plural(conflicts.length, 'change')} there cannot be merged with the unsaved work.`;
    return { cause: 'edits', message, conflicts };
  }
  const toFile = mergeModels(merged, merged, theirs, { among: [...among, ...patch.map(({ id }) => id)] }).patch;
  return void document.absorb(patch, invert(toFile));
}

/** The same for a new reading of the file. It may be of another model, for which no pending change or batch was meant. */
export function takeOutsideChange(
  { document, editing }: Pick<ModelStorage, 'document' | 'editing'>,
  content: ModelContent,
  winner?: Side,
): FileConflict | undefined {
  const { model: ours, unsaved } = document;
  const change = changeInFile(new Draft(ours, invert(unsaved)), ours, content);
  if (change) return takeChangeInFile(document, change, winner);
  const batches = [...editing.batches.values()];
  const hasWork = unsaved.length + editing.pending.size > 0 || batches.some(({ steps }) => steps.length > 0);
  if (hasWork && winner !== 'theirs') {
    const message = 'The file now holds a different model, and this one has unsaved work.';
    return { cause: 'replaced', message, conflicts: [] };
  }
  editing.pending.dropAll('The file now holds a different model.');
  for (const batch of batches) editing.rollBackBatch(batch);
  return void document.absorb(replacement(ours, new ModelStore(content.records)), []);
}
