import { unionOf, type Box, type Point, type Size } from '../../model';
import { even, type Axis } from '../boxes';
import type { LayoutEdge, LayoutNode } from '../graph';

/** The distances that a layout keeps. */
export interface Spacing {
  /** Between neighbouring boxes. */
  readonly gap: number;
  /** Between a container's border and what is in it. */
  readonly padding: number;
}

export const DEFAULT_SPACING: Spacing = { gap: 44, padding: 16 };

/** What a line's label needs beside itself, for the arrowhead and a bit of line. */
export const LABEL_MARGIN = 36;

const WIDEST_LABEL = 190;

/** The gap between two figures that shows the label of their line. A very long label is not worth all its width. */
export function roomForLabel({ width, height }: Size, axis: Axis): number {
  return Math.ceil(axis === 'x' ? Math.min(width, WIDEST_LABEL) : height) + LABEL_MARGIN;
}

/** The room that labels need between two figures, by their two ids with a space between, in either order. */
export function labelRoomsOf(edges: readonly LayoutEdge[], axis: Axis): Map<string, number> {
  const rooms = new Map<string, number>();
  for (const { source, target, label } of edges)
    for (const key of label ? [`${source} ${target}`, `${target} ${source}`] : [])
      rooms.set(key, Math.max(rooms.get(key) ?? 0, roomForLabel(label!, axis)));
  return rooms;
}

/** Where a layout starts on the view. */
export const MARGIN = 24;

/** Between a container's title and its content. */
const TITLE_GAP = 14;

/** The room that a container leaves above its content. */
export function headroomOf({ title, pool }: LayoutNode, padding: number): number {
  if (pool) return padding;
  const isOnTop = title && title.foot === undefined;
  return even(Math.max(padding + 8, isOnTop ? title.top + title.height + Math.min(padding, TITLE_GAP) : 0));
}

/** The room that it leaves below. */
export function footroomOf({ title, walls }: LayoutNode, padding: number): number {
  const least = padding + (walls?.bottom ?? 0);
  return title?.foot === undefined ? least : even(Math.max(least, title.foot + Math.min(padding, TITLE_GAP)));
}

/** The room that it leaves before and after its content. */
export function insetsOf(container: LayoutNode, axis: Axis, padding: number): [before: number, after: number] {
  if (axis === 'y') return [headroomOf(container, padding), footroomOf(container, padding)];
  return [padding + (container.walls?.left ?? 0), padding + (container.walls?.right ?? 0)];
}

/** The least width at which a container shows its title whole, beside an icon. */
export function widthForTitle({ title }: LayoutNode): number {
  return title ? even(title.width + (title.align === 0 ? 36 : 60)) : 0;
}

/** The container's box around content. Content that is narrower than the title sits in the middle. */
export function boxAround(container: LayoutNode, content: readonly Box[], padding: number): Box {
  const { x, y, width, height } = unionOf(content)!;
  const [[left, right], [top, bottom]] = [insetsOf(container, 'x', padding), insetsOf(container, 'y', padding)];
  const wide = even(Math.max(left + width + right, widthForTitle(container)));
  const spare = wide - left - width - right;
  return { x: x - left - Math.floor(spare / 2), y: y - top, width: wide, height: even(height + top + bottom) };
}

/** Rows of `columns` boxes, with each column as wide as its widest box. */
export function inTable(sizes: readonly Size[], columns: number, gap: number): Point[] {
  const [widths, heights]: [number[], number[]] = [[], []];
  sizes.forEach(({ width, height }, at) => {
    const [column, row] = [at % columns, Math.floor(at / columns)];
    widths[column] = Math.max(widths[column] ?? 0, width);
    heights[row] = Math.max(heights[row] ?? 0, height);
  });
  const startsOf = (extents: readonly number[]): number[] => {
    let next = 0;
    return extents.map((extent) => (next += extent + gap) - extent - gap);
  };
  const [xs, ys] = [startsOf(widths), startsOf(heights)];
  return sizes.map((_, at) => ({ x: xs[at % columns]!, y: ys[Math.floor(at / columns)]! }));
}

/** Fills rows in order, with a new row for each layer, at the width that wastes least and comes nearest to `aspect`. */
export function onShelves(
  boxes: readonly (Size & { readonly layer?: number })[],
  gap: number,
  aspect: number,
): Point[] {
  const fill = (limit: number): { points: Point[]; cost: number } => {
    let [x, y, width, height] = [0, 0, 0, 0];
    const points = boxes.map((box, at) => {
      if (at > 0 && (x + box.width > limit || box.layer !== boxes[at - 1]!.layer)) [x, y] = [0, height + gap];
      [width, height] = [Math.max(width, x + box.width), Math.max(height, y + box.height)];
      x += box.width + gap;
      return { x: x - box.width - gap, y };
    });
    const misfit = Math.log(width / height / aspect);
    return { points, cost: (width + gap) * (height + gap) * (1 + 0.22 * misfit * misfit) };
  };
  const ideal = Math.sqrt(aspect * boxes.reduce((sum, { width, height }) => sum + (width + gap) * (height + gap), 0));
  return [0.6, 0.7, 0.8, 0.9, 1, 1.1, 1.25, 1.4, 1.6, 2]
    .map((factor) => fill(ideal * factor))
    .reduce((best, tried) => (tried.cost < best.cost ? tried : best)).points;
}

/** In rows from the top, and from the left within a row. */
export function inReadingOrder<B extends Box>(boxes: readonly B[]): B[] {
  const rows: B[][] = [];
  for (const box of [...boxes].sort((a, b) => a.y - b.y)) {
    const first = rows.at(-1)?.[0];
    if (first && box.y < first.y + Math.min(first.height, box.height) / 2) rows.at(-1)!.push(box);
    else rows.push([box]);
  }
  return rows.flatMap((row) => row.sort((a, b) => a.x - b.x));
}
