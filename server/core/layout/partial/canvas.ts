import { endsKey, overlaps, unionOf, type Box } from '../../model';
import { across, endOf, gapBetween, moved, sameBox, type Axis } from '../boxes';
import { ARROW_ROOM, Nesting, type LayoutGraph, type LayoutNode } from '../graph';
import { boxAround, headroomOf, type Spacing } from '../placement/pack';
import { asContainer, withBox } from '../scene-graph';

/** A view in which some figures are changed, and the rest give way only where they must. */
export class Canvas {
  /** Of the view as it was. Ask it who is inside whom, and ask `get` where they are. */
  readonly nesting: Nesting;
  private readonly current: Map<string, LayoutNode>;
  /** The ends of each line, in either order. */
  private readonly links: ReadonlySet<string>;

  constructor(
    readonly graph: LayoutGraph,
    readonly spacing: Spacing,
  ) {
    this.nesting = new Nesting(graph.nodes);
    this.current = new Map(graph.nodes.map((node) => [node.id, node]));
    this.links = new Set(
      graph.edges.flatMap(({ source, target }) => [endsKey(source, target), endsKey(target, source)]),
    );
  }

  get nodes(): LayoutNode[] {
    return [...this.current.values()];
  }

  get(id: string): LayoutNode {
    return this.current.get(id)!;
  }

  children(id: string | undefined): LayoutNode[] {
    return this.nesting.children(id).map((child) => this.get(child.id));
  }

  /** What a layout may rearrange in a node. A legend, or a picture with what lies on it, moves as one. */
  content(id: string): LayoutNode[] {
    return this.get(id).fixed ? [] : this.children(id);
  }

  subtree(node: LayoutNode): LayoutNode[] {
    return this.nesting.subtree(node).map(({ id }) => this.get(id));
  }

  put(nodes: readonly LayoutNode[]): void {
    for (const node of nodes) this.current.set(node.id, node);
  }

  /** Moves a node with its content. */
  move(node: LayoutNode, dx: number, dy: number): void {
    if (dx !== 0 || dy !== 0) this.put(this.subtree(node).map((inner) => moved(inner, dx, dy)));
  }

  /** Fits a container round its content, and keeps its corner where it was. */
  wrap(id: string): void {
    const container = asContainer(this.get(id));
    const box = boxAround(container, this.children(id), this.spacing.padding);
    this.put([withBox(container, box)]);
    this.move(container, container.x - box.x, container.y - box.y);
  }

  /** Where a container's content may start. */
  innerCorner(container: LayoutNode): { x: number; y: number } {
    return { x: container.x + this.spacing.padding, y: container.y + headroomOf(container, this.spacing.padding) };
  }

  /** The container, grown right and down if it has to be to hold a box. */
  around(container: LayoutNode, box: Box): Box {
    const { padding } = this.spacing;
    const reach = (own: number, needed: number): number => (needed > own ? needed + padding : own);
    const title = container.title?.foot ?? 0;
    return {
      x: container.x,
      y: container.y,
      width: reach(endOf(container, 'x'), endOf(box, 'x')) - container.x,
      height: reach(endOf(container, 'y'), endOf(box, 'y') + title) - container.y,
    };
  }

  /** After siblings have changed: makes way for them, grows their container, and so on outward. */
  settle(changed: readonly LayoutNode[], { firm = false } = {}): void {
    const parent = changed[0]?.parent;
    const affected = this.makeWay(changed, { firm });
    if (parent === undefined) return;
    const container = this.get(parent);
    const box = this.around(container, unionOf(affected)!);
    if (sameBox(box, container)) return;
    this.put([withBox(container, box)]);
    this.settle([container]);
  }

  /**
   * Pushes what changed siblings now overlap or cramp right or down, and returns them and all that was pushed. If they
   * are `firm`, what they push does not push them in turn. Figures that overlapped before may go on doing so, unless both
   * have changed or the overlap has become twice as deep.
   */
  makeWay(changed: readonly LayoutNode[], { firm = false } = {}): LayoutNode[] {
    const fresh = new Set(changed.map(({ id }) => id));
    const pushing = [...fresh];
    for (const id of pushing)
      for (const other of this.children(changed[0]!.parent)) {
        const node = this.get(id);
        const cramped = this.crampedAlong(node, other);
        if (other.id === id || !(cramped ?? overlaps(node, other))) continue;
        const [was, otherWas] = [this.nesting.get(id)!, this.nesting.get(other.id)!];
        const depth = depthOf(was, otherWas);
        const isAsBefore = depthOf(node, other) < 2 * depth || (depth > 0 && (was.crossed ?? otherWas.crossed));
        if (isAsBefore && !(fresh.has(id) && fresh.has(other.id))) continue;
        pushing.push(other.id);
        if (firm && fresh.has(other.id) && !fresh.has(id)) continue;
        const gap = this.spacing.gap / 2;
        const [dx, dy] = [endOf(node, 'x') + gap - other.x, endOf(node, 'y') + gap - other.y];
        const [wasRight, wasBelow] = [otherWas.x + depth >= endOf(was, 'x'), otherWas.y + depth >= endOf(was, 'y')];
        const rightward = cramped ? cramped === 'x' : wasRight === wasBelow ? dx < dy : wasRight;
        this.move(other, rightward ? Math.ceil(dx) : 0, rightward ? 0 : Math.ceil(dy));
      }
    return pushing.map((id) => this.get(id));
  }

  /** The axis along which a node has come too near to one after it for the line between them. */
  private crampedAlong(node: LayoutNode, next: LayoutNode): Axis | undefined {
    return (['x', 'y'] as const).find((axis) => {
      const room = next[axis] - endOf(node, axis);
      if (room < 0 || room >= Math.min(ARROW_ROOM, this.spacing.gap / 2)) return false;
      const hasShrunk = room < gapBetween(this.nesting.get(node.id)!, this.nesting.get(next.id)!, axis);
      return hasShrunk && gapBetween(node, next, across(axis)) < 0 && this.links.has(endsKey(node.id, next.id));
    });
  }
}

/** How far one box has to move to be clear of the other. */
const depthOf = (a: Box, b: Box): number => Math.max(0, -Math.max(gapBetween(a, b, 'x'), gapBetween(a, b, 'y')));

/**
 * The chosen nodes that are not inside another chosen one, in groups of siblings. The innermost come first, since their
 * containers may grow into the others.
 */
export function siblingGroups(ids: readonly string[], nesting: Nesting): LayoutNode[][] {
  const chosen = new Set(ids);
  const groups = new Map<string | undefined, LayoutNode[]>();
  for (const id of chosen) {
    const [node, ...ancestors] = nesting.lineage(id);
    if (!node || ancestors.some((outer) => chosen.has(outer.id))) continue;
    if (!groups.has(node.parent)) groups.set(node.parent, []);
    groups.get(node.parent)!.push(node);
  }
  const levelOf = ([node]: LayoutNode[]): number => nesting.lineage(node!.id).length;
  return [...groups.values()].sort((a, b) => levelOf(b) - levelOf(a));
}
