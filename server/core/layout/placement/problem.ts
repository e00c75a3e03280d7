import type { Size } from '../../model';
import { gapBetween } from '../boxes';
import {
  endIdsOf,
  HUB_LINES,
  isLevel,
  isPlain,
  Nesting,
  type Heading,
  type LayoutGraph,
  type LayoutNode,
} from '../graph';
import { blockOf, blockOfSiblings, commonSize, evenedOut, type Block } from './blocks';
import type { Spacing } from './pack';

/** What the search moves about on a board of equal cells. Item 0 is the view; an item's content follows it. */
export interface Item {
  readonly parent: number;
  readonly children: number[];
  /** The last item inside it, or itself. */
  last: number;
  /** Absent for the view and for a block of loose siblings. */
  readonly node?: LayoutNode;
  /** What an item without children stands for. */
  readonly block?: Block;
  /** The cells that it needs. */
  columns: number;
  rows: number;
  /** For a hub, the most cells that it may be stretched over; otherwise 0. */
  widest: number;
  highest: number;
  /** The highest and the lowest band of its content; -1 for none. */
  topLayer: number;
  bottomLayer: number;
  readonly links: number[];
}

export interface Link {
  readonly from: number;
  readonly to: number;
  readonly heading?: Heading;
  readonly firmness: number;
  readonly label?: Size;
  /** How many lines it stands for; 0 for a tie that only holds a note near what it describes. */
  lines: number;
}

export interface Problem {
  readonly items: readonly Item[];
  readonly links: readonly Link[];
  /** The size of an ordinary element. */
  readonly cell: Size;
  readonly spacing: Spacing;
  readonly directed?: boolean;
}

/** A note nearer than this to a figure is taken to describe it. */
export const NOTE_REACH = 70;
export const LAYER_FIRMNESS = 3;
const PORTS_PER_CELL = 9;
const [WIDEST_HUB, HIGHEST_HUB] = [10, 3];

type Tie = Pick<Link, 'heading' | 'firmness' | 'label' | 'lines'> & { source: string; target: string };

export function problemOf(graph: LayoutGraph, spacing: Spacing): Problem {
  const nesting = new Nesting(graph.nodes);
  const ties = tiesOf(graph, nesting);
  const tied = endIdsOf(ties);
  const entered = new Set([...tied].flatMap((id) => nesting.lineage(id).slice(1)));
  for (const { id, pool } of graph.nodes) if (pool) for (const outer of nesting.lineage(id)) entered.add(outer);
  const cell = commonSize(graph.nodes.filter((node) => isPlain(node, nesting)));
  const cellsFor = (extent: number, usual: number): number =>
    Math.max(1, Math.ceil((extent + spacing.gap) / (usual + spacing.gap) - 0.4));

  const items: Item[] = [];
  const places = new Map<string, number>();
  const add = (parent: number, node: LayoutNode | undefined, block?: Block): Item => {
    const [at, layer] = [items.length, block?.layer ?? node?.layer ?? -1];
    items[parent]?.children.push(at);
    if (node) places.set(node.id, at);
    items.push({
      parent,
      children: [],
      last: at,
      node,
      block,
      columns: cellsFor(block?.width ?? 0, cell.width),
      rows: cellsFor(block?.height ?? 0, cell.height),
      widest: 0,
      highest: 0,
      topLayer: layer,
      bottomLayer: layer,
      links: [],
    });
    return items[at]!;
  };
  const addContainer = (parent: number, node: LayoutNode | undefined): void => {
    const [at, item] = [items.length, add(parent, node)];
    const loose = new Map<number | undefined, LayoutNode[]>();
    for (const child of nesting.children(node?.id)) {
      if (entered.has(child)) addContainer(at, child);
      else if (tied.has(child.id) || node?.pool)
        add(at, child, blockOf(evenedOut(child, cell, nesting), nesting, spacing));
      else {
        const { layer } = blockOf(child, nesting, spacing);
        loose.set(layer, [...(loose.get(layer) ?? []), child]);
      }
    }
    const aspect = item.children.length === 0 && loose.size === 1 ? 1.6 : 3.5;
    for (const group of loose.values())
      if (group.length === 1) add(at, group[0], blockOf(evenedOut(group[0]!, cell, nesting), nesting, spacing));
      else add(at, undefined, blockOfSiblings(group, nesting, spacing, aspect));
    item.last = items.length - 1;
    const layers = item.children.flatMap((child) => [items[child]!.topLayer, items[child]!.bottomLayer]);
    const known = layers.filter((layer) => layer >= 0);
    if (item.topLayer < 0 && known.length > 0)
      [item.topLayer, item.bottomLayer] = [Math.min(...known), Math.max(...known)];
  };
  addContainer(-1, undefined);

  const links = new Map<string, Link>();
  for (const { source, target, ...tie } of ties) {
    const [from, to] = [places.get(source)!, places.get(target)!];
    const key = `${Math.min(from, to)} ${Math.max(from, to)}`;
    const twin = links.get(key);
    if (twin) links.set(key, { ...twin, lines: twin.lines + tie.lines, label: stacked(twin.label, tie.label) });
    else if (from !== to) {
      for (const end of [from, to]) items[end]!.links.push(links.size);
      const order = layerOrder(items[from]!, items[to]!);
      const banded = order !== 0 && {
        heading: order < 0 ? ('down' as const) : ('up' as const),
        firmness: LAYER_FIRMNESS,
      };
      links.set(key, { from, to, ...tie, ...banded });
    }
  }
  // Every link gets the same fields in the same order, which keeps the search's inner loop fast.
  const all = Array.from(links.values(), ({ from, to, heading, firmness, label, lines }) => ({
    from,
    to,
    heading,
    firmness,
    label,
    lines,
  }));
  for (const item of graph.uniform ? [] : items) if (item.node?.fit && isPlain(item.node, nesting)) sizeHub(item, all);
  return { items, links: all, cell, spacing, directed: graph.directed };
}

