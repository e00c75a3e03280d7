import type { Work } from '../../basics';
import { boxBetween, encloses, type Box, type Point } from '../../model';
import { grown } from '../../scene';
import { across, cross, endOf, lengthInside, lengthOf, spatialIndex } from '../boxes';
import { strokesOf, type Axis, type Stroke } from '../boxes';
import { isOpen, Nesting, titleBoxOf, type LayoutEdge, type LayoutGraph, type LayoutNode } from '../graph';
import type { Fault, FaultKind } from './faults';

/** Lines this close read as one, if they stay so for this long. */
const [TOGETHER, STRETCH] = [2, 10];
/** A step aside shorter than this looks like a slip of the hand. */
const SHORTEST_JOG = 6;
/** Slants up to 5 degrees or 3 pixels pass for level. */
const [SLANT, SLANT_PIXELS] = [0.087, 3];

/** The faults of lines, among themselves and against boxes. Two lines that cross twice are listed twice. */
export function* lineFaults({ nodes, edges }: LayoutGraph): Work<Fault[]> {
  const faults: Fault[] = [];
  const nesting = new Nesting(nodes);
  const nodesNear = spatialIndex(nodes, (node) => node);
  const parts = edges.flatMap((edge, line) => straightParts(edge.points).map((stroke) => ({ edge, line, stroke })));
  const partsNear = spatialIndex(parts, ({ stroke }) => boxBetween(...stroke));
  const seen = new Set<string>();
  const note = (kind: FaultKind, ...ids: string[]): void => {
    const key = [kind, ...ids].join('\n');
    if (!seen.has(key)) faults.push({ kind, ids });
    seen.add(key);
  };

  for (const { edge, line, stroke } of parts) {
    yield;
    const reach = grown(boxBetween(...stroke), TOGETHER + 1);
    const ends = [nesting.get(edge.source), nesting.get(edge.target)].flatMap((end) => end ?? []);
    const isFork = ends.some((end) => end.kind === 'junction' && lengthInside(stroke, grown(end, 1)) > 0);
    if (!axisOf(stroke) && !isFork) note('diagonal', edge.id);
    for (const other of partsNear(reach)) {
      if (other.line >= line) continue;
      if (cross(stroke, other.stroke)) faults.push({ kind: 'crossing', ids: [other.edge.id, edge.id] });
      else if (runTogether(stroke, other.stroke) && !isFork) note('shared-track', other.edge.id, edge.id);
    }
    for (const node of nodesNear(reach)) {
      const title = titleBoxOf(node);
      if (!mayRunIn(node, edge, nesting) && lengthInside(stroke, grown(node, -1)) > 0)
        note('through', edge.id, node.id);
      else if (title && lengthInside(stroke, grown(title, -1)) > 0) note('line-on-title', edge.id, node.id);
      else if (bordersOf(node).some((border) => runTogether(stroke, border))) note('hugging', edge.id, node.id);
    }
  }
  for (const edge of edges) {
    if (zigzags(edge)) note('zigzag', edge.id);
    const isBuried = (id: string, { x, y }: Point): boolean => {
      const end = nesting.get(id);
      return !!end && end.kind !== 'junction' && Math.hypot(end.x + end.width / 2 - x, end.y + end.height / 2 - y) < 1;
    };
    if (isBuried(edge.source, edge.points[0]!) || isBuried(edge.target, edge.points.at(-1)!))
      note('buried-end', edge.id);
  }
  return faults;
}

/** Lanes, its ends, their containers, and whatever an end merely lies on, as one on another line does. */
function mayRunIn(node: LayoutNode, { source, target, points }: LayoutEdge, nesting: Nesting): boolean {
  const holds = (id: string, point: Point): boolean =>
    encloses(node, nesting.get(id) ?? boxBetween(point, point)) || nesting.lineage(id).includes(node);
  return isOpen(node) || holds(source, points[0]!) || holds(target, points.at(-1)!);
}

/** The strokes of a route, with those joined that go straight on. */
export function straightParts(points: readonly Point[]): Stroke[] {
  const parts: Stroke[] = [];
  for (const stroke of strokesOf(points).filter((candidate) => lengthOf(candidate) > 0.5)) {
    const last = parts.at(-1);
    if (last && lengthOf(last) + lengthOf(stroke) - lengthOf([last[0], stroke[1]]) < 0.05)
      parts[parts.length - 1] = [last[0], stroke[1]];
    else parts.push(stroke);
  }
  return parts;
}

/** The axis that a stroke runs along, unless it is slanted. */
function axisOf([from, to]: Stroke): Axis | undefined {
  const [dx, dy] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
  return Math.min(dx, dy) >= Math.max(SLANT_PIXELS, SLANT * Math.max(dx, dy)) ? undefined : dx > dy ? 'x' : 'y';
}

function runTogether(a: Stroke, b: Stroke): boolean {
  const axis = axisOf(a);
  if (!axis)
    return (
      lengthOf([a[0], b[0]]) + lengthOf([a[1], b[1]]) < 2 * TOGETHER ||
      lengthOf([a[0], b[1]]) + lengthOf([a[1], b[0]]) < 2 * TOGETHER
    );
  const box = boxBetween(...a);
  const lane = { ...box, [across(axis)]: box[across(axis)] - TOGETHER };
  const wide =
    axis === 'x' ? { ...lane, height: box.height + 2 * TOGETHER } : { ...lane, width: box.width + 2 * TOGETHER };
  return axisOf(b) === axis && lengthInside(b, wide) >= STRETCH;
}

function bordersOf(box: Box): Stroke[] {
  const [{ x, y }, right, bottom] = [box, endOf(box, 'x'), endOf(box, 'y')];
  const corners = [box, { x: right, y }, { x: right, y: bottom }, { x, y: bottom }, box];
  return strokesOf(corners);
}

function zigzags({ points }: LayoutEdge): boolean {
  const parts = straightParts(points);
  const agreement = ([a, b]: Stroke, [c, d]: Stroke): number =>
    ((b.x - a.x) * (d.x - c.x) + (b.y - a.y) * (d.y - c.y)) / lengthOf([a, b]) / lengthOf([c, d]);
  return parts.some((part, at) => {
    const [next, afterNext] = [parts[at + 1], parts[at + 2]];
    if (!next) return false;
    return (
      agreement(part, next) < -0.9 ||
      (!!afterNext && lengthOf(next) < SHORTEST_JOG && Math.abs(agreement(part, afterNext)) > 0.9)
    );
  });
}
