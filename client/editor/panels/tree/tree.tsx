import { GetDetails, GetTreeRows, LocateInTree, TREE_PAGE_LIMIT, type TreeRow } from '@archloom/core/protocol';
import { clamp } from '@archloom/core/scene';
import { useVirtualizer } from '@tanstack/react-virtual';
import { SearchX } from 'lucide-react';
import { useEffect, useId, useRef, useState, type KeyboardEvent, type MouseEvent, type ReactNode } from 'react';
import { confirmDelete } from '../../dialogs/confirm-edit';
import { startDragging } from '../../gestures/drop';
import { useAnswer, useEditor, useEditorState } from '../../hooks';
import { Empty } from '../../ui/controls';
import { isTopFolder, treeMenu } from './tree-menu';
import { Row, ROW_HEIGHT } from './tree-row';
import { useTreeRows } from './use-tree-rows';

interface TreeProps {
  readonly query: string;
  readonly expanded: string[];
  readonly setExpanded: (ids: string[]) => void;
  readonly clearQuery: () => void;
}

/** A row's place. Edits shift the rows, so the index counts only where the row itself is not at hand. */
interface Mark {
  readonly index: number;
  readonly id?: string;
}

const at = (mark: Mark): { cursor: Mark; anchor: Mark } => ({ cursor: mark, anchor: mark });

