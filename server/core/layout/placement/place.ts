import { unionOf, type Point } from '../../model';
import { folded } from '../backdrops/folded';
import { endOf, moved } from '../boxes';
import { endIdsOf, Nesting, type LayoutEdge, type LayoutGraph, type LayoutNode, type Progress } from '../graph';
import { drawnInLanes, type Drawing } from '../lanes/draw';
import { withBox } from '../scene-graph';
import { blockOfSiblings, type Block } from './blocks';
import type { Cells } from './board';
import type { Spacing } from './pack';
import { needingPassage } from './passages';
import { withFullLanes } from './pools';
import { NOTE_REACH, problemOf, subjectOfNote, type Problem } from './problem';
import { search } from './search';
import { squaredOff } from './square-off';
import { tabulate } from './table';

/** With more lines than this, they need so much room that it pays to route them before the table is measured out. */
const BUSY = 50;

/** Placements of the whole graph, the most promising first. Each is worked out when it is asked for, and lists its nodes as the graph does. */
export async function* placements(
  graph: LayoutGraph,
  spacing: Spacing,
  progress?: Progress,
): AsyncGenerator<Drawing, void> {
  const fold = folded(graph, spacing);
  for await (const drawing of drawingsOf(fold.graph, spacing, progress)) {
    const { nodes, routes } = fold.unfold(drawing);
    const byId = new Map(nodes.map((node) => [node.id, withBox(node, node)]));
    yield { nodes: graph.nodes.map(({ id }) => byId.get(id)!), routes };
  }
}

async function* drawingsOf(graph: LayoutGraph, spacing: Spacing, progress?: Progress): AsyncGenerator<Drawing, void> {
  const nesting = new Nesting(graph.nodes);
  const [above, below] = captionsOf(graph, nesting);
  const captions = new Set([...above, ...below]);
  const problem = problemOf({ ...graph, nodes: graph.nodes.filter((node) => !captions.has(node)) }, spacing);
  const isBusy = problem.links.reduce((sum, { lines }) => sum + lines, 0) > BUSY;
  for await (const found of search(problem, (done) => progress?.(0.7 * done))) {
    const cells = withFullLanes(problem.items, found);
    const { nodes: body, routes }: Drawing = isBusy
      ? drawnInLanes(problem, cells, graph.edges, (done) => progress?.(0.7 + 0.3 * done))
      : { nodes: measuredOut(problem, cells, graph.edges), routes: new Map() };
    const box = unionOf(body)!;
    const strip = (nodes: readonly LayoutNode[]): Block | undefined =>
      nodes.length > 0 ? blockOfSiblings(nodes, nesting, spacing, Math.max(4, box.width / 90)) : undefined;
    const [header, footer] = [strip(above), strip(below)];
    const top = header ? header.height + spacing.gap : 0;
    const inPlace = <P extends Point>(item: P): P => moved(item, -box.x, top - box.y);
    const placed = [
      ...(header?.nodes ?? []),
      ...body.map(inPlace),
      ...(footer?.nodes ?? []).map((node) => moved(node, 0, top + box.height + NOTE_REACH)),
    ];
    yield { nodes: placed, routes: new Map(Array.from(routes, ([id, points]) => [id, points.map(inPlace)])) };
  }
}

/** Where a title stands is known only once its container has been squared off, so this may take two goes. */
function measuredOut(problem: Problem, cells: Cells, edges: readonly LayoutEdge[]): LayoutNode[] {
  const measure = (passages?: ReadonlySet<string>): LayoutNode[] =>
    squaredOff(tabulate(problem, cells, passages), edges, problem.spacing.gap);
  const nodes = measure();
  const passages = needingPassage(nodes, edges);
  return passages.size > 0 ? measure(passages) : nodes;
}

/**
 * Notes, pictures and links to other views that are about the view as a whole. Those that stand above everything else
 * stay there, and the others go below.
 */
function captionsOf({ nodes, edges }: LayoutGraph, nesting: Nesting): [above: LayoutNode[], below: LayoutNode[]] {
  const linked = endIdsOf(edges);
  const isFree = ({ id, parent, kind, look }: LayoutNode): boolean =>
    parent === undefined &&
    !linked.has(id) &&
    nesting.children(id).length === 0 &&
    (kind === 'note' || look?.type === 'DiagramModelReference' || look?.type === 'DiagramModelImage');
  const content = unionOf(nodes.filter((node) => !isFree(node)));
  if (!content) return [[], []];
  const isAbove = (node: LayoutNode): boolean => endOf(node, 'y') <= content.y;
  const free = nodes.filter(isFree);
  const subjects = new Map(
    free.map((node) => [node, node.kind === 'note' && !isAbove(node) && subjectOfNote(node, nesting)]),
  );
  const described = new Set(subjects.values());
  const captions = free.filter((node) => !subjects.get(node) && !described.has(node));
  return [captions.filter(isAbove), captions.filter((node) => !isAbove(node))];
}
