import { quote, sameValue } from '@archloom/core/model';
import { GetDetails, type Details } from '@archloom/core/protocol';
import { Plus, X } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { useEditor } from '../../hooks';
import { storedText, type StoredText } from '../../typing';
import { IconButton, onFirstClick } from '../../ui/controls';
import { PropertyInput } from './property-input';
import { followRows, newRow, type PropertyRow } from './property-rows';
import { updateOperation } from './update-operation';

export function PropertyTable({ details }: { details: Details }): ReactNode {
  const editor = useEditor();
  /** A row that is shown and not yet in the model. */
  const [added, setAdded] = useState<PropertyRow>();
  // A second field may be sent before the model's answer to the first has been read, so it builds on what was sent.
  const latest = useRef<{ source?: Details['properties']; read: PropertyRow[]; sent: PropertyRow[] }>({
    read: [],
    sent: [],
  });
  if (!sameValue(latest.current.source, details.properties)) {
    const read = followRows(latest.current.sent, details.properties);
    latest.current = { source: details.properties, read, sent: read };
  }
  const { read } = latest.current;
  const isNew = added && !read.some(({ id }) => id === added.id);
  if (added && !isNew) setAdded(undefined);
  const isRemoved = useRef(false);
  /** The connection in which the properties were last read. */
  const followed = useRef(editor.session);
  useEffect(() => void (followed.current = editor.session), [editor, details]);
  useEffect(() => () => void (isRemoved.current = true), []);

  async function send(rows: PropertyRow[]): Promise<unknown> {
    latest.current.sent = rows;
    const propertyList = rows.map(({ key, value }) => ({ key, value }));
    const outcomes = await editor.edit(updateOperation(details, { propertyList }));
    if (!outcomes) latest.current.sent = latest.current.read;
    return outcomes;
  }

  const placeOf = (row: PropertyRow): number => latest.current.sent.findIndex(({ id }) => id === row.id);

  /** A row that is new, or that someone has removed meanwhile, goes at the end. */
  async function set(row: PropertyRow, part: Omit<PropertyRow, 'id'>): Promise<unknown> {
    // A clash may be settled long after the table has stopped following the model, and a text may outlast a break.
    const isBehind = (): boolean => isRemoved.current || followed.current !== editor.session;
    if (isBehind()) {
      const now = await editor.attempt(() => editor.ask(GetDetails, { id: details.id }));
      if (!now) return undefined;
      if (isBehind()) latest.current.sent = followRows(latest.current.sent, now.properties);
      followed.current = editor.session;
    }
    const [{ sent }, at] = [latest.current, placeOf(row)];
    return send(at < 0 ? [...sent, { ...row, ...part }] : sent.with(at, { ...sent[at]!, ...part }));
  }

  const storedValue = (row: PropertyRow): StoredText =>
    storedText(
      editor,
      details,
      `property ${quote(row.key)}`,
      ({ properties }) => followRows(read, properties).find(({ id }) => id === row.id)?.value,
    );

  function remove(row: PropertyRow): void {
    if (row === added) setAdded(undefined);
    if (placeOf(row) >= 0) void send(latest.current.sent.toSpliced(placeOf(row), 1));
  }

  return (
    <div className="fields">
      {(isNew ? [...read, added] : read).map((row, at) => (
        <div key={row.id} className="property">
          <PropertyInput
            aria-label={`Key ${at + 1}`}
            placeholder="Key"
            autoFocus={row === added}
            value={row.key ?? ''}
            onCommit={(key) => set(row, { key })}
          />
          <PropertyInput
            ofKey={row.key ?? ''}
            aria-label={`Value ${at + 1}`}
            placeholder="Value"
            rows={row.value?.includes('\n') ? 2 : undefined}
            value={row.value ?? ''}
            stored={storedValue(row)}
            onCommit={(value) => set(row, { value })}
          />
          <IconButton icon={X} label={`Remove property ${row.key ?? ''}`} onClick={onFirstClick(() => remove(row))} />
        </div>
      ))}
      <button type="button" className="button quiet add" onClick={() => setAdded(newRow())}>
        <Plus />
        Add a property
      </button>
    </div>
  );
}
