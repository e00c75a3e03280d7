import { GetDetails, operation, RepairModel, SaveFile } from '@archloom/core/protocol';
import {
  Bot,
  FilePlus2,
  FolderOpen,
  Import,
  Keyboard,
  Maximize,
  MessageCircleQuestion,
  PanelLeft,
  PanelRight,
  Plus,
  Replace,
  Save,
  Search,
  Shapes,
  ZoomIn,
  ZoomOut,
} from 'lucide-react';
import { flushSync } from 'react-dom';
import { confirmEdit } from '../dialogs/confirm-edit';
import { ConnectAgentDialog } from '../dialogs/connect-agent';
import { importFiles } from '../dialogs/import';
import { KeysDialog } from '../dialogs/keys';
import { NewModelDialog, OpenModelDialog } from '../dialogs/models';
import { NewViewDialog } from '../dialogs/new-view';
import { ReplaceDialog } from '../dialogs/replace';
import { SpecializationsDialog } from '../dialogs/specializations';
import type { Editor } from '../editor';
import { writePreferences } from '../preferences';
import { IMPACT } from '../state';
import { editsModel, hasModel, hasView, type Command } from './command';
import { conceptsOf } from './layout-commands';

const isConnected = ({ state }: Editor): boolean => state.connection === 'connected';

const askAboutSelection = (label: string, question: string): Command => ({
  label,
  icon: MessageCircleQuestion,
  enabled: (editor) => hasModel(editor) && conceptsOf(editor).length === 1,
  async run(editor) {
    const { id, label: text } = await editor.ask(GetDetails, { id: conceptsOf(editor)[0]! });
    editor.set({ asking: { name: question, entries: { focus: { id, text } } } });
    editor.showPanel('questions');
  },
});

export const APP_COMMANDS = {
  newModel: {
    label: 'New model…',
    icon: FilePlus2,
    enabled: (editor) => isConnected(editor) && !editor.state.readOnly,
    run: (editor) => editor.set({ dialog: <NewModelDialog /> }),
  },
  openModel: {
    label: 'Open model…',
    icon: FolderOpen,
    enabled: isConnected,
    run: (editor) => editor.set({ dialog: <OpenModelDialog /> }),
  },
  newView: {
    label: 'New view…',
    icon: Plus,
    enabled: editsModel,
    run: (editor) => editor.set({ dialog: <NewViewDialog /> }),
  },
  save: {
    label: 'Save',
    icon: Save,
    keys: ['Mod+S'],
    scope: 'everywhere',
    // Also while the server is away, so that the person hears that nothing was saved.
    enabled: ({ state }) => state.model !== undefined && !state.readOnly,
    run(editor) {
      editor.sendTyped();
      return editor.ask(SaveFile, {});
    },
  },
  importFiles: {
    label: 'Import a file…',
    icon: Import,
    enabled: editsModel,
    run: (editor) => importFiles(editor, false),
  },
  importFolder: { label: 'Import a folder…', enabled: editsModel, run: (editor) => importFiles(editor, true) },
  repair: {
    label: 'Repair the model…',
    enabled: editsModel,
    run: (editor) =>
      confirmEdit(editor, operation(RepairModel, {}), {
        title: 'Repair the model?',
        label: 'Repair',
        note: 'This mends dangling references and misfiled concepts. You can undo it.',
      }),
  },
  search: {
    label: 'Search the model',
    icon: Search,
    keys: ['Mod+K', 'Mod+F'],
    scope: 'everywhere',
    enabled: hasModel,
    run(editor) {
      flushSync(() => editor.set({ showsTree: true }));
      const field = editor.root.querySelector<HTMLInputElement>('.tree-panel input[type=search]');
      field?.focus();
      field?.select();
    },
  },
  replace: {
    label: 'Find and replace…',
    icon: Replace,
    keys: ['Mod+H'],
    scope: 'editor',
    enabled: editsModel,
    run: (editor) => editor.set({ dialog: <ReplaceDialog /> }),
  },
  specializations: {
    label: 'Specializations…',
    icon: Shapes,
    enabled: hasModel,
    run: (editor) => editor.set({ dialog: <SpecializationsDialog /> }),
  },
  impact: askAboutSelection('Show what depends on it', IMPACT),
  dependencies: askAboutSelection('Show what it depends on', 'depends-on'),
  zoomIn: {
    label: 'Zoom in',
    icon: ZoomIn,
    keys: ['+', '=', 'Mod+=', 'Mod++'],
    enabled: hasView,
    run: ({ canvas }) => canvas.viewport.zoomStep(1),
  },
  zoomOut: {
    label: 'Zoom out',
    icon: ZoomOut,
    keys: ['-', 'Mod+-'],
    enabled: hasView,
    run: ({ canvas }) => canvas.viewport.zoomStep(-1),
  },
  actualSize: {
    label: 'Actual size',
    keys: ['0', 'Mod+0'],
    enabled: hasView,
    run: ({ canvas }) => canvas.viewport.zoomTo(1),
  },
  fit: {
    label: 'Fit the view',
    icon: Maximize,
    keys: ['F'],
    enabled: hasView,
    run: ({ canvas }) => canvas.viewport.fit(undefined, 1.5),
  },
  fitSelection: {
    label: 'Fit the selection',
    keys: ['Shift+F'],
    enabled: ({ state }) => state.selection.length > 0,
    run: ({ canvas, state }) => canvas.viewport.fit(state.selection, 2),
  },
  snap: {
    label: 'Snap to figures and grid',
    checked: ({ state }) => state.snap,
    run(editor) {
      editor.set({ snap: !editor.state.snap });
      writePreferences(editor.host, { snap: editor.state.snap });
    },
  },
  tree: {
    label: 'Model tree',
    icon: PanelLeft,
    enabled: hasModel,
    checked: ({ state }) => state.showsTree,
    run: (editor) => editor.set({ showsTree: !editor.state.showsTree }),
  },
  sidePanel: {
    label: 'Side panel',
    icon: PanelRight,
    enabled: hasModel,
    checked: ({ state }) => state.showsSide,
    run: (editor) => editor.set({ showsSide: !editor.state.showsSide }),
  },
  darkTheme: {
    label: 'Dark theme',
    checked: ({ state }) => state.theme === 'dark',
    run(editor) {
      editor.set({ theme: editor.state.theme === 'dark' ? 'light' : 'dark' });
      writePreferences(editor.host, { theme: editor.state.theme });
    },
  },
  connectAgent: {
    label: 'Connect an agent',
    icon: Bot,
    enabled: isConnected,
    run: (editor) => editor.set({ dialog: <ConnectAgentDialog /> }),
  },
  keys: {
    label: 'Keys and mouse',
    icon: Keyboard,
    keys: ['?'],
    scope: 'editor',
    run: (editor) => editor.set({ dialog: <KeysDialog /> }),
  },
} satisfies Record<string, Command>;
