import type { ModelRecord } from '@archloom/core/model';
import { SHAPES } from './schema';

/** Where in an Archi file each thing is written. */

export type StoredRecord = Exclude<ModelRecord, { kind: 'image' }>;

const TAGS: Readonly<Record<StoredRecord['kind'], string>> = {
  model: 'archimate:model',
  folder: 'folder',
  element: 'element',
  relationship: 'element',
  view: 'element',
  figure: 'child',
  connection: 'sourceConnection',
  profile: 'profile',
};

export const tagOf = (record: StoredRecord): string => (record.xml?.asElement ? 'element' : TAGS[record.kind]);

/** Sorts into the file's own order. A name that the file lacked stays behind the one before it. */
export function inFileOrder<T>(
  items: readonly T[],
  nameOf: (item: T) => string,
  order: readonly string[] | undefined,
): readonly T[] {
  if (!order) return items;
  let rank = -1;
  return items
    .map((item) => ({ item, rank: (rank = order.includes(nameOf(item)) ? order.indexOf(nameOf(item)) : rank) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}

/** Siblings are written tag by tag, and in their order within each. */
export function placeAmongSiblings(
  parent: ModelRecord | undefined,
  record: ModelRecord,
): { rank: number; order: number } {
  if (!parent || parent.kind === 'image' || record.kind === 'image') return { rank: 0, order: record.order };
  const tags = inFileOrder(SHAPES[parent.kind].childTags, (name) => name, parent.xml?.childOrder);
  return { rank: tags.indexOf(tagOf(record)), order: record.order };
}
