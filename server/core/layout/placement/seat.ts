import { centreOf, type Box, type Point } from '../../model';
import { extentOf, type Axis } from '../boxes';
import type { Cells } from './board';
import { poolAxisOf } from './pools';
import type { Item } from './problem';

/** The board starts with this many cells for each that is taken. */
const ROOMINESS = 1.5;
/** A shape that is kept is at most this many times as wide as high. */
const LONGEST = 4;

/**
 * Gives each item free cells near its rough position, from the innermost containers outward. They fill `columnsPerRow`
 * times as many columns as rows, or keep the shape that they have.
 */
export function seat(
  items: readonly Item[],
  rough: readonly Point[],
  columnsPerRow: number | 'kept' = 1,
  roominess = ROOMINESS,
): Cells {
  const cells = new Int32Array(4 * items.length);
  const extent = (item: number, axis: number): number => extentIn(cells, item, axis);
  const area = (item: number): number => extent(item, 0) * extent(item, 1);

  for (let at = items.length - 1; at >= 0; at--) {
    const { children, columns, rows, node } = items[at]!;
    cells.set([0, 0, columns - 1, rows - 1], 4 * at);
    if (children.length === 0 || seatLanes(items, cells, at)) continue;

    const side = Math.sqrt(children.reduce((sum, child) => sum + area(child), 0) * (at === 0 ? roominess : 1));
    const rangeOf = (axis: Axis): number => {
      const values = children.map((child) => rough[child]![axis]);
      return Math.max(...values) - Math.min(...values) + 1;
    };
    const usual = columnsPerRow === 'kept' ? rangeOf('x') / rangeOf('y') : columnsPerRow;
    const aspect = node?.lane ? LONGEST ** (node.lane === 'y' ? 1 : -1) : usual;
    const shape = Math.sqrt(Math.min(LONGEST, aspect));
    const [width, height] = [side * shape, side / shape];
    const wishes = new Map(shareOut(children, { x: -width / 2, y: -height / 2, width, height }, rough, area));
    const corners = [...children]
      .sort((a, b) => area(b) - area(a))
      .map((child): [number, Point] => {
        const { x, y } = wishes.get(child)!;
        return [child, { x: x - extent(child, 0) / 2, y: y - extent(child, 1) / 2 }];
      });
    seatContent(items, cells, at, corners);
  }
  return cells;
}

/** Seats a pool's lanes in their order, each centred on the others. False if the item is no pool. */
export function seatLanes(items: readonly Item[], cells: Cells, pool: number): boolean {
  const axis = poolAxisOf(items[pool]!);
  if (axis === undefined) return false;
  let next = 0;
  const corners = items[pool]!.children.map((lane): [number, Point] => {
    const [along, aside] = [next, -(extentIn(cells, lane, 1 - axis) >> 1)];
    next += extentIn(cells, lane, axis);
    return [lane, axis === 0 ? { x: along, y: aside } : { x: aside, y: along }];
  });
  seatContent(items, cells, pool, corners);
  return true;
}

/** For a view without containers: gives each item in turn the free cells nearest to where it would have its corner. */
export function seatNear(items: readonly Item[], corners: Iterable<[item: number, corner: Point]>): Cells {
  const cells = Int32Array.from(items.flatMap(({ columns, rows }) => [0, 0, columns - 1, rows - 1]));
  seatContent(items, cells, 0, corners);
  return cells;
}

function seatContent(
  items: readonly Item[],
  cells: Cells,
  container: number,
  corners: Iterable<[number, Point]>,
): void {
  const taken = new Set<number>();
  const bounds = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [child, { x, y }] of corners) {
    const wish = { x: Math.round(x), y: Math.round(y) };
    moveInto(items, cells, child, takeNearest(taken, wish, extentIn(cells, child, 0), extentIn(cells, child, 1)));
    for (let k = 0; k < 4; k++) bounds[k] = (k < 2 ? Math.min : Math.max)(bounds[k]!, cells[4 * child + k]!);
  }
  cells.set(bounds, 4 * container);
}

function extentIn(cells: Cells, item: number, axis: number): number {
  return cells[4 * item + 2 + axis]! - cells[4 * item + axis]! + 1;
}

/** Moves an item with its content, so that its corner is in this cell. */
export function moveInto(items: readonly Item[], cells: Cells, item: number, { x, y }: Point): void {
  const offset = [x - cells[4 * item]!, y - cells[4 * item + 1]!];
  for (let k = 4 * item; k < 4 * (items[item]!.last + 1); k++) cells[k]! += offset[k & 1]!;
}

/** Halves the members and their room again and again, which evens out the distances and keeps neighbours together. */
function shareOut(
  members: readonly number[],
  room: Box,
  rough: readonly Point[],
  areaOf: (member: number) => number,
): [member: number, centre: Point][] {
  if (members.length === 1) return [[members[0]!, centreOf(room)]];
  const axis = room.width > room.height ? 'x' : 'y';
  const ordered = [...members].sort((a, b) => rough[a]![axis] - rough[b]![axis]);
  const first = ordered.slice(0, ordered.length >> 1);
  const total = (some: readonly number[]): number => some.reduce((sum, member) => sum + areaOf(member), 0);
  const whole = room[extentOf(axis)];
  const part = (whole * total(first)) / total(ordered);
  const rest = { ...room, [axis]: room[axis] + part, [extentOf(axis)]: whole - part };
  return [
    ...shareOut(first, { ...room, [extentOf(axis)]: part }, rough, areaOf),
    ...shareOut(ordered.slice(first.length), rest, rough, areaOf),
  ];
}

function takeNearest(taken: Set<number>, wish: Point, width: number, height: number): Point {
  const keyOf = (x: number, y: number, cell: number): number =>
    (y + Math.floor(cell / width)) * 0x4000 + x + (cell % width);
  for (let distance = 0; ; distance++)
    for (let dy = -distance; dy <= distance; dy++)
      for (const sign of [1, -1]) {
        const [x, y] = [wish.x + sign * (distance - Math.abs(dy)), wish.y + dy];
        let cell = 0;
        while (cell < width * height && !taken.has(keyOf(x, y, cell))) cell++;
        if (cell < width * height) continue;
        while (cell-- > 0) taken.add(keyOf(x, y, cell));
        return { x, y };
      }
}
