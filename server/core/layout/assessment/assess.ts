import type { Work } from '../../basics';
import { encloses, overlaps, type Size } from '../../model';
import type { Scene } from '../../scene';
import { asSeen } from '../backdrops/as-seen';
import { atLeast, endOf, even, gapBetween, lengthOf, spatialIndex } from '../boxes';
import { ARROW_ROOM, HUB_LINES, isPlain, Nesting, titleBoxOf, type LayoutGraph } from '../graph';
import { PORT_PITCH } from '../partial/fit';
import { commonSize } from '../placement/blocks';
import { sizedToText } from '../scene-graph';
import { FAULT_KINDS, FAULT_RULES, GRADES, type Fault, type FaultKind, type Grade } from './faults';
import { straightParts } from './line-faults';
import { portsOf, routeFaults } from './route-faults';

export interface Finding {
  readonly kind: FaultKind;
  readonly grade: Grade;
  /** For each occurrence, the figures and lines at fault. */
  readonly offenders: readonly (readonly string[])[];
}

export interface Hub {
  readonly id: string;
  readonly lines: number;
  /** Present when the figure is too small for its lines. */
  readonly suggestedSize?: Size;
}

export interface Assessment {
  /** The worse of the two others. */
  readonly grade: Grade;
  readonly placement: Grade;
  readonly routing: Grade;
  /** Worst first. */
  readonly findings: readonly Finding[];
  /** Busiest first. */
  readonly hubs: readonly Hub[];
  readonly measures: Readonly<Record<'figures' | 'lines' | 'bends' | 'length' | 'width' | 'height', number>>;
}

/** An element is oversized at this many times the width or height of the others. */
const OVERSIZE = 1.8;
/** A hub is too small once each line has less of its border than this. */
const LEAST_BORDER = 24;

const worst = (grades: readonly Grade[]): Grade =>
  GRADES[Math.max(0, ...grades.map((grade) => GRADES.indexOf(grade)))]!;

/** Judges a view as it is drawn. */
export function* assess(scene: Scene): Work<Assessment> {
  const graph = asSeen(scene).seen;
  const nesting = new Nesting(graph.nodes);
  const ports = portsOf(graph);
  const hubs = graph.nodes
    .filter(({ id, kind }) => kind !== 'junction' && (ports.get(id)?.length ?? 0) >= HUB_LINES)
    .map(({ id, width, height }): Hub => {
      const lines = ports.get(id)!.length;
      if (2 * (width + height) >= lines * LEAST_BORDER) return { id, lines };
      return {
        id,
        lines,
        suggestedSize: { width: Math.max(120, even((lines * PORT_PITCH) / 2)), height: Math.max(56, height) },
      };
    })
    .sort((a, b) => b.lines - a.lines);

  const faults = [
    ...boxFaults(graph, nesting),
    ...sizeFaults(scene, graph, nesting, hubs),
    ...(yield* routeFaults(graph)),
  ];
  const findings = FAULT_KINDS.map((kind): Finding => {
    const { about, grades, many } = FAULT_RULES[kind];
    const offenders = faults.filter((fault) => fault.kind === kind).map(({ ids }) => ids);
    const among = about === 'routing' ? graph.edges.length : graph.nodes.length;
    return { kind, offenders, grade: grades[offenders.length > Math.max(1, many * among) ? 1 : 0] };
  })
    .filter(({ offenders }) => offenders.length > 0)
    .sort((a, b) => GRADES.indexOf(b.grade) - GRADES.indexOf(a.grade));

  const gradeOf = (about: string): Grade =>
    worst(findings.filter(({ kind }) => FAULT_RULES[kind].about === about).map(({ grade }) => grade));
  const [placement, routing] = [gradeOf('placement'), gradeOf('routing')];
  const routes = graph.edges.map(({ points }) => straightParts(points));
  const measures = {
    figures: scene.figures.length,
    lines: graph.edges.length,
    bends: routes.reduce((sum, parts) => sum + Math.max(0, parts.length - 1), 0),
    length: Math.round(routes.flat().reduce((sum, part) => sum + lengthOf(part), 0)),
    width: Math.round(scene.bounds.width),
    height: Math.round(scene.bounds.height),
  };
  return { grade: worst([placement, routing]), placement, routing, findings, hubs, measures };
}

function* boxFaults({ nodes, edges }: LayoutGraph, nesting: Nesting): Generator<Fault> {
  const nodesNear = spatialIndex(nodes, (node) => node);
  for (const node of nodes) {
    const parent = nesting.get(node.parent);
    const title = parent && titleBoxOf(parent);
    if (parent && !parent.fixed && !encloses(parent, node)) yield { kind: 'escape', ids: [node.id, parent.id] };
    if (title && overlaps(title, node, -2)) yield { kind: 'hidden-title', ids: [parent.id, node.id] };
    for (const other of nodesNear(node)) {
      if (other === node) break;
      if (other.parent === node.parent && !node.crossed && !other.crossed && overlaps(node, other, -1))
        yield { kind: 'overlap', ids: [other.id, node.id] };
    }
  }
  for (const edge of edges) {
    const [source, target] = [nesting.get(edge.source), nesting.get(edge.target)];
    if (!source || !target) continue;
    const room = Math.max(gapBetween(source, target, 'x'), gapBetween(source, target, 'y'));
    if (room >= 0 && room < ARROW_ROOM && edge.points.length < 4)
      yield { kind: 'cramped', ids: [source.id, target.id] };
    const descent = (target.layer ?? NaN) - (source.layer ?? NaN);
    const [upper, lower] = descent > 0 ? [source, target] : [target, source];
    if (descent && upper.y >= endOf(lower, 'y')) yield { kind: 'layer-order', ids: [upper.id, lower.id] };
  }
}

function* sizeFaults({ figures }: Scene, graph: LayoutGraph, nesting: Nesting, hubs: readonly Hub[]): Generator<Fault> {
  for (const { id, labelTruncated, labelSplitsWord } of figures)
    if (labelTruncated ?? labelSplitsWord) yield { kind: 'clipped-label', ids: [id] };
  for (const { id, suggestedSize } of hubs) if (suggestedSize) yield { kind: 'small-hub', ids: [id] };

  const plain = graph.nodes.filter((node) => isPlain(node, nesting));
  const [usual, busy] = [commonSize(plain), new Set(hubs.map(({ id }) => id))];
  const dwarfs = (node: Size, { width, height }: Size): boolean =>
    node.width > OVERSIZE * width || node.height > OVERSIZE * height;
  for (const node of plain)
    if (!busy.has(node.id) && dwarfs(node, usual) && dwarfs(node, atLeast(usual, sizedToText(node).fit ?? node)))
      yield { kind: 'oversized', ids: [node.id] };
}
