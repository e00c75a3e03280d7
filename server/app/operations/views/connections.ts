import { addTo } from '@archloom/core/basics';
import {
  boundsOf,
  compact,
  plainLineTypeOf,
  referencePointOf,
  Refusal,
  toBendpoints,
  endsKey,
  bendsOf,
  type Bendpoint,
  type ConnectionRecord,
  type DrawnRecord,
  type Model,
  type Point,
  type RelationshipRecord,
  type StyleChange,
  type Transaction,
} from '@archloom/core/model';
import type { Outcome } from '@archloom/core/protocol';
import { distance } from '@archloom/core/scene';
import type { Edit } from '../handler';
import { expectOnView, setStyle, shownOn } from './figures';

export interface RouteChange extends StyleChange {
  readonly bendpoints?: readonly Bendpoint[];
  readonly absoluteBendpoints?: readonly Point[];
}

const LOOP_REACH = 24;

/** A line from a figure to itself has no length without bends, so it gets a loop round the top right corner. */
function loopFor(model: Model, source: DrawnRecord, target: DrawnRecord): Bendpoint[] | undefined {
  if (source.id !== target.id || source.kind !== 'figure') return undefined;
  const { width, height } = boundsOf(model, source);
  const [right, top] = [width / 2 + LOOP_REACH, -height / 2 - LOOP_REACH];
  const origin = { x: 0, y: 0 };
  return toBendpoints(
    [
      { x: width / 4, y: top },
      { x: right, y: top },
      { x: right, y: -height / 4 },
    ],
    origin,
    origin,
  );
}

export function connectionBetween(
  model: Model,
  source: DrawnRecord,
  target: DrawnRecord,
  conceptId: string | undefined,
): ConnectionRecord | undefined {
  return model.lookup('ends', endsKey(source.id, target.id), 'connection').find(({ concept }) => concept === conceptId);
}

/** Without a relationship it is a plain line, which may not pass for a relationship between two concepts. */
export function addConnection(
  { model, newId }: Edit,
  source: DrawnRecord,
  target: DrawnRecord,
  relationship?: RelationshipRecord,
): ConnectionRecord {
  if (!relationship) checkPlainLine(source, target);
  const type = relationship ? 'Connection' : plainLineTypeOf(model.find(source.view, 'view')!.type);
  return model.add({
    kind: 'connection',
    id: newId(relationship && `${relationship.id} ${source.id} ${target.id}`),
    type,
    view: source.view,
    parent: source.id,
    source: source.id,
    target: target.id,
    concept: relationship?.id,
    bendpoints: loopFor(model, source, target),
  });
}

export function checkPlainLine(source: DrawnRecord, target: DrawnRecord): void {
  if (!source.concept || !target.concept) return;
  throw new Refusal(
    'NOT_ALLOWED',
    'A plain line cannot join two concepts.',
    'Use a relationship; Association is the most general.',
  );
}

/** Moves a line's ends. Its bends were made for the old ends, so they go. */
export function setEnds(
  model: Transaction,
  connection: ConnectionRecord,
  source: DrawnRecord,
  target: DrawnRecord,
): void {
  if (connection.source === source.id && connection.target === target.id) return;
  if ([source, ...model.ancestors(source), target].some(({ id }) => id === connection.id)) {
    throw new Refusal('NOT_ALLOWED', 'A line cannot end on itself.', 'Choose another end.');
  }
  model.update(connection, {
    parent: source.id,
    source: source.id,
    target: target.id,
    bendpoints: loopFor(model, source, target),
  });
}

/** Of several figures at each end, the two that are closest. */
export function closestPair(
  model: Model,
  sources: readonly DrawnRecord[],
  targets: readonly DrawnRecord[],
): [DrawnRecord, DrawnRecord] | undefined {
  const pairs = sources.flatMap((source) => targets.map((target): [DrawnRecord, DrawnRecord] => [source, target]));
  const length = ([source, target]: [DrawnRecord, DrawnRecord]): number =>
    distance(referencePointOf(model, source.id), referencePointOf(model, target.id));
  return pairs.sort((a, b) => length(a) - length(b))[0];
}

/** Makes a line's ends show its relationship's ends, or removes it if its view lacks them or has that line already. */
export function realignConnection(model: Transaction, connection: ConnectionRecord): void {
  const relationship = model.find(connection.concept, 'relationship');
  const [sources = [], targets = []] = (['source', 'target'] as const).map((side) => {
    const shown = shownOn(model, connection.view, relationship?.[side]);
    const current = shown.filter(({ id }) => id === connection[side]);
    return current.length > 0 ? current : shown;
  });
  const ends = closestPair(model, sources, targets);
  if (!ends) return model.remove(connection.id);
  const moves = ends[0].id !== connection.source || ends[1].id !== connection.target;
  const isSpare = moves && connectionBetween(model, ...ends, connection.concept);
  if (isSpare && model.links(connection.id, 'connection').length === 0) model.remove(connection.id);
  else setEnds(model, connection, ...ends);
}

/** A bend that stays within a pixel of where it is keeps its stored offsets. */
export function setRoute(model: Transaction, connection: ConnectionRecord, change: RouteChange): void {
  const { bendpoints: offsets, absoluteBendpoints: points } = change;
  if (offsets && points)
    throw new Refusal('INVALID_ARGUMENT', 'bendpoints and absoluteBendpoints exclude each other.', 'Give one of them.');
  const current = points && bendsOf(model, model.find(connection.id, 'connection')!);
  const isUnmoved =
    current?.length === points?.length &&
    points?.every(({ x, y }, at) => Math.abs(x - current![at]!.x) < 1 && Math.abs(y - current![at]!.y) < 1);
  const bendpoints = points
    ? toBendpoints(points, referencePointOf(model, connection.source), referencePointOf(model, connection.target))
    : offsets?.map((bend) =>
        compact(
          Object.fromEntries(
            Object.entries(bend).map(([name, value]) => [name, Math.round(Number(value)) || undefined]),
          ),
        ),
      );
  if (bendpoints && !isUnmoved)
    model.update(connection, { bendpoints: bendpoints.length > 0 ? bendpoints : undefined });
  setStyle(model, connection, change);
}

/** The bends of a line that ends on another are measured from that one, so it has to be routed second. */
export function inRoutingOrder<R>(
  model: Model,
  viewId: string,
  routes: readonly R[],
  lineIdOf: (route: R) => string,
): [ConnectionRecord, R][] {
  const byLine = new Map<string, R[]>();
  for (const route of routes) addTo(byLine, expectOnView(model, viewId, lineIdOf(route), 'connection').id, route);
  const seen = new Set<string>();
  const ordered: [ConnectionRecord, R][] = [];
  const visit = (id: string | undefined): void => {
    const line = model.find(id, 'connection');
    if (!line || seen.has(line.id)) return;
    seen.add(line.id);
    [line.source, line.target].forEach(visit);
    for (const route of byLine.get(line.id) ?? []) ordered.push([line, route]);
  };
  for (const id of byLine.keys()) visit(id);
  return ordered;
}

/** Draws a relationship or a plain line between two figures, unless it is already drawn there. */
export function ensureConnection(
  edit: Edit,
  source: DrawnRecord,
  target: DrawnRecord,
  relationship: RelationshipRecord | undefined,
  route: RouteChange,
): Outcome {
  const existing = connectionBetween(edit.model, source, target, relationship?.id);
  const connection = existing ?? addConnection(edit, source, target, relationship);
  setRoute(edit.model, connection, route);
  return compact({ id: connection.id, conceptId: relationship?.id, reused: existing && true });
}
