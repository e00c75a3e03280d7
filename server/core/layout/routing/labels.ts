import { boxBetween, overlaps, type Box, type Point } from '../../model';
import { connectionLabel, fanned, grown, lineEndBoxes } from '../../scene';
import { lengthInside, sharedArea, spatialIndex, strokesOf } from '../boxes';
import { endIdsOf, isOpen, Nesting, titleBoxOf, type LayoutEdge, type LayoutGraph } from '../graph';

/** A line through a label counts as covering a strip this wide. */
const LINE_WIDTH = 4;
/** Covering a figure, an arrowhead or a label at all counts as this much area, so that a label rather lies on a line. */
const COLLISION = 150;
/** Where along a straight line its label may also sit. */
const FRACTIONS = [0.7, 0.3, 0.8, 0.2];

const collision = (a: Box, b: Box): number => (overlaps(a, b, -1) ? COLLISION : 0);

/** For an edge that has a label. */
export const labelBoxOf = ({ look, points }: LayoutEdge): Box => connectionLabel(look!, fanned(points, look!))!.box;

/** What no label should cover: figures without content, the titles of the others, and the ends of lines. */
export function labelObstacles({ nodes, edges }: LayoutGraph): { id: string; box: Box }[] {
  const nesting = new Nesting(nodes);
  return [
    ...nodes.flatMap((node) => {
      const box = isOpen(node) || nesting.children(node.id).length > 0 ? titleBoxOf(node) : node;
      return box ? [{ id: node.id, box }] : [];
    }),
    ...edges.flatMap(({ id, look, points }) => (look ? lineEndBoxes(look, points) : []).map((box) => ({ id, box }))),
  ];
}

/** Moves each label of the chosen edges that covers something to where it covers least. */
export function placeLabels(graph: LayoutGraph, chosen: ReadonlySet<string>): LayoutGraph {
  const labelled = graph.edges.filter(({ label }) => label);
  if (labelled.length === 0) return graph;

  const solidsNear = spatialIndex(labelObstacles(graph), ({ box }) => box);
  const strokesNear = spatialIndex(
    graph.edges.flatMap(({ id, points }) => strokesOf(points).map((stroke) => ({ id, stroke }))),
    ({ stroke }) => boxBetween(...stroke),
  );
  const hosts = endIdsOf(graph.edges);
  const placed = new Map(labelled.map((edge) => [edge.id, { edge, box: labelBoxOf(edge) }]));

  const coverage = (id: string, box: Box): number => {
    let area = solidsNear(box).reduce((sum, solid) => sum + collision(box, solid.box) + sharedArea(box, solid.box), 0);
    for (const other of strokesNear(box)) if (other.id !== id) area += LINE_WIDTH * lengthInside(other.stroke, box);
    for (const other of placed.values())
      if (other.edge.id !== id && overlaps(box, other.box, 2))
        area += collision(box, other.box) + 2 * sharedArea(grown(box, 2), other.box);
    return area;
  };

  // The second pass lets a label use the room that a later one has left.
  for (let pass = 0; pass < 2; pass++)
    for (const edge of labelled.filter(({ id }) => chosen.has(id))) {
      let least = coverage(edge.id, placed.get(edge.id)!.box);
      // A label at an end may have been put there on purpose.
      const bearable = edge.look?.labelPosition ? COLLISION : 0;
      for (const option of least > bearable ? optionsFor(edge, hosts.has(edge.id)) : []) {
        const box = labelBoxOf(option);
        const covered = coverage(edge.id, box);
        if (covered >= least) continue;
        least = covered;
        placed.set(edge.id, { edge: option, box });
      }
    }
  return { ...graph, edges: graph.edges.map((edge) => placed.get(edge.id)?.edge ?? edge) };
}

/** Archi has three label positions. The middle one follows a bend, so a bend on a straight line can carry it. */
function optionsFor(edge: LayoutEdge, keepsMiddle: boolean): LayoutEdge[] {
  const at = (labelPosition: 'source' | 'middle' | 'target', points = edge.points): LayoutEdge => ({
    ...edge,
    points,
    look: { ...edge.look!, labelPosition },
  });
  const [from, to] = [edge.points[0]!, edge.points.at(-1)!];
  const along = (fraction: number): Point => ({
    x: Math.round(from.x + (to.x - from.x) * fraction),
    y: Math.round(from.y + (to.y - from.y) * fraction),
  });
  const slid = edge.points.length === 2 && !keepsMiddle ? FRACTIONS : [];
  return [
    at('middle'),
    ...slid.map((fraction) => at('middle', [from, along(fraction), to])),
    at('source'),
    at('target'),
  ];
}
