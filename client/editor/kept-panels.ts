import type { Editor } from './editor';
import { readPreferences, writePreferences } from './preferences';

const [ROOM_FOR_TREE, ROOM_FOR_BOTH] = [720, 1060];
const WINGS = ['showsTree', 'showsSide'] as const;

function roomOf({ root }: Editor): 'narrow' | 'middle' | 'wide' {
  const width = root.offsetWidth || Infinity;
  return width < ROOM_FOR_TREE ? 'narrow' : width < ROOM_FOR_BOTH ? 'middle' : 'wide';
}

/**
 * Opens the panels as they were left, and remembers them until `signal` is aborted. What is folded is kept for each
 * width, since what suits a wide window leaves no canvas in a narrow one.
 */
export function keepPanels(editor: Editor, signal: AbortSignal): void {
  const { host } = editor;
  const [{ panel = editor.state.panel, wings }, opening] = [readPreferences(host), roomOf(editor)];
  const { showsTree = opening !== 'narrow', showsSide = opening === 'wide' } = wings?.[opening] ?? {};
  editor.set({ panel, showsTree, showsSide });

  const keepPanel = (): void => writePreferences(host, { panel: editor.state.panel });
  function keepWing(wing: (typeof WINGS)[number]): void {
    const [kept, room] = [readPreferences(host).wings, roomOf(editor)];
    writePreferences(host, { wings: { ...kept, [room]: { ...kept?.[room], [wing]: editor.state[wing] } } });
  }
  const unsubscribe = editor.store.subscribe((state, previous) => {
    if (state.panel !== previous.panel) keepPanel();
    for (const wing of WINGS) if (state[wing] !== previous[wing]) keepWing(wing);
  });
  signal.addEventListener('abort', unsubscribe);
  // Other tabs share the storage, and a reload is to bring back this one's panel.
  addEventListener('beforeunload', keepPanel, { signal });
  if (host.location?.panel) editor.showPanel(host.location.panel);
}
