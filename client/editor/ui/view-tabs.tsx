import { X } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { useEffect, useRef, type ReactNode } from 'react';
import { MIDDLE_BUTTON } from '../gestures/buttons';
import { useEditor, useEditorState } from '../hooks';
import { CommandButton } from './controls';
import type { MenuEntry } from './menu';
import { TypeIcon } from './type-icon';

export function ViewTabs(): ReactNode {
  const editor = useEditor();
  const { navigation } = editor;
  const { tabs, viewId, overview } = useEditorState(({ tabs, viewId, overview }) => ({ tabs, viewId, overview }));
  const views = tabs.flatMap((id) => overview?.views.find((view) => view.id === id) ?? []);
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    list.current?.querySelector('[aria-selected=true]')?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [viewId, views.length]);
  const close = (...ids: string[]): void => void editor.attempt(() => navigation.closeViews(ids));
  const menuOf = (id: string): MenuEntry[] => [
    { label: 'Close', hint: 'Delete', run: () => close(id) },
    { label: 'Close the others', run: () => close(...tabs.filter((other) => other !== id)) },
    { label: 'Rename', disabled: !editor.canEdit, run: () => navigation.showInTree(id, true) },
    { label: 'Show in tree', run: () => navigation.showInTree(id) },
  ];
  return (
    <Tabs.Root
      className="view-tabs"
      value={viewId ?? ''}
      onValueChange={(id) => void navigation.openView(id)}
      activationMode="manual"
    >
      {views.length > 0 && (
        <Tabs.List
          ref={list}
          aria-label="Open views"
          onWheel={({ currentTarget, deltaY }) => currentTarget.scrollBy(deltaY, 0)}
        >
          {views.map(({ id, name, type, folder }) => (
            <Tabs.Trigger
              key={id}
              value={id}
              title={`${folder}/${name}`}
              aria-controls={undefined}
              onAuxClick={({ button }) => button === MIDDLE_BUTTON && close(id)}
              onKeyDown={({ key }) => key === 'Delete' && close(id)}
              onContextMenu={(event) => {
                event.preventDefault();
                editor.set({ popup: { at: { x: event.clientX, y: event.clientY }, label: '', entries: menuOf(id) } });
              }}
            >
              <TypeIcon type={type} />
              <span>{name || '(view)'}</span>
              <X className="close" onMouseDown={(event) => event.preventDefault()} onClick={() => close(id)} />
            </Tabs.Trigger>
          ))}
        </Tabs.List>
      )}
      <CommandButton id="newView" />
    </Tabs.Root>
  );
}
