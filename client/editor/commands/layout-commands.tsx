import { AutoConnectView, Layout, ListElementsAmong, operation, type ParamsOf } from '@archloom/core/protocol';
import { Columns3, LayoutGrid, Network, Route, Rows3, Sparkles, Waypoints, type LucideIcon } from 'lucide-react';
import { assessLayout } from '../dialogs/assessment';
import { GenerateViewDialog } from '../dialogs/generate-view';
import type { Editor } from '../editor';
import { editsFigures, editsModel, editsView, hasView, type Command } from './command';

type Options = ParamsOf<typeof Layout>['args'];

async function layOut(editor: Editor, args: Options, elementIds: readonly string[]): Promise<void> {
  const work = (): ReturnType<Editor['submit']> =>
    editor.submit([operation(Layout, { elementIds: [...elementIds], args })]);
  const outcomes = await editor.attempt(work, 'Laying out…');
  editor.notifyWarnings(outcomes);
  if (outcomes && elementIds.length === 0 && args?.mode === 'place') editor.canvas.viewport.fit();
}

const whole = (label: string, args: Options, icon?: LucideIcon): Command => ({
  label,
  icon,
  enabled: (editor) => editsView(editor) && editor.state.drawing.figures.size > 0,
  run: (editor) => layOut(editor, args, []),
});

const ofSelection = (label: string, least: number, args: Options, icon?: LucideIcon): Command => ({
  label,
  icon,
  enabled: editsFigures(least),
  run: (editor) => layOut(editor, args, editor.state.selection),
});

/** The picked rows or, if there are none, the elements of the selected figures. */
export function conceptsOf({ canvas, state }: Editor): string[] {
  if (state.picked.length > 0) return [...state.picked];
  return [...new Set(state.selection.flatMap((id) => canvas.drawing.figures.get(id)?.conceptId ?? []))];
}

export const LAYOUT_COMMANDS = {
  layOutView: whole('Lay out the whole view', { mode: 'place' }, Network),
  layOutOnBackdrops: whole('Lay out, keeping backdrops', { mode: 'place', keepBackdrops: true }),
  layOutDown: whole('Lay out as a flow downward', { mode: 'place', direction: 'down' }),
  layOutRight: whole('Lay out as a flow to the right', { mode: 'place', direction: 'right' }),
  layOutSelection: ofSelection('Lay out the selection', 1, { mode: 'place' }),
  route: {
    ...whole('Route the lines only', undefined, Route),
    run: (editor) => layOut(editor, { mode: 'route' }, editor.state.selection),
  },
  inRow: ofSelection('Put in a row', 1, { mode: 'row' }, Columns3),
  inColumn: ofSelection('Put in a column', 1, { mode: 'column' }, Rows3),
  inGrid: ofSelection('Put in a grid', 1, { mode: 'grid' }, LayoutGrid),
  makeRoom: whole('Make room between figures', { mode: 'space' }),
  fitToText: {
    ...whole('Fit figures to their text', undefined),
    run: (editor) => layOut(editor, { mode: 'fit' }, editor.state.selection),
  },
  drawRelationships: {
    label: 'Draw missing relationships',
    icon: Waypoints,
    enabled: editsView,
    run: (editor) => editor.edit(operation(AutoConnectView, { viewId: editor.state.viewId ?? '' })),
  },
  assess: { label: 'Assess the layout…', enabled: hasView, run: assessLayout },
  generateView: {
    label: 'Generate a view…',
    icon: Sparkles,
    enabled: (editor) => editsModel(editor) && conceptsOf(editor).length > 0,
    async run(editor) {
      const elementIds = await editor.ask(ListElementsAmong, { ids: conceptsOf(editor) });
      if (elementIds.length > 0) editor.set({ dialog: <GenerateViewDialog elementIds={elementIds} /> });
      else editor.notify('Select an element first, on the view or in the tree.');
    },
  },
} satisfies Record<string, Command>;
