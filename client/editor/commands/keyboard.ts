import type { Editor } from '../editor';
import { MIDDLE_BUTTON } from '../gestures/buttons';
import { GRID } from '../gestures/snap';
import { nudge } from './arrange-commands';
import { paste } from './clipboard';
import { editsView } from './command';
import { allCommands, run } from './commands';
import { ARROWS, keyNameOf } from './key-names';

/** In milliseconds. */
const CLICK_TO_PASTE = 300;
export const TEXT_FIELD = 'textarea, input:not([type=checkbox], [type=radio], [type=color], [type=range])';

export function listenForKeys(editor: Editor, signal: AbortSignal): void {
  const { root, canvas, host } = editor;
  // When the element that has the focus is removed, keys go to the body. They are ours until something else is used.
  let wasLastUsed = document.activeElement === document.body;
  for (const name of ['focusin', 'pointerdown'])
    document.addEventListener(name, ({ target }) => (wasLastUsed = target instanceof Node && root.contains(target)), {
      signal,
      capture: true,
    });

  // On Linux the middle button pastes, and here it pans.
  let middleClickedAt = -Infinity;
  for (const name of ['pointerdown', 'pointerup'] as const)
    document.addEventListener(
      name,
      ({ button, timeStamp }) => button === MIDDLE_BUTTON && (middleClickedAt = timeStamp),
      {
        signal,
        capture: true,
      },
    );

  function placeOf(target: EventTarget | null): 'canvas' | 'field' | 'editor' | undefined {
    if (editor.state.dialog || !(target instanceof Element) || target.closest('[role=menu]')) return undefined;
    if (target === document.body) return wasLastUsed && root.offsetWidth > 0 ? 'editor' : undefined;
    if (target === canvas.surface) return 'canvas';
    return root.contains(target) ? (target.matches(TEXT_FIELD) ? 'field' : 'editor') : undefined;
  }

  function onKey(event: KeyboardEvent): void {
    middleClickedAt = -Infinity;
    const place = placeOf(event.target);
    if (!place || event.defaultPrevented || event.isComposing) return;
    const [name, arrow] = [keyNameOf(event), ARROWS[event.key]];
    if (arrow && place === 'canvas' && !/Mod|Alt/.test(name)) {
      const step = event.shiftKey ? GRID : 1;
      event.preventDefault();
      return void nudge(editor, { x: arrow.x * step, y: arrow.y * step });
    }
    const [id, command] = Object.entries(allCommands()).find(([, { keys }]) => keys?.includes(name)) ?? [];
    // Pasting waits for the browser's own event, which brings the system's clipboard without asking for leave.
    if (!id || !command || id === 'paste' || host.hostKeys?.includes(id)) return;
    const isOnFigures = editor.state.picked.length === 0 && !getSelection()?.toString();
    const scope = command.scope === 'selection' && isOnFigures ? 'editor' : command.scope;
    if (place !== 'canvas' && scope !== 'everywhere' && scope !== place) return;
    event.preventDefault();
    event.stopPropagation();
    run(editor, command);
  }

  function onPaste(event: ClipboardEvent): void {
    // Opening the view to paste on leaves the focus on its tab, or in the tree.
    const place = placeOf(document.activeElement);
    if (!place || place === 'field' || !editsView(editor)) return;
    event.preventDefault();
    if (event.timeStamp - middleClickedAt < CLICK_TO_PASTE) return;
    canvas.focus();
    void editor.attempt(() => paste(editor, { system: event.clipboardData?.getData('text/plain') }));
  }

  /** The browser has one undo history for all fields, and would take back what was typed in one that has been left. */
  function onBeforeInput(event: InputEvent): void {
    if (event.inputType.startsWith('history') && event.target !== document.activeElement) event.preventDefault();
  }

  root.addEventListener('beforeinput', onBeforeInput, { signal });
  document.addEventListener('keydown', onKey, { signal });
  document.addEventListener('paste', onPaste, { signal });
}
