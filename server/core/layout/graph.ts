import type { Box, Point, Size } from '../model';
import type { ConnectionLook, FigureLook } from '../scene';
import type { Axis } from './boxes';

/** The plain data that placement and routing work on. */

/** The text of a container. It keeps its place along the top or bottom edge when the container is resized. */
export interface Title extends Size {
  readonly top: number;
  /** For a title at the bottom: how far above that edge it starts. */
  readonly foot?: number;
  /** 0 at the left edge, 0.5 in the middle, 1 at the right edge. */
  readonly align: number;
}

/** The part that a figure plays where figures lie on others without being nested in them. */
export interface Role {
  /** Some of its content only lies on it. */
  readonly backdrop?: true;
  /** It is one of several lanes that follow each other along this axis. */
  readonly lane?: Axis;
  /** It shares figures with another backdrop, as the rows and columns of a matrix do. */
  readonly crossed?: true;
  /** It lies on the border of a crossed backdrop. */
  readonly straddles?: true;
  /** It keeps its place among those of its siblings that are crossed. */
  readonly knotted?: true;
  /** It stays as it is drawn, with its content. */
  readonly fixed?: true;
}

/** The ids of all that the lines start or end on. */
export const endIdsOf = (lines: readonly { source: string; target: string }[]): Set<string> =>
  new Set(lines.flatMap(({ source, target }) => [source, target]));

/** Whether any line may run over it. */
export const isOpen = ({ lane, crossed }: Role): boolean => !!(lane ?? crossed);

/** A figure, in view coordinates. */
export interface LayoutNode extends Box, Role {
  readonly id: string;
  readonly parent?: string;
  /** Only elements are stretched to line up. Lines meet a junction at its middle. */
  readonly kind: 'element' | 'junction' | 'note' | 'other';
  /** The band that it belongs in, counted from the top. */
  readonly layer?: number;
  /** The size that its own text needs. A node without one keeps its size. */
  readonly fit?: Size;
  readonly title?: Title;
  /** The height of a group's tab. */
  readonly tab?: number;
  /** What a container's own shape takes from its inside: the side of a node, the plugs of a component, the foot of a device. */
  readonly walls?: Readonly<Record<'left' | 'right' | 'bottom', number>>;
  readonly look?: FigureLook;
  /** For the unseen container of lanes, the axis along which they keep their order. */
  readonly pool?: Axis;
}

/** The way in which a line would like to run, from its source to its target. */
export type Heading = 'up' | 'down' | 'left' | 'right';

export const isLevel = (heading: Heading | undefined): boolean => heading === 'left' || heading === 'right';

/** A figure with this many lines is a hub. */
export const HUB_LINES = 5;

/** An arrowhead needs this much between two boxes. */
export const ARROW_ROOM = 12;

export interface LayoutEdge {
  readonly id: string;
  /** The id of a node, or of another edge. */
  readonly source: string;
  readonly target: string;
  /** The route as drawn, with both ends. */
  readonly points: readonly Point[];
  readonly heading?: Heading;
  /** How much the heading matters: 1 for a firm habit, less for a loose one. */
  readonly firmness?: number;
  readonly label?: Size;
  readonly look?: ConnectionLook;
}

/** Each parent comes before its children. */
export interface LayoutGraph {
  readonly nodes: readonly LayoutNode[];
  readonly edges: readonly LayoutEdge[];
  /** All edges have one heading, because a layered drawing was asked for. */
  readonly directed?: boolean;
  /** One size for elements was asked for, so not even a hub is stretched. */
  readonly uniform?: boolean;
  /** The figures have been put in rows and columns, where lines look best in the middle of a side. */
  readonly aligned?: boolean;
}

/** Told how far the work has come, from 0 to 1. */
export type Progress = (fraction: number) => void;

const TITLE_INSET = 4;

export function titleBoxOf({ x, y, width, height, title }: LayoutNode): Box | undefined {
  if (!title) return undefined;
  const room = Math.max(0, width - 2 * TITLE_INSET - title.width);
  return {
    x: x + TITLE_INSET + room * title.align,
    y: y + (title.foot === undefined ? title.top : height - title.foot),
    width: Math.min(title.width, width),
    height: title.height,
  };
}

/** The top edge of a group's body, below its tab. */
export function ledgeOf({ x, y, width, tab }: LayoutNode): Box | undefined {
  return tab === undefined ? undefined : { x, y: y + tab, width, height: 0 };
}

/** An element with nothing in it. */
export function isPlain(node: LayoutNode, nesting: Nesting): boolean {
  return node.kind === 'element' && !isOpen(node) && nesting.children(node.id).length === 0;
}

/** Who is inside whom. */
export class Nesting {
  private readonly byId = new Map<string, LayoutNode>();
  private readonly byParent = new Map<string | undefined, LayoutNode[]>();

  constructor(nodes: readonly LayoutNode[]) {
    for (const node of nodes) {
      this.byId.set(node.id, node);
      const siblings = this.byParent.get(node.parent);
      if (siblings) siblings.push(node);
      else this.byParent.set(node.parent, [node]);
    }
  }

  get(id: string | undefined): LayoutNode | undefined {
    return id === undefined ? undefined : this.byId.get(id);
  }

  /** For `undefined`, the nodes that lie directly on the view. */
  children(id: string | undefined): readonly LayoutNode[] {
    return this.byParent.get(id) ?? [];
  }

  /** The node, then its parent, and so on outward. Empty for an id that is no node's. */
  lineage(id: string | undefined): LayoutNode[] {
    const found: LayoutNode[] = [];
    for (let node = this.get(id); node; node = this.get(node.parent)) found.push(node);
    return found;
  }

  /** The node and everything in it, each parent first. */
  subtree(node: LayoutNode): LayoutNode[] {
    return [node, ...this.children(node.id).flatMap((child) => this.subtree(child))];
  }
}
