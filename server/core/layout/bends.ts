import { middleOf, type Point } from '../model';
import { anchoredRoute } from '../scene';
import { endIdsOf, type LayoutEdge, type LayoutGraph } from './graph';

/**
 * For each edge, the bends to store so that Archi draws its route. A straight line needs one only if it is not where
 * Archi would put it, or if another line ends on it and so measures its own bends from there.
 */
export function storedBends({ nodes, edges }: LayoutGraph): (edge: LayoutEdge) => Point[] {
  const boxes = new Map(nodes.map((node) => [node.id, node]));
  const ends = endIdsOf(edges);
  return ({ id, source, target, points }) => {
    if (points.length > 2) return points.slice(1, -1);
    const [from, to] = [boxes.get(source), boxes.get(target)];
    const unaided = from && to && !ends.has(id) ? anchoredRoute(from, to, []) : [];
    const agrees = ({ x, y }: Point, at: number): boolean => Math.hypot(x - points[at]!.x, y - points[at]!.y) <= 1;
    const { x, y } = middleOf(points);
    return unaided.length > 0 && unaided.every(agrees) ? [] : [{ x: Math.floor(x), y: Math.floor(y) }];
  };
}
