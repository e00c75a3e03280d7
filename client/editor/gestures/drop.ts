import { defaultSize, type Box } from '@archloom/core/model';
import {
  AddConnectionToView,
  AddToView,
  CreateNode,
  GetDetails,
  operation,
  type Listed,
  type TreeRow,
} from '@archloom/core/protocol';
import type { Figure } from '../diagram/drawing';
import type { Feedback } from '../diagram/overlay';
import { minus } from '../diagram/plane';
import type { Editor } from '../editor';
import type { Creatable } from '../state';
import { createFigure, placing } from './create';
import type { Pointer } from './gesture';
import { clearOfName, containerAt, offerRelationships } from './nesting';

const GAP = 24;
const VIEW_REFERENCE = 'DiagramModelReference';
/** Stands for the ends of a dragged relationship, whose types are not known before the drop. */
const ANY_ELEMENT = 'BusinessObject';

/** Rows of the tree, or a type from the palette. */
export type Dragged = { readonly rows: readonly TreeRow[] } | Creatable;

/** A browser shows a drag's data only at the drop, and the canvas needs it earlier. */
const dragged = new WeakMap<Editor, Dragged>();

export function startDragging(editor: Editor, event: DragEvent, what: Dragged): void {
  dragged.set(editor, what);
  event.dataTransfer?.setData('application/x-archloom', '1');
  event.target?.addEventListener('dragend', () => dragged.delete(editor), { once: true });
}

export function draggedRows(editor: Editor): readonly TreeRow[] {
  const what = dragged.get(editor);
  return what && 'rows' in what ? what.rows : [];
}

const figureTypeOf = ({ kind, type }: Listed): string | undefined =>
  kind === 'view' ? VIEW_REFERENCE : kind === 'element' ? type : undefined;

/** Undefined when the canvas does not take what is being dragged. */
export function dragFeedback(editor: Editor, at: Pointer): Feedback | undefined {
  const what = dragged.get(editor);
  if (!what || !editor.canEdit || !editor.state.view) return undefined;
  const type = 'type' in what ? what.type : what.rows.map(figureTypeOf).find(Boolean);
  if (type) return placing(editor, type, at);
  return draggedRows(editor).some(({ kind }) => kind === 'relationship') ? {} : undefined;
}

export async function dropDragged(editor: Editor, at: Pointer): Promise<void> {
  const [what, feedback] = [dragged.get(editor), dragFeedback(editor, at)];
  if (!what || !feedback) return;
  const { box } = feedback.ghost ?? placing(editor, ANY_ELEMENT, at).ghost;
  if ('type' in what) await createFigure(editor, what, box);
  else await addToView(editor, what.rows, box, containerAt(editor.canvas.drawing, at));
}

/** The rows, each relationship after those of its ends that the view lacks. */
async function withEnds(editor: Editor, rows: readonly Listed[]): Promise<Listed[]> {
  const { figures, lines } = editor.canvas.drawing;
  const drawn = new Set([...figures.values(), ...lines.values()].map(({ conceptId }) => conceptId));
  const [seen, all] = [new Set<string>(), new Array<Listed>()];
  async function add(row: Listed): Promise<void> {
    if (seen.has(row.id)) return;
    seen.add(row.id);
    const { ends = [] } = row.kind === 'relationship' ? await editor.ask(GetDetails, { id: row.id }) : {};
    for (const end of ends) if (!drawn.has(end.id)) await add(end);
    all.push(row);
  }
  for (const row of rows) await add(row);
  return all;
}

/** Shows records on the open view with their relationships: in a grid from `first`, or at free places. */
export async function addToView(
  editor: Editor,
  wanted: readonly Listed[],
  first?: Box,
  container?: Figure,
): Promise<void> {
  const { canvas } = editor;
  const { viewId = '' } = editor.state;
  const rows = await withEnds(editor, wanted);
  const shown = rows.filter(figureTypeOf);
  const columns = Math.ceil(Math.sqrt(shown.length));
  const sizes = shown.map(({ type }) => defaultSize(type));
  const [width, height] = (['width', 'height'] as const).map(
    (side) => GAP + Math.max(...sizes.map((size) => size[side])),
  );
  const start = first && clearOfName(canvas.drawing, container, first);
  const figures = shown.map(({ id: elementId, kind }, at) => {
    const location = start && { x: start.x + (at % columns) * width!, y: start.y + Math.floor(at / columns) * height! };
    if (kind === 'view')
      return operation(CreateNode, {
        elementTypeId: VIEW_REFERENCE,
        location,
        containerId: container?.id,
        args: { elementId },
      });
    const place = location && minus(location, canvas.drawing.originOf(container?.id));
    return operation(AddToView, {
      viewId,
      elementId,
      ...place,
      parentViewObjectId: container?.id,
      autoConnect: true,
      force: true,
      recede: false,
    });
  });
  const lines = rows
    .filter(({ kind }) => kind === 'relationship')
    .map(({ id }) => operation(AddConnectionToView, { viewId, relationshipId: id }));
  const outcomes = await editor.edit(...figures, ...lines);
  if (!outcomes) return;
  const ids = outcomes.flatMap(({ id }) => id ?? []);
  canvas.select(ids);
  if (!first) canvas.viewport.bringIntoView(ids);
  await offerRelationships(editor, ids);
}
