import { centreOf, compact, unionOf, type Size } from '../../model';
import { moved } from '../boxes';
import { isPlain, type Heading, type LayoutEdge, type LayoutNode } from '../graph';
import { evenedOut } from '../placement/blocks';
import { placements } from '../placement/place';
import { siblingGroups, type Canvas } from './canvas';
import { bestShift } from './free-spot';

/** Stands in for the container of a group that is placed as one. No figure's id is empty. */
const FRAME: LayoutNode = { id: '', kind: 'other', x: 0, y: 0, width: 0, height: 0 };
/** With more groups than this, each is placed once and not looked at again. */
const MOST_REVISITED = 60;
/** More figures than this are placed as one group, whatever they are linked to. */
const MOST_SINGLES = 200;

const MOST_USUAL: Size = { width: 200, height: 100 };

type Prepare = (node: LayoutNode) => LayoutNode;

/** Lays out what a container holds. It keeps its corner, and its neighbours give way if it grows. */
export async function placeInside(canvas: Canvas, container: LayoutNode, prepare: Prepare): Promise<void> {
  const placed = await placeApart(canvas, [container], prepare);
  const { x, y } = canvas.get(container.id);
  canvas.put(placed.map((node) => moved(node, x - placed[0]!.x, y - placed[0]!.y)));
  canvas.settle([container]);
}

/**
 * Finds the chosen figures a place among the others, which stay unless a container has to grow into them.
 * They become as large as the others, unless a size was asked for.
 */
export async function placeAmongOthers(canvas: Canvas, ids: readonly string[], prepare: Prepare): Promise<void> {
  for (const siblings of siblingGroups(ids, canvas.nesting)) {
    const { parent } = siblings[0]!;
    if (parent !== undefined && siblings.length === canvas.children(parent).length) {
      await placeInside(canvas, canvas.get(parent), prepare);
      continue;
    }
    const absent = new Set(siblings.flatMap((node) => canvas.subtree(node).map(({ id }) => id)));
    const groups = groupsOf(canvas, siblings);
    const settled = canvas.children(parent).filter((node) => !absent.has(node.id) && isPlain(node, canvas.nesting));
    const usual = usualSize(settled);
    const likeOthers: Prepare = (node) => evenedOut(prepare(node), usual, canvas.nesting);
    const membersOf = (group: readonly LayoutNode[]): LayoutNode[] => group.flatMap((node) => canvas.subtree(node));
    const seat = (group: readonly LayoutNode[]): void => {
      const { x, y } = bestShift(canvas, membersOf(group), absent);
      for (const node of group) canvas.move(node, x, y);
    };
    for (const group of groups) {
      const corner = unionOf(membersOf(group))!;
      const placed = await placeApart(canvas, group, canvas.graph.uniform ? prepare : likeOthers);
      const box = unionOf(placed)!;
      canvas.put(placed.map((node) => moved(node, corner.x - box.x, corner.y - box.y)));
      seat(group);
      for (const { id } of placed) absent.delete(id);
    }
    if (groups.length > 1 && groups.length <= MOST_REVISITED) [...groups.toReversed(), ...groups].forEach(seat);
    canvas.settle(siblings, { isNew: true });
  }
}

/** The median, so that one wide bus does not set the size. */
function usualSize(nodes: readonly LayoutNode[]): Size {
  const median = (values: number[]): number => values.sort((a, b) => a - b)[(values.length - 1) >> 1] ?? 0;
  return {
    width: Math.min(MOST_USUAL.width, median(nodes.map(({ width }) => width))),
    height: Math.min(MOST_USUAL.height, median(nodes.map(({ height }) => height))),
  };
}

/** Places some siblings and their content. A line to the outside draws its end toward the side on which it leaves. */
async function placeApart(canvas: Canvas, siblings: readonly LayoutNode[], prepare: Prepare): Promise<LayoutNode[]> {
  const { parent } = siblings[0]!;
  const members = siblings.flatMap((node) => canvas.subtree(node));
  const inside = new Set(members.map(({ id }) => id));
  const middle = centreOf(unionOf(members)!);
  const nodes = [
    FRAME,
    ...members.map((node) => prepare(node.parent === parent ? { ...node, parent: FRAME.id } : node)),
  ];
  const ghosts = new Map<string, LayoutNode>();

  const edges = canvas.graph.edges.flatMap((edge): LayoutEdge[] => {
    const [fromInside, toInside] = [inside.has(edge.source), inside.has(edge.target)];
    if (fromInside === toInside) return fromInside ? [edge] : [];
    const [near, far] = fromInside ? [edge.source, edge.target] : [edge.target, edge.source];
    if (!canvas.nesting.get(far) || members.length === 1) return [];
    const { x, y } = centreOf(canvas.get(far));
    const [dx, dy] = [x - middle.x, y - middle.y];
    const heading: Heading = Math.abs(dx) > 1.6 * Math.abs(dy) ? (dx > 0 ? 'right' : 'left') : dy > 0 ? 'down' : 'up';
    ghosts.set(far, { ...FRAME, id: far, kind: 'junction', width: 16, height: 16 });
    return [{ id: edge.id, source: near, target: far, points: [], heading, firmness: 3 }];
  });
  const graph = { ...canvas.graph, nodes: [...nodes, ...ghosts.values()], edges };
  const { value: best } = await placements(graph, canvas.spacing).next();
  return best!.nodes
    .filter(({ id }) => inside.has(id))
    .map((node) => (node.parent === FRAME.id ? compact({ ...node, parent }) : node));
}

/**
 * What moves as one: figures that have more to do with each other than with the rest, and all that have no lines.
 * The others go one by one, each after a figure that it is linked to.
 */
function groupsOf(canvas: Canvas, siblings: readonly LayoutNode[]): LayoutNode[][] {
  if (siblings.length > MOST_SINGLES) return [[...siblings]];
  const tops = new Map(siblings.flatMap((top) => canvas.subtree(top).map(({ id }) => [id, top] as const)));
  const links = new Map(siblings.map((node): [LayoutNode, (LayoutNode | undefined)[]] => [node, []]));
  for (const { source, target } of canvas.graph.edges) {
    const [a, b] = [tops.get(source), tops.get(target)];
    if (a === b) continue;
    if (a) links.get(a)!.push(b);
    if (b) links.get(b)!.push(a);
  }
  const outward = (node: LayoutNode): number => links.get(node)!.filter((other) => !other).length;
  const loose = siblings.filter((node) => links.get(node)!.length === 0);
  const seen = new Set(loose);
  const groups = [...siblings]
    .sort((a, b) => outward(b) - outward(a))
    .flatMap((first) => {
      if (seen.has(first)) return [];
      const linked = new Set([first]);
      for (const node of linked) for (const other of links.get(node)!) if (other) linked.add(other);
      const members = [...linked];
      members.forEach((node) => seen.add(node));
      const leaving = members.reduce((sum, node) => sum + outward(node), 0);
      return 2 * leaving >= members.length ? members.map((node) => [node]) : [members];
    });
  return loose.length > 0 ? [...groups, loose] : groups;
}
