import { useEffect, useId, useRef, useState, type ReactNode } from 'react';
import { Group, Panel, Separator, useGroupRef, usePanelRef } from 'react-resizable-panels';
import { useEditor, useEditorState } from '../hooks';
import { SidePanels } from '../panels/side-panels';
import { TreePanel } from '../panels/tree/tree-panel';
import { Banners } from './banners';
import { Stage } from './stage';
import { ViewTabs } from './view-tabs';

/** It folds away by its command, or by being dragged shut. */
function Wing(props: {
  shownBy: 'showsTree' | 'showsSide';
  width: number;
  least: number;
  fold: (id: string) => void;
  children: ReactNode;
}): ReactNode {
  const { shownBy, width, least, fold, children } = props;
  const [editor, panel, id] = [useEditor(), usePanelRef(), useId()];
  const isShown = useEditorState((state) => state[shownBy]);
  const [startsShown] = useState(isShown);
  const wasShown = useRef(isShown);
  useEffect(() => {
    if (isShown !== wasShown.current && isShown === panel.current?.isCollapsed()) {
      if (isShown) panel.current.resize(width);
      else fold(id);
    }
    wasShown.current = isShown;
  }, [isShown]);
  return (
    <Panel
      id={id}
      panelRef={panel}
      collapsible
      groupResizeBehavior="preserve-pixel-size"
      defaultSize={startsShown ? width : 0}
      minSize={least}
      inert={!isShown}
      onResize={({ inPixels }) => editor.root.offsetWidth > 0 && editor.set({ [shownBy]: inPixels > 0 })}
    >
      {children}
    </Panel>
  );
}

export function Workbench(): ReactNode {
  const [group, centre] = [useGroupRef(), useId()];
  // A panel cannot fold itself in a window that is narrower than the panels' least widths together.
  function fold(id: string): void {
    const wings = { ...group.current?.getLayout(), [id]: 0, [centre]: 0 };
    group.current?.setLayout({ ...wings, [centre]: Object.values(wings).reduce((rest, share) => rest - share, 100) });
  }
  return (
    <Group className="workbench" groupRef={group}>
      <Wing shownBy="showsTree" width={244} least={160} fold={fold}>
        <TreePanel />
      </Wing>
      <Separator className="splitter" aria-label="Width of the tree" />
      {/* A share and not pixels, so that the narrowest window still has room for one wing. */}
      <Panel id={centre} minSize="16%">
        <section className="centre" aria-label="Views">
          <ViewTabs />
          <Banners />
          <Stage />
        </section>
      </Panel>
      <Separator className="splitter" aria-label="Width of the side panel" />
      <Wing shownBy="showsSide" width={312} least={260} fold={fold}>
        <SidePanels />
      </Wing>
    </Group>
  );
}