/** Gives an element the cells that its lines need. It may be stretched if many of its neighbours lie one way, unless it is a step in a process. */
function sizeHub(item: Item, links: readonly Link[]): void {
  const own = item.links.map((link) => links[link]!);
  const cells = Math.ceil(own.reduce((sum, { lines }) => sum + lines, 0) / PORTS_PER_CELL);
  item.rows = Math.max(item.rows, Math.ceil(cells / 5));
  item.columns = Math.max(item.columns, cells - item.rows + 1);
  const drawn = own.filter(({ lines }) => lines > 0);
  const level = drawn.filter(({ heading }) => isLevel(heading)).length;
  const isStep = own.some(({ heading, firmness }) => isLevel(heading) && firmness > 1);
  if (cells <= 1 && (isStep || Math.max(level, drawn.length - level) < HUB_LINES)) return;
  item.widest = Math.min(own.length, WIDEST_HUB);
  item.highest = cells > 1 || level >= HUB_LINES ? HIGHEST_HUB : 0;
}

function stacked(a: Size | undefined, b: Size | undefined): Size | undefined {
  return a && b ? { width: Math.max(a.width, b.width), height: a.height + b.height + 4 } : (a ?? b);
}

/** Negative if `a` belongs above `b`, positive if below, and 0 if their layers do not say. */
export function layerOrder(a: Item, b: Item): number {
  if (a.topLayer < 0 || b.topLayer < 0) return 0;
  if (a.bottomLayer < b.topLayer) return -1;
  return b.bottomLayer < a.topLayer ? 1 : 0;
}

/** The middle of an item's layers. One without a layer joins a neighbour's; -1 if there is none to join. */
export function bandOf({ items, links }: Problem, at: number): number {
  const near = items[at]!.links.flatMap((link) => [links[link]!.from, links[link]!.to]);
  const known = [at, ...near, 0].map((item) => items[item]!).find(({ topLayer }) => topLayer >= 0);
  return known ? (known.topLayer + known.bottomLayer) / 2 : -1;
}

/** The lines between nodes, and ties for what has no such line: the end of a line to a line, and a free note. */
function tiesOf({ nodes, edges }: LayoutGraph, nesting: Nesting): Tie[] {
  const byId = new Map(edges.map((edge) => [edge.id, edge]));
  const nodesAt = (id: string): string[] => {
    const edge = byId.get(id);
    return edge ? [...new Set([...nodesAt(edge.source), ...nodesAt(edge.target)])] : [id];
  };
  const ties = edges.flatMap(({ source, target, heading, firmness = 1, label }): Tie[] =>
    byId.has(source) || byId.has(target)
      ? nodesAt(source).flatMap((a) => nodesAt(target).map((b) => ({ source: a, target: b, firmness, lines: 0 })))
      : [{ source, target, heading, firmness, label, lines: 1 }],
  );
  const tied = endIdsOf(ties);
  for (const note of nodes) {
    const subject = note.kind === 'note' && !tied.has(note.id) && subjectOfNote(note, nesting);
    if (subject) ties.push({ source: note.id, target: subject.id, firmness: 0, lines: 0 });
  }
  return ties;
}

/** The nearest sibling that is no note, if it is near enough; or, if the note lies on that, the nearest figure in it. */
export function subjectOfNote(note: LayoutNode, nesting: Nesting, within = note.parent): LayoutNode | undefined {
  let [subject, least]: [LayoutNode | undefined, number] = [undefined, NOTE_REACH];
  for (const other of nesting.children(within)) {
    const distance = Math.hypot(Math.max(0, gapBetween(note, other, 'x')), Math.max(0, gapBetween(note, other, 'y')));
    const isTwin = other.id !== note.id && other.width === note.width && other.height === note.height;
    if ((other.kind !== 'note' || isTwin) && distance < least) [subject, least] = [other, distance];
  }
  // Notes of one size side by side are a legend, which is about the whole view.
  if (subject?.kind === 'note') return undefined;
  return (subject && (least === 0 || subject.pool) && subjectOfNote(note, nesting, subject.id)) || subject;
}
