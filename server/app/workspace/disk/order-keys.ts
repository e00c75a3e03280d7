import { firstWhere } from '@archloom/core/basics';
import type { Model, ModelRecord } from '@archloom/core/model';
import { siblingKey } from '../merge/sibling-order';

type Anchor = readonly [journalled: number, read: number];

/**
 * A reader numbers records by their position in the file, and a journal holds the numbers of an earlier reading. This
 * gives journalled records the keys that put them in the same places in the new reading.
 */
export function orderTranslator(
  journalled: ReadonlyMap<string, ModelRecord | undefined>,
  lastOrder: number,
  file: Model,
): (record: ModelRecord) => number {
  // Keys are never pressed together, or a few restarts would use up their precision.
  const end: Anchor = [lastOrder + 1, Math.max(lastOrder, file.lastOrder) + 1];
  const anchorsByGroup = new Map<string, Anchor[]>();
  for (const [id, was] of journalled) {
    const read = file.get(id);
    if (!was || !read || read.parent !== was.parent) continue;
    const anchors = anchorsByGroup.get(siblingKey(was)) ?? [end];
    anchors.push([was.order, read.order]);
    anchorsByGroup.set(siblingKey(was), anchors);
  }
  for (const anchors of anchorsByGroup.values()) anchors.sort(([a], [b]) => a - b);

  return (record) => {
    const anchors = anchorsByGroup.get(siblingKey(record)) ?? [end];
    const at = firstWhere(anchors, ([key]) => key > record.order);
    const [below, above] = [anchors[at - 1], anchors[at]];
    const [key, read] = below ?? above!;
    return read + (record.order - key) * (below && above ? (above[1] - read) / (above[0] - key) : 1);
  };
}
