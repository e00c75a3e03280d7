import { GetViewProperties } from '@archloom/core/protocol';
import { colouringOf, legendOf, NO_VALUE, showsNoValue } from '@archloom/core/scene';
import { PaintBucket, X } from 'lucide-react';
import { useEffect, useMemo, type MouseEvent, type ReactNode } from 'react';
import { useAnswer, useEditor, useEditorState } from '../hooks';
import { IconButton } from './controls';

export function ColourByProperty(): ReactNode {
  const editor = useEditor();
  async function offer({ currentTarget }: MouseEvent): Promise<void> {
    const at = currentTarget.getBoundingClientRect();
    const { keys } = await editor.ask(GetViewProperties, {});
    if (keys.length === 0)
      return editor.notify('Nothing on this view has a property. Add some in the Properties panel.');
    const entries = [undefined, ...keys].map((colourKey) => ({
      label: colourKey ?? 'None',
      checked: colourKey === editor.state.colourKey,
      run: () => editor.set({ colourKey }),
    }));
    editor.set({ popup: { at, label: 'Colour by property', entries } });
  }
  return (
    <button
      type="button"
      className="button quiet"
      aria-haspopup="menu"
      onClick={(event) => void editor.attempt(() => offer(event))}
    >
      <PaintBucket />
      Colour by property
    </button>
  );
}

/** Colours the view while it is shown. */
export function Legend(): ReactNode {
  const editor = useEditor();
  const key = useEditorState(({ view, colourKey }) => view && colourKey);
  const { result } = useAnswer(GetViewProperties, key === undefined ? undefined : { key });
  const rows = useMemo(() => result && legendOf(result.values), [result]);
  const colouring = useMemo(() => rows && colouringOf(rows), [rows]);
  useEffect(() => editor.set({ colouring }), [editor, colouring]);
  if (!rows || !colouring) return undefined;
  const plain = [...editor.canvas.drawing.figures.values()].filter(({ id, conceptId, look }) =>
    showsNoValue(colouring, id, conceptId, look),
  );
  const none = plain.length > 0 ? [{ ...NO_VALUE, ids: plain.map(({ id }) => id) }] : [];
  return (
    <div className="legend" role="group" aria-label="Legend">
      <div className="legend-title">
        <strong>{key}</strong>
        <IconButton icon={X} label="Stop colouring" onClick={() => editor.set({ colourKey: undefined })} />
      </div>
      {[...rows, ...none].map(({ label, colour, ids }) => (
        <button
          key={colour}
          type="button"
          className="row"
          title="Select these"
          onClick={() => editor.canvas.select(ids)}
        >
          <span className="swatch" style={{ background: colour }} />
          <span className="row-label">{label}</span>
          <span className="muted">{ids.length}</span>
        </button>
      ))}
    </div>
  );
}
