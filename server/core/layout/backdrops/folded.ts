import { addTo } from '../../basics';
import { centreOf, compact, unionOf } from '../../model';
import { clamp } from '../../scene';
import { endOf, moved } from '../boxes';
import { endIdsOf, Nesting, titleBoxOf, type LayoutGraph, type LayoutNode } from '../graph';
import { evenSize, ownSize } from '../placement/blocks';
import type { Spacing } from '../placement/pack';
import { asCaption } from '../scene-graph';
import { clearOf, type Fold } from './fold';
import { withPools } from './lane-pools';
import { isBlank } from './lying-on';
import { tidied } from './tidy';

/** Puts backdrops in the terms of the search, which knows only figures inside containers. */
export function folded(graph: LayoutGraph, spacing: Spacing): Fold {
  if (!graph.nodes.some(({ backdrop, knotted }) => backdrop ?? knotted)) return { graph, unfold: (drawing) => drawing };
  const whole = withStandIns(graph, spacing);
  const titled = withCaptionsAsTitles(whole.graph);
  const pooled = withPools(titled.graph);
  return { graph: pooled.graph, unfold: (drawing) => whole.unfold(titled.unfold(pooled.unfold(drawing))) };
}

/** A matrix, a legend, or a picture with figures on it, is placed as one figure. */
function withStandIns(graph: LayoutGraph, spacing: Spacing): Fold {
  const owners = new Map<string | undefined, string>();
  const groups = new Map<string, LayoutNode[]>();
  for (const node of graph.nodes) {
    const own = node.knotted ? `\nknot ${node.parent}` : node.fixed ? `\nfixed ${node.id}` : undefined;
    const owner = owners.get(node.parent) ?? own;
    if (owner === undefined) continue;
    owners.set(node.id, owner);
    addTo(groups, owner, node);
  }
  const standIns = new Map<LayoutNode, LayoutNode>();
  for (const [id, members] of groups) {
    const { parent, knotted } = members[0]!;
    const inner = knotted ? tidied(members, graph, spacing) : members;
    const [box, was] = [unionOf(inner)!, unionOf(members)!];
    const nodes = inner.map((node) => moved(node, -box.x, -box.y));
    groups.set(id, nodes);
    standIns.set(members[0]!, compact({ ...box, id, parent, x: was.x, y: was.y, kind: knotted ? 'other' : 'note' }));
  }
  const endOfLine = (id: string): string => owners.get(id) ?? id;
  const diverted = graph.edges.filter(({ source, target }) => owners.has(source) || owners.has(target));
  return {
    graph: {
      ...graph,
      nodes: graph.nodes.flatMap((node) => standIns.get(node) ?? (owners.has(node.id) ? [] : node)),
      edges: graph.edges.map((edge) => ({ ...edge, source: endOfLine(edge.source), target: endOfLine(edge.target) })),
    },
    unfold: ({ nodes, routes }) => {
      const kept = new Map(routes);
      for (const { id } of diverted) kept.delete(id);
      const unfolded = nodes.flatMap((node) => groups.get(node.id)?.map((one) => moved(one, node.x, node.y)) ?? node);
      return { nodes: unfolded, routes: kept };
    },
  };
}

const CAPTION_INSET = 4;

/** A note at the top or the left of a backdrop without text is its name, and is given the room of a title. */
function withCaptionsAsTitles(graph: LayoutGraph): Fold {
  const nesting = new Nesting(graph.nodes);
  const linked = endIdsOf(graph.edges);
  const captions = new Map<string, LayoutNode>();
  const titled = graph.nodes.map((host): LayoutNode => {
    const content = host.backdrop && isBlank(host) ? nesting.children(host.id) : [];
    const leads = (note: LayoutNode): boolean =>
      (['x', 'y'] as const).some((axis) => content.every((one) => one === note || one[axis] >= endOf(note, axis)));
    const note = content.find((one) => one.kind === 'note' && !linked.has(one.id) && leads(one));
    if (!note || content.length < 2) return host;
    captions.set(host.id, note);
    const size = evenSize(ownSize(asCaption(note)));
    const align = Math.round((2 * (centreOf(note).x - host.x)) / host.width) / 2;
    const top = CAPTION_INSET + (host.tab ?? 0);
    return { ...host, title: { ...size, top, align: clamp(align, 0, 1) } };
  });
  const removed = new Set(captions.values());
  return {
    graph: { ...graph, nodes: titled.filter((node) => !removed.has(node)) },
    unfold: ({ nodes, routes }) => {
      const notes = nodes.flatMap((host) => {
        const [note, box] = [captions.get(host.id), titleBoxOf(host)];
        return note && box ? [{ ...note, ...box, x: Math.round(box.x) }] : [];
      });
      return { nodes: [...nodes, ...notes], routes: clearOf(routes, notes) };
    },
  };
}
