import { centreOf } from '../../model';
import { clamp } from '../../scene';
import { across, endOf, even, extentOf, gapBetween, moved, type Axis } from '../boxes';
import { endIdsOf, Nesting, type LayoutEdge, type LayoutGraph, type LayoutNode } from '../graph';
import { FOOTHOLD, LOWEST_ELEMENT } from './lying-on';
import { evenSize, ownSize } from '../placement/blocks';
import { footroomOf, headroomOf, labelRoomsOf, widthForTitle, type Spacing } from '../placement/pack';

/** Along one axis: the middle of a figure, or a side of something that stretches. */
interface Mark {
  readonly node: LayoutNode;
  /** -1 for the start, 0 for the middle and 1 for the end. */
  readonly side: number;
  readonly place: number;
  /** Orders the marks in one place from the outside inward. */
  readonly depth: number;
  /** How far a figure reaches either way. */
  readonly reach: number;
  position: number;
}

/** Backdrops that overlap by up to twice this are taken to adjoin. */
const SLIP = 4;
/** Marks this close are in line. */
const IN_LINE = 2;
/** A figure that was drawn this much longer than it need be, along this many lines, stays stretched along them. */
const BUS = { stretch: 3, lines: 2 };
const AXES = ['x', 'y'] as const;

/**
 * Sizes figures and evens out the distances, and keeps the order of all middles and borders along both axes. So each
 * figure stays on the same backdrops, however those cross. The nodes come parents first, and the result starts near 0,0.
 */
export function tidied(nodes: readonly LayoutNode[], graph: LayoutGraph, spacing: Spacing): LayoutNode[] {
  const nesting = new Nesting(nodes);
  const borders = nodes.filter(({ crossed }) => crossed);
  // A container that no border runs through is tidied on its own, and then moves as one.
  const blocks = new Map<string, LayoutNode[]>();
  const outline = (node: LayoutNode): LayoutNode[] => {
    const content = nesting.children(node.id);
    const isWhole = node.fixed ?? AXES.every((axis) => !spansBorder(node, borders, axis));
    if (content.length === 0 || node.crossed || !isWhole) return [node, ...content.flatMap(outline)];
    const block = node.fixed ? nesting.subtree(node) : compacted(nesting.subtree(node), graph, spacing);
    blocks.set(node.id, block);
    return [{ ...node, fit: block[0] }];
  };
  const outer = nodes.filter(({ parent }) => !nesting.get(parent)).flatMap(outline);
  return compacted(outer, graph, spacing).flatMap((node) => {
    const block = blocks.get(node.id);
    return block?.map((inner) => moved(inner, node.x - block[0]!.x, node.y - block[0]!.y)) ?? node;
  });
}

function spansBorder(node: LayoutNode, lanes: readonly LayoutNode[], axis: Axis): boolean {
  return lanes.some(
    (lane) =>
      gapBetween(node, lane, across(axis)) < 0 &&
      [lane[axis], endOf(lane, axis)].some((side) => side > node[axis] + SLIP && side < endOf(node, axis) - SLIP),
  );
}

function compacted(nodes: readonly LayoutNode[], { edges, uniform }: LayoutGraph, spacing: Spacing): LayoutNode[] {
  const nesting = new Nesting(nodes);
  const isFrame = (node: LayoutNode): boolean => !!node.crossed || nesting.children(node.id).length > 0;
  const isBus = (node: LayoutNode, axis: Axis): boolean =>
    !uniform &&
    node[extentOf(axis)] >= BUS.stretch * Math.max(node.fit![extentOf(axis)], node[extentOf(across(axis))]) &&
    edges.filter(({ source, target }) => source === node.id || target === node.id).length >= BUS.lines;
  const along = (current: readonly LayoutNode[], axis: Axis): LayoutNode[] => {
    const marks = marksOf(current, axis, (node) => isFrame(node) || isBus(node, axis));
    const roomBetween = roomsAlong(axis, spacing, edges, isFrame);
    let line: Mark[] = [];
    marks.forEach((mark, at) => {
      let [least, isInLine] = [line[0]?.position ?? 0, mark.place - (line[0]?.place ?? -Infinity) <= IN_LINE];
      for (let earlier = 0; earlier < at; earlier++) {
        const other = marks[earlier]!;
        const room = roomBetween(other, mark);
        if (room === undefined) continue;
        least = Math.max(least, even(other.position + other.reach + room + mark.reach));
        if (earlier >= at - line.length) isInLine = false;
      }
      line = isInLine ? [...line, mark] : [mark];
      for (const member of line) member.position = least;
    });
    const placed = new Map(current.map((node) => [node.id, node]));
    for (const { node, side, position, reach } of marks) {
      const start = side > 0 ? placed.get(node.id)![axis] : position - reach;
      placed.set(node.id, { ...node, [axis]: start, [extentOf(axis)]: position + reach - start });
    }
    return [...placed.values()];
  };
  const sized = nodes.map((node) => ({ ...node, fit: evenSize(ownSize(node)) }));
  return along(along(sized, 'x'), 'y');
}

