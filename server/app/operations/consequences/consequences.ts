import type { Patch } from '@archloom/core/model';
import type { Edit } from '../handler';
import { dropUnusedImages } from './drop-unused-images';
import { followRetargeting } from './follow-retargeting';
import { keepNestedRelationships } from './keep-nested-relationships';
import { refileRetyped } from './refile-retyped';
import { removeDependents } from './remove-dependents';
import { settleFigures } from './settle-figures';

export type Consequence = (edit: Edit, changes: Patch) => void;

/** What must follow from any operation, in order. Each sees what the handler and the earlier ones changed. */
const CONSEQUENCES: readonly Consequence[] = [
  followRetargeting,
  removeDependents,
  refileRetyped,
  keepNestedRelationships,
  settleFigures,
  dropUnusedImages,
];

/** `start` is the position in the transaction's writes at which the operation began. */
export function applyConsequences(edit: Edit, start: number): void {
  let changes: Patch = [];
  let seen = start;
  for (const consequence of CONSEQUENCES) {
    if (seen !== edit.model.writes.length) changes = edit.model.changesSince(start);
    seen = edit.model.writes.length;
    consequence(edit, changes);
  }
}
