import { ELEMENT_TYPE_NAMES, typeLabel } from '@archloom/core/language';
import {
  absoluteBoundsOf,
  describe,
  expectRecord,
  FIGURE_TYPE_NAMES,
  holdsContent,
  originOf,
  parseName,
  Refusal,
  type ViewRecord,
} from '@archloom/core/model';
import {
  ApplyLabelEdit,
  ChangeBounds,
  ChangeContainer,
  CreateNode,
  ownerOfLabel,
  type Outcome,
  type ParamsOf,
} from '@archloom/core/protocol';
import { addElement, junctionField, twinOf } from '../concepts/create-element';
import { specializationField } from '../concepts/specializations';
import { handle, type Edit } from '../handler';
import { checkAsGiven, textFields } from '../text-fields';
import { addFigure, showElement, type Placement } from '../views/add-figure';
import { expectContainer, expectOnView, sessionView, setBounds } from '../views/figures';
import { liesFreeOn } from '../views/free-place';
import { changeParent, nestFigure, setLabel } from '../views/update-figure';

type NodeArgs = NonNullable<ParamsOf<typeof CreateNode>['args']>;

function createElementNode(edit: Edit, view: ViewRecord, spelling: string, args: NodeArgs & Placement): Outcome {
  const type = parseName(ELEMENT_TYPE_NAMES, spelling);
  if (args.elementId !== undefined) {
    const element = expectRecord(edit.model, args.elementId, 'element');
    if (element.type === type) {
      checkAsGiven(edit.model, element, args, {
        ...specializationField(edit, type, args.specialization),
        ...junctionField(type, args.junctionType),
      });
      return showElement(edit, view, element.id, args);
    }
    throw new Refusal(
      'INVALID_ARGUMENT',
      `${describe(edit.model, element)} is not of the type ${type}.`,
      `Use the elementTypeId ${element.type}.`,
    );
  }
  const twin = args.name === undefined ? undefined : twinOf(edit.model, { type, name: args.name });
  const outcome = showElement(
    edit,
    view,
    addElement(edit, { ...args, type, name: args.name ?? typeLabel(type) }).id,
    args,
  );
  if (!twin) return outcome;
  return {
    ...outcome,
    warnings: [
      ...(outcome.warnings ?? []),
      `${describe(edit.model, twin)} already existed as ${twin.id}; args.elementId would have shown that one.`,
    ],
  };
}

function createPlainNode(edit: Edit, view: ViewRecord, type: string, args: NodeArgs & Placement): Outcome {
  const { name, documentation, properties } = textFields(args);
  if (type === 'DiagramModelReference') {
    const referenced = expectRecord(edit.model, args.elementId ?? '(args.elementId)', 'view');
    checkAsGiven(edit.model, referenced, args);
    return { id: addFigure(edit, view, { type, referencedView: referenced.id }, args).id };
  }
  if (documentation && holdsContent(type))
    throw new Refusal('INVALID_ARGUMENT', 'This figure has text, and no documentation.', 'Put it all in its text.');
  const text = holdsContent(type)
    ? { content: name }
    : { name: name ?? (type === 'Group' ? type : undefined), documentation };
  return { id: addFigure(edit, view, { type, properties, ...text }, args).id };
}

export const nodeHandlers = [
  handle(CreateNode, (edit, { elementTypeId, location, containerId, args }) => {
    const view = sessionView(edit);
    const parentViewObjectId = expectContainer(edit.model, view, containerId).id;
    const origin = originOf(edit.model, parentViewObjectId);
    const placed = {
      ...args,
      parentViewObjectId,
      ...(location && { x: location.x - origin.x, y: location.y - origin.y }),
    };
    const plainType = FIGURE_TYPE_NAMES.find(elementTypeId);
    return plainType
      ? createPlainNode(edit, view, plainType, placed)
      : createElementNode(edit, view, elementTypeId, placed);
  }),

  handle(ChangeBounds, (edit, { newBounds }) => {
    const view = sessionView(edit);
    const ids = newBounds.map(
      ({ elementId, newPosition, newSize }) =>
        setBounds(edit.model, expectOnView(edit.model, view.id, elementId, 'figure'), { ...newPosition, ...newSize })
          .id,
    );
    return { id: ids[0], ids };
  }),

  handle(ChangeContainer, (edit, { elementId, targetContainerId, location }) => {
    const { model } = edit;
    const view = sessionView(edit);
    const figure = expectOnView(model, view.id, elementId, 'figure');
    const container = expectContainer(model, view, targetContainerId);
    if (location || container.kind === 'view' || liesFreeOn(model, figure, container))
      nestFigure(model, figure, container.id, location ?? absoluteBoundsOf(model, figure));
    else changeParent(model, figure, container.id);
    return { id: figure.id };
  }),

  handle(ApplyLabelEdit, (edit, { labelId, text }) => {
    const drawn = expectOnView(
      edit.model,
      sessionView(edit).id,
      edit.model.get(labelId) ? labelId : ownerOfLabel(labelId),
      'figure',
      'connection',
    );
    setLabel(edit.model, drawn, text);
    return { id: drawn.id };
  }),
];
