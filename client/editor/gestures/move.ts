import { ORIGIN, unionOf, type Box } from '@archloom/core/model';
import { ChangeBounds, ChangeContainer, operation, type OperationData } from '@archloom/core/protocol';
import { clamp } from '@archloom/core/scene';
import type { Drawing, Figure } from '../diagram/drawing';
import type { Feedback } from '../diagram/overlay';
import { minus, plus, rounded } from '../diagram/plane';
import type { Editor } from '../editor';
import type { Gesture, Pointer } from './gesture';
import type { Handle } from '../diagram/handles';
import { clearOfName, containerAt, offerRelationships, PADDING } from './nesting';
import { neighbours, snap } from './snapping';

const SMALLEST = 10;

/** Gives figures these boxes, in view coordinates, within the parents that they have. */
export function boundsOperation(drawing: Drawing, boxes: Iterable<readonly [string, Box]>): OperationData {
  const newBounds = [...boxes].flatMap(([elementId, { width, height, ...corner }]) => {
    const figure = drawing.figures.get(elementId);
    if (!figure) return [];
    const isResized = width !== figure.box.width || height !== figure.box.height;
    const newPosition = minus(corner, drawing.originOf(figure.parent));
    return [{ elementId, newPosition, newSize: isResized ? { width, height } : undefined }];
  });
  return operation(ChangeBounds, { newBounds });
}

/** Moves the selection. Shift keeps it to one axis. Carrying it into or out of a figure nests it or takes it out. */
export function moveGesture(editor: Editor, grabbed: Figure, start: Pointer, click: () => void): Gesture {
  const { canvas } = editor;
  const figures = canvas.drawing.outermost(editor.state.selection);
  const ids = new Set(figures.map(({ id }) => id));
  const whole = unionOf(figures.map(({ box }) => box)) ?? grabbed.box;
  const others = neighbours(editor, [...ids]);
  const startedOver = containerAt(canvas.drawing, start, ids);

  function drag(to: Pointer): Feedback & { boxes: Map<string, Box>; container?: Figure; nested: Figure[] } {
    const free = minus(to, start);
    const level = Math.abs(free.x) > Math.abs(free.y);
    const way = to.shift ? { x: level ? free.x : 0, y: level ? 0 : free.y } : free;
    const edges = { x: to.shift && !level ? [] : [0, 0.5, 1], y: to.shift && level ? [] : [0, 0.5, 1] };
    const { shift, guides } = snap(editor, to, { ...whole, ...plus(whole, way) }, others, edges);
    const by = rounded(plus(way, shift));
    // Others may resize or delete a figure while it is carried.
    const carried = figures.flatMap(({ id, box }) => {
      const now = canvas.drawing.figures.get(id);
      return now ? { ...now, box: { ...now.box, ...plus(box, by) } } : [];
    });
    const boxes = new Map(carried.map(({ id, box }) => [id, box]));
    const container = containerAt(canvas.drawing, to, ids);
    // A figure that merely lies over another stays as it is until it is carried somewhere else.
    const nested = container?.id === startedOver?.id ? [] : carried.filter(({ parent }) => parent !== container?.id);
    const target = container && nested.length > 0 ? { id: container.id, allowed: true } : undefined;
    return { boxes, guides, target, container, nested };
  }

  async function drop(at: Pointer): Promise<void> {
    const { boxes, container, nested } = drag(at);
    const targetContainerId = container?.id ?? editor.state.viewId ?? '';
    const dropped = unionOf(nested.map(({ id }) => boxes.get(id)!));
    const aside = dropped && !at.alt ? minus(clearOfName(canvas.drawing, container, dropped), dropped) : ORIGIN;
    const nestings = nested.map(({ id: elementId }) => {
      const location = plus(boxes.get(elementId)!, aside);
      boxes.delete(elementId);
      return operation(ChangeContainer, { elementId, targetContainerId, location });
    });
    const moves = boxes.size > 0 ? [boundsOperation(canvas.drawing, boxes)] : [];
    if (await canvas.holdFeedback(editor.edit(...moves, ...nestings)))
      await offerRelationships(
        editor,
        nested.map(({ id }) => id),
      );
  }

  return { drag, drop, click };
}

/** The server grows a container back around its contents, which would move the edges that are not dragged. */
function leastSize(drawing: Drawing, id: string, box: Box): Pick<Box, 'width' | 'height'> {
  const contents = unionOf([...drawing.figures.values()].flatMap((one) => (one.parent === id ? one.box : [])));
  if (!contents) return { width: SMALLEST, height: SMALLEST };
  return {
    width: clamp(contents.x + contents.width + PADDING - box.x, SMALLEST, box.width),
    height: clamp(contents.y + contents.height + PADDING - box.y, SMALLEST, box.height),
  };
}

/** Shift keeps the proportions at a corner. */
export function resizeGesture(
  editor: Editor,
  { figure, across, down }: Handle & { role: 'resize' },
  start: Pointer,
): Gesture {
  const { canvas } = editor;
  const { id } = figure;
  const others = neighbours(editor, [id]);
  const edges = { x: across === 0.5 ? [] : [across], y: down === 0.5 ? [] : [down] };

  function drag(to: Pointer): Feedback & { boxes: Map<string, Box> } {
    // Others may move or resize the figure while its handle is held.
    const { box } = canvas.drawing.figures.get(id) ?? figure;
    const way = minus(to, start);
    const { shift, guides } = snap(editor, to, { ...box, ...plus(box, way) }, others, edges);
    const by = rounded(plus(way, shift));
    const least = leastSize(canvas.drawing, id, box);
    let width = Math.max(box.width + (2 * across - 1) * by.x, least.width);
    let height = Math.max(box.height + (2 * down - 1) * by.y, least.height);
    if (to.shift && across !== 0.5 && down !== 0.5) {
      const pulled =
        Math.abs(way.x) / box.width > Math.abs(way.y) / box.height ? width / box.width : height / box.height;
      const scale = Math.max(pulled, least.width / box.width, least.height / box.height);
      [width, height] = [Math.round(box.width * scale), Math.round(box.height * scale)];
    }
    const x = across === 0 ? box.x + box.width - width : box.x;
    const y = down === 0 ? box.y + box.height - height : box.y;
    return { boxes: new Map([[id, { x, y, width, height }]]), guides };
  }

  return {
    drag,
    drop: async (at) => void (await canvas.holdFeedback(editor.edit(boundsOperation(canvas.drawing, drag(at).boxes)))),
  };
}
