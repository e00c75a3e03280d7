import { boxBetween, sameValue, type Point } from '../../model';
import type { LayoutOptions } from '../../protocol';
import { anchoredRoute, grown } from '../../scene';
import { lengthInside, moved, sameBox, spatialIndex, strokesOf } from '../boxes';
import { isOpen, Nesting, type LayoutEdge, type LayoutGraph, type LayoutNode } from '../graph';
import { withDependants } from '../routing/route-edges';

const CLEARANCE = 4;

const isSquare = ([from, to]: readonly Point[]): boolean => from!.x === to!.x || from!.y === to!.y;

/** How a line is drawn once its ends have moved, if that keeps its shape: they moved as one, or it only grew or shrank. */
function carried({ source, target, points }: LayoutEdge, before: Nesting, after: Nesting): Point[] | undefined {
  const [from, to, newFrom, newTo] = [before.get(source), before.get(target), after.get(source), after.get(target)];
  if (!from || !to || !newFrom || !newTo) return undefined;
  const [dx, dy] = [newFrom.x - from.x, newFrom.y - from.y];
  if (sameBox(moved(from, dx, dy), newFrom) && sameBox(moved(to, dx, dy), newTo))
    return points.map((point) => moved(point, dx, dy));
  const direct = anchoredRoute(newFrom, newTo, []);
  const wasDirect = sameValue(points, anchoredRoute(from, to, []));
  return wasDirect && (isSquare(direct) || !isSquare(points)) ? direct : undefined;
}

/**
 * The graph with its nodes changed, and the lines that then need a route: those that were asked for, those whose ends have
 * changed, and those that a box has moved onto. A line whose ends only gave way to the chosen figures goes along if it can.
 */
export function withNodes(
  graph: LayoutGraph,
  nodes: readonly LayoutNode[],
  { chosen, options: { mode = 'place' } }: { chosen?: readonly string[]; options: LayoutOptions },
): { after: LayoutGraph; stale: Set<string> } {
  const [before, after, picked] = [new Nesting(graph.nodes), new Nesting(nodes), new Set(chosen)];
  const changed = nodes.filter((node, at) => !sameBox(node, graph.nodes[at]!));
  const changedIds = new Set(changed.map(({ id }) => id));
  const isChosen = (id: string): boolean => !chosen || before.lineage(id).some((node) => picked.has(node.id));
  const isAskedFor = (id: string): boolean =>
    isChosen(id) && (mode === 'route' || mode === 'place' || changedIds.has(id));
  const [changedNear, allNear] = [spatialIndex(changed, (node) => node), spatialIndex(nodes, (node) => node)];
  const meets = ({ source, target }: LayoutEdge, points: readonly Point[], near: typeof allNear): boolean => {
    const passable = [...before.lineage(source), ...before.lineage(target)].map(({ id }) => id);
    return strokesOf(points).some((stroke) =>
      near(grown(boxBetween(...stroke), CLEARANCE)).some(
        (node) => !passable.includes(node.id) && !isOpen(node) && lengthInside(stroke, grown(node, CLEARANCE)) > 0,
      ),
    );
  };

  const stale = new Set<string>();
  const edges = graph.edges.map((edge) => {
    const { id, source, target } = edge;
    const hasMoved = changedIds.has(source) || changedIds.has(target);
    const points = hasMoved ? carried(edge, before, after) : edge.points;
    const isAsked = picked.has(id) || isAskedFor(source) || isAskedFor(target);
    if (points && !isAsked && !meets(edge, points, hasMoved ? allNear : changedNear)) return { ...edge, points };
    stale.add(id);
    return edge;
  });
  const carriedIds = edges.flatMap(({ id, points }, at) => (points === graph.edges[at]!.points ? [] : id));
  const outdated = withDependants(edges, new Set([...stale, ...carriedIds]));
  for (const { id, source, target } of edges) if (outdated.has(source) || outdated.has(target)) stale.add(id);
  return { after: { ...graph, nodes, edges }, stale };
}
