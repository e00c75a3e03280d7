import { boxBetween, defaultSize, type Box } from '@archloom/core/model';
import { CreateNode, operation, type OperationData } from '@archloom/core/protocol';
import type { Feedback } from '../diagram/overlay';
import { plus, rounded } from '../diagram/plane';
import type { Editor } from '../editor';
import type { Creatable } from '../state';
import { putToolDown, type Gesture, type Pointer } from './gesture';
import { clearOfName, containerAt, offerRelationships } from './nesting';
import { neighbours, snap } from './snapping';
import { typedDuring } from './type-ahead';

const SMALLEST = 15;

/** A new figure of the usual size under the pointer, and how it lines up. */
export function placing(editor: Editor, type: string, pointer: Pointer): Feedback & Required<Pick<Feedback, 'ghost'>> {
  const size = defaultSize(type);
  const loose = { x: pointer.x - size.width / 2, y: pointer.y - size.height / 2, ...size };
  const { shift, guides } = snap(editor, pointer, loose, neighbours(editor));
  const container = containerAt(editor.canvas.drawing, pointer);
  const box = { ...size, ...rounded(plus(loose, shift)) };
  return { ghost: { type, box }, guides, target: container && { id: container.id, allowed: true } };
}

/** Makes a figure, lets the person name it, and offers a relationship if it is nested. Without a box it finds a place. */
export async function createFigure(
  editor: Editor,
  { type, specialization }: Creatable,
  box?: Box,
  then?: (id: string) => OperationData,
): Promise<void> {
  const { canvas } = editor;
  const container = box && containerAt(canvas.drawing, { x: box.x + box.width / 2, y: box.y + box.height / 2 });
  const clear = box && clearOfName(canvas.drawing, container, box);
  const location = clear && {
    x: Math.max(clear.x, container?.box.x ?? clear.x),
    y: Math.max(clear.y, container?.box.y ?? clear.y),
  };
  const args = { width: box?.width, height: box?.height, specialization };
  const create = operation(CreateNode, { elementTypeId: type, location, containerId: container?.id, args });
  const [outcomes, typed] = await typedDuring(editor, editor.edit(create, ...(then ? [then('$0.id')] : [])));
  const id = outcomes?.[0]?.id;
  if (!id) return;
  canvas.select([id]);
  if (type !== 'Junction') await canvas.rename(id, typed);
  await offerRelationships(editor, [id]);
}

/** A click makes a figure of the usual size, and a drag one of that size. */
export function createGesture(editor: Editor, what: Creatable, start: Pointer): Gesture {
  const { type } = what;
  const drawn = (to: Pointer): Box => {
    const { width, height, ...corner } = boxBetween(rounded(start), rounded(to));
    return { ...corner, width: Math.max(width, SMALLEST), height: Math.max(height, SMALLEST) };
  };
  const create = (box: Box): Promise<void> => {
    putToolDown(editor);
    return createFigure(editor, what, box);
  };
  const click = (at: Pointer): Promise<void> => create(placing(editor, type, at).ghost.box);
  return {
    drag: (to) => ({ ghost: { type, box: drawn(to) } }),
    drop: (at) => (drawn(at).width > SMALLEST || drawn(at).height > SMALLEST ? create(drawn(at)) : click(start)),
    click,
  };
}
