import {
  absoluteBoundsOf,
  describe,
  expectRecord,
  holdsContent,
  isDrawn,
  originOf,
  Refusal,
  subjectOf,
  type DrawnRecord,
  type FigureRecord,
  type Point,
  type Transaction,
} from '@archloom/core/model';
import {
  ApplyPositions,
  operation,
  SetViewLabelExpression,
  UpdateViewObject,
  type ParamsOf,
} from '@archloom/core/protocol';
import { handle } from '../handler';
import { moveInto } from '../model/folders';
import { storedText, textFields } from '../text-fields';
import { anchorOf, setAnchor, withoutAnchor } from './anchors';
import { inRoutingOrder, setRoute } from './connections';
import { expectContainer, expectOnView, setBounds, setStyle } from './figures';
import { freePlace } from './free-place';

type FigureChange = ParamsOf<typeof UpdateViewObject>;

/** Renames what a figure or connection stands for, or sets a note's text. */
export function setLabel(model: Transaction, drawn: DrawnRecord, text: string): void {
  const subject = subjectOf(model, drawn);
  if (subject.kind === 'figure' && holdsContent(subject.type))
    model.update(subject, { content: storedText(subject.content, text) });
  else model.update(subject, { name: storedText(subject.name, text) });
}

/** `location` is in view coordinates. */
export function nestFigure(
  model: Transaction,
  figure: FigureRecord,
  containerId: string,
  location: Point,
): FigureRecord {
  const origin = originOf(model, containerId);
  if (containerId !== figure.parent) moveInto(model, figure, containerId);
  return setBounds(model, figure, { x: location.x - origin.x, y: location.y - origin.y });
}

/** Moves a figure to `place` in another container, or else to a free place there. */
export function changeParent(model: Transaction, figure: FigureRecord, parentId: string, place?: Point): void {
  const container = expectContainer(model, expectRecord(model, figure.view, 'view'), parentId);
  if (container.id === figure.parent) return;
  const origin = originOf(model, container.id);
  const { x, y } = place ?? freePlace(model, { ...figure, parent: container.id }, absoluteBoundsOf(model, figure));
  nestFigure(model, figure, container.id, { x: origin.x + x, y: origin.y + y });
}

/** Swaps order keys among the siblings, so that no new key has to fit between two others. */
function restack(model: Transaction, figure: FigureRecord, zOrder: NonNullable<FigureChange['zOrder']>): void {
  const siblings = model.children(figure.parent!, 'figure');
  const at = siblings.findIndex(({ id }) => id === figure.id);
  const other = siblings[{ front: siblings.length - 1, back: 0, forward: at + 1, backward: at - 1 }[zOrder]];
  if (!other || other.id === figure.id) return;
  if (zOrder === 'forward' || zOrder === 'backward') model.update(other, { order: siblings[at]!.order });
  model.update(figure, {
    order: zOrder === 'front' ? model.lastOrder + 1 : zOrder === 'back' ? other.order - 1 : other.order,
  });
}

function changeAnchor(
  model: Transaction,
  figure: FigureRecord,
  { anchorTarget, anchorEdge, anchorDx, anchorDy }: FigureChange,
): void {
  if ([anchorTarget, anchorEdge, anchorDx, anchorDy].every((given) => given === undefined)) return;
  if (anchorTarget === null || anchorTarget === '')
    return void model.update(figure, { features: withoutAnchor(figure) });
  const current = anchorOf(figure);
  const target =
    anchorTarget === undefined ? current?.target : expectOnView(model, figure.view, anchorTarget, 'figure').id;
  if (!target) throw new Refusal('INVALID_ARGUMENT', 'The figure has no anchor.', 'Give anchorTarget too.');
  setAnchor(model, figure, {
    target,
    edge: anchorEdge ?? current?.edge ?? 'below',
    dx: Math.round(anchorDx ?? current?.dx ?? 0),
    dy: Math.round(anchorDy ?? current?.dy ?? 0),
  });
}

/** On the figure of an element or view, documentation and properties are that element's or view's. */
function changeText(model: Transaction, figure: FigureRecord, change: FigureChange): void {
  if (change.text !== undefined) setLabel(model, figure, change.text);
  const subject = subjectOf(model, model.get(figure.id)!);
  if (change.documentation && subject.kind === 'figure' && holdsContent(subject.type)) {
    throw new Refusal('INVALID_ARGUMENT', `A ${describe(model, subject)} has no documentation.`, 'Use "text".');
  }
  model.update(subject, textFields(change, subject));
}

export const updateFigureHandlers = [
  handle(UpdateViewObject, ({ model }, change) => {
    const figure = (): FigureRecord => expectRecord(model, change.viewObjectId, 'figure');
    if (change.parentViewObjectId)
      changeParent(
        model,
        setBounds(model, figure(), { width: change.width, height: change.height }),
        change.parentViewObjectId,
        change.x !== undefined && change.y !== undefined ? { x: change.x, y: change.y } : undefined,
      );
    setStyle(model, setBounds(model, figure(), change), change);
    changeText(model, figure(), change);
    changeAnchor(model, figure(), change);
    if (change.zOrder) restack(model, figure(), change.zOrder);
    return { id: change.viewObjectId };
  }),

  handle(ApplyPositions, ({ model, run }, { viewId, positions = [], connections = [] }) => {
    expectRecord(model, viewId, 'view');
    // Bends are measured from the figures, so those settle first, in a step of their own.
    if (connections.length > 0) run(operation(ApplyPositions, { viewId, positions }));
    else
      for (const position of positions)
        setBounds(model, expectOnView(model, viewId, position.viewObjectId, 'figure'), position);
    for (const [line, route] of inRoutingOrder(model, viewId, connections, ({ viewConnectionId }) => viewConnectionId))
      setRoute(model, line, route);
    return { id: viewId };
  }),

  handle(SetViewLabelExpression, ({ model }, { viewId, labelExpression, objectTypes = ['element'] }) => {
    const typeOf = ({ kind, type }: DrawnRecord): string =>
      kind === 'connection' ? kind : type === 'DiagramObject' ? 'element' : type.toLowerCase();
    const chosen = model
      .descendants(expectRecord(model, viewId, 'view').id)
      .filter(isDrawn)
      .filter((drawn) => objectTypes.some((type) => type === typeOf(drawn)));
    return { id: viewId, ids: chosen.map((drawn) => setStyle(model, drawn, { labelExpression }).id) };
  }),
];
