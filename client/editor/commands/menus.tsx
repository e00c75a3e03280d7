import type { Point } from '@archloom/core/model';
import { ExportModel, ExportView } from '@archloom/core/protocol';
import { Download, Image } from 'lucide-react';
import { confirmDelete } from '../dialogs/confirm-edit';
import type { Editor } from '../editor';
import { SEPARATOR, type MenuEntry, type MenuItem } from '../ui/menu';
import { paste } from './clipboard';
import { hasModel, hasView } from './command';
import { allCommands, isEnabled, run, type CommandId } from './commands';
import { addImage } from './edit-commands';
import { saveDownload } from './files';
import { keyLabel } from './key-names';

const PICTURES = { png: 'PNG', svg: 'SVG', pdf: 'PDF', jpg: 'JPG' };
const MODELS = {
  archimate: 'Archi model',
  exchange: 'Open Group exchange file',
  xlsx: 'Excel workbook',
  csv: 'CSV files',
  drawio: 'draw.io diagrams',
  coarchi: 'coArchi repository',
  trig: 'RDF graph (TriG)',
  'html-report': 'Report in HTML',
  'pdf-report': 'Report in PDF',
};

export function itemOf(editor: Editor, id: CommandId): MenuItem {
  const command = allCommands()[id];
  const { label, icon: Icon, keys, checked } = command;
  return {
    label,
    icon: Icon && <Icon />,
    hint: keys?.[0] && keyLabel(keys[0]),
    disabled: !isEnabled(editor, command),
    checked: checked?.(editor),
    run: () => run(editor, command),
  };
}

/** Commands by id, and other items. */
type Group = readonly (CommandId | MenuItem | false)[];

/** A line stands between each two groups. */
const menuOf = (editor: Editor, ...groups: Group[]): MenuEntry[] =>
  groups
    .map((group) => group.flatMap((one) => (typeof one === 'string' ? itemOf(editor, one) : one || [])))
    .filter((items) => items.length > 0)
    .flatMap((items, at): MenuEntry[] => (at === 0 ? items : [SEPARATOR, ...items]));

/** While rows of the tree are picked, the properties are theirs, and so is this item. */
function onRows(editor: Editor, id: CommandId, work: (ids: readonly string[]) => unknown): MenuItem {
  const { picked, overview } = editor.state;
  const item = itemOf(editor, id);
  if (picked.length === 0) return item;
  const disabled = !editor.canEdit || picked[0] === overview?.rootId || (id === 'rename' && picked.length > 1);
  return { ...item, disabled, run: () => editor.attempt(() => work(picked)) };
}

const pictureExport = (editor: Editor): MenuItem => ({
  label: 'Export the view as a picture',
  icon: <Image />,
  disabled: !hasModel(editor) || !hasView(editor),
  children: Object.entries(PICTURES).map(([format, label]) => ({
    label,
    run: () => saveDownload(editor, editor.ask(ExportView, { format, colourBy: editor.state.colourKey })),
  })),
});

const modelExport = (editor: Editor): MenuItem => ({
  label: 'Export the model',
  icon: <Download />,
  disabled: !hasModel(editor),
  children: Object.entries(MODELS).map(([format, label]) => ({
    label,
    run: () => saveDownload(editor, editor.ask(ExportModel, { format })),
  })),
});

const ALIGNING: Group[] = [
  ['alignLeft', 'alignCentre', 'alignRight', 'alignTop', 'alignMiddle', 'alignBottom'],
  ['distributeAcross', 'distributeDown'],
  ['matchWidth', 'matchHeight', 'matchSize'],
];
const ORDERING: Group = ['toFront', 'forward', 'backward', 'toBack'];
const LAYING_OUT: Group[] = [
  ['layOutView', 'layOutOnBackdrops', 'layOutDown', 'layOutRight', 'layOutSelection', 'route'],
  ['inRow', 'inColumn', 'inGrid', 'makeRoom', 'fitToText'],
  ['drawRelationships', 'generateView', 'assess'],
];
const STYLING: Group = ['copyStyle', 'pasteStyle'];
const REMOVING: Group = ['removeFromView', 'deleteFromModel'];

export const MENU_BAR: Readonly<Record<string, (editor: Editor) => MenuEntry[]>> = {
  File: (editor) =>
    menuOf(
      editor,
      editor.host.fixedModel ? [] : ['newModel', 'openModel'],
      ['newView', 'save'],
      ['importFiles', 'importFolder', modelExport(editor), pictureExport(editor)],
      ['repair'],
    ),
  Edit: (editor) =>
    menuOf(
      editor,
      ['undo', 'redo'],
      ['cut', 'copy', 'paste', 'duplicate'],
      STYLING,
      [onRows(editor, 'rename', ([id]) => editor.navigation.showInTree(id, true)), 'connect', 'addRelated', 'addImage'],
      ['replace', 'specializations'],
      ['selectAll', 'selectSameType'],
      ['removeFromView', onRows(editor, 'deleteFromModel', (ids) => confirmDelete(editor, ids))],
    ),
  Arrange: (editor) => menuOf(editor, ...ALIGNING, ORDERING),
  Layout: (editor) => menuOf(editor, ...LAYING_OUT),
  View: (editor) =>
    menuOf(
      editor,
      ['zoomIn', 'zoomOut', 'actualSize', 'fit', 'fitSelection'],
      ['tree', 'sidePanel', 'snap', !editor.host.theme && 'darkTheme'],
      ['search', 'keys'],
    ),
};

/** For a right click at a point of the view. */
export function canvasMenu(editor: Editor, at: Point): MenuEntry[] {
  const { drawing } = editor.canvas;
  const { selection } = editor.state;
  const pasting = (label: string, duplicate: boolean): MenuItem => ({
    ...itemOf(editor, 'paste'),
    ...(duplicate && { hint: undefined, icon: undefined }),
    label,
    run: () => paste(editor, { at, duplicate }),
  });
  const pastes = [pasting('Paste', false), pasting('Paste as new elements', true)];
  const layout = { label: 'Layout', children: menuOf(editor, ...LAYING_OUT) };
  if (selection.length === 0)
    return menuOf(
      editor,
      [...pastes, { ...itemOf(editor, 'addImage'), run: () => editor.attempt(() => addImage(editor, at)) }],
      ['selectAll', 'fit', layout],
      [pictureExport(editor)],
    );
  if (!selection.some((id) => drawing.figures.has(id)))
    return menuOf(editor, ['rename', 'straighten', 'route'], STYLING, ['showInTree', 'selectSameType'], REMOVING);
  const align = selection.length > 1 && { label: 'Align', children: menuOf(editor, ...ALIGNING) };
  return menuOf(
    editor,
    ['rename', 'connect', 'addRelated'],
    ['cut', 'copy', ...pastes, 'duplicate'],
    STYLING,
    [align, { label: 'Order', children: menuOf(editor, ORDERING) }, layout],
    ['showInTree', 'selectSameType', 'generateView', 'impact', 'dependencies'],
    REMOVING,
  );
}
