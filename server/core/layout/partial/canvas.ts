import { endsKey, overlaps, unionOf, type Box } from '../../model';
import { across, endOf, gapBetween, moved, sameBox, type Axis } from '../boxes';
import { ARROW_ROOM, Nesting, type LayoutGraph, type LayoutNode } from '../graph';
import { boxAround, insetsOf, type Spacing } from '../placement/pack';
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
    /** Newcomers, whose place in the graph means nothing. */
    private readonly unplaced: ReadonlySet<string>,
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
    const box = boxAround(container, this.subtree(container).slice(1), this.spacing.padding);
    this.put([withBox(container, box)]);
    this.move(container, container.x - box.x, container.y - box.y);
  }

  /** Where a container's content may start. */
  innerCorner(container: LayoutNode): { x: number; y: number } {
    const startOf = (axis: Axis): number => container[axis] + insetsOf(container, axis, this.spacing.padding)[0];
    return { x: startOf('x'), y: startOf('y') };
  }

  /** The container, grown on each side where a box sticks out. A box that `isNew` there also keeps off the border. */
  around(container: LayoutNode, box: Box, isNew = false): Box {
    const { padding } = this.spacing;
    const reach = (own: number, needed: number): number =>
      needed + (isNew ? padding / 2 : 0) > own ? needed + padding : own;
    const startOf = (axis: Axis): number =>
      box[axis] < container[axis] ? box[axis] - insetsOf(container, axis, padding)[0] : container[axis];
    const [x, y] = [startOf('x'), startOf('y')];
    const title = container.title?.foot ?? 0;
    return {
      x,
      y,
      width: reach(endOf(container, 'x'), endOf(box, 'x')) - x,
      height: reach(endOf(container, 'y'), endOf(box, 'y') + title) - y,
    };
  }

  /** After siblings have changed: makes way for them, grows their container, and so on outward. */
  settle(changed: readonly LayoutNode[], { firm = false, isNew = false } = {}): void {
    const affected = this.makeWay(changed, { firm });
    // Even a container that has not grown may have new content under a neighbour that overlaps it.
    for (const container of this.nesting.lineage(changed[0]?.parent)) {
      this.grow(container, affected, isNew && container.id === changed[0]!.parent);
      this.makeWay([container]);
    }
  }

  /**
   * Grows a container round the given figures and all in it that has changed. Otherwise the model would do so once the
   * plan is applied, and make way for it with less care.
   */
  private grow({ id }: LayoutNode, given: readonly LayoutNode[], isNew: boolean): void {
    const [container, ...content] = this.subtree(this.get(id)) as [LayoutNode, ...LayoutNode[]];
    const ids = new Set(given.map((node) => node.id));
    const changed = content.filter((node) => ids.has(node.id) || !sameBox(node, this.nesting.get(node.id)!));
    const box = this.around(container, unionOf(changed)!, isNew);
    if (sameBox(box, container)) return;
    // Bounds are stored from the container's corner, so with a new corner all of them change.
    const keepsCorner = box.x === container.x && box.y === container.y;
    this.put([withBox(container, keepsCorner ? box : this.around(container, unionOf(content)!, isNew))]);
  }

  /**
   * Pushes what changed siblings now overlap or cramp right or down, and returns them and all that was pushed. If they
   * are `firm`, what they push does not push them in turn.
   */
  makeWay(changed: readonly LayoutNode[], { firm = false } = {}): LayoutNode[] {
    const fresh = new Set(changed.map(({ id }) => id));
    const siblings = changed[0] ? this.nesting.children(changed[0].parent) : [];
    const reaches = new Map(siblings.map((node) => [node.id, this.reachOf(node)]));
    const gap = this.spacing.gap / 2;
    const pushing = [...fresh];
    for (const id of pushing)
      for (const otherWas of siblings) {
        const [reach, otherReach] = [reaches.get(id)!, reaches.get(otherWas.id)!];
        if (otherWas.id === id || !overlaps(reach, otherReach, ARROW_ROOM)) continue;
        const [node, other, was] = [this.get(id), this.get(otherWas.id), this.nesting.get(id)!];
        const cramped = this.crampedAlong(node, other);
        const areBothFresh = fresh.has(id) && fresh.has(other.id);
        if (!cramped && !(areBothFresh && overlaps(node, other)) && !this.collide(node, other)) continue;
        pushing.push(other.id);
        if (firm && fresh.has(other.id) && !fresh.has(id)) continue;
        const [dx, dy] = [endOf(reach, 'x') + gap - otherReach.x, endOf(reach, 'y') + gap - otherReach.y];
        const depth = depthOf(was, otherWas);
        const [wasRight, wasBelow] = [otherWas.x + depth >= endOf(was, 'x'), otherWas.y + depth >= endOf(was, 'y')];
        const rightward = cramped ? cramped === 'x' : wasRight === wasBelow ? dx < dy : wasRight;
        this.move(other, rightward ? Math.ceil(dx) : 0, rightward ? 0 : Math.ceil(dy));
        reaches.set(other.id, this.reachOf(other));
      }
    return pushing.map((id) => this.get(id));
  }

  /** The box round a node and its content, which may stick out. */
  reachOf(node: LayoutNode): Box {
    return unionOf(this.subtree(node))!;
  }

  /**
   * Whether two siblings now overlap twice as deep, or they or any figures in them overlap and did not before. A lane
   * of a matrix may have more on it of what it already crossed.
   */
  private collide(node: LayoutNode, other: LayoutNode): boolean {
    const depth = this.depthBefore(node, other);
    if (depth > 0 && depthOf(node, other) >= 2 * depth && !(node.crossed ?? other.crossed)) return true;
    const partsOf = (top: LayoutNode): LayoutNode[] => this.subtree(top).slice(depth > 0 && top.crossed ? 1 : 0);
    const others = partsOf(other);
    return partsOf(node).some((a) => others.some((b) => overlaps(a, b) && this.depthBefore(a, b) === 0));
  }

  private depthBefore(a: LayoutNode, b: LayoutNode): number {
    const isNew = this.unplaced.has(a.id) || this.unplaced.has(b.id);
    return isNew ? 0 : depthOf(this.nesting.get(a.id)!, this.nesting.get(b.id)!);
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
