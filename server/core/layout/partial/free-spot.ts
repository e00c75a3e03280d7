import { boxBetween, centreOf, overlaps, unionOf, type Box, type Point } from '../../model';
import { anchoredRoute, grown, orthogonalAnchor } from '../../scene';
import { cross, gapBetween, lengthInside, moved, sameBox, spatialIndex, strokesOf } from '../boxes';
import type { Axis, Stroke } from '../boxes';
import type { LayoutEdge, LayoutNode } from '../graph';
import { CONFLICT } from '../placement/conflicts';
import { waywardness } from '../placement/habits';
import { LABEL_MARGIN } from '../placement/pack';
import { LAYER_FIRMNESS } from '../placement/problem';
import type { Canvas } from './canvas';
import { shiftsToTry } from './spots';

/** In bends, as in a full placement. */
const COST = {
  pixel: 1 / 260,
  /** For standing on a line, which then has to be routed again. */
  onLine: 4,
  growth: 1 / 110_000,
  /** For making a container grow at all, and for each figure that it then pushes aside. */
  bursting: 8,
  pushing: 40,
  band: 6,
  straying: 1 / 4000,
  /** For each axis on which it is in line with no sibling. */
  askew: 0.8,
  /** For a straight line that misses the middle of its boxes, and for a sibling that is nearer than usual. */
  offCentre: 0.4,
  tight: 0.7,
  /** The most that one line pays for what is in its way, since the router can go round. */
  detour: 8,
  crampedLabel: 2.5,
} as const;

/**
 * How far to move a group of nodes, as one, to the free place where it fits in best. Nodes that are `absent` have no
 * place yet, and count for nothing.
 */
