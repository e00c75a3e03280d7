import type { Box } from '../../model';
import { across, extentOf, gapBetween, sharedArea } from '../boxes';
import type { LayoutNode } from '../graph';

/** How two figures that are not nested lie to each other, as a reader sees it. */

/** The share of a figure that must be on a backdrop: of a small one on a sheet, and in any other case. */
const [MOST, NEARLY_ALL] = [0.5, 0.8];
/** An overlap is a slip of the hand unless it is this share of the figure, or this many pixels each way. */
const SOME = 0.2;
export const FOOTHOLD = 50;
/** A backdrop is this much higher than what lies on it, which is the room for its title. */
const TITLE_ROOM = 16;
/** A lower element is an ordinary one that something was dropped on. */
export const LOWEST_ELEMENT = 70;
/** What is behind a figure can be read up to this opacity, of 255. */
const SEE_THROUGH = 200;
/** A shorter blank note beside another is a field with its label. */
const SHORTEST_LANE = 300;
/** A lane's header stands at most this far from it. */
export const HEADER_GAP = 12;

export const areaOf = ({ width, height }: Box): number => width * height;

/** How much of the figure is on the other, from 0 to 1. */
export const shareOn = (figure: Box, other: Box): number => sharedArea(figure, other) / Math.max(1, areaOf(figure));

export const isBlank = ({ look }: LayoutNode): boolean => !look?.text?.trim() && !look?.image && !look?.legend;

export const isPicture = ({ look }: LayoutNode): boolean => !!look?.type.endsWith('Image');

/** A figure of a kind that is drawn to have others on it. */
export const isSheet = (node: LayoutNode): boolean =>
  isPicture(node) || /^(Group|Grouping|Location|Note)$|Block$/.test(node.look?.type ?? '');

export const isSeeThrough = ({ look }: LayoutNode): boolean => (look?.opacity ?? 255) <= SEE_THROUGH;

export const coincide = (a: Box, b: Box): boolean => Math.min(shareOn(a, b), shareOn(b, a)) > 0.85;

const isOrdinary = (node: LayoutNode): boolean =>
  node.kind === 'element' && node.height < LOWEST_ELEMENT && !isSheet(node);

/** Whether the host is large enough to be the figure's backdrop, wherever they are. */
export function couldHold(host: LayoutNode, figure: LayoutNode): boolean {
  const isRoomy = host.height >= figure.height + TITLE_ROOM || (isSheet(host) && host.width >= 2 * figure.width);
  return isRoomy && areaOf(host) > areaOf(figure) && !isOrdinary(host);
}

/** The figures that are large enough to be the backdrop of any other. */
export function largeAmong(nodes: readonly LayoutNode[]): LayoutNode[] {
  const lowest = Math.min(...nodes.map(({ height }) => height));
  return nodes.filter((node) => isSheet(node) || (node.height >= lowest + TITLE_ROOM && !isOrdinary(node)));
}

export function isMostlyOn(figure: LayoutNode, host: LayoutNode): boolean {
  const isSmall = 3 * areaOf(figure) <= areaOf(host);
  return shareOn(figure, host) > (isSmall && isSheet(host) ? MOST : NEARLY_ALL) && !crosses(figure, host);
}

/** Whether enough of the figure is on the other to be meant. */
export function isPartlyOn(figure: Box, host: Box): boolean {
  const depth = -Math.max(gapBetween(figure, host, 'x'), gapBetween(figure, host, 'y'));
  return shareOn(figure, host) >= SOME || depth >= Math.min(FOOTHOLD, figure.width, figure.height);
}

/** Whether each runs right across the other, as a row and a column do. */
export function crosses(a: Box, b: Box): boolean {
  const spans = (row: Box, column: Box): boolean =>
    -gapBetween(row, column, 'x') >= NEARLY_ALL * column.width &&
    -gapBetween(row, column, 'y') >= NEARLY_ALL * row.height &&
    row.width >= column.width + 2 * TITLE_ROOM &&
    column.height >= row.height + 2 * TITLE_ROOM;
  return spans(a, b) || spans(b, a);
}

/** Whether the note names a lane that has no text, from along its left or top side. */
export function heads(note: LayoutNode, lane: LayoutNode): boolean {
  if (note.kind !== 'note' || isBlank(note) || !isSheet(lane) || !isBlank(lane)) return false;
  return (['x', 'y'] as const).some((axis) => {
    const side = extentOf(across(axis));
    const isFlush = -gapBetween(note, lane, across(axis)) >= NEARLY_ALL * Math.max(note[side], lane[side]);
    const isNarrow = lane[extentOf(axis)] >= Math.max(SHORTEST_LANE, 2 * note[extentOf(axis)]);
    return isFlush && isNarrow && note[axis] < lane[axis] && gapBetween(note, lane, axis) <= HEADER_GAP;
  });
}
