import { centreOf, ORIGIN, overlaps, type Box, type Point } from '@archloom/core/model';
import Flatbush from 'flatbush';
import type { StatedRoute } from '../drawing';
import { checkNesting } from '../model-builder';
import { originOf, placeText } from './cell-data';
import type { Cell } from './cells';

/** A shape may stick out of its container, and a line stop short of a shape, by this much. */
const SLACK = 4;
const LABEL = { width: 100, height: 20 };

/** Where the cells of one page lie. */
export class PageGeometry {
  private readonly boxes = new Map<Cell, Box>();

  constructor(private readonly cells: ReadonlyMap<string | undefined, Cell>) {}

  /** In page coordinates. */
  boxOf(cell: Cell, depth = 0): Box {
    checkNesting(depth, 'shapes');
    if (!this.boxes.has(cell)) {
      const parent = this.frameOf(cell, depth);
      const { x, y, width, height } = cell.box;
      const offset = cell.points.get('offset') ?? ORIGIN;
      const corner = cell.relative ? { x: x * parent.width + offset.x, y: y * parent.height + offset.y } : { x, y };
      this.boxes.set(cell, {
        x: parent.x + corner.x,
        y: parent.y + corner.y,
        width: Math.max(width, 1),
        height: Math.max(height, 1),
      });
    }
    return this.boxes.get(cell)!;
  }

  /** A point of an edge, in page coordinates. */
  pointOf(edge: Cell, { x, y }: Point): Point {
    const frame = this.frameOf(edge, 0);
    return { x: x + frame.x, y: y + frame.y };
  }

  /** A search for those of `shapes` that lie at a point. */
  finder(shapes: readonly Cell[]): (point: Point) => Cell[] {
    if (shapes.length === 0) return () => [];
    const index = new Flatbush(shapes.length);
    for (const { x, y, width, height } of shapes.map((cell) => this.boxOf(cell)))
      index.add(x - SLACK, y - SLACK, x + width + SLACK, y + height + SLACK);
    index.finish();
    return ({ x, y }) => index.search(x, y, x, y).map((at) => shapes[at]!);
  }

  /** A figure has its name inside, so it also takes the room of a label that stands above or below the shape. */
  boxWithLabel(cell: Cell): Box {
    const box = this.boxOf(cell);
    const side = cell.label && cell.style.get('verticalLabelPosition');
    if (side !== 'top' && side !== 'bottom') return box;
    const width = Math.max(box.width, LABEL.width);
    const y = side === 'top' ? box.y - LABEL.height : box.y;
    return { x: box.x - (width - box.width) / 2, y, width, height: box.height + LABEL.height };
  }

  /** The container of each shape that has one: its parent cell, or else the smallest shape that encloses it. */
  containers(shapes: readonly Cell[], canHold: (cell: Cell) => boolean): Map<Cell, Cell> {
    const found = new Map<Cell, Cell>();
    const holders = shapes.filter(canHold);
    const shapesAt = this.finder(holders);
    const area = (cell: Cell): number => this.boxOf(cell).width * this.boxOf(cell).height;
    const holding = new Set(holders);
    const isInside = (inner: Cell | undefined, outer: Cell): boolean =>
      !!inner && (inner === outer || isInside(found.get(inner), outer));
    const unplaced = shapes.filter((shape) => {
      const parent = this.cells.get(shape.parent);
      const isAsWritten = originOf(shape)?.place === placeText(shape.parent, shape.box);
      const touches = parent && overlaps(this.boxOf(shape), this.boxOf(parent));
      if (parent && holding.has(parent) && (isAsWritten || touches)) found.set(shape, parent);
      return !isAsWritten && !found.has(shape);
    });
    for (const shape of unplaced) {
      const { x, y, width, height } = this.boxOf(shape);
      const around = shapesAt({ x, y }).filter((holder) => {
        const box = this.boxOf(holder);
        const reaches = box.x + box.width + SLACK >= x + width && box.y + box.height + SLACK >= y + height;
        return reaches && !holder.collapsed && area(holder) > area(shape) * 1.1 && !isInside(holder, shape);
      });
      if (around.length > 0)
        found.set(
          shape,
          around.reduce((a, b) => (area(b) < area(a) ? b : a)),
        );
    }
    return found;
  }

  private frameOf(cell: Cell, depth: number): Box {
    const parent = this.cells.get(cell.parent);
    return parent?.kind === 'vertex' ? this.boxOf(parent, depth + 1) : { ...ORIGIN, width: 0, height: 0 };
  }
}

