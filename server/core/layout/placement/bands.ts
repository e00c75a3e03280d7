import type { Cells } from './board';
import type { Item } from './problem';

/** For each item, the first and the last row of its layer's band. */
export type Bands = Int32Array;

/** Shares out the rows that each container's content has now among its layers, from the top down. */
export function bandsOf(items: readonly Item[], cells: Cells): Bands {
  const bands = Int32Array.from({ length: 2 * items.length }, (_, at) => cells[1 + 2 * (at & 1)]!);
  const layerOf = (item: number): number => items[item]!.topLayer + items[item]!.bottomLayer;
  for (const { children } of items) {
    const layered = children.filter((child) => layerOf(child) >= 0).sort((a, b) => layerOf(a) - layerOf(b));
    const rows = layered.map((child) => cells[4 * child + 1]!).sort((a, b) => a - b);
    for (let first = 0, next; first < layered.length; first = next) {
      next = layered.findLastIndex((child) => layerOf(child) === layerOf(layered[first]!)) + 1;
      for (const child of layered.slice(first, next)) {
        if (first > 0) bands[2 * child] = rows[first]!;
        if (next < layered.length) bands[2 * child + 1] = Math.max(rows[next - 1]!, rows[next]! - 1);
      }
    }
  }
  return bands;
}

/** How many rows further from its band the item would be if it went `dy` rows down. */
export function strayingOf(bands: Bands, cells: Cells, item: number, dy: number): number {
  const above = bands[2 * item]! - cells[4 * item + 1]!;
  const below = cells[4 * item + 3]! - bands[2 * item + 1]!;
  return Math.max(0, above - dy, below + dy) - Math.max(0, above, below);
}
