import type { Point } from '@archloom/core/model';
import { AddImageToView, DeleteFromView, operation } from '@archloom/core/protocol';
import { RedoAction, UndoAction } from '@eclipse-glsp/client';
import {
  ClipboardPaste,
  Copy,
  CopyPlus,
  Eraser,
  GitBranchPlus,
  ImagePlus,
  ListTree,
  Pencil,
  Redo2,
  Scissors,
  Spline,
  Trash2,
  Undo2,
} from 'lucide-react';
import { rounded } from '../diagram/plane';
import { confirmDelete } from '../dialogs/confirm-edit';
import type { Editor } from '../editor';
import { routeOperation } from '../gestures/bend';
import { offerConnections } from '../gestures/connect-menu';
import { SELECT_TOOL } from '../state';
import { offerRelated } from './add-related';
import { copy, cut, duplicate, paste } from './clipboard';
import { editsFigures, editsModel, editsSelection, editsView, hasView, selectedFigures, type Command } from './command';
import { pickImage } from './files';

const hasOne = ({ state }: Editor): boolean => state.selection.length === 1;

const bentLines = ({ canvas, state }: Editor): string[] =>
  state.selection.filter((id) => canvas.drawing.lines.get(id)?.bends.length);

/** Goes through the figures in reading order, and then through the lines. */
function selectNext({ canvas, state }: Editor, step: 1 | -1): void {
  const figures = [...canvas.drawing.figures.values()].sort((a, b) => a.box.y - b.box.y || a.box.x - b.box.x);
  const ids = [...figures.map(({ id }) => id), ...canvas.drawing.lines.keys()];
  const from = ids.indexOf(state.selection.at(-1) ?? '');
  const next = ids.at(from < 0 && step < 0 ? -1 : (from + step) % ids.length);
  if (!next) return;
  canvas.select([next]);
  canvas.viewport.bringIntoView([next]);
}

/** Offers a relationship from the selected figure to any other, or to the second that is selected. */
async function connect(editor: Editor): Promise<void> {
  const { drawing, viewport } = editor.canvas;
  const [source, target] = editor.state.selection.flatMap((id) => drawing.get(id) ?? []);
  const box = drawing.extent(editor.state.selection.slice(-1));
  if (!source || !box) return editor.set({ tool: { kind: 'connect' } });
  const at = viewport.toWindow({ x: box.x + box.width, y: box.y });
  if (target) return offerConnections(editor, source, target, at);
  const entries = [...drawing.figures.values()]
    .filter(({ id, conceptId }) => id !== source.id && conceptId)
    .sort((a, b) => a.name.localeCompare(b.name))
    .map((figure) => ({
      label: figure.name,
      type: figure.type,
      run: () => offerConnections(editor, source, figure, at),
    }));
  if (entries.length > 0) editor.set({ popup: { at, label: 'Connect to', entries } });
}

/** Without a point it finds a place. */
export async function addImage(editor: Editor, at?: Point): Promise<void> {
  const [store, viewId] = [await pickImage(), editor.state.viewId];
  if (!store || !viewId) return;
  const adding = operation(AddImageToView, { viewId, imagePath: '$0.id', ...(at && rounded(at)) });
  const id = (await editor.edit(store, adding))?.[1]?.id;
  if (id) await editor.reveal([id]);
}

