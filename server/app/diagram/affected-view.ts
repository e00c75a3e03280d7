import { featureOf, isDrawn, type Model, type Patch } from '@archloom/core/model';

/** The figures and lines of a view that a patch added or altered, themselves or through what they show. */
export function changedOnView(model: Model, viewId: string | undefined, patch: Patch): string[] {
  const drawn = patch.flatMap(({ id, before, after }) =>
    isDrawn(after) ? after : model.lookup((after ?? before)!.kind === 'view' ? 'referencedView' : 'concept', id),
  );
  return [...new Set(drawn.filter((record) => isDrawn(record) && record.view === viewId).map(({ id }) => id))];
}

/** Whether a patch can have changed the view in a way that `changedOnView` does not list. */
export function mayAffectView(viewId: string | undefined, patch: Patch, readsOtherRecords: boolean): boolean {
  return patch.some(({ id, before, after }) => {
    const record = (before ?? after)!;
    if (isDrawn(record)) return record.view === viewId;
    return id === viewId || record.kind === 'profile' || record.kind === 'image' || readsOtherRecords;
  });
}

/** A label expression can quote folders, the model and related concepts. */
export function hasLabelExpressions(model: Model, viewId: string | undefined): boolean {
  return (
    viewId !== undefined &&
    model.descendants(viewId).some((record) => featureOf(record, 'labelExpression') !== undefined)
  );
}
