import { boxBetween, compact, ORIGIN, unionOf, type Box } from '../model';
import type { LayoutOptions, LayoutPlan } from '../protocol';
import { asNested, asSeen, lyingLoose, uncrossed } from './backdrops/as-seen';
import { storedBends } from './bends';
import { moved, sameBox } from './boxes';
import { Nesting, type LayoutGraph, type LayoutNode, type Progress } from './graph';
import { arrange, type Arrangement } from './partial/arrange';
import { Canvas, siblingGroups } from './partial/canvas';
import { fit } from './partial/fit';
import { placeAmongOthers, placeInside } from './partial/place-some';
import { spread } from './partial/spread';
import { withNodes } from './partial/stale-lines';
import { DEFAULT_SPACING, MARGIN, type Spacing } from './placement/pack';
import { placements } from './placement/place';
import { placeLabels } from './routing/labels';
import { improves, routedCost } from './routing/routed-cost';
import { routeEdges, withRoute } from './routing/route-edges';
import { asCaption, asContainer, shrunkIfEmpty, sizedToText, type Sketch } from './scene-graph';

/** All that a layout depends on. The same job always gives the same plan. */
export interface LayoutJob {
  readonly sketch: Sketch;
  readonly options: LayoutOptions;
  /** The figures and connections to work on; all of them if absent. */
  readonly chosen?: readonly string[];
  /** Those of them that have just been added, and have no place yet. */
  readonly added?: readonly string[];
  /** For an arrangement that is sorted by something in the model: every figure's id, in order, with its category. */
  readonly ranking?: readonly (readonly [id: string, category?: string])[];
  /** Is passed on to the plan. */
  readonly homes?: LayoutPlan['homes'];
}

const NO_CHANGE: LayoutPlan = { boxes: [], routes: [] };

export async function layOut(given: LayoutJob, progress?: Progress): Promise<LayoutPlan> {
  const added = new Set(given.added);
  const surveyed = asSeen(given.sketch, added);
  // A click on a covered figure selects its skin.
  const job = { ...given, chosen: given.chosen && [...new Set(given.chosen.map(surveyed.wearerOf))] };
  const { options, chosen } = job;
  const uniform = !!(options.elementWidth ?? options.elementHeight);
  const picked = new Set(chosen);
  const isAll = ({ nodes }: LayoutGraph): boolean =>
    !chosen || nodes.every(({ id, parent }) => parent !== undefined || picked.has(id));
  const isOneContainer = chosen?.length === 1 && surveyed.seen.nodes.some(({ parent }) => parent === chosen[0]);
  const isFull = (options.mode ?? 'place') === 'place' && isAll(surveyed.seen) && !isOneContainer;
  const partsAll = isFull && !options.keepBackdrops && isAll(surveyed.stored);
  const { stored, seen, strays, restore } = partsAll ? asNested(job.sketch, surveyed.stored) : surveyed;
  const planFor = (graph: LayoutGraph, rerouted: ReadonlySet<string>): LayoutPlan => ({
    ...planOf(stored, { ...graph, nodes: restore(graph.nodes) }, rerouted),
    ...(!!job.homes?.length && { homes: job.homes }),
  });
  const before = { ...directed(seen, options), uniform };
  const spacing = { gap: options.spacing ?? DEFAULT_SPACING.gap, padding: options.padding ?? DEFAULT_SPACING.padding };
  const prepare = preparer(before, options);
  if (before.nodes.length === 0) return NO_CHANGE;

  if (isFull) {
    const placed = await placeAll({ ...before, nodes: before.nodes.map(prepare) }, spacing, progress);
    const all = new Set(before.edges.map(({ id }) => id));
    const crossed = before.nodes.filter((node) => node.crossed).map(({ id }) => id);
    const parted = partsAll ? lyingLoose(surveyed) : [];
    return {
      ...planFor(placeLabels(placed, all), all),
      ...(crossed.length > 0 && { crossed }),
      ...(parted.length > 0 && { parted }),
      ...(strays.length > 0 && { strays: [...strays] }),
    };
  }
  const canvas = new Canvas(before, spacing, added);
  if (options.mode !== 'route') await change(canvas, job, prepare);
  const nodes = options.mode === 'route' ? canvas.nodes : uncrossed(canvas.nodes);
  const { after, stale } = withNodes(before, nodes, job);
  const routed = placeLabels(routeEdges(after, stale, progress), stale);
  if (options.mode === 'route' && !improves(before, routed)) return NO_CHANGE;
  return planFor(routed, stale);
}

