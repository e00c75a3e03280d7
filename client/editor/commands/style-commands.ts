import type { StyleChange } from '@archloom/core/model';
import {
  GetStyles,
  operation,
  UpdateViewConnection,
  UpdateViewObject,
  type OperationData,
  type StyleSheet,
} from '@archloom/core/protocol';
import { Paintbrush } from 'lucide-react';
import { editsSelection, type Command } from './command';

/** Each figure and line gets the part of the change that it can have. */
export function restyling(sheets: readonly StyleSheet[], change: StyleChange): OperationData[] {
  return sheets.flatMap(({ id, kind, fields }) => {
    const own = Object.entries(change).filter(([name]) => fields.some((field) => field === name));
    if (own.length === 0) return [];
    const update =
      kind === 'figure'
        ? operation(UpdateViewObject, { viewObjectId: id })
        : operation(UpdateViewConnection, { viewConnectionId: id });
    return { ...update, ...Object.fromEntries(own) };
  });
}

/** These say what a figure shows, and not how it looks. */
const CONTENT = ['imagePath', 'labelExpression', 'sourceHead', 'targetHead'];

let copied: StyleChange | undefined;

export const STYLE_COMMANDS = {
  copyStyle: {
    label: 'Copy appearance',
    icon: Paintbrush,
    keys: ['Shift+C'],
    enabled: ({ state }) => state.selection.length === 1,
    async run(editor) {
      const [sheet] = await editor.ask(GetStyles, { ids: [...editor.state.selection] });
      const names = sheet?.fields.filter((name) => !CONTENT.includes(name)) ?? [];
      copied = Object.fromEntries(names.map((name) => [name, sheet?.style[name] ?? null]));
    },
  },
  pasteStyle: {
    label: 'Paste appearance',
    keys: ['Shift+V'],
    enabled: (editor) => editsSelection(editor) && copied !== undefined,
    async run(editor) {
      await editor.edit(...restyling(await editor.ask(GetStyles, { ids: [...editor.state.selection] }), copied ?? {}));
    },
  },
} satisfies Record<string, Command>;
