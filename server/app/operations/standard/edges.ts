import { RELATIONSHIP_TYPE_NAMES } from '@archloom/core/language';
import {
  describe,
  endsKey,
  expectRecord,
  firstFew,
  isShownByNesting,
  parseName,
  quote,
  LINE_TYPE_NAMES,
  Refusal,
  type DrawnRecord,
  type Model,
} from '@archloom/core/model';
import { ChangeRoutingPoints, CreateEdge, ReconnectEdge } from '@archloom/core/protocol';
import { ensureRelationship, givenFields } from '../concepts/create-relationship';
import { handle, type Edit } from '../handler';
import {
  addConnection,
  checkPlainLine,
  ensureConnection,
  inRoutingOrder,
  setEnds,
  setRoute,
} from '../views/connections';
import { expectOnView, sessionView, shownOn } from '../views/figures';
import { checkAsGiven, hasFields, textFields } from '../text-fields';

function endsOf(
  edit: Edit,
  { sourceElementId, targetElementId }: { sourceElementId: string; targetElementId: string },
): [DrawnRecord, DrawnRecord] {
  const end = (id: string): DrawnRecord => expectOnView(edit.model, sessionView(edit).id, id, 'figure', 'connection');
  return [end(sourceElementId), end(targetElementId)];
}

function conceptOf(model: Model, end: DrawnRecord): string {
  if (end.concept) return end.concept;
  throw new Refusal(
    'ILLEGAL_RELATIONSHIP',
    `A relationship cannot end on the ${describe(model, end)}, which is no ArchiMate concept.`,
    'Use a plain line.',
    { alternatives: LINE_TYPE_NAMES.names },
  );
}

/** The names of the views that draw a relationship and do not show one of these ends. */
function viewsLacking(model: Model, relationshipId: string, ends: readonly (string | undefined)[]): string[] {
  const viewIds = new Set(model.lookup('concept', relationshipId, 'connection').map(({ view }) => view));
  return [...viewIds]
    .filter((viewId) => ends.some((end) => shownOn(model, viewId, end).length === 0))
    .map((viewId) => quote(model.get(viewId)?.name));
}

export const edgeHandlers = [
  handle(CreateEdge, (edit, { elementTypeId, args = {}, ...ends }) => {
    const { model } = edit;
    const [source, target] = endsOf(edit, ends);
    const route = { ...args, absoluteBendpoints: args.routingPoints };
    if (LINE_TYPE_NAMES.find(elementTypeId)) {
      const existing =
        !args.force &&
        model
          .lookup('ends', endsKey(source.id, target.id), 'connection')
          .find((other) => other.concept === undefined && hasFields(other, textFields(args, other)));
      const line = existing || model.update(addConnection(edit, source, target), textFields(args));
      setRoute(model, line, route);
      return existing ? { id: line.id, reused: true } : { id: line.id };
    }
    const relationship = args.relationshipId
      ? expectRecord(model, args.relationshipId, 'relationship')
      : ensureRelationship(edit, {
          ...args,
          type: elementTypeId,
          sourceId: conceptOf(model, source),
          targetId: conceptOf(model, target),
        }).relationship;
    if (args.relationshipId) {
      const type = parseName(RELATIONSHIP_TYPE_NAMES, elementTypeId);
      checkAsGiven(model, relationship, args, { ...givenFields(edit, type, args), type });
    }
    return ensureConnection(edit, source, target, relationship, route);
  }),

  // The line stands for its relationship, so that gets the new ends too, on every view.
  handle(ReconnectEdge, (edit, { edgeElementId, ...ends }) => {
    const { model } = edit;
    const connection = expectOnView(model, sessionView(edit).id, edgeElementId, 'connection');
    const [source, target] = endsOf(edit, ends);
    const relationship = model.find(connection.concept, 'relationship');
    if (relationship)
      model.update(relationship, { source: conceptOf(model, source), target: conceptOf(model, target) });
    else checkPlainLine(source, target);
    setEnds(model, connection, source, target);
    const left = relationship ? viewsLacking(model, relationship.id, [source.concept, target.concept]) : [];
    const isHidden = isShownByNesting(model, model.find(connection.id, 'connection')!);
    const warnings = [
      ...(isHidden ? ['The line now joins a figure and its container, so the nesting stands for it.'] : []),
      ...(left.length > 0
        ? [`Its line is gone from the views that do not show its new end: ${firstFew(left, 5)}.`]
        : []),
    ];
    return { id: connection.id, warnings: warnings.length > 0 ? warnings : undefined };
  }),

  // GLSP's client may list the two end points among the bends. Archi stores no end points.
  handle(ChangeRoutingPoints, (edit, { newRoutingPoints }) => {
    const routes = inRoutingOrder(edit.model, sessionView(edit).id, newRoutingPoints, ({ elementId }) => elementId);
    const ids = routes.map(([connection, { newRoutingPoints: points = [] }]) => {
      setRoute(edit.model, connection, {
        absoluteBendpoints: points.filter(({ kind }) => kind !== 'source' && kind !== 'target'),
      });
      return connection.id;
    });
    return { id: ids[0], ids };
  }),
];