function marksOf(nodes: readonly LayoutNode[], axis: Axis, stretches: (node: LayoutNode) => boolean): Mark[] {
  const borders = nodes.filter(({ crossed }) => crossed);
  const ranges = new Map<string | undefined, { low: number; high: number; depth: number }>();
  const marks = nodes.flatMap((node): Mark[] => {
    const { low = -Infinity, high = Infinity, depth = 0 } = ranges.get(node.parent) ?? {};
    const mark = (side: number, place: number, reach = 0): Mark => {
      return { node, side, place: clamp(place, low, high), depth, reach, position: 0 };
    };
    const middle = centreOf(node)[axis];
    if (!stretches(node) && !(node.straddles && spansBorder(node, borders, axis)))
      return [mark(0, middle, node.fit![extentOf(axis)] / 2)];
    const half = Math.max(0, node[extentOf(axis)] / 2 - SLIP);
    const [start, end] = [mark(-1, middle - half), mark(1, middle + half)];
    ranges.set(node.id, { low: start.place, high: end.place, depth: depth + 1 });
    return [start, end];
  });
  return marks.sort((a, b) => a.place - b.place || a.side - b.side || a.side * (b.depth - a.depth));
}

/** The room that a mark needs after an earlier one; undefined if they are not in each other's way. */
function roomsAlong(
  axis: Axis,
  { gap, padding }: Spacing,
  edges: readonly LayoutEdge[],
  isFrame: (node: LayoutNode) => boolean,
): (earlier: Mark, later: Mark) => number | undefined {
  const labelRooms = labelRoomsOf(edges, axis);
  const linked = endIdsOf(edges);
  const faces = (a: LayoutNode, b: LayoutNode): boolean => {
    const aside = gapBetween(a, b, across(axis));
    if (a.parent === b.id || b.parent === a.id) return true;
    // Columns are settled first, so by now the distances across are the final ones.
    return axis === 'y' ? aside < padding / 2 : aside < (isFrame(a) && isFrame(b) ? -2 * SLIP : 0);
  };
  const leastExtentOf = (node: LayoutNode): number => {
    if (!isFrame(node)) return node.fit![extentOf(axis)];
    return Math.max(axis === 'x' ? widthForTitle(node) : 0, node.crossed ? LOWEST_ELEMENT + padding : 0);
  };
  return (earlier, later) => {
    const [a, b] = [earlier.node, later.node];
    if (a === b) return leastExtentOf(a);
    if (!faces(a, b)) return undefined;
    const distance = later.place - earlier.place;
    // A figure on a border keeps a good part of itself on either side.
    const straddler = [earlier, later].find(({ node, side }, at) => side === 2 * at - 1 && node.straddles);
    if (straddler && (straddler === earlier ? b : a).crossed) return FOOTHOLD;
    if (earlier.side < 0 && axis === 'y')
      return Math.max(headroomOf(a, padding), later.side > 0 ? footroomOf(b, padding) : 0);
    // A row's title stays clear of the first column.
    if (earlier.side < 0 && b.crossed && later.side < 0)
      return clamp(widthForTitle(a), padding, Math.max(padding, distance));
    if (later.side > 0 && axis === 'y') return footroomOf(b, padding);
    if (earlier.side < 0 || later.side > 0 || (a.crossed && b.crossed)) return padding;
    const usual = linked.has(a.id) || linked.has(b.id) ? gap : gap / 2;
    return Math.max(a.crossed || b.crossed ? padding : usual, labelRooms.get(`${a.id} ${b.id}`) ?? 0);
  };
}
