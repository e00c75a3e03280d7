import type { Cells } from './board';
import type { Item } from './problem';

/** The axis along which an item's children are lanes in a set order; undefined if it is no pool. */
export const poolAxisOf = ({ node }: Item): number | undefined => node?.pool && (node.pool === 'x' ? 0 : 1);

/** For each lane that follows another, the places in `Cells` of that one's end and of its own start. */
export function laneBordersOf(items: readonly Item[]): (readonly [end: number, start: number])[] {
  return items.flatMap((item) => {
    const axis = poolAxisOf(item);
    if (axis === undefined) return [];
    return item.children.slice(1).map((lane, at) => [4 * item.children[at]! + 2 + axis, 4 * lane + axis] as const);
  });
}

/** The cells with every lane as long as its pool. */
export function withFullLanes(items: readonly Item[], cells: Cells): Cells {
  const full = cells.slice();
  items.forEach((item, pool) => {
    const axis = poolAxisOf(item);
    if (axis === undefined) return;
    for (const lane of item.children)
      for (const side of [1 - axis, 3 - axis]) full[4 * lane + side] = full[4 * pool + side]!;
  });
  return full;
}
