import { centreOf, unionOf } from '../../model';
import { isPlain, type LayoutNode } from '../graph';
import { commonSize, evenedOut, evenSize } from '../placement/blocks';
import { inReadingOrder, inTable } from '../placement/pack';
import { withBox } from '../scene-graph';
import type { Canvas } from './canvas';

export interface Arrangement {
  readonly shape: 'row' | 'column' | 'grid';
  readonly columns?: number;
  /** Also arranges what the figures hold. */
  readonly recursive?: boolean;
  /** Figures come in this order, and a new category starts a new row of a grid. Without it they keep their order. */
  readonly ranking?: ReadonlyMap<string, { readonly rank: number; readonly category?: string }>;
  /** Orders those of a category by where their lines lead, which keeps those lines from crossing. */
  readonly byLines?: boolean;
  readonly prepare: (node: LayoutNode) => LayoutNode;
}

/** Sets siblings out in a row, a column or a grid, from the corner that they had. */
export function arrange(canvas: Canvas, siblings: readonly LayoutNode[], how: Arrangement): void {
  const { parent } = siblings[0]!;
  const fillsParent = parent !== undefined && siblings.length === canvas.content(parent).length;
  setOut(canvas, siblings, how);
  if (fillsParent) canvas.wrap(parent);
  canvas.settle(fillsParent ? [canvas.get(parent)] : siblings, { firm: true });
}

function setOut(canvas: Canvas, siblings: readonly LayoutNode[], how: Arrangement): void {
  const { nesting, spacing } = canvas;
  const corner = unionOf(siblings.map((node) => canvas.reachOf(node)))!;
  const ordered = inOrder(canvas, siblings, how);

  const plain = ordered.filter((node) => isPlain(node, nesting)).map(how.prepare);
  const size = commonSize(plain);
  for (const node of plain.map((element) => evenedOut(element, size, nesting)))
    if (node.fit) canvas.put([withBox(node, { ...node, ...evenSize(node.fit) })]);
  for (const { id } of how.recursive ? ordered : []) {
    if (canvas.content(id).length === 0) continue;
    setOut(canvas, canvas.children(id), how);
    canvas.wrap(id);
  }

  const count = ordered.length;
  const columns = { row: count, column: 1, grid: Math.min(count, how.columns ?? Math.ceil(Math.sqrt(count))) }[
    how.shape
  ];
  const categoryOf = ({ id }: LayoutNode): string | undefined => how.ranking?.get(id)?.category;
  const cells: (LayoutNode | undefined)[] = [];
  ordered.forEach((node, at) => {
    const breaks = how.shape === 'grid' && at > 0 && categoryOf(node) !== categoryOf(ordered[at - 1]!);
    while (breaks && cells.length % columns > 0) cells.push(undefined);
    cells.push(canvas.get(node.id));
  });
  const reaches = cells.map((node) => (node ? canvas.reachOf(node) : { x: 0, y: 0, width: 0, height: 0 }));
  inTable(reaches, columns, spacing.gap).forEach(({ x, y }, at) => {
    const [node, reach] = [cells[at], reaches[at]!];
    if (node) canvas.move(node, corner.x + x - reach.x, corner.y + y - reach.y);
  });
}

function inOrder(
  canvas: Canvas,
  siblings: readonly LayoutNode[],
  { shape, ranking, byLines }: Arrangement,
): LayoutNode[] {
  // As they stood, before anything pushed them.
  const ordered = inReadingOrder(siblings.map(({ id }) => canvas.nesting.get(id)!)).map(({ id }) => canvas.get(id));
  if (ranking) ordered.sort((a, b) => ranking.get(a.id)!.rank - ranking.get(b.id)!.rank);
  if (!byLines) return ordered;

  const axis = shape === 'column' ? 'y' : 'x';
  const tops = new Map(siblings.flatMap((top) => canvas.subtree(top).map(({ id }) => [id, top] as const)));
  const pulls = new Map(siblings.map((node): [LayoutNode, number[]] => [node, []]));
  for (const { source, target } of canvas.graph.edges) {
    const [near, far] = tops.has(source) ? [source, target] : [target, source];
    if (tops.has(near) && !tops.has(far) && canvas.nesting.get(far))
      pulls.get(tops.get(near)!)!.push(centreOf(canvas.get(far))[axis]);
  }
  const wish = (node: LayoutNode): number => {
    const all = pulls.get(node)!;
    return all.length > 0 ? all.reduce((sum, value) => sum + value) / all.length : centreOf(node)[axis];
  };
  const categories = ordered.map(({ id }) => ranking?.get(id)!.category);
  const turns = new Map(ordered.map((node, at) => [node, categories.indexOf(categories[at])]));
  return ordered.sort((a, b) => turns.get(a)! - turns.get(b)! || wish(a) - wish(b));
}
