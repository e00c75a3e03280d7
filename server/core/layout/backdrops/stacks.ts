import { centreOf, unionOf, type Box } from '../../model';
import { across, extentOf, gapBetween, type Axis } from '../boxes';
import type { LayoutNode } from '../graph';

/** Lanes, in their order along the axis. */
export interface Stack<B> {
  readonly axis: Axis;
  readonly lanes: readonly B[];
}

/** The unseen container of a stack. */
export function poolNode(id: string, { axis, lanes }: Stack<Box>): LayoutNode {
  return { id, kind: 'other', pool: axis, ...unionOf(lanes)! };
}

/** Neighbouring lanes overlap by at most this share of the thinner one. */
const MOST_OVERLAP = 0.25;

/**
 * Cuts the boxes apart along straight lines, and then the pieces in turn. The pieces of each cut are a stack, of which
 * `poolOf` makes one box. Returns the outermost.
 */
export function pooled<B extends Box>(boxes: readonly B[], poolOf: (stack: Stack<B>) => B): B {
  if (boxes.length === 1) return boxes[0]!;
  const [rows, columns] = [piecesAlong(boxes, 'y'), piecesAlong(boxes, 'x')];
  const axis = meritOf(columns, 'x') > meritOf(rows, 'y') ? 'x' : 'y';
  const cut = axis === 'x' ? columns : rows;
  // Where no straight line parts them, the first is taken off.
  const pieces = cut.length > 1 ? cut : [cut[0]!.slice(0, 1), cut[0]!.slice(1)];
  return poolOf({ axis, lanes: pieces.map((piece) => pooled(piece, poolOf)) });
}

function piecesAlong<B extends Box>(boxes: readonly B[], axis: Axis): B[][] {
  const collide = (a: Box, b: Box): boolean =>
    -gapBetween(a, b, axis) > MOST_OVERLAP * Math.min(a[extentOf(axis)], b[extentOf(axis)]);
  const pieces: B[][] = [];
  for (const box of boxes.toSorted((a, b) => centreOf(a)[axis] - centreOf(b)[axis])) {
    const first = pieces.findIndex((piece) => piece.some((other) => collide(box, other)));
    pieces.push([...(first < 0 ? [] : pieces.splice(first).flat()), box]);
  }
  return pieces;
}

/** How far the pieces run side by side. */
function meritOf(pieces: readonly (readonly Box[])[], axis: Axis): number {
  if (pieces.length < 2) return -Infinity;
  const boxes = pieces.map((piece) => unionOf(piece)!);
  return boxes.slice(1).reduce((sum, box, at) => sum - gapBetween(box, boxes[at]!, across(axis)), 0);
}
