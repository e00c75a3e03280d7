import { typeLabel } from '@archloom/core/language';
import { describe, isDrawn, quote, type Model, type ModelRecord } from '@archloom/core/model';
import type { MergeConflict } from '@archloom/core/protocol';
import { valueOf, type FieldChange } from '../field-changes';
import { fieldName, geometryText, valueText } from '../field-words';

export function objectText(model: Model, record: ModelRecord): string {
  if (!isDrawn(record)) return describe(model, record);
  const { kind, concept = '', view, xml } = record;
  // One file of a coArchi repository knows what it shows only by type and id.
  const type = model.get(concept) ? undefined : xml?.missingTypes?.[concept];
  const what = type ? `${kind} of ${typeLabel(type)} ${concept}` : describe(model, record);
  return `${what} on view ${quote(model.get(view)?.name)}`;
}

export const conflictField = (change: FieldChange): string =>
  change.field === 'parent' ? 'container' : fieldName(change);

/** One side's value in words. Text is given whole, since two long texts may differ only near their ends. */
export function sideValue(model: Model, record: ModelRecord, change: FieldChange): string {
  const geometry = geometryText(model, record, change.field);
  if (geometry) return geometry;
  const value = valueOf(record, change);
  const texts = [value].flat();
  const isLong = texts.some((text) => typeof text === 'string' && quote(text) !== `"${text}"`);
  return isLong ? texts.map((text) => JSON.stringify(text)).join(', ') : valueText(model, change.field, value);
}

export function mergeConflictText({ id, object, field, ours, theirs, outcome }: MergeConflict): string {
  return `${field ? `The ${field} of ` : ''}${object} (${id})\n  ours:   ${ours}\n  theirs: ${theirs}\n  merged: ${outcome}`;
}
