import { centreOf } from '../../model';
import { across, endOf, extentOf, gapBetween, type Axis } from '../boxes';
import type { LayoutNode } from '../graph';
import { insetsOf, labelRoomsOf } from '../placement/pack';
import { asContainer, withBox } from '../scene-graph';
import type { Canvas } from './canvas';

/** What moves as one along an axis: a figure without content, or one side of a container. */
interface Mark {
  readonly node: LayoutNode;
  readonly opens: boolean;
  readonly closes: boolean;
  /** Marks at the same place are in line. */
  readonly place: number;
  shift: number;
  /** How many marks have to be settled before this one. */
  waiting: number;
}

/** Is told that a mark has to shift by at least `more` than the one in hand. */
type Push = (mark: Mark, more: number) => void;

const IN_LINE = 2;

/** Moves siblings, and what they hold, apart until each has its room. What was in line stays so, however it is nested. */
export function spread(canvas: Canvas, siblings: readonly LayoutNode[]): void {
  const containers = withContent(canvas, siblings).filter(({ id }) => canvas.content(id).length > 0);
  canvas.put(containers.map((node) => withBox(asContainer(node), node)));
  for (const axis of ['x', 'y'] as const) {
    const marks = marksOf(canvas, siblings, axis);
    sweep([...new Set([...marks.values()].flat())], pushesAmong(canvas, marks, axis));
    for (const [{ node, shift }, end] of marks.values()) {
      const extent = node[extentOf(axis)] + end.shift - shift;
      if (node.fixed) canvas.move(node, axis === 'x' ? shift : 0, axis === 'y' ? shift : 0);
      else canvas.put([withBox(node, { ...node, [axis]: node[axis] + shift, [extentOf(axis)]: extent })]);
    }
  }
  canvas.settle(siblings);
}

const withContent = (canvas: Canvas, nodes: readonly LayoutNode[]): LayoutNode[] =>
  nodes.flatMap(({ id }) => [canvas.get(id), ...withContent(canvas, canvas.content(id))]);

type Marks = ReadonlyMap<string, readonly [start: Mark, end: Mark]>;

/** A figure is in line by its middle, unless more figures share its near or its far side. */
function marksOf(canvas: Canvas, siblings: readonly LayoutNode[], axis: Axis): Marks {
  const nodes = withContent(canvas, siblings);
  const isLeaf = ({ id }: LayoutNode): boolean => canvas.content(id).length === 0;
  const placesOf = (node: LayoutNode): number[] => [centreOf(node)[axis], node[axis], endOf(node, axis)];
  const shared = [0, 1, 2].map(() => new Map<number, number>());
  for (const node of nodes.filter(isLeaf))
    placesOf(node).forEach((place, at) => shared[at]!.set(place, (shared[at]!.get(place) ?? 0) + 1));

  return new Map(
    nodes.map((node): [string, [Mark, Mark]] => {
      const mark = (place: number, opens: boolean, closes: boolean): Mark => ({
        node,
        place,
        opens,
        closes,
        shift: 0,
        waiting: 0,
      });
      if (!isLeaf(node)) return [node.id, [mark(node[axis], true, false), mark(endOf(node, axis), false, true)]];
      const counts = placesOf(node).map((place, at) => shared[at]!.get(place)!);
      const whole = mark(placesOf(node)[counts.indexOf(Math.max(...counts))]!, true, true);
      return [node.id, [whole, whole]];
    }),
  );
}

/** A container's start pushes its content, and a figure's end pushes its container's end and the siblings that it faces. */
function pushesAmong(canvas: Canvas, marks: Marks, axis: Axis): (mark: Mark, push: Push) => void {
  const { gap, padding } = canvas.spacing;
  const labelRooms = labelRoomsOf(canvas.graph.edges, axis);
  const families = new Map<string | undefined, Mark[]>();
  for (const [start] of marks.values()) {
    if (!families.has(start.node.parent)) families.set(start.node.parent, []);
    families.get(start.node.parent)!.push(start);
  }
  for (const family of families.values()) family.sort((a, b) => centreOf(a.node)[axis] - centreOf(b.node)[axis]);

  return ({ node, opens, closes }, push) => {
    for (const child of (opens && families.get(node.id)) || [])
      push(child, node[axis] + insetsOf(node, axis, padding)[0] - child.node[axis]);
    if (!closes) return;
    const outer = node.parent === undefined ? undefined : marks.get(node.parent)?.[1];
    if (outer) push(outer, endOf(node, axis) + insetsOf(outer.node, axis, padding)[1] - endOf(outer.node, axis));
    const family = families.get(node.parent)!;
    for (const next of family.slice(family.indexOf(marks.get(node.id)![0]) + 1)) {
      const aside = gapBetween(node, next.node, across(axis));
      const facing = axis === 'x' ? aside < 0 && gapBetween(node, next.node, 'x') >= aside : aside < gap / 2;
      if (!facing) continue;
      const room = Math.max(gap, labelRooms.get(`${node.id} ${next.node.id}`) ?? 0);
      push(next, endOf(node, axis) + room - next.node[axis]);
    }
  };
}

/** Settles the marks from the start of the axis on. Each shifts at least as far as the last, so no distance shrinks. */
function sweep(marks: readonly Mark[], pushesOf: (mark: Mark, push: Push) => void): void {
  for (const mark of marks) pushesOf(mark, (next) => next.waiting++);
  let left = marks.toSorted((a, b) => a.place - b.place);
  for (let shift = 0; left.length > 0;) {
    const ready = left.filter(({ waiting }) => waiting === 0);
    const line = new Set(ready.filter(({ place }) => place - ready[0]!.place < IN_LINE));
    for (const mark of line) shift = Math.max(shift, Math.ceil(mark.shift));
    for (const mark of line) {
      mark.shift = shift;
      pushesOf(mark, (next, more) => {
        next.waiting--;
        next.shift = Math.max(next.shift, mark.shift + more);
      });
    }
    left = left.filter((mark) => !line.has(mark));
  }
}
