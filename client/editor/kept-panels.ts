import type { Editor } from './editor';
import { readPreferences, writePreferences } from './preferences';

const [ROOM_FOR_TREE, ROOM_FOR_BOTH] = [720, 1060];
const WINGS = ['showsTree', 'showsSide'] as const;

function roomOf({ root }: Editor): 'narrow' | 'middle' | 'wide' {
  const width = root.offsetWidth || Infinity;
  return width < ROOM_FOR_TREE ? 'narrow' : width < ROOM_FOR_BOTH ? 'middle' : 'wide';
}

/**
 * Opens the panels as they were left, and remembers them until `signal` is aborted. What is folded follows the
 * width, since what suits a wide window leaves no canvas in a narrow one.
 */
export function keepPanels(editor: Editor, signal: AbortSignal): void {
  const { host } = editor;
  let room = roomOf(editor);
  function foldForRoom(): void {
    const { showsTree = room !== 'narrow', showsSide = room === 'wide' } = readPreferences(host).wings?.[room] ?? {};
    editor.set({ showsTree, showsSide });
  }
  editor.set({ panel: readPreferences(host).panel ?? editor.state.panel });
  foldForRoom();
  function followWidth(): void {
    // A hidden editor has no width.
    if (editor.root.offsetWidth === 0 || roomOf(editor) === room) return;
    room = roomOf(editor);
    foldForRoom();
  }
  // A frame later the splitters know their new width.
  const observer = new ResizeObserver(() => requestAnimationFrame(followWidth));
  observer.observe(editor.root);

  const keepPanel = (): void => writePreferences(host, { panel: editor.state.panel });
  function keepWing(wing: (typeof WINGS)[number]): void {
    // What the splitters fold for lack of room, on the way to another width, is nobody's choice.
    if (roomOf(editor) !== room) return;
    const kept = readPreferences(host).wings;
    writePreferences(host, { wings: { ...kept, [room]: { ...kept?.[room], [wing]: editor.state[wing] } } });
  }
  const unsubscribe = editor.store.subscribe((state, previous) => {
    if (state.panel !== previous.panel) keepPanel();
    for (const wing of WINGS) if (state[wing] !== previous[wing]) keepWing(wing);
  });
  signal.addEventListener('abort', () => {
    observer.disconnect();
    unsubscribe();
  });
  // Other tabs share the storage, and a reload is to bring back this one's panel.
  addEventListener('beforeunload', keepPanel, { signal });
  if (host.location?.panel) editor.showPanel(host.location.panel);
}
