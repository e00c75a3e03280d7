import { Draft, invert, Refusal, type Model, type Patch } from '@archloom/core/model';
import type { Conflict } from '@archloom/core/protocol';
import { atOnce } from '../../turns';
import { LARGE_PATCH } from '../../workspace/document';
import { sameEffect } from '../../workspace/field-changes';
import type { OpenModel } from '../../workspace/open-model';
import { conflictsOf, type PendingChange } from '../../workspace/pending-change';

export interface ChangeSetting {
  /** What its card says or, with `conflicts`, what its next one will. */
  readonly patch: Patch;
  /** What it would overwrite that was written after its card was made. */
  readonly conflicts?: readonly Conflict[];
  /** The model that it starts from. */
  readonly before: Model;
  /** What it does to that model, which may have moved on since a pending change's card was made. */
  readonly effect: Patch | Refusal;
}

function modelBeforeStep({ document: { model, history } }: OpenModel, changeId: string): Model {
  const draft = new Draft(model);
  const [done = [], undone = []] = [history.done, history.undone].map((steps) => {
    const at = steps.findIndex((step) => step.changeId === changeId);
    return at < 0 ? [] : steps.slice(at).reverse();
  });
  for (const { patch } of done) draft.apply(invert(patch));
  for (const { patch } of undone.slice(0, -1)) draft.apply(patch);
  return draft;
}

function settingAfter(open: OpenModel, earlier: readonly PendingChange[], change: PendingChange): ChangeSetting {
  const before = new Draft(open.document.model);
  // To work a large change out again would hold up the server.
  const effectOf = ({ proposal, patch }: PendingChange): Patch | Refusal =>
    patch.length > LARGE_PATCH ? patch : open.editing.pending.attempt(proposal, before);
  for (const other of earlier) {
    const effect = effectOf(other);
    if (!(effect instanceof Refusal)) before.apply(effect);
  }
  const effect = effectOf(change);
  const setting = { patch: change.patch, before, effect };
  if (effect instanceof Refusal || effect === change.patch || atOnce(sameEffect(effect, change.patch))) return setting;
  const conflicts = conflictsOf(change.patch, change.card.author, effect, open.document);
  return conflicts.length > 0 ? { ...setting, patch: effect, conflicts } : setting;
}

/** A step starts from the model of its time. A pending change starts from today's, with the changes that it builds on. */
export function settingOf(open: OpenModel, changeId: string): ChangeSetting {
  const { pending } = open.editing;
  const change = pending.find(changeId);
  if (!change) {
    const { patch } = open.change(changeId);
    return { patch, before: modelBeforeStep(open, changeId), effect: patch };
  }
  const needed = new Set([changeId]);
  for (const id of needed) for (const other of pending.find(id)?.card.dependsOn ?? []) needed.add(other);
  const earlier = pending.before(change);
  const foundations = earlier.filter(({ card }) => needed.has(card.changeId));
  const setting = settingAfter(open, foundations, change);
  // It may need a change that its card does not name yet, such as one that frees a name.
  return setting.effect instanceof Refusal ? settingAfter(open, earlier, change) : setting;
}