export const EDIT_COMMANDS = {
  undo: {
    label: 'Undo',
    icon: Undo2,
    keys: ['Mod+Z'],
    scope: 'editor',
    enabled: editsModel,
    run: (editor) => editor.dispatch(UndoAction.create()),
  },
  redo: {
    label: 'Redo',
    icon: Redo2,
    keys: ['Mod+Shift+Z', 'Mod+Y'],
    scope: 'editor',
    enabled: editsModel,
    run: (editor) => editor.dispatch(RedoAction.create()),
  },
  cut: { label: 'Cut', icon: Scissors, keys: ['Mod+X'], scope: 'selection', enabled: editsFigures(1), run: cut },
  copy: {
    label: 'Copy',
    icon: Copy,
    keys: ['Mod+C'],
    scope: 'selection',
    enabled: (editor) => selectedFigures(editor).length > 0,
    run: copy,
  },
  paste: { label: 'Paste', icon: ClipboardPaste, keys: ['Mod+V'], enabled: editsView, run: (editor) => paste(editor) },
  duplicate: {
    label: 'Duplicate',
    icon: CopyPlus,
    keys: ['Mod+D'],
    scope: 'selection',
    enabled: editsFigures(1),
    run: duplicate,
  },
  rename: {
    label: 'Rename',
    icon: Pencil,
    keys: ['F2', 'Enter'],
    enabled: (editor) => editor.canEdit && hasOne(editor),
    run: ({ canvas, state }) => canvas.rename(state.selection[0]!),
  },
  connect: { label: 'Connect…', icon: Spline, keys: ['C'], enabled: editsView, run: connect },
  addRelated: {
    label: 'Add related elements…',
    icon: GitBranchPlus,
    keys: ['R'],
    enabled: (editor) => editor.canEdit && hasOne(editor) && !!selectedFigures(editor)[0]?.conceptId,
    run: offerRelated,
  },
  addImage: {
    label: 'Add an image…',
    icon: ImagePlus,
    enabled: editsView,
    run: (editor) => addImage(editor),
  },
  removeFromView: {
    label: 'Remove from view',
    icon: Eraser,
    keys: ['Delete', 'Backspace'],
    enabled: editsSelection,
    run: (editor) => editor.edit(operation(DeleteFromView, { elementIds: [...editor.state.selection] })),
  },
  deleteFromModel: {
    label: 'Delete from model…',
    icon: Trash2,
    keys: ['Shift+Delete', 'Mod+Backspace'],
    enabled: editsSelection,
    run: (editor) => confirmDelete(editor, editor.state.selection),
  },
  straighten: {
    label: 'Remove bendpoints',
    enabled: (editor) => editor.canEdit && bentLines(editor).length > 0,
    run: (editor) => editor.edit(...bentLines(editor).map((id) => routeOperation(id, []))),
  },
  selectAll: {
    label: 'Select all',
    keys: ['Mod+A'],
    scope: 'editor',
    enabled: hasView,
    run({ canvas }) {
      canvas.focus();
      canvas.select([...canvas.drawing.figures.keys(), ...canvas.drawing.lines.keys()]);
    },
  },
  selectSameType: {
    label: 'Select the same type',
    enabled: ({ state }) => state.selection.length > 0,
    run({ canvas: { drawing }, canvas, state }) {
      const types = new Set(state.selection.map((id) => drawing.get(id)?.type));
      canvas.select(
        [...drawing.figures.values(), ...drawing.lines.values()].flatMap(({ id, type }) => (types.has(type) ? id : [])),
      );
    },
  },
  selectNext: { label: 'Select the next figure', keys: ['N'], run: (editor) => selectNext(editor, 1) },
  selectPrevious: { label: 'Select the previous figure', keys: ['Shift+N'], run: (editor) => selectNext(editor, -1) },
  cancel: {
    label: 'Put the tool down, or select nothing',
    keys: ['Escape'],
    scope: 'editor',
    run: (editor) =>
      editor.state.tool.kind === 'select' ? editor.canvas.select([]) : editor.set({ tool: SELECT_TOOL }),
  },
  showInTree: {
    label: 'Show in tree',
    icon: ListTree,
    enabled: ({ canvas, state }) => canvas.drawing.get(state.selection[0])?.conceptId !== undefined,
    run: ({ canvas, state, navigation }) => navigation.showInTree(canvas.drawing.get(state.selection[0])?.conceptId),
  },
} satisfies Record<string, Command>;
