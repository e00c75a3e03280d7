import { LocateInTree, MoveToFolder, operation, type TreeRow } from '@archloom/core/protocol';
import { ChevronRight } from 'lucide-react';
import { useState, type ComponentProps, type ReactNode } from 'react';
import type { Editor } from '../../editor';
import { draggedRows } from '../../gestures/drop';
import { useEditor } from '../../hooks';
import { storedText } from '../../typing';
import { nameOfType, TypeIcon } from '../../ui/type-icon';
import { useTyping } from '../../use-typing';
import { updateOperation } from '../properties/update-operation';

export const ROW_HEIGHT = 24;
const INDENT = 14;

/** What lies in a folder that is moved too stays in that folder. */
async function moveRows(editor: Editor, rows: readonly TreeRow[], targetFolderId: string): Promise<void> {
  const folders = new Set(rows.flatMap(({ id, kind }) => (kind === 'folder' ? id : [])));
  const carried = new Set<string>();
  for (const id of folders.size > 0 ? new Set(rows.map(({ parent }) => parent)) : []) {
    const { expanded: above } = await editor.ask(LocateInTree, { id, expanded: [] });
    if ([id, ...above].some((folder) => folders.has(folder))) carried.add(id);
  }
  const outermost = rows.filter(({ parent }) => !carried.has(parent));
  await editor.edit(...outermost.map(({ id: objectId }) => operation(MoveToFolder, { objectId, targetFolderId })));
}

function NameInput({ row, done }: { row: TreeRow; done: (refocus: boolean) => void }): ReactNode {
  const editor = useEditor();
  const stored = row.name ?? row.label;
  // An input drops line breaks, which would join two words.
  const [name] = useState(stored.replace(/[\r\n]+/g, ' '));
  const typing = useTyping(stored, {
    ...storedText(editor, { id: row.id, name }, 'name', (now) => now.name),
    write: (name) => editor.edit(updateOperation(row, { name })),
  });
  return (
    <input
      aria-label="New name"
      defaultValue={name}
      autoFocus
      onFocus={({ target }) => target.select()}
      onChange={({ target }) => typing.type(target.value, name)}
      onClick={(event) => event.stopPropagation()}
      onDoubleClick={(event) => event.stopPropagation()}
      onBlur={() => {
        void typing.send();
        done(false);
      }}
      onKeyDown={(event) => {
        if (event.key === 'Escape') typing.giveUp();
        if (!['Enter', 'Escape'].includes(event.key) || event.nativeEvent.isComposing) return;
        event.stopPropagation();
        done(true);
      }}
    />
  );
}

interface RowProps extends ComponentProps<'div'> {
  readonly row: TreeRow;
  readonly top: number;
  readonly isOpen: boolean;
  readonly isCurrent: boolean;
  /** Set while it is being renamed. */
  readonly onRenamed?: (refocus: boolean) => void;
}

export function Row({ row, top, isOpen, isCurrent, onRenamed, ...rest }: RowProps): ReactNode {
  const editor = useEditor();
  const [isDropTarget, setDropTarget] = useState(false);
  const { kind, type, label, depth, size, unused, path } = row;
  const opens = kind === 'folder' && path === undefined;
  const movable = (): TreeRow[] => draggedRows(editor).filter(({ id }) => id !== row.id);
  const about = [label, kind !== 'folder' && nameOfType(type), path, unused && 'On no view'];
  return (
    <div
      role="treeitem"
      aria-level={depth + 1}

      aria-expanded={opens ? isOpen : undefined}
      className={['tree-row', unused && 'unused', isCurrent && 'current', isDropTarget && 'drop-target']
        .filter(Boolean)
        .join(' ')}
      style={{ top, height: ROW_HEIGHT, paddingLeft: 4 + depth * INDENT }}
      title={about.filter(Boolean).join('\n')}
      draggable={!onRenamed}
      onDragOver={(event) => {
        if (kind !== 'folder' || !editor.canEdit || movable().length === 0) return;
        event.preventDefault();
        setDropTarget(true);
      }}
      onDragLeave={() => setDropTarget(false)}
      onDrop={() => {
        setDropTarget(false);
        void editor.attempt(() => moveRows(editor, movable(), row.id));
      }}
      {...rest}
    >
      {path === undefined && <span className="twisty">{opens && size !== 0 && <ChevronRight />}</span>}
      <TypeIcon type={type} kind={kind} />
      {onRenamed ? <NameInput row={row} done={onRenamed} /> : <span className="row-label">{label}</span>}
      {path !== undefined && (
        <span className="path" aria-hidden>
          {path}
        </span>
      )}
    </div>
  );
}
