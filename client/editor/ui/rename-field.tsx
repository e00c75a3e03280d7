import { holdsContent, middleOf, type Box } from '@archloom/core/model';
import { ApplyLabelEdit, GetDetails, labelIdOf, operation } from '@archloom/core/protocol';
import { useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import type { Item } from '../diagram/drawing';
import type { TypedAhead } from '../gestures/type-ahead';
import { useEditor, useEditorState } from '../hooks';
import { updateOperation } from '../panels/properties/update-operation';
import { storedText } from '../typing';
import { useTyping } from '../use-typing';

const [NARROWEST, LOWEST, HIGHEST_NAME] = [140, 28, 60];

function NameInput({ item, typed, done }: { item: Item; typed?: TypedAhead; done: () => void }): ReactNode {
  const editor = useEditor();
  const [viewId] = useState(editor.state.viewId);
  const { zoom, visible } = useEditorState(({ zoom, visible }) => ({ zoom, visible }));
  const field = useRef<HTMLTextAreaElement>(null);
  const isFinished = useRef(false);
  // Someone else may rename it meanwhile, and a field that was left alone must not take that back.
  const [name] = useState(item.name.replace(/\r\n?/g, '\n'));
  useLayoutEffect(() => {
    field.current?.focus({ preventScroll: true });
    field.current?.select();
    if (typed?.text) {
      field.current?.setRangeText(typed.text, 0, name.length, 'end');
      typing.type(typed.text, name);
    }
    if (typed?.isFinished) {
      finish();
      editor.canvas.focus();
    }
  }, []);

  const id = item.conceptId ?? item.id;
  /** A label is edited on its own view, but the figure may be gone, and a clash may be settled from another view. */
  const write = (text: string): Promise<unknown> =>
    editor.state.viewId === viewId && editor.canvas.drawing.get(item.id)
      ? editor.edit(operation(ApplyLabelEdit, { labelId: labelIdOf(item.id), text }))
      : editor.attempt(async () => editor.edit(updateOperation(await editor.ask(GetDetails, { id }), { name: text })));
  const isText = holdsContent(item.type);
  const stored = storedText(editor, { id, name }, isText ? 'text' : 'name', (now) => now.name);
  const typing = useTyping(item.name, { ...stored, hasLines: isText, write });

  function finish(): void {
    if (isFinished.current) return;
    isFinished.current = true;
    void typing.send();
    done();
  }

  const box: Box = item.kind === 'figure' ? item.box : { ...middleOf(item.points), width: 0, height: 0 };
  const corner = { x: (box.x - visible.x) * zoom, y: (box.y - visible.y) * zoom };
  const width = Math.max(box.width * zoom, item.kind === 'figure' && box.width * zoom > 90 ? 0 : NARROWEST);
  const height = Math.max(Math.min(box.height, isText ? Infinity : HIGHEST_NAME) * zoom, LOWEST);
  const [left, top] = [corner.x + (box.width * zoom - width) / 2, corner.y - (item.kind === 'line' ? height / 2 : 0)];
  return (
    <textarea
      ref={field}
      className={isText ? 'rename text' : 'rename'}
      aria-label={isText ? 'Text' : 'New name'}
      dir="auto"
      defaultValue={name}
      style={{ left, top, width, minHeight: height, fontSize: 12 * Math.max(zoom, 1) }}
      onChange={({ target }) => typing.type(target.value, name)}
      onBlur={finish}
      onKeyDown={(event) => {
        const { key, shiftKey, nativeEvent } = event;
        if (nativeEvent.isComposing || (key !== 'Escape' && (key !== 'Enter' || (isText && shiftKey)))) return;
        event.preventDefault();
        if (key === 'Escape') typing.giveUp();
        finish();
        editor.canvas.focus();
      }}
    />
  );
}

/** Renames in place. Enter ends it; in a note, Shift+Enter starts a new line. */
export function RenameField(): ReactNode {
  const { renaming, item } = useEditorState(({ renaming, drawing }) => ({ renaming, item: drawing.get(renaming?.id) }));
  return renaming && item && <NameInput key={item.id} item={item} typed={renaming.typed} done={renaming.done} />;
}
