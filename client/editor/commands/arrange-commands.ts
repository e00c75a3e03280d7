import { sameValue, type Box, type Point } from '@archloom/core/model';
import { operation, UpdateViewObject } from '@archloom/core/protocol';
import {
  AlignCenterHorizontal,
  AlignCenterVertical,
  AlignEndHorizontal,
  AlignEndVertical,
  AlignHorizontalSpaceBetween,
  AlignStartHorizontal,
  AlignStartVertical,
  AlignVerticalSpaceBetween,
  BringToFront,
  SendToBack,
  type LucideIcon,
} from 'lucide-react';
import { plus } from '../diagram/plane';
import type { Editor } from '../editor';
import { boundsOperation } from '../gestures/move';
import { aligned, distributed, matched } from './alignment';
import { editsFigures, selectedFigures, type Command } from './command';

const SCROLL_STEP = 60;

async function rearrange(editor: Editor, ids: readonly string[], change: (boxes: Box[]) => Box[]): Promise<void> {
  const figures = editor.canvas.drawing.outermost(ids);
  if (figures.length === 0) return;
  const boxes = change(figures.map(({ box }) => box));
  await editor.edit(
    boundsOperation(
      editor.canvas.drawing,
      figures.map(({ id }, at) => [id, boxes[at]!]),
    ),
  );
}

const arranging = (label: string, least: number, change: (boxes: Box[]) => Box[], icon?: LucideIcon): Command => ({
  label,
  icon,
  enabled: editsFigures(least),
  run: (editor) => rearrange(editor, editor.state.selection, change),
});

function ordering(
  label: string,
  zOrder: 'front' | 'back' | 'forward' | 'backward',
  key: string,
  icon?: LucideIcon,
): Command {
  return {
    label,
    icon,
    keys: [key],
    enabled: editsFigures(1),
    run(editor) {
      const selected = new Set(selectedFigures(editor).map(({ id }) => id));
      const figures = [...editor.canvas.drawing.figures.values()];
      // In this order the figures keep their order among themselves.
      if (zOrder === 'back' || zOrder === 'forward') figures.reverse();
      // With no other figure left to pass, a step would swap two selected ones.
      const isStep = zOrder === 'forward' || zOrder === 'backward';
      const hasRoom = new Set<string | undefined>();
      const ids: string[] = [];
      for (const { id, parent } of figures) {
        if (!selected.has(id)) hasRoom.add(parent);
        else if (!isStep || hasRoom.has(parent)) ids.push(id);
      }
      return editor.edit(...ids.map((viewObjectId) => operation(UpdateViewObject, { viewObjectId, zOrder })));
    },
  };
}

/** The moves that wait, each with the selection that it was meant for. */
const nudges = new WeakMap<Editor, { readonly ids: readonly string[]; by: Point }[]>();

/** Presses that come while a move is on its way are added up, so none is lost and none moves from a stale place. */
export async function nudge(editor: Editor, by: Point): Promise<void> {
  if (!editsFigures(1)(editor))
    return editor.canvas.viewport.scrollBy({ x: Math.sign(by.x) * SCROLL_STEP, y: Math.sign(by.y) * SCROLL_STEP });
  const [ids, waiting] = [editor.state.selection, nudges.get(editor) ?? []];
  const last = waiting.at(-1);
  if (last && sameValue(last.ids, ids)) last.by = plus(last.by, by);
  else waiting.push({ ids, by });
  if (nudges.has(editor)) return;
  nudges.set(editor, waiting);
  while (waiting.length > 0) {
    const next = waiting.shift()!;
    await rearrange(editor, next.ids, (boxes) => boxes.map((box) => ({ ...box, ...plus(box, next.by) })));
  }
  nudges.delete(editor);
}

export const ARRANGE_COMMANDS = {
  alignLeft: arranging('Align left', 2, (boxes) => aligned(boxes, 'x', 0), AlignStartVertical),
  alignCentre: arranging('Align centre', 2, (boxes) => aligned(boxes, 'x', 0.5), AlignCenterVertical),
  alignRight: arranging('Align right', 2, (boxes) => aligned(boxes, 'x', 1), AlignEndVertical),
  alignTop: arranging('Align top', 2, (boxes) => aligned(boxes, 'y', 0), AlignStartHorizontal),
  alignMiddle: arranging('Align middle', 2, (boxes) => aligned(boxes, 'y', 0.5), AlignCenterHorizontal),
  alignBottom: arranging('Align bottom', 2, (boxes) => aligned(boxes, 'y', 1), AlignEndHorizontal),
  distributeAcross: arranging(
    'Distribute horizontally',
    3,
    (boxes) => distributed(boxes, 'x'),
    AlignHorizontalSpaceBetween,
  ),
  distributeDown: arranging('Distribute vertically', 3, (boxes) => distributed(boxes, 'y'), AlignVerticalSpaceBetween),
  matchWidth: arranging('Same width', 2, (boxes) => matched(boxes, 'x')),
  matchHeight: arranging('Same height', 2, (boxes) => matched(boxes, 'y')),
  matchSize: arranging('Same size', 2, (boxes) => matched(boxes, 'x', 'y')),
  toFront: ordering('Bring to front', 'front', 'Shift+]', BringToFront),
  forward: ordering('Bring forward', 'forward', ']'),
  backward: ordering('Send backward', 'backward', '['),
  toBack: ordering('Send to back', 'back', 'Shift+[', SendToBack),
} satisfies Record<string, Command>;
