import { encloses, overlaps, unionOf, type Size } from '../../model';
import { atLeast, even, moved } from '../boxes';
import { isPlain, type LayoutNode, type Nesting } from '../graph';
import { boxAround, inReadingOrder, onShelves, type Spacing } from './pack';

/** Figures that no line leads into. They are packed once, in the order in which they stand, and then move as one. */
export interface Block extends Size {
  /** Relative to the block's corner. */
  readonly nodes: readonly LayoutNode[];
  readonly layer?: number;
}

/** By the axis along which the lanes follow each other. */
const LANE_ASPECTS = { x: 0.4, y: 12 };

export const ownSize = (node: LayoutNode): Size => node.fit ?? node;

/** A node with everything in it. */
export function blockOf(node: LayoutNode, nesting: Nesting, spacing: Spacing): Block {
  const children = nesting.children(node.id);
  if (children.length === 0) return anchored([{ ...node, ...evenSize(ownSize(node)) }], node.layer);
  if (!node.backdrop && isLegend(node, children)) return anchored(nesting.subtree(node), node.layer);
  const content = blockOfSiblings(children, nesting, spacing, node.lane ? LANE_ASPECTS[node.lane] : 2);
  const box = boxAround(node, [{ ...content, x: 0, y: 0 }], spacing.padding);
  return anchored([{ ...node, ...box }, ...content.nodes], node.layer ?? content.layer);
}

/** Siblings in rows, layer by layer. Plain elements among them get one size. */
export function blockOfSiblings(
  siblings: readonly LayoutNode[],
  nesting: Nesting,
  spacing: Spacing,
  aspect: number,
): Block {
  const size = commonSize(siblings.filter((node) => isPlain(node, nesting)));
  const blocks = inReadingOrder(siblings)
    .map((node) => blockOf(evenedOut(node, size, nesting), nesting, spacing))
    .sort((a, b) => (a.layer ?? 99) - (b.layer ?? 99));
  const points = onShelves(blocks, even(spacing.gap / 2), aspect);
  const nodes = blocks.flatMap((block, at) => block.nodes.map((node) => moved(node, points[at]!.x, points[at]!.y)));
  const layers = new Set(blocks.flatMap(({ layer }) => layer ?? []));
  return anchored(nodes, layers.size === 1 ? [...layers][0] : undefined);
}

/** A plain element that may be resized grows to the size that the others have. */
export function evenedOut(node: LayoutNode, size: Size, nesting: Nesting): LayoutNode {
  return node.fit && isPlain(node, nesting) ? { ...node, fit: atLeast(node.fit, size) } : node;
}

/** A size that suits nearly all of the nodes, so that one long name or picture does not blow up the rest. */
export function commonSize(nodes: readonly LayoutNode[]): Size {
  const most = (values: number[], usual: number): number => {
    values.sort((a, b) => a - b);
    const median = values[values.length >> 1] ?? usual;
    return values.findLast((value) => value <= 1.35 * median) ?? usual;
  };
  const sizes = nodes.filter(({ look }) => !look?.image).map(ownSize);
  return evenSize({
    width: most(
      sizes.map(({ width }) => width),
      120,
    ),
    height: most(
      sizes.map(({ height }) => height),
      55,
    ),
  });
}

export function evenSize({ width, height }: Size): Size {
  return { width: even(width), height: even(height) };
}

/** Notes and pictures that someone has set out tidily mean something by where they stand. */
function isLegend(container: LayoutNode, children: readonly LayoutNode[]): boolean {
  return children.every(
    (child, at) =>
      child.kind !== 'element' &&
      !child.title &&
      encloses(container, child) &&
      !children.slice(0, at).some((other) => overlaps(child, other)),
  );
}

function anchored(nodes: readonly LayoutNode[], layer: number | undefined): Block {
  const { x, y, width, height } = unionOf(nodes)!;
  return { nodes: nodes.map((node) => moved(node, -x, -y)), width, height, layer };
}
