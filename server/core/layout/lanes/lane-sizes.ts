import type { Size } from '../../model';
import { even } from '../boxes';
import { insetsOf, roomForLabel, widthForTitle } from '../placement/pack';
import type { Range } from '../placement/table';
import { JUNCTION_PITCH } from '../routing/tracks';
import type { Floor } from './floor';
import { offsetsOf, PITCH, runsIn, tracksOf, type Leeway, type Run } from './lane-tracks';
import { CELL, GAP, isElastic } from './lanes';

/** Between a line and a figure's corner; and between a line and a figure beside it, which is the room for an arrowhead. */
const [CORNER_ROOM, SIDE_ROOM] = [7, 17];
const LEAST_CELL = 16;

/** Along one axis, in pixels: where each item is, and where each run that crosses the axis is. */
export interface Measures {
  readonly ranges: readonly Range[];
  readonly runs: ReadonlyMap<Run, number>;
}

interface Lane {
  readonly kind: number;
  readonly runs: readonly Run[];
  /** The extent of the figures in it. */
  content: number;
  /** What a container's title or walls take from either side. */
  before: number;
  after: number;
  /** What lies between those two. */
  width: number;
}

const extentOf = ({ width, height }: Size, axis: number): number => (axis === 0 ? width : height);
const marginOf = (kind: number): number => (kind === CELL ? CORNER_ROOM : SIDE_ROOM);

export function measure(floor: Floor, axis: number): Measures {
  const { items } = floor.problem;
  const { first, last } = floor.lanes[axis]!;
  const lanes = sizedLanes(floor, axis);
  const starts = [0];
  for (const { before, width, after } of lanes) starts.push(starts.at(-1)! + before + width + after);
  const middleOf = (lane: number): number => starts[lane]! + lanes[lane]!.before + lanes[lane]!.width / 2;

  const ranges = items.map((item, at): Range => {
    const [from, to] = [first[at]!, last[at]!];
    if (!item.block) return { start: starts[from]!, end: starts[to + 1]! };
    const own = extentOf(item.block, axis);
    const fills = isElastic(item) && (from !== to || item.widest === 0);
    const start = middleOf(from) - Math.floor(Math.min(lanes[from]!.content, fills ? Infinity : own) / 2);
    return { start, end: Math.max(start + own, fills ? middleOf(to) + lanes[to]!.content / 2 : start) };
  });

  const places = lanes.flatMap(({ kind, runs, width }, lane) => {
    const middle = middleOf(lane);
    const leewayOf = ({ ports }: Run): Leeway => {
      const isJunction = (port: number): boolean => items[port]!.node?.kind === 'junction';
      const reaches = ports
        .filter((port) => items[port]!.block)
        .map((port) => {
          const half = Math.min(middle - ranges[port]!.start, ranges[port]!.end - middle);
          return Math.max(half / 2, half - (isJunction(port) ? 1 : CORNER_ROOM));
        });
      const reach = Math.min(width / 2 - marginOf(kind), ...reaches);
      return { low: -reach, width: ports.some(isJunction) ? JUNCTION_PITCH : PITCH };
    };
    const leeways = new Map(runs.map((run) => [run, leewayOf(run)]));
    const offsets = offsetsOf(runs, floor.lanes[1 - axis]!.kinds.length, (run) => leeways.get(run)!);
    return runs.map((run, at) => [run, Math.round(middle + offsets[at]!)] as const);
  });
  return { ranges, runs: new Map(places) };
}

/** Each lane is as wide as its figures, its lines and their labels need. */
function sizedLanes(floor: Floor, axis: number): Lane[] {
  const { items, links, spacing, cell } = floor.problem;
  const { kinds, first, last } = floor.lanes[axis]!;
  const other = floor.lanes[1 - axis]!;
  const lanes = kinds.map((kind, lane): Lane => ({
    kind,
    runs: runsIn(floor, axis, lane),
    content: LEAST_CELL,
    before: 0,
    after: 0,
    width: 0,
  }));
  items.forEach(({ block, node }, at) => {
    const [start, end] = [lanes[first[at]!]!, lanes[last[at]!]!];
    if (block)
      for (const lane of [start, end])
        lane.content = Math.max(lane.content, even(extentOf(start === end ? block : cell, axis)));
    else if (node) {
      const [before, after] = insetsOf(node, axis === 0 ? 'x' : 'y', spacing.padding);
      start.before = Math.max(start.before, before - spacing.padding);
      end.after = Math.max(end.after, after - spacing.padding);
    }
  });
  for (const lane of lanes) {
    const { kind, runs, content } = lane;
    const forLines = runs.length === 0 ? 0 : (tracksOf(runs) - 1) * PITCH + 2 * marginOf(kind);
    lane.width = even(Math.max(forLines, kind === CELL ? content : kind === GAP ? spacing.gap : spacing.padding));
  }

  /** The lanes of one kind, from `start` to `end`, share out what those lack together. */
  const widen = (start: number, end: number, needed: number, kind: number): void => {
    const spanned = lanes.slice(start, end + 1);
    const lack = spanned.reduce((left, { width }) => left - width, needed);
    const chosen = lack > 0 ? spanned.filter((lane) => lane.kind === kind) : [];
    for (const lane of chosen) lane.width += even(lack / chosen.length);
  };
  for (const { from, to, label } of links) {
    const [start, end] = [Math.min(last[from]!, last[to]!) + 1, Math.max(first[from]!, first[to]!) - 1];
    const faces = Math.max(other.first[from]!, other.first[to]!) <= Math.min(other.last[from]!, other.last[to]!);
    if (label && faces && start <= end) widen(start, end, roomForLabel(label, axis === 0 ? 'x' : 'y'), GAP);
  }
  items.forEach(({ block, node }, at) => {
    if (block) widen(first[at]! + 1, last[at]!, extentOf(block, axis) - lanes[first[at]!]!.content, GAP);
    else if (node && axis === 0) widen(first[at]!, last[at]!, widthForTitle(node), CELL);
  });
  return lanes;
}
