import type { Work } from '../../basics';
import { overlaps, type Point } from '../../model';
import { grown } from '../../scene';
import { lengthOf, spatialIndex } from '../boxes';
import { Nesting, type LayoutGraph } from '../graph';
import { labelBoxOf, labelObstacles } from '../routing/labels';
import type { Fault } from './faults';
import { lineFaults } from './line-faults';

/** Arrowheads run into each other when their tips are closer than this. */
const PORT_ROOM = 7;

/** Every fault of the lines, their ends and their labels. */
export function* routeFaults(graph: LayoutGraph): Work<Fault[]> {
  return [...(yield* lineFaults(graph)), ...labelFaults(graph), ...portFaults(graph)];
}

/** Where lines meet each figure. */
export function portsOf({ edges }: LayoutGraph): Map<string, (Point & { line: string })[]> {
  const ports = new Map<string, (Point & { line: string })[]>();
  const add = (id: string, point: Point, line: string): void => {
    if (!ports.has(id)) ports.set(id, []);
    ports.get(id)!.push({ ...point, line });
  };
  for (const { id, source, target, points } of edges) {
    add(source, points[0]!, id);
    add(target, points.at(-1)!, id);
  }
  return ports;
}

function* portFaults(graph: LayoutGraph): Generator<Fault> {
  const nesting = new Nesting(graph.nodes);
  for (const [id, ends] of portsOf(graph)) {
    if ((nesting.get(id)?.kind ?? 'junction') === 'junction') continue;
    const crowded = ends.filter((end) => ends.some((other) => other !== end && lengthOf([end, other]) < PORT_ROOM));
    if (crowded.length > 0) yield { kind: 'crowded-port', ids: [id, ...new Set(crowded.map(({ line }) => line))] };
  }
}

function* labelFaults(graph: LayoutGraph): Generator<Fault> {
  const labels = graph.edges.flatMap((edge) => (edge.label ? [{ id: edge.id, box: grown(labelBoxOf(edge), -1) }] : []));
  if (labels.length === 0) return;
  const near = spatialIndex([...labelObstacles(graph), ...labels], ({ box }) => box);
  for (const label of labels) {
    const others = near(label.box);
    const covered = others.slice(0, others.indexOf(label)).filter(({ box }) => overlaps(label.box, box, -1));
    for (const id of new Set(covered.map((other) => other.id)))
      yield { kind: 'label-collision', ids: [...new Set([label.id, id])] };
  }
}
