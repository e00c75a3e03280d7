import type { Heading } from '../graph';
import type { Cells } from './board';
import type { Item, Link } from './problem';

/** What a placement pays for each item and each link on its own. The unit is one bend. */
export const COST = {
  column: 0.5,
  row: 0.36,
  /** For the square of a link's length, so that one long line is worse than two middling ones. */
  stretch: 0.06,
  widening: 0.3,
  heightening: 1.15,
  /** For being stretched at all, so that hubs are and the others stay alike. */
  wide: 0.2,
  tall: 1.6,
  /** For each cell of a figure that is stretched both ways. */
  bulk: 3,
  /** For each cell that the view, or a container, takes up. */
  viewCell: 0.18,
  containerCell: 0.28,
  misshape: 0.35,
};

/** A cell is this much wider than high. */
const CELL_ASPECT = 1.6;
/** The same for the narrowest and the widest view that fill a page well. */
const [PORTRAIT, LANDSCAPE] = [0.75, 2];

export function linkCost({ from, to, heading, firmness, lines }: Link, items: readonly Item[], cells: Cells): number {
  const a = 4 * from;
  const b = 4 * to;
  if (isNested(from, to, items)) {
    let depth = Math.abs(cells[a]! - cells[b]!);
    for (let side = 1; side < 4; side++) depth = Math.min(depth, Math.abs(cells[a + side]! - cells[b + side]!));
    return depth;
  }
  const dx = gapOf(cells, a, b);
  const dy = gapOf(cells, a + 1, b + 1);
  const length = Math.abs(dx) * COST.column + Math.abs(dy) * COST.row;
  const drawn = length + COST.stretch * (dx * dx + dy * dy) + (dx !== 0 && dy !== 0 ? 1 : 0);
  return drawn * (lines || 0.8) + waywardness(heading, dx, dy) * firmness;
}

/** For a line that does not run the way it would like to. Only the signs of `dx` and `dy` count. */
export function waywardness(heading: Heading | undefined, dx: number, dy: number): number {
  if (!heading) return 0;
  if (heading === 'up' || heading === 'down') return dy === 0 ? 0.6 : dy > 0 === (heading === 'down') ? 0 : 1.5;
  if (dx === 0) return dy > 0 ? 1.15 : 1.3;
  return dx > 0 !== (heading === 'right') ? 2.6 : dy === 0 ? 0 : 0.4;
}

export function itemCost(at: number, item: Item, cells: Cells): number {
  const columns = cells[4 * at + 2]! - cells[4 * at]! + 1;
  const rows = cells[4 * at + 3]! - cells[4 * at + 1]! + 1;
  if (item.children.length === 0) {
    const [wider, higher] = [columns - item.columns, rows - item.rows];
    const odd = higher > 0 ? COST.tall : wider > 0 ? COST.wide : 0;
    return (
      odd +
      wider * COST.widening +
      higher * COST.heightening +
      COST.bulk * (columns * rows - item.columns * item.rows - wider - higher)
    );
  }
  // A lane will be as long as its pool, which pays for it.
  if (at > 0) return item.node?.lane ? 0 : columns * rows * COST.containerCell;
  const misshape = beyondPage((columns * CELL_ASPECT) / rows);
  return columns * rows * COST.viewCell + misshape * misshape * item.last * COST.misshape;
}

function beyondPage(aspect: number): number {
  return aspect > LANDSCAPE ? Math.log(aspect / LANDSCAPE) : aspect < PORTRAIT ? Math.log(PORTRAIT / aspect) : 0;
}

export function isNested(a: number, b: number, items: readonly Item[]): boolean {
  return a < b ? b <= items[a]!.last : a <= items[b]!.last;
}

/** How many cells the second range lies after the first: negative if before it, and 0 if they overlap. */
export function gapOf(cells: Cells, a: number, b: number): number {
  const after = cells[b]! - cells[a + 2]!;
  if (after > 0) return after;
  const before = cells[b + 2]! - cells[a]!;
  return before < 0 ? before : 0;
}
