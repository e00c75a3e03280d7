import { compact, unionOf, type Box } from '../../model';
import { across, endOf, extentOf, sameBox } from '../boxes';
import { isLevel, Nesting, type LayoutEdge, type LayoutGraph, type LayoutNode } from '../graph';
import { clearOf, type Fold } from './fold';
import { pooled, poolNode, type Stack } from './stacks';

/** Each stack of lanes is put in an unseen container, which keeps them in order. Afterwards they get one length. */
export function withPools(graph: LayoutGraph): Fold {
  const nesting = new Nesting(graph.nodes);
  const stacks = new Map<string | undefined, Stack<LayoutNode>>();
  const poolOf = (stack: Stack<LayoutNode>): LayoutNode => {
    const id = `\npool ${stacks.size}`;
    stacks.set(id, stack);
    return poolNode(id, stack);
  };
  const listed = (parent: string | undefined): LayoutNode[] => {
    const [stack, nested] = [stacks.get(parent), nesting.children(parent)];
    const lanes = nested.filter(({ lane }) => lane);
    const content = stack
      ? stack.lanes.map((lane) => ({ ...lane, lane: stack.axis }))
      : [...(lanes.length > 0 ? [pooled(lanes, poolOf)] : []), ...nested.filter(({ lane }) => !lane)];
    return content.flatMap((node) => [compact({ ...node, parent }), ...listed(node.id)]);
  };
  const nodes = listed(undefined);
  const inPools = new Nesting(nodes);

  return {
    graph: { ...graph, nodes, edges: graph.directed ? graph.edges : graph.edges.map((edge) => turned(edge, inPools)) },
    unfold: (drawing) => {
      const placed = new Map(drawing.nodes.map((node) => [node.id, node]));
      const boxOf = (id: string): Box =>
        unionOf(stacks.get(id)?.lanes.map((lane) => boxOf(lane.id)) ?? [placed.get(id)!])!;
      const borders: Box[] = [];
      for (const [id, { axis, lanes }] of stacks) {
        const [whole, side] = [boxOf(id!), across(axis)];
        for (const lane of lanes.filter(({ pool }) => !pool).map((one) => placed.get(one.id)!)) {
          const long = { ...lane, [side]: whole[side], [extentOf(side)]: whole[extentOf(side)] };
          if (sameBox(lane, long)) continue;
          placed.set(lane.id, long);
          for (const end of [lane, long].flatMap((box) => [box[side], endOf(box, side)]))
            borders.push({ ...long, [side]: end, [extentOf(side)]: 0 });
        }
      }
      return {
        nodes: graph.nodes.map(({ id, parent }) => ({ ...placed.get(id)!, parent })),
        routes: clearOf(drawing.routes, borders),
      };
    },
  };
}

/** In lanes that stand side by side, a flow runs down them, and any other line between two of them runs level. */
function turned(edge: LayoutEdge, nesting: Nesting): LayoutEdge {
  const targets = nesting.lineage(edge.target);
  const from = nesting.lineage(edge.source).find(({ lane, parent }) => lane && targets.some(({ id }) => id === parent));
  const to = from?.lane === 'x' && targets.find(({ parent }) => parent === from.parent);
  if (!to) return edge;
  if (isLevel(edge.heading)) return { ...edge, heading: edge.heading === 'right' ? 'down' : 'up' };
  return to === from ? edge : { ...edge, heading: to.x > from.x ? 'right' : 'left', firmness: 0 };
}
