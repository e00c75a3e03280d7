import { sameValue, type Point } from '@archloom/core/model';
import { CLIPBOARD_TYPE, Cut, operation, Paste } from '@archloom/core/protocol';
import { RequestClipboardDataAction, type SetClipboardDataAction } from '@eclipse-glsp/client';
import type { Drawing } from '../diagram/drawing';
import { plus, rounded } from '../diagram/plane';
import type { Editor } from '../editor';
import { containerAt } from '../gestures/nesting';

const ASIDE = { x: 24, y: 24 };

/** Without a point, figures go beside where they were copied. */
interface Place {
  readonly at?: Point;
  readonly containerId?: string;
}

/** The figures that show a copy: its originals, then those of each paste. `pointer` is where it was at the last. */
let shown: { text: string; sets: (readonly string[])[]; pointer?: Point } | undefined;

/** The last copy in this window. `isLatest` until the window is left, where something else may be copied. */
let held: { text: Promise<string>; isLatest: boolean } | undefined;

let lastPaste: Promise<unknown> = Promise.resolve();

/** A paste goes beside the one before it, so it waits until that is drawn. It lapses if its view is left meanwhile. */
function inTurn(editor: Editor, work: () => Promise<unknown>): Promise<unknown> {
  const { viewId } = editor.state;
  const done = lastPaste.then(() => editor.state.viewId === viewId && work());
  lastPaste = done.catch(() => {});
  return done;
}

async function selectionAsText(editor: Editor): Promise<string> {
  const request = RequestClipboardDataAction.create({ selectedElementIds: [...editor.state.selection] });
  return (await editor.request<SetClipboardDataAction>(request)).clipboardData[CLIPBOARD_TYPE] ?? '';
}

export async function copy(editor: Editor): Promise<void> {
  const own = { text: selectionAsText(editor), isLatest: true };
  const { selection } = editor.state;
  held = own;
  addEventListener('blur', () => (own.isLatest = false), { once: true });
  const text = await own.text;
  shown = { text, sets: [selection] };
  // Where the system's clipboard is closed to us, pasting still works within this window.
  await navigator.clipboard?.writeText(text).catch(() => {});
}

export async function cut(editor: Editor): Promise<void> {
  const editorContext = { selectedElementIds: [...editor.state.selection] };
  await Promise.all([copy(editor), editor.edit(operation(Cut, { editorContext }))]);
}

const placeAt = (drawing: Drawing, at?: Point): Place => ({ at, containerId: at && containerAt(drawing, at)?.id });

/** In the container that these figures share. Undefined if the view has none of them. */
function placeBeside(drawing: Drawing, ids: readonly string[]): Place | undefined {
  const figures = drawing.outermost(ids);
  const box = drawing.extent(figures.map(({ id }) => id));
  const parent = figures[0]?.parent;
  return (
    box && { at: plus(box, ASIDE), containerId: figures.every((one) => one.parent === parent) ? parent : undefined }
  );
}

/** At the pointer, unless that would put the figures into, or exactly over, their originals or an earlier paste. */
function usualPlace(
  { canvas: { drawing, pointer } }: Editor,
  { sets, pointer: last }: NonNullable<typeof shown>,
): Place {
  const under = new Set([...drawing.lineage(pointer && drawing.figureAt(pointer)?.id)].map(({ id }) => id));
  const isFree = pointer && !sameValue(pointer, last) && !sets.flat().some((id) => under.has(id));
  const besides = isFree ? [] : sets.map((ids) => placeBeside(drawing, ids));
  return besides.findLast(Boolean) ?? placeAt(drawing, pointer);
}

/** Resolves with the new figures. */
async function pasteText(
  editor: Editor,
  text: string,
  duplicate: boolean,
  { at, containerId }: Place = {},
): Promise<readonly string[]> {
  const [pasted] =
    (await editor.edit(
      operation(Paste, {
        clipboardData: { [CLIPBOARD_TYPE]: text },
        editorContext: { lastMousePosition: at && rounded(at) },
        args: { duplicate, containerId },
      }),
    )) ?? [];
  editor.notifyWarnings(pasted && [pasted]);
  if (!pasted?.ids) return [];
  editor.canvas.select(pasted.ids);
  editor.canvas.viewport.bringIntoView(pasted.ids);
  return pasted.ids;
}

/** `system` is the text of a paste event. With `duplicate` the figures get new concepts. */
export async function paste(
  editor: Editor,
  { at, duplicate = false, system }: { at?: Point; duplicate?: boolean; system?: string } = {},
): Promise<void> {
  const outside = held?.isLatest
    ? undefined
    : (system ?? (await navigator.clipboard?.readText().catch(() => undefined)));
  const text = outside?.startsWith('{"format":"archloom-clipboard"') ? outside : await held?.text;
  if (!text) return editor.notify('There are no figures to paste. Copy some first.');
  await inTurn(editor, async () => {
    if (shown?.text !== text) shown = { text, sets: [] };
    const place = at ? placeAt(editor.canvas.drawing, at) : usualPlace(editor, shown);
    shown.pointer = editor.canvas.pointer;
    shown.sets.push(await pasteText(editor, text, duplicate, place));
  });
}

/** New concepts beside the selected ones. The clipboard stays as it is. */
export async function duplicate(editor: Editor): Promise<void> {
  await inTurn(editor, async () => {
    const place = placeBeside(editor.canvas.drawing, editor.state.selection);
    await pasteText(editor, await selectionAsText(editor), true, place);
  });
}
