import {
  boundsOf,
  overlaps,
  sameValue,
  unionOf,
  type Box,
  type FigureRecord,
  type Transaction,
} from '@archloom/core/model';
import { followAnchor, keepAnchorTrue } from '../views/anchors';
import { setBounds } from '../views/figures';
import { CONTAINER_PADDING, FIGURE_GAP, grownTo, meetsOther } from '../views/free-place';
import type { Consequence } from './consequences';

/** Bounds the work where a file holds a ring of anchors. */
const MAX_MOVES_A_FOLLOWER = 50;

const AXES = [
  ['x', 'width'],
  ['y', 'height'],
] as const;

/**
 * Moves the siblings that a grown box has run into, and those that they run into, right or down.
 * All move by one distance, so they keep their arrangement.
 */
function makeRoom(model: Transaction, grown: FigureRecord, oldBox: Box, moved: Set<string>): void {
  const newBox = boundsOf(model, grown);
  if (!meetsOther(model, grown.parent!, newBox, grown.id)) return;
  for (const [start, size] of AXES) {
    const siblings = model.children(grown.parent!, 'figure').filter(({ id }) => id !== grown.id);
    const waiting = new Map(siblings.map((sibling) => [sibling, boundsOf(model, sibling)]));
    const takeHit = (from: Box, to: Box): [FigureRecord, Box][] => {
      const hit = [...waiting].filter(([, box]) => overlaps(box, to) && box[start] >= from[start] + from[size]);
      for (const [sibling] of hit) waiting.delete(sibling);
      return hit;
    };
    const pushed = takeHit(oldBox, newBox);
    const nearest = pushed.reduce((least, [, box]) => Math.min(least, box[start]), Infinity);
    const distance = newBox[start] + newBox[size] + FIGURE_GAP - nearest;
    for (const [sibling, box] of pushed) {
      moved.add(setBounds(model, sibling, { ...box, [start]: box[start] + distance }).id);
      pushed.push(...takeHit(box, { ...box, [size]: box[size] + distance }));
    }
  }
}

/** Grows a container around a box that sticks out of it. Its children stay where they are on the view. */
function growAround(model: Transaction, container: FigureRecord, child: Box, moved: Set<string>): void {
  const box = boundsOf(model, container);
  const [left, top] = [child.x, child.y].map((start) => (start < 0 ? CONTAINER_PADDING - start : 0)) as [
    number,
    number,
  ];
  const [width, height] = [
    grownTo(box.width, child.x + child.width) + left,
    grownTo(box.height, child.y + child.height) + top,
  ];
  if (width === box.width && height === box.height) return;
  for (const figure of left > 0 || top > 0 ? model.children(container.id, 'figure') : []) {
    const { x, y } = boundsOf(model, figure);
    setBounds(model, figure, { x: x + left, y: y + top });
  }
  makeRoom(model, setBounds(model, container, { x: box.x - left, y: box.y - top, width, height }), box, moved);
  moved.add(container.id);
}

/** Anchored figures follow their targets and containers grow to fit, until nothing more has to move. */
export const settleFigures: Consequence = ({ model }, changes) => {
  const moved = new Set<string>();
  const created = new Set(changes.filter(({ before }) => !before).map(({ id }) => id));
  for (const { before, after } of changes) {
    if (after?.kind !== 'figure' || (created.has(after.id) && created.has(after.parent!))) continue;
    if (before?.kind === 'figure' && before.parent === after.parent && sameValue(before.bounds, after.bounds)) continue;
    moved.add(after.id);
    if (before?.kind !== 'figure') continue;
    const [old, box] = [boundsOf(model, before), boundsOf(model, after)];
    if (before.parent !== after.parent || old.x !== box.x || old.y !== box.y) keepAnchorTrue(model, after);
    const contents =
      box.width < old.width || box.height < old.height
        ? unionOf(model.children(after.id, 'figure').map((child) => boundsOf(model, child)))
        : undefined;
    if (contents) growAround(model, after, contents, moved);
  }

  const moves = new Map<string, number>();
  const settled = new Set<string>();
  for (const id of moved) {
    moved.delete(id);
    if (!created.has(id)) settled.add(id);
    const figure = model.find(id, 'figure')!;
    for (const follower of model.lookup('anchor', id, 'figure')) {
      const count = moves.get(follower.id) ?? 0;
      if (count >= MAX_MOVES_A_FOLLOWER || followAnchor(model, follower) === follower) continue;
      moves.set(follower.id, count + 1);
      moved.add(follower.id);
    }
    const container = model.find(figure.parent, 'figure');
    if (container) growAround(model, container, boundsOf(model, figure), moved);
  }
  // A follower that was resized or pushed aside has a new distance from its target.
  for (const id of settled) keepAnchorTrue(model, model.find(id, 'figure')!);
};
