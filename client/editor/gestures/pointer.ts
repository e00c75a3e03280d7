import type { Point } from '@archloom/core/model';
import { clamp, distance } from '@archloom/core/scene';
import { canvasMenu } from '../commands/menus';
import type { Handle } from '../diagram/handles';
import type { Editor } from '../editor';
import { SELECT_TOOL } from '../state';
import { routeOperation } from './bend';
import { MAIN_BUTTON, MIDDLE_BUTTON } from './buttons';
import { placing } from './create';
import { dragFeedback, dropDragged } from './drop';
import { reachOf, type Gesture, type Pointer } from './gesture';
import { handleAt, panGesture, startGesture } from './start-gesture';
import { wheelMove } from './wheel';

/** In screen pixels. */
const [DRAG_THRESHOLD, EDGE, FASTEST_SCROLL] = [4, 12, 18];

function cursorOf(handle: Handle): string {
  if (handle.role !== 'resize') return handle.role === 'connect' ? 'crosshair' : 'move';
  return `${['n', '', 's'][2 * handle.down]}${['w', '', 'e'][2 * handle.across]}-resize`;
}

/** Turns the mouse, pen and wheel into gestures. */
export function listenForPointer(editor: Editor, signal: AbortSignal): void {
  const { canvas } = editor;
  const { surface, viewport } = canvas;
  let active: { gesture: Gesture; start: Point; dragging: boolean; last: MouseEvent } | undefined;
  let spaceHeld = false;
  let frame = 0;

  const on = <K extends keyof HTMLElementEventMap>(name: K, listener: (event: HTMLElementEventMap[K]) => void): void =>
    surface.addEventListener(name, listener, { signal, passive: false });

  function pointerOf({ clientX, clientY, shiftKey, altKey }: MouseEvent): Pointer {
    const inWindow = { x: clientX, y: clientY };
    return { ...viewport.toView(inWindow), inWindow, shift: shiftKey, alt: altKey };
  }

  function stop(): void {
    active = undefined;
    cancelAnimationFrame(frame);
  }

  function clearFeedback(): void {
    if (!canvas.isWaiting) canvas.showFeedback({});
  }

  function scrollAtEdges(): void {
    if (!active || active.gesture.steady) return;
    const { x, y, width, height } = viewport.bounds;
    const past = (at: number, start: number, length: number): number =>
      clamp((at - clamp(at, start + EDGE, start + length - EDGE)) / 2, -FASTEST_SCROLL, FASTEST_SCROLL);
    const by = { x: past(active.last.clientX, x, width), y: past(active.last.clientY, y, height) };
    if (active.last.buttons === 0 || (by.x === 0 && by.y === 0)) return;
    viewport.scrollBy(by);
    canvas.showFeedback(active.gesture.drag(pointerOf(active.last)));
    frame = requestAnimationFrame(scrollAtEdges);
  }

  function hover(at: Pointer): void {
    const { tool, markers } = editor.state;
    const handle = tool.kind === 'select' ? handleAt(editor, at) : undefined;
    const item = canvas.drawing.itemAt(at, reachOf(editor) * 0.8);
    const usual = tool.kind === 'select' ? (item?.kind === 'line' ? 'pointer' : '') : 'crosshair';
    surface.style.cursor = spaceHeld ? 'grab' : handle ? cursorOf(handle) : usual;
    const problems = markers.flatMap(({ elementId, description }) => (elementId === item?.id ? description : []));
    surface.title = handle?.role === 'connect' ? 'Drag to connect' : problems.join('\n');
    if (tool.kind === 'create') canvas.showFeedback(placing(editor, tool.type, at));
    else if (tool.kind === 'connect') canvas.showFeedback({ target: item && { id: item.id, allowed: true } });
  }

  on('pointerdown', (event) => {
    if (active || event.button > MIDDLE_BUTTON || !editor.state.view) return;
    // A field that is being edited commits to what is selected now.
    canvas.focus();
    const start = pointerOf(event);
    const pans =
      event.button !== MAIN_BUTTON || spaceHeld || (event.pointerType === 'touch' && !canvas.drawing.figureAt(start));
    const gesture = pans
      ? panGesture(editor, start)
      : startGesture(editor, start, event.shiftKey || event.ctrlKey || event.metaKey);
    if (!gesture) return;
    active = { gesture, start: start.inWindow, dragging: false, last: event };
    surface.setPointerCapture(event.pointerId);
  });

  on('pointermove', (event) => {
    const at = pointerOf(event);
    canvas.pointer = at;
    if (!active) return hover(at);
    active.last = event;
    active.dragging ||= distance(at.inWindow, active.start) > DRAG_THRESHOLD;
    if (!active.dragging) return;
    canvas.showFeedback(active.gesture.drag(at));
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(scrollAtEdges);
  });

  on('pointerup', (event) => {
    if (!active || event.button > MIDDLE_BUTTON) return;
    const { gesture, dragging } = active;
    if (!dragging && gesture.followsAfterClick) return void (active.dragging = true);
    stop();
    // Work on the selection makes it the subject again, after a row of the tree was.
    if (event.button !== MIDDLE_BUTTON && editor.state.picked.length > 0 && editor.state.selection.length > 0)
      editor.set({ picked: [] });
    const at = pointerOf(event);
    void editor.attempt(() => (dragging ? gesture.drop(at) : gesture.click?.(at)));
    clearFeedback();
  });

  on('pointercancel', () => (stop(), clearFeedback()));

  on('pointerleave', () => {
    canvas.pointer = undefined;
    if (!active) clearFeedback();
  });

  on('dblclick', (event) => {
    const at = pointerOf(event);
    const [handle, item] = [handleAt(editor, at), canvas.drawing.itemAt(at, reachOf(editor) * 0.8)];
    if (editor.state.tool.kind !== 'select' || active) return;
    if (handle?.role === 'bend')
      void editor.edit(routeOperation(handle.line.id, handle.line.bends.toSpliced(handle.index, 1)));
    else if (item?.kind === 'figure' && item.viewId) void editor.navigation.openView(item.viewId);
    else if (item && editor.canEdit) void canvas.rename(item.id);
  });

  on('contextmenu', (event) => {
    event.preventDefault();
    if (!editor.state.view) return;
    stop();
    clearFeedback();
    const at = pointerOf(event);
    // The menu key leaves the selection as it is.
    const item = canvas.drawing.itemAt(at, reachOf(editor) * 0.8);
    const { selection } = editor.state;
    // Selecting it again makes the menu that of the selection, and not of a row that was picked since.
    canvas.select(event.button <= 0 || selection.includes(item?.id ?? '') ? selection : item ? [item.id] : []);
    editor.set({ tool: SELECT_TOOL, popup: { at: at.inWindow, label: '', entries: canvasMenu(editor, at) } });
  });

  on('wheel', (event) => {
    event.preventDefault();
    const move = wheelMove(event);
    if (typeof move === 'number') viewport.zoomTo(viewport.camera.zoom * move, pointerOf(event));
    else viewport.scrollBy(move);
  });

  on('keydown', (event) => {
    if (event.key === ' ') {
      event.preventDefault();
      spaceHeld = true;
      surface.style.cursor = 'grab';
    }
    if (event.key !== 'Escape' || !active) return;
    event.preventDefault();
    stop();
    clearFeedback();
    editor.set({ tool: SELECT_TOOL });
  });
  on('keyup', ({ key }) => key === ' ' && ((spaceHeld = false), (surface.style.cursor = '')));
  on('blur', () => (spaceHeld = false));

  on('dragover', (event) => {
    const feedback = dragFeedback(editor, pointerOf(event));
    if (!feedback) return;
    event.preventDefault();
    canvas.showFeedback(feedback);
  });
  on('dragleave', clearFeedback);
  on('drop', (event) => {
    event.preventDefault();
    clearFeedback();
    canvas.focus();
    void editor.attempt(() => dropDragged(editor, pointerOf(event)));
  });

  const unsubscribe = editor.store.subscribe((state, previous) => {
    if (state.viewId === previous.viewId && state.connection === previous.connection && state.tool === previous.tool)
      return;
    stop();
    clearFeedback();
    surface.style.cursor = '';
  });
  signal.addEventListener('abort', unsubscribe);
}
