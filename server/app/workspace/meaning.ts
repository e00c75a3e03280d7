import { compact, sameValue, type ModelRecord } from '@archloom/core/model';

/** What a file's layout decides, and no person: it follows whichever side changed it, and is never a conflict. */
export const LAYOUT = [
  'attributeOrder',
  'childOrder',
  'incoming',
  'implied',
  'asElement',
  'storedAs',
  'missingTypes',
  'duplicateOf',
];

/** The record without its order key and the traces of its file's layout. */
export function meaningOf(record: ModelRecord): ModelRecord {
  if (!record.xml && record.kind !== 'model') return { ...record, order: 0 };
  const attributes = Object.entries(record.xml?.attributes ?? {}).filter(([name]) => !name.startsWith('xmlns'));
  const xml = compact({
    attributes: attributes.length > 0 ? Object.fromEntries(attributes) : undefined,
    children: record.xml?.children,
  });
  const plain = { ...record, order: 0, xml: Object.keys(xml).length > 0 ? xml : undefined };
  return compact(plain.kind === 'model' ? { ...plain, form: undefined, version: undefined } : plain);
}

export function sameMeaning(a: ModelRecord, b: ModelRecord): boolean {
  return a === b || sameValue(meaningOf(a), meaningOf(b));
}