export function bestShift(canvas: Canvas, group: readonly LayoutNode[], absent: ReadonlySet<string>): Point {
  const own = new Map(group.map((node) => [node.id, node]));
  const isSettled = (id: string): boolean => !own.has(id) && !absent.has(id);
  const others = canvas.nodes.filter(({ id }) => isSettled(id));
  const { parent, layer } = group[0]!;
  const container = parent === undefined ? undefined : canvas.get(parent);
  const siblings = others.filter((node) => node.parent === parent);
  const box = unionOf(group)!;

  const ties = canvas.graph.edges.flatMap((edge) => {
    const [near, far] = own.has(edge.source) ? [edge.source, edge.target] : [edge.target, edge.source];
    if (!own.has(near) || !isSettled(far) || !canvas.nesting.get(far)) return [];
    const passable = new Set([near, far].flatMap((id) => canvas.nesting.lineage(id).map((node) => node.id)));
    return [{ edge, near: own.get(near)!, far: canvas.get(far), passable }];
  });
  const lines = canvas.graph.edges.filter(({ source, target }) => isSettled(source) && isSettled(target));
  const strokesNear = spatialIndex(
    lines.flatMap((edge) => strokesOf(routeNow(edge, canvas))),
    (stroke) => boxBetween(...stroke),
  );
  const nodesNear = spatialIndex(others, (node) => node);
  // A group has no layer, so what it holds says where the bands are.
  const around = siblings.flatMap((node) => (node.layer === undefined ? canvas.subtree(node) : node));
  const banded = around.filter(
    (node) => isSettled(node.id) && layer !== undefined && node.layer !== undefined && node.layer !== layer,
  );
  const content = unionOf(siblings);
  const origin = container ? canvas.innerCorner(container) : { x: -Infinity, y: -Infinity };

  const rules = { x: rulesOf(siblings, 'x'), y: rulesOf(siblings, 'y') };

  const outer = new Set(canvas.nesting.lineage(parent).map(({ id }) => id));
  /** A figure from elsewhere is in the way if it reaches into the container. The rest give way as that grows. */
  const isInWay = (node: LayoutNode, place: Box, clear: Box): boolean =>
    node.parent === parent
      ? overlaps(node, clear)
      : overlaps(node, place) && !outer.has(node.id) && !node.crossed && (!container || overlaps(node, container));

  /** For what is in a stroke's way. */
  const tollOf = (stroke: Stroke, passable: ReadonlySet<string>): number => {
    const reach = boxBetween(...stroke);
    let toll = CONFLICT.crossing * strokesNear(reach).filter((other) => cross(stroke, other)).length;
    for (const node of nodesNear(reach))
      if (!passable.has(node.id)) toll += lengthInside(stroke, node) > 0 ? CONFLICT.through : CONFLICT.beside;
    return toll;
  };

  /** It stops once past `limit`. */
  const costOf = (shift: Point, limit: number): number => {
    const place = moved(box, shift.x, shift.y);
    const clear = grown(place, canvas.spacing.gap / 2);
    if (place.x < origin.x || place.y < origin.y) return Infinity;
    if (nodesNear(clear).some((node) => isInWay(node, place, clear))) return Infinity;
    let cost = COST.straying * Math.hypot(shift.x, shift.y) + (place.x < 0 || place.y < 0 ? 1 : 0);
    const [middle, roomy] = [centreOf(place), grown(place, 0.8 * canvas.spacing.gap)];
    if (nodesNear(roomy).some((node) => node.parent === parent)) cost += COST.tight;
    for (const axis of ['x', 'y'] as const) if (!rules[axis].has(Math.round(middle[axis]))) cost += COST.askew;
    cost += COST.onLine * strokesNear(place).filter((stroke) => lengthInside(stroke, place) > 0).length;
    const misplaced = banded.filter((node) => Math.sign(stepTo(node, place, 'y')) !== Math.sign(layer! - node.layer!));
    if (misplaced.length > 0) cost += COST.band * (1 + misplaced.length / Math.max(4, banded.length));

    const [before, after] = container
      ? [container, canvas.around(container, place, true)]
      : [content ?? place, unionOf([content ?? place, place])!];
    cost += COST.growth * (after.width * after.height - before.width * before.height);
    const isPushed = (node: LayoutNode): boolean =>
      node.parent === container!.parent && overlaps(node, after) && !overlaps(node, before);
    if (container && !sameBox(before, after))
      cost += COST.bursting + COST.pushing * nodesNear(after).filter(isPushed).length;

    for (const { edge, near, far, passable } of ties) {
      if (cost >= limit) break;
      const here = moved(near, shift.x, shift.y);
      const [source, target] = edge.source === near.id ? [here, far] : [far, here];
      const [dx, dy] = [stepTo(source, target, 'x'), stepTo(source, target, 'y')];
      const descent = (target.layer ?? NaN) - (source.layer ?? NaN);
      cost += descent
        ? LAYER_FIRMNESS * waywardness(descent > 0 ? 'down' : 'up', dx, dy)
        : (edge.firmness ?? 0) * waywardness(edge.heading, dx, dy);
      cost += COST.pixel * (Math.abs(dx) + Math.abs(dy)) + (dx && dy ? 1 : 0);
      const room = edge.label && (dy === 0 ? Math.abs(dx) - edge.label.width : Math.abs(dy) - edge.label.height);
      if (room !== undefined && room < LABEL_MARGIN - 1 && !(dx && dy)) cost += COST.crampedLabel;
      const [from, to] = [centreOf(here), centreOf(far)];
      if (!(dx && dy) && Math.min(Math.abs(from.x - to.x), Math.abs(from.y - to.y)) > 1) cost += COST.offCentre;
      const ways = dx && dy ? waysRoundCorner(here, far) : [[strokeBetween(here, far)]];
      const tolls = ways.map((way) => way.reduce((sum, stroke) => sum + tollOf(stroke, passable), 0));
      cost += Math.min(COST.detour, ...tolls);
    }
    return cost;
  };

  const corner = container ? origin : (content ?? box);
  let [best, least] = [{ x: 0, y: 0 }, Infinity];
  for (const shift of shiftsToTry(box, ties, siblings, corner, canvas.spacing.gap)) {
    const cost = costOf(shift, least);
    if (cost < least) [best, least] = [shift, cost];
  }
  return best;
}

/** The coordinates that are in line with the middle of one of the boxes. */
function rulesOf(boxes: readonly Box[], axis: Axis): Set<number> {
  return new Set(boxes.flatMap((box) => [-1, 0, 1].map((slack) => Math.round(centreOf(box)[axis]) + slack)));
}

/** The free distance from one box to another along an axis: negative backward, and 0 if they face each other. */
function stepTo(from: Box, to: Box, axis: Axis): number {
  const gap = gapBetween(from, to, axis);
  return gap < -10 ? 0 : Math.max(1, gap) * Math.sign(centreOf(to)[axis] - centreOf(from)[axis]);
}

function strokeBetween(a: Box, b: Box): Stroke {
  return [orthogonalAnchor(a, centreOf(b), b), orthogonalAnchor(b, centreOf(a), a)];
}

/** The two ways with one bend. */
function waysRoundCorner(a: Box, b: Box): Stroke[][] {
  const [from, to] = [centreOf(a), centreOf(b)];
  return [
    { x: from.x, y: to.y },
    { x: to.x, y: from.y },
  ].map((corner) => strokesOf(anchoredRoute(a, b, [corner])));
}

/** A line's old route says nothing once one of its ends has moved. */
function routeNow({ source, target, points }: LayoutEdge, canvas: Canvas): readonly Point[] {
  const [from, to] = [canvas.nesting.get(source), canvas.nesting.get(target)];
  if (!from || !to || (canvas.get(source) === from && canvas.get(target) === to)) return points;
  return strokeBetween(canvas.get(source), canvas.get(target));
}
