import { boundsOf, expectRecord, unionOf, type ViewRecord } from '@archloom/core/model';
import {
  AddGroupToView,
  AddImageToView,
  AddNoteToView,
  AddToView,
  AddViewReferenceToView,
} from '@archloom/core/protocol';
import { handle, type Edit } from '../handler';
import { textFields } from '../text-fields';
import { addFigure, showElement } from './add-figure';
import { connectFigure } from './auto-connect';
import { expectContainer, setBounds, setStyle, shownOn } from './figures';

const NOTE_GAP = 24;

const viewOf = ({ model }: Edit, id: string): ViewRecord => expectRecord(model, id, 'view');

export const addToViewHandlers = [
  handle(AddToView, (edit, { viewId, elementId, force, ...placement }) => {
    const { model } = edit;
    const view = viewOf(edit, viewId);
    const parent = placement.parentViewObjectId && expectContainer(model, view, placement.parentViewObjectId).id;
    const existing = shownOn(model, viewId, elementId)
      .filter((drawn) => drawn.kind === 'figure')
      .find((figure) => {
        const box = boundsOf(model, figure);
        const isAt = (axis: 'x' | 'y'): boolean => Math.round(placement[axis] ?? box[axis]) === box[axis];
        return (parent ?? figure.parent) === figure.parent && isAt('x') && isAt('y');
      });
    if (!existing || force) return showElement(edit, view, elementId, { ...placement, mayRecede: true });
    setStyle(model, setBounds(model, existing, placement), placement);
    if (placement.autoConnect) connectFigure(edit, existing);
    return { id: existing.id, conceptId: elementId, reused: true };
  }),

  handle(AddGroupToView, (edit, { viewId, label, ...params }) => ({
    id: addFigure(
      edit,
      viewOf(edit, viewId),
      { type: 'Group', ...textFields({ ...params, name: label }) },
      { ...params, mayRecede: true },
    ).id,
  })),

  handle(AddNoteToView, (edit, { viewId, content, position, gap = NOTE_GAP, ...placement }) => {
    const { model } = edit;
    const note = addFigure(edit, viewOf(edit, viewId), { type: 'Note', content: content || undefined }, placement);
    const others =
      position &&
      unionOf(
        model
          .children(note.parent!, 'figure')
          .filter(({ id }) => id !== note.id)
          .map((other) => boundsOf(model, other)),
      );
    if (others) {
      const y =
        position === 'above-content' ? others.y - gap - boundsOf(model, note).height : others.y + others.height + gap;
      setBounds(model, note, { x: placement.x ?? others.x, y });
    }
    return { id: note.id };
  }),

  handle(AddViewReferenceToView, (edit, { viewId, referencedViewId, ...placement }) => ({
    id: addFigure(
      edit,
      viewOf(edit, viewId),
      { type: 'DiagramModelReference', referencedView: viewOf(edit, referencedViewId).id },
      placement,
    ).id,
  })),

  handle(AddImageToView, (edit, { viewId, ...params }) => {
    const view = viewOf(edit, viewId);
    const type = view.type === 'CanvasModel' ? 'CanvasModelImage' : 'DiagramModelImage';
    return { id: addFigure(edit, view, { type, imagePath: params.imagePath, ...textFields(params) }, params).id };
  }),
];