export function Tree({ query, expanded, setExpanded, clearQuery }: TreeProps): ReactNode {
  const editor = useEditor();
  const { picked, sought, viewId } = useEditorState(({ picked, sought, viewId }) => ({ picked, sought, viewId }));
  const conceptId = useEditorState(({ drawing, selection }) => drawing.get(selection[0])?.conceptId);
  const [scroller, idPrefix] = [useRef<HTMLDivElement>(null), useId()];
  const [count, setCount] = useState(0);
  /** The row that the keys act on, and the one from which Shift extends. */
  const [place, setPlace] = useState(at({ index: 0 }));
  const [renamed, setRenamed] = useState<string>();
  const pickedRows = useRef<readonly TreeRow[]>([]);
  const scrollTarget = useRef<Mark>(undefined);
  const virtualizer = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  });
  const items = virtualizer.getVirtualItems();
  const { total, rowAt, loaded, offset } = useTreeRows(expanded, query, items[0]?.index ?? 0, items.at(-1)?.index ?? 0);
  if (total !== undefined && total !== count) setCount(total);
  const [cursor, anchor] = [indexOf(place.cursor), indexOf(place.anchor)];
  const { error: isRenamedGone } = useAnswer(GetDetails, renamed === undefined ? undefined : { id: renamed });
  if (isRenamedGone) setRenamed(undefined);

  useEffect(() => {
    if (scrollTarget.current === undefined) scroller.current?.scrollTo(0, 0);
    setPlace(at({ index: 0 }));
  }, [query]);

  useEffect(() => {
    if (!sought) return;
    void editor.attempt(async () => {
      const found = await editor.ask(LocateInTree, { id: sought.id, expanded });
      scrollTarget.current = { index: found.index, id: sought.id };
      clearQuery();
      setExpanded(found.expanded);
      setRenamed(sought.rename ? sought.id : undefined);
      editor.refresh();
    });
  }, [sought]);

  // A row can be scrolled to only when the list has its new length.
  useEffect(() => {
    const target = scrollTarget.current;
    if (target === undefined || target.index >= count) return;
    scrollTarget.current = undefined;
    setPlace(at(target));
    virtualizer.scrollToIndex(target.index);
  }, [loaded, count]);

  function indexOf({ index, id }: Mark): number {
    const found = loaded.findIndex((row) => row.id === id);
    return found < 0 ? Math.max(Math.min(index, count - 1), 0) : offset + found;
  }

  function pick(rows: readonly TreeRow[]): void {
    pickedRows.current = rows;
    editor.set({ picked: rows.map(({ id }) => id) });
  }

  function rowsPicked(): TreeRow[] {
    const known = new Map([...pickedRows.current, ...loaded].map((row) => [row.id, row]));
    return picked.flatMap((id) => known.get(id) ?? []);
  }

  /** The picked rows if this is one of them, and else this one alone. */
  function rowsWith(row: TreeRow): readonly TreeRow[] {
    const rows = rowsPicked();
    if (!rows.some(({ id }) => id === row.id)) pick([row]);
    else pickedRows.current = rows;
    return pickedRows.current;
  }

  async function moveTo(wanted: number, extend: boolean): Promise<void> {
    const index = clamp(wanted, 0, count - 1);
    const [from, to] = extend ? [Math.min(index, anchor), Math.max(index, anchor)] : [index, index];
    const mark = (id?: string): void => setPlace({ ...at({ index, id }), ...(extend && { anchor: place.anchor }) });
    mark(rowAt(index)?.id);
    virtualizer.scrollToIndex(index);
    if (rowAt(from) && rowAt(to)) return pick(loaded.slice(from - offset, to - offset + 1));
    const limit = Math.min(to - from + 1, TREE_PAGE_LIMIT);
    await editor.attempt(async () => {
      const { rows } = await editor.ask(GetTreeRows, { expanded, query, offset: from, limit });
      mark(rows[index - from]?.id);
      pick(rows);
    });
  }

  const toggle = ({ id }: TreeRow): void =>
    setExpanded(expanded.includes(id) ? expanded.filter((other) => other !== id) : [...expanded, id]);

  function activate(row: TreeRow): void {
    if (row.kind === 'view') void editor.navigation.openView(row.id);
    else if (row.kind === 'folder') return query ? editor.navigation.showInTree(row.id) : toggle(row);
    else if (!row.unused) void editor.reveal([row.id]);
  }

  function onClick(event: MouseEvent, row: TreeRow, index: number): void {
    if (event.ctrlKey || event.metaKey) {
      const others = rowsPicked().filter(({ id }) => id !== row.id);
      setPlace(at({ index, id: row.id }));
      return pick(picked.includes(row.id) ? others : [...others, row]);
    }
    void moveTo(index, event.shiftKey);
    if (row.kind === 'folder' && !event.shiftKey && event.detail === 1) activate(row);
  }

  function openMenu(row: TreeRow, x: number, y: number): void {
    editor.set({ popup: { at: { x, y }, label: '', entries: treeMenu(editor, row, rowsWith(row)) } });
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.target !== event.currentTarget) return;
    const [{ key, shiftKey }, row] = [event, rowAt(cursor)];
    const page = Math.floor(event.currentTarget.clientHeight / ROW_HEIGHT) - 1;
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, Home: -count, End: count }[key];
    const isOpen = !!row && expanded.includes(row.id);
    // A picked row that an edit has taken far away is shown again, so that no key acts on the one in its place.
    const strayId = picked.find((id) => id === place.cursor.id && id !== row?.id);
    if (step !== undefined) void moveTo(cursor + step, shiftKey);
    else if (strayId && ['Enter', 'F2', 'Delete'].includes(key))
      editor.navigation.showInTree(strayId, key === 'F2' && editor.canEdit);
    else if (!row) return;
    else if (key === 'Enter') activate(row);
    else if (key === ' ') pick([row]);
    else if (key === 'ArrowRight' && row.kind === 'folder') void (isOpen ? moveTo(cursor + 1, false) : activate(row));
    else if (key === 'ArrowLeft' && isOpen) toggle(row);
    else if (key === 'ArrowLeft' && row.depth > 0) editor.navigation.showInTree(row.parent);
    else if (key === 'F2' && editor.canEdit && !isTopFolder(row)) setRenamed(row.id);
    else if (key === 'Delete' && editor.canEdit)
      void editor.attempt(() =>
        confirmDelete(
          editor,
          // Ctrl+click leaves the cursor on the row that it has taken out of the selection.
          rowsWith(loaded.find(({ id }) => isPicked.has(id)) ?? row).map(({ id }) => id),
        ),
      );
    else if (key === 'ContextMenu' || (key === 'F10' && shiftKey)) {
      const { x, y } = document.getElementById(idPrefix + cursor)?.getBoundingClientRect() ?? { x: 0, y: 0 };
      openMenu(row, x + 60, y + ROW_HEIGHT);
    } else return;
    event.preventDefault();
  }

  function endRenaming(refocus: boolean): void {
    if (refocus) scroller.current?.focus();
    setRenamed(undefined);
  }

  const isPicked = new Set(picked);
  const hasCursor = rowAt(cursor) && items.some(({ index }) => index === cursor);
  if (total === 0) return <Empty icon={SearchX} title="Nothing matches" />;
  return (
    <div
      ref={scroller}
      className="tree"
      role="tree"
      aria-label="Model"
      aria-multiselectable
      aria-busy={total === undefined}
      aria-activedescendant={hasCursor ? idPrefix + cursor : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
      onContextMenu={(event) => event.preventDefault()}
    >
      <div style={{ height: virtualizer.getTotalSize() }}>
        {items.map(({ index, start }) => {
          const row = rowAt(index);
          return (
            row && (
              <Row
                key={row.id}
                id={idPrefix + index}
                row={row}
                top={start}
                isOpen={expanded.includes(row.id)}
                isCurrent={row.id === viewId || row.id === conceptId}
                aria-selected={isPicked.has(row.id)}
                data-cursor={index === cursor || undefined}
                onRenamed={row.id === renamed ? endRenaming : undefined}
                onClick={(event) => onClick(event, row, index)}
                onDoubleClick={() => row.kind !== 'folder' && activate(row)}
                onContextMenu={({ clientX, clientY }) => openMenu(row, clientX, clientY)}
                onDragStart={({ nativeEvent }) => startDragging(editor, nativeEvent, { rows: rowsWith(row) })}
              />
            )
          );
        })}
      </div>
    </div>
  );
}