type Axis = 'x' | 'y';
const SIZE = { x: 'width', y: 'height' } as const;
const other = (axis: Axis): Axis => (axis === 'x' ? 'y' : 'x');
const spans = (box: Box, axis: Axis, value: number): boolean =>
  box[axis] <= value && value <= box[axis] + box[SIZE[axis]];
const gap = (a: Box, b: Box, axis: Axis): number =>
  Math.max(a[axis] - b[axis] - b[SIZE[axis]], b[axis] - a[axis] - a[SIZE[axis]]);

/** A point that the style fixes on a box, with the direction in which the line leaves it. */
function portOf({ style }: Cell, name: 'exit' | 'entry', box: Box): { point: Point; along: Axis } | undefined {
  const [u = NaN, v = NaN] = ['X', 'Y'].map((axis) => parseFloat(style.get(name + axis) ?? ''));
  if (!(Math.abs(u + v) < 10)) return undefined;
  return {
    point: { x: box.x + u * box.width, y: box.y + v * box.height },
    along: Math.abs(u - 0.5) > Math.abs(v - 0.5) ? 'x' : 'y',
  };
}

/** draw.io stores no corners for its right-angled styles, but works them out. This gives the same for the usual cases. */
export function routeOf(edge: Cell, source: Box, target: Box, waypoints: readonly Point[]): StatedRoute {
  const [exit, entry] = [portOf(edge, 'exit', source), portOf(edge, 'entry', target)];
  const stated = { start: exit?.point, end: entry?.point };
  const kind = edge.style.get('edgeStyle') ?? 'none';
  if (!/^(elbow|orthogonal|segment|entityRelation)/.test(kind)) return { ...stated, bends: waypoints };
  const [from, to] = [exit?.point ?? centreOf(source), entry?.point ?? centreOf(target)];
  const at = (axis: Axis, value: number, { x, y }: Point): Point => (axis === 'x' ? { x: value, y } : { x, y: value });

  // draw.io stores points inside the ends to say where a line leaves them, and draws no bend there.
  const ends = overlaps(source, target) && !kind.startsWith('elbow') && waypoints.length > 0 ? [] : [source, target];
  const isOutside = ({ x, y }: Point): boolean => !ends.some((box) => spans(box, 'x', x) && spans(box, 'y', y));

  if (kind.startsWith('elbow') || !waypoints.some(isOutside)) {
    const preferred = kind.startsWith('elbow') ? (edge.style.get('elbow') === 'vertical' ? 'y' : 'x') : undefined;
    const widest = gap(source, target, 'x') > gap(source, target, 'y') ? 'x' : 'y';
    const along =
      exit?.along ??
      entry?.along ??
      (preferred && (waypoints[0] ?? gap(source, target, preferred) > 0) ? preferred : widest);
    if (exit && entry && exit.along !== entry.along) return { ...stated, bends: [at(along, to[along], from)] };
    const across = other(along);
    const level = exit?.point[across] ?? entry?.point[across] ?? waypoints[0]?.[across];
    const facing = gap(source, target, along) > 0 && !(exit && entry && Math.abs(from[across] - to[across]) > 2);
    if (facing && level === undefined && gap(source, target, across) < 0) return { bends: [] };
    if (facing && level !== undefined && spans(source, across, level) && spans(target, across, level))
      return {
        start: at(across, level, nearSide(source, target, along)),
        bends: [],
        end: at(across, level, nearSide(target, source, along)),
      };
    const middle =
      waypoints[0]?.[along] ?? (nearSide(source, target, along)[along] + nearSide(target, source, along)[along]) / 2;
    const bends = [at(along, middle, from), at(along, middle, to)];
    return { ...stated, bends: bends.filter(isOutside) };
  }

  const isLevel = (box: Box, { x, y }: Point): boolean => spans(box, 'x', x) || spans(box, 'y', y);
  const points = [
    ...(isLevel(source, waypoints[0]!) ? [] : [from]),
    ...waypoints,
    ...(isLevel(target, waypoints.at(-1)!) ? [] : [to]),
  ];
  const bends = points.flatMap((point, index) => {
    const last = points[index - 1];
    const corner =
      last && Math.abs(last.x - point.x) > 1 && Math.abs(last.y - point.y) > 1 ? [{ x: point.x, y: last.y }] : [];
    return point === from || point === to ? corner : [...corner, point];
  });
  return { ...stated, bends: bends.filter(isOutside) };
}

/** The middle of the side of `box` that faces `toward` along an axis. */
function nearSide(box: Box, toward: Box, axis: Axis): Point {
  return {
    ...centreOf(box),
    [axis]: centreOf(toward)[axis] > centreOf(box)[axis] ? box[axis] + box[SIZE[axis]] : box[axis],
  };
}
