import type { LucideIcon } from 'lucide-react';
import type { Figure } from '../diagram/drawing';
import type { Editor } from '../editor';

/** Something a person can do from a menu, a button or a key. */
export interface Command {
  readonly label: string;
  readonly icon?: LucideIcon;
  /** Such as `Mod+Shift+Z`, where Mod is Ctrl or ⌘. The first is shown. */
  readonly keys?: readonly string[];
  /**
   * Where its keys work: by default on the canvas only. `editor` is everywhere but in a text field, and `selection` the same
   * unless text or rows of the tree are selected.
   */
  readonly scope?: 'selection' | 'editor' | 'everywhere';
  readonly enabled?: (editor: Editor) => boolean;
  readonly checked?: (editor: Editor) => boolean;
  readonly run: (editor: Editor) => unknown;
}

type Condition = (editor: Editor) => boolean;

export const selectedFigures = ({ canvas, state }: Editor): Figure[] => canvas.drawing.outermost(state.selection);

export const hasModel: Condition = ({ state }) => state.connection === 'connected' && state.model !== undefined;
export const hasView: Condition = ({ state }) => state.view !== undefined;
export const editsModel: Condition = ({ canEdit }) => canEdit;
export const editsView: Condition = (editor) => editor.canEdit && hasView(editor);
export const editsSelection: Condition = ({ canEdit, state }) => canEdit && state.selection.length > 0;
export const editsFigures =
  (least: number): Condition =>
  (editor) =>
    editor.canEdit && selectedFigures(editor).length >= least;
