import { RELATIONSHIP_TYPE_NAMES } from '@archloom/core/language';
import {
  endsKey,
  expectRecord,
  isDrawn,
  parseName,
  type ConnectionRecord,
  type DrawnRecord,
  type FigureRecord,
  type RelationshipRecord,
} from '@archloom/core/model';
import { AutoConnectView } from '@archloom/core/protocol';
import { handle, type Edit } from '../handler';
import { addConnection, closestPair, connectionBetween } from './connections';
import { setStyle, shownOn } from './figures';

/** Draws each wanted relationship of the concepts that the view does not show yet, and then those that end on them. */
function connectAll(
  edit: Edit,
  viewId: string,
  conceptIds: Set<string>,
  wanted: (relationship: RelationshipRecord) => boolean,
): ConnectionRecord[] {
  const { model } = edit;
  const added: ConnectionRecord[] = [];
  // A hub is on many views, so its figures are looked up once. The lines that show a relationship grow in number here.
  const figures = new Map<string | undefined, DrawnRecord[]>();
  const drawnOf = (id: string | undefined): DrawnRecord[] => {
    if (!model.find(id, 'element')) return shownOn(model, viewId, id);
    if (!figures.has(id)) figures.set(id, shownOn(model, viewId, id));
    return figures.get(id)!;
  };
  for (const conceptId of conceptIds) {
    for (const relationship of model.links(conceptId, 'relationship')) {
      if (!wanted(relationship) || shownOn(model, viewId, relationship.id).length > 0) continue;
      const ends = closestPair(model, drawnOf(relationship.source), drawnOf(relationship.target));
      if (!ends) continue;
      added.push(addConnection(edit, ...ends, relationship));
      conceptIds.add(relationship.id);
    }
  }
  return added;
}

export function connectFigure(edit: Edit, { view, concept }: FigureRecord): void {
  if (concept) connectAll(edit, view, new Set([concept]), () => true);
}

/** Gives each relationship between a figure's element and its container's a line, which nesting hides. */
export function connectToContainer(edit: Edit, figure: FigureRecord, containerId: string | undefined): void {
  const { model } = edit;
  const container = model.find(containerId, 'figure');
  if (!container?.concept || !figure.concept) return;
  for (const [source, target] of [
    [container, figure],
    [figure, container],
  ] satisfies [DrawnRecord, DrawnRecord][]) {
    for (const relationship of model.lookup('ends', endsKey(source.concept, target.concept), 'relationship')) {
      if (!connectionBetween(model, source, target, relationship.id)) addConnection(edit, source, target, relationship);
    }
  }
}

export const autoConnectHandlers = [
  handle(AutoConnectView, (edit, { viewId, elementIds, relationshipIds, relationshipTypes, ...style }) => {
    const { model } = edit;
    const view = expectRecord(model, viewId, 'view');
    const types = relationshipTypes?.map((type): string => parseName(RELATIONSHIP_TYPE_NAMES, type));
    const only = relationshipIds && new Set(relationshipIds.map((id) => expectRecord(model, id, 'relationship').id));
    const conceptIds =
      elementIds?.map((id) => expectRecord(model, id, 'element').id) ??
      model.descendants(view.id).flatMap((drawn) => (isDrawn(drawn) && drawn.concept) || []);
    const added = connectAll(
      edit,
      viewId,
      new Set(conceptIds),
      ({ id, type }) => (only?.has(id) ?? true) && (types?.includes(type) ?? true),
    );
    return { id: viewId, ids: added.map((connection) => setStyle(model, connection, style).id) };
  }),
];
