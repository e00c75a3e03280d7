import { compact } from '../../model';
import { sameBox } from '../boxes';
import { Nesting, type LayoutGraph, type LayoutNode } from '../graph';
import { graphOf, type Sketch } from '../scene-graph';
import { Survey } from './survey';

/** A view as it is stored, and as a reader sees it: with each figure inside the backdrop that it lies on. */
export interface Seen {
  readonly stored: LayoutGraph;
  readonly seen: LayoutGraph;
  /** The figures that touch a backdrop and do not count as lying on it. */
  readonly strays: readonly string[];
  /** The stored nodes, where a layout of the seen ones has put them. */
  readonly restore: (nodes: readonly LayoutNode[]) => readonly LayoutNode[];
}

export function asSeen(sketch: Sketch): Seen {
  const stored = graphOf(sketch);
  const { parents, roles, skins, strays } = new Survey(stored);
  if (roles.size + skins.size === 0) return { stored, seen: stored, strays, restore: (nodes) => nodes };

  const byId = new Map(sketch.figures.map((figure) => [figure.id, figure]));
  const figures = Array.from(parents, ([id, parent]) => ({ ...byId.get(id)!, parent }));
  const { nodes, edges } = graphOf({ figures, connections: sketch.connections });
  const withRole = (node: LayoutNode): LayoutNode => {
    const role = roles.get(node.id);
    const isSurface = role?.backdrop ?? role?.lane ?? role?.crossed;
    const isElement = node.kind === 'element' && node.look?.type !== 'Grouping';
    return role ? compact({ ...node, ...role, kind: isSurface && !isElement ? 'other' : node.kind }) : node;
  };
  const before = new Nesting(stored.nodes);
  const restore = (placed: readonly LayoutNode[]): LayoutNode[] => {
    const after = new Nesting(placed);
    return stored.nodes.map((node) => {
      const wearer = after.get(skins.get(node.id));
      if (!wearer) return { ...after.get(node.id)!, parent: node.parent };
      const { x, y, width, height } = wearer;
      return sameBox(wearer, before.get(wearer.id)!) ? node : { ...node, x, y, width, height };
    });
  };
  return { stored, seen: { nodes: nodes.map(withRole), edges }, strays, restore };
}
