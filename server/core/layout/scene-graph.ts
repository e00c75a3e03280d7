import { elementTypeInfo, type Layer } from '../language';
import { compact, defaultSize, holdsContent, type Box, type Size } from '../model';
import {
  clamp,
  drawFigure,
  figureEnd,
  shapeOf,
  sizeForLook,
  type FigureLook,
  type SceneConnection,
  type SceneFigure,
} from '../scene';
import { atLeast, even } from './boxes';
import { isOpen, type LayoutEdge, type LayoutGraph, type LayoutNode, type Title } from './graph';
import { habitsIn } from './headings';

/** As much of a scene as layout reads. */
export interface Sketch {
  readonly figures: readonly Pick<SceneFigure, 'id' | 'parent' | 'look' | 'box'>[];
  readonly connections: readonly Pick<SceneConnection, 'id' | 'source' | 'target' | 'look' | 'points' | 'labelBox'>[];
}

/** Implementation elements have no band: a plateau stands above what it holds, and a work package below what it makes. */
const BANDS: Partial<Record<Layer, number>> = {
  motivation: 0,
  strategy: 1,
  business: 2,
  application: 3,
  technology: 4,
  physical: 4,
};

const ALIGNMENTS = { left: 0, center: 0.5, right: 1 } as const;
/** A container's title is wrapped once it is wider than this. */
const TITLE_WRAP = 340;

/** Also for an empty grouping, whose usual size is meant for content. */
const LEAST = defaultSize('BusinessActor');

const SMALL_CONTAINER: Size = { width: 160, height: 100 };
const THICKEST_WALL = 14;

const LEAST_CAPTION: Size = { width: 120, height: 30 };
const LARGEST_CAPTION: Size = { width: TITLE_WRAP, height: 80 };

/** The view as it stands. */
export function graphOf({ figures, connections }: Sketch): LayoutGraph {
  const containers = new Set(figures.map(({ parent }) => parent));
  const nodes = figures.map(({ id, parent, look, box }): LayoutNode => {
    const info = elementTypeInfo(look.type);
    const isElement =
      (info && (info.type !== 'Grouping' || !containers.has(id))) || look.type === 'DiagramModelReference';
    const kind =
      look.type === 'Junction' ? 'junction' : isElement ? 'element' : look.type === 'Note' ? 'note' : 'other';
    const title = containers.has(id) ? titleOf(look, box) : undefined;
    const tab = containers.has(id) ? figureEnd(look, box).tab?.height : undefined;
    const walls = containers.has(id) ? wallsOf(look) : undefined;
    return compact({ id, parent, ...box, kind, layer: info && BANDS[info.layer], title, tab, walls, look });
  });
  const habitOf = habitsIn({ figures, connections });
  const edges = connections.map((connection): LayoutEdge => {
    const { id, source, target, look, points, labelBox } = connection;
    const [heading, firmness] = habitOf(connection) ?? [];
    const label = labelBox && { width: labelBox.width, height: labelBox.height };
    return compact({ id, source, target, points, heading, firmness, label, look });
  });
  return { nodes, edges };
}

/** They do not depend on the container's size, which is about to change. */
function wallsOf(look: FigureLook): LayoutNode['walls'] {
  const { left = 0, right = 0, bottom = 0 } = shapeOf(look, SMALL_CONTAINER).inset ?? {};
  const wall = (inset: number): number => even(clamp(inset, 0, THICKEST_WALL));
  return { left: wall(left), right: wall(right), bottom: wall(bottom) };
}

function titleOf(look: FigureLook, size: Size): Title | undefined {
  // The layout makes room for the whole title, wherever the nested figures are now.
  const box = drawFigure({ ...look, headroom: undefined }, size).label?.box;
  if (!box) return undefined;
  const foot = look.verticalTextAlignment === 'bottom' ? size.height - box.y : undefined;
  const align = ALIGNMENTS[look.textAlignment ?? 'center'];
  return compact({ width: box.width, height: box.height, top: box.y, foot, align });
}

/** The node in a new box, with its title as it is drawn there. */
export function withBox(node: LayoutNode, { x, y, width, height }: Box): LayoutNode {
  const title = node.title && node.look ? titleOf(node.look, { width, height }) : node.title;
  return { ...node, x, y, width, height, title };
}

/** A container that is about to be fitted round its content. A title in the middle, which that would cover, goes to the top. */
export function asContainer(node: LayoutNode): LayoutNode {
  if (!node.look) return node;
  const isCovered = node.look.verticalTextAlignment === 'center' && !!node.look.text?.trim();
  const look = isCovered ? compact({ ...node.look, verticalTextAlignment: undefined }) : node.look;
  return { ...node, look, title: titleOf(look, { width: TITLE_WRAP, height: 10_000 }) };
}

/** An empty group or lane was sized for content. It has only its text to hold. */
export function shrunkIfEmpty(node: LayoutNode): LayoutNode {
  const { look } = node;
  if (!look || look.image || !(isOpen(node) || look.type === 'Group')) return node;
  return { ...node, fit: sizeForLook(look, undefined, LEAST) };
}

/** A note that was stretched along a lane goes back to the size of its text. */
export function asCaption(note: LayoutNode): LayoutNode {
  const isStretched = note.width > LARGEST_CAPTION.width || note.height > LARGEST_CAPTION.height;
  if (!isStretched || !note.look || note.look.image || note.look.legend) return sizedToText(note);
  return { ...note, fit: sizeForLook(note.look, undefined, LEAST_CAPTION) };
}

/** A node without content, with the size that shows its text. A picture, or a figure that shows one, never shrinks. */
export function sizedToText(node: LayoutNode, elementWidth?: number): LayoutNode {
  const { look, kind, width } = node;
  if (!look || kind === 'junction' || look.type.endsWith('Image')) return node;
  if (kind === 'element' && !look.image) return { ...node, fit: sizeForLook(look, elementWidth, LEAST) };
  if (!drawFigure(look, node).label?.truncated) return node;
  return { ...node, fit: atLeast(node, sizeForLook(look, holdsContent(look.type) ? width : undefined)) };
}
