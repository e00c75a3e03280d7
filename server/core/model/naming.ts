import { typeLabel } from '../language';
import { holdsContent } from './figure-types';
import type { Model } from './model';
import { isConcept, isDrawn, type ModelRecord } from './records';
import { onOneLine, shorten } from './text';

const DRAWN_NOUNS: Readonly<Record<string, string>> = {
  Group: 'group',
  Note: 'note',
  DiagramModelReference: 'view reference',
  DiagramModelImage: 'image',
  CanvasModelImage: 'image',
  SketchModelSticky: 'sticky',
  CanvasModelSticky: 'sticky',
  SketchModelActor: 'actor',
  CanvasModelBlock: 'block',
  DiagramModelConnection: 'line',
  CanvasModelConnection: 'line',
};

/** The record that a figure or connection stands for: its concept, the view it links to, or itself. */
export function subjectOf(model: Model, record: ModelRecord): ModelRecord {
  if (!isDrawn(record)) return record;
  return model.find(record.concept ?? (record.kind === 'figure' ? record.referencedView : undefined)) ?? record;
}

/** The type id that tools and the diagram show: a figure of an element has the element's type. */
export function shownType(model: Model, record: ModelRecord): string {
  if (isDrawn(record)) return model.find(record.concept, 'element', 'relationship')?.type ?? record.type;
  return 'type' in record ? record.type : record.kind;
}

/** The text that a person edits when they rename the record. */
export function labelOf(model: Model, record: ModelRecord): string {
  const subject = subjectOf(model, record);
  return (subject.kind === 'figure' && holdsContent(subject.type) ? subject.content : subject.name) ?? '';
}

export function quote(text: string | undefined): string {
  return `"${shorten(onOneLine(text), 80)}"`;
}

export function nounOf(record: ModelRecord): string {
  if (isConcept(record)) return typeLabel(record.type);
  if (isDrawn(record)) return DRAWN_NOUNS[record.type] ?? record.kind;
  return record.kind === 'profile' ? 'specialization' : record.kind;
}

/** A record in words, for messages and cards: `Serving "CRM" → "Sales"`. */
export function describe(model: Model, record: ModelRecord): string {
  if (isDrawn(record)) {
    const concept = model.find(record.concept, 'element', 'relationship');
    if (concept) return `${record.kind} of ${describe(model, concept)}`;
  }
  const label = record.kind === 'image' ? (record.name ?? record.id) : labelOf(model, record);
  if (record.kind !== 'relationship' && record.kind !== 'connection') return `${nounOf(record)} ${quote(label)}`;
  const [source, target] = [record.source, record.target].map((id) => {
    const end = model.find(id);
    return end ? (labelOf(model, end) ? quote(labelOf(model, end)) : `(${nounOf(end)})`) : '(missing)';
  });
  return `${nounOf(record)} ${source} → ${target}${label && ` (${quote(label)})`}`;
}
