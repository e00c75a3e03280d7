import { createRoot } from 'react-dom/client';
import { flushSync } from 'react-dom';
import { runCommand, type CommandId } from './commands/commands';
import { listenForKeys } from './commands/keyboard';
import { stayConnected } from './connection';
import { Editor } from './editor';
import { listenForPointer } from './gestures/pointer';
import { EditorContext } from './hooks';
import type { EditorHost, Theme } from './host';
import { keepPanels } from './kept-panels';
import { readPreferences } from './preferences';
import type { EditorState } from './state';
import { App } from './ui/app';

export interface MountedEditor {
  readonly editor: Editor;
  run(command: CommandId): void;
  setTheme(theme: Theme): void;
  dispose(): void;
}

const titleOf = ({ dirty, view, overview }: EditorState): string =>
  (dirty ? '• ' : '') + ([view?.name, overview?.name].filter(Boolean).join(' – ') || 'Editor');

/** The host's theme, or else the person's, or else the system's as it changes. */
function keepTheme(editor: Editor, signal: AbortSignal): void {
  const { host } = editor;
  if (host.theme) return editor.set({ theme: host.theme });
  const dark = matchMedia('(prefers-color-scheme: dark)');
  const follow = (): void => editor.set({ theme: readPreferences(host).theme ?? (dark.matches ? 'dark' : 'light') });
  dark.addEventListener('change', follow, { signal });
  follow();
}

/** Fills `element`, which must have a size of its own, with the whole editor. */
export function mountEditor(element: HTMLElement, host: EditorHost): MountedEditor {
  const root = element.appendChild(document.createElement('div'));
  root.className = 'archloom';
  root.tabIndex = -1;
  const editor = new Editor(root, host);
  const lifetime = new AbortController();
  keepTheme(editor, lifetime.signal);
  root.dataset.theme = editor.state.theme;
  const unsubscribe = editor.store.subscribe((state, previous) => {
    if (state.theme !== previous.theme) root.dataset.theme = state.theme;
    if (state.dirty !== previous.dirty) host.onDirty?.(state.dirty);
    if (titleOf(state) !== titleOf(previous)) host.onTitle?.(titleOf(state));
  });

  keepPanels(editor, lifetime.signal);
  void stayConnected(editor, lifetime.signal);
  const react = createRoot(root);
  flushSync(() =>
    react.render(
      <EditorContext value={editor}>
        <App />
      </EditorContext>,
    ),
  );
  editor.canvas.watch(lifetime.signal);
  listenForPointer(editor, lifetime.signal);
  listenForKeys(editor, lifetime.signal);
  const beforeLeaving = (event: BeforeUnloadEvent): void => {
    editor.sendTyped();
    if (editor.state.connection === 'lost' && editor.hasUnsentText) event.preventDefault();
  };
  addEventListener('beforeunload', beforeLeaving, { signal: lifetime.signal });

  return {
    editor,
    run: (command) => runCommand(editor, command),
    setTheme: (theme) => editor.set({ theme }),
    dispose() {
      lifetime.abort();
      unsubscribe();
      react.unmount();
      root.remove();
    },
  };
}