/** Routes placements until one has no crossing, keeps the one that comes out best, and moves it to the corner of the view. */
async function placeAll(graph: LayoutGraph, spacing: Spacing, progress?: Progress): Promise<LayoutGraph> {
  let [best, least] = [graph, Infinity];
  for await (const { nodes, routes } of placements(graph, spacing, (done) => progress?.(0.8 * done))) {
    const report: Progress | undefined = best === graph ? (done) => progress?.(0.8 + 0.2 * done) : undefined;
    const edges = graph.edges.map((edge) => withRoute(edge, routes.get(edge.id) ?? edge.points));
    const unrouted = new Set(edges.map(({ id }) => id).filter((id) => !routes.has(id)));
    const routed = routeEdges({ ...graph, nodes, edges, aligned: true }, unrouted, report);
    // A view that is busy enough to come with routes has time for one placement only.
    if (routes.size > 0) return inCorner(routed);
    const { cost, flawless } = routedCost(routed);
    if (cost < least) [best, least] = [routed, cost];
    if (flawless) break;
  }
  return inCorner(best);
}

function inCorner({ nodes, edges }: LayoutGraph): LayoutGraph {
  const corners = edges.flatMap(({ points }) => points.map((point) => boxBetween(point, point)));
  const { x, y } = unionOf([...nodes, ...corners])!;
  const shifted = <P extends { x: number; y: number }>(item: P): P => moved(item, MARGIN - x, MARGIN - y);
  return { nodes: nodes.map(shifted), edges: edges.map((edge) => ({ ...edge, points: edge.points.map(shifted) })) };
}

async function change(canvas: Canvas, job: LayoutJob, prepare: Arrangement['prepare']): Promise<void> {
  const { mode = 'place', columns, recursive, sortBy } = job.options;
  const figures = job.chosen?.filter((id) => canvas.nesting.get(id));
  const groups = figures ? siblingGroups(figures, canvas.nesting) : [canvas.children(undefined)];
  // One container by itself stands for what it holds.
  const [first, second] = figures ? groups.flat() : [];
  const only = first && !second && canvas.content(first.id).length > 0 ? first : undefined;
  if (mode === 'place')
    return only && figures!.length === 1
      ? placeInside(canvas, only, prepare)
      : placeAmongOthers(canvas, figures!, prepare);

  const ranking = job.ranking && new Map(job.ranking.map(([id, category], rank) => [id, { rank, category }]));
  for (const siblings of groups) {
    if (mode === 'space') spread(canvas, siblings);
    else if (mode === 'fit') fit(canvas, siblings);
    else if (mode !== 'route') {
      const how = { shape: mode, columns, recursive, ranking, byLines: sortBy === 'lines', prepare };
      arrange(canvas, only ? canvas.children(only.id) : siblings, how);
    }
  }
}

/** With a direction, every line follows it and layers have no say. */
function directed(graph: LayoutGraph, { direction }: LayoutOptions): LayoutGraph {
  if (!direction) return graph;
  return {
    directed: true,
    nodes: graph.nodes.map(({ layer, ...node }) => node),
    edges: graph.edges.map((edge) => ({ ...edge, heading: direction, firmness: 10 })),
  };
}

/** Gives a node that is about to be placed the size, or the title, that it will have. */
function preparer({ nodes }: LayoutGraph, options: LayoutOptions): (node: LayoutNode) => LayoutNode {
  const nesting = new Nesting(nodes);
  const { keepSizes, elementWidth, elementHeight } = options;
  return (node) => {
    const lineage = nesting.lineage(node.id);
    if (lineage.some(({ fixed }) => fixed)) return node;
    if (node.crossed ?? nesting.children(node.id).length > 0) return asContainer(node);
    if (node.kind === 'note' && !keepSizes && lineage.some(({ knotted }) => knotted)) return asCaption(node);
    const sized = keepSizes ? node : shrunkIfEmpty(sizedToText(node, elementWidth));
    if (node.kind !== 'element' || !(elementWidth ?? elementHeight)) return sized;
    const { width, height } = sized.fit ?? node;
    return { ...node, fit: { width: elementWidth ?? width, height: elementHeight ?? height } };
  };
}

function planOf(before: LayoutGraph, after: LayoutGraph, rerouted: ReadonlySet<string>): LayoutPlan {
  const relative = (graph: LayoutGraph): Box[] => {
    const nesting = new Nesting(graph.nodes);
    return graph.nodes.map(({ parent, x, y, width, height }) => {
      const origin = nesting.get(parent) ?? ORIGIN;
      return { x: x - origin.x, y: y - origin.y, width, height };
    });
  };
  const [old, now] = [relative(before), relative(after)];
  const boxes = after.nodes.flatMap(({ id, look }, at) => {
    const titleOnTop = look?.verticalTextAlignment !== before.nodes[at]!.look?.verticalTextAlignment || undefined;
    return sameBox(old[at]!, now[at]!) && !titleOnTop ? [] : [compact({ id, ...now[at]!, titleOnTop })];
  });
  const bendsOf = storedBends(after);
  const routes = after.edges.flatMap((edge, at) => {
    const position = edge.look?.labelPosition ?? 'middle';
    const labelPosition = position === (before.edges[at]!.look?.labelPosition ?? 'middle') ? undefined : position;
    return rerouted.has(edge.id) ? [compact({ id: edge.id, bends: bendsOf(edge), labelPosition })] : [];
  });
  return { boxes, routes };
}
