import { isApart, type Board, type Cells } from './board';
import { BoxIndex, NumberSet } from './box-sets';
import { gapOf, isNested } from './habits';
import { peersOf } from './peers';
import { layerOrder, type Problem } from './problem';

/** What two things pay for being in each other's way, in bends. */
export const CONFLICT = { crossing: 7, through: 7, beside: 0.4, title: 2, layers: 2, peers: 2.6 };

/** Lines are judged as straight strokes, in tenths of a cell. A box reaches this far from the middle of its cells. */
const LEAF_REACH = 3;
const CONTAINER_REACH = 4;
/** An item's layer is compared with a sample of about this many of its siblings. */
const MOST_COMPARED = 64;

/** Estimates what the router will find: crossings, boxes in the way of lines, layers out of order, and peers in different rows. */
export class Conflicts {
  /** What each link, and each item, pays now. A trial can gain no more than this. */
  readonly ofLink: Float32Array;
  readonly ofItem: Float32Array;

  /** Those two, one after the other. */
  private readonly paid: Float32Array;
  /** The changes to `paid` that the trial would make. */
  private readonly payers: number[] = [];
  private readonly amounts: number[] = [];
  private entries = 0;
  private sign = 1;

  private readonly linksNear: BoxIndex;
  private readonly itemsNear: BoxIndex;
  private readonly none: NumberSet;
  /** For each link: its two ends, then the box around them. */
  private readonly strokes: Int32Array;
  private readonly trialStrokes: Int32Array;
  private readonly from: Int32Array;
  private readonly to: Int32Array;
  private readonly last: Int32Array;
  private readonly reach: Int32Array;
  private readonly isLane: Uint8Array;
  private readonly weight: Float32Array;
  /** For each item, the siblings that belong below it (positive) or above it (negative). */
  private readonly banded: Int32Array[];
  /** Two items that are out of order pay the product of theirs, which grows with what they hold. */
  private readonly bandWeight: Float32Array;
  private readonly peers: number[][];
  /** A title's width in tenths of a cell. */
  private readonly titles: Float32Array;

  constructor(private readonly problem: Problem) {
    const { items, links, cell, spacing } = problem;
    this.paid = new Float32Array(links.length + items.length);
    this.ofLink = this.paid.subarray(0, links.length);
    this.ofItem = this.paid.subarray(links.length);
    const reach = 8 + 3 * Math.ceil(Math.sqrt(items.length));
    this.linksNear = new BoxIndex(links.length, reach);
    this.itemsNear = new BoxIndex(items.length, reach);
    this.none = new NumberSet(links.length);
    this.strokes = new Int32Array(8 * links.length);
    this.trialStrokes = new Int32Array(8 * links.length);
    this.from = Int32Array.from(links, ({ from }) => from);
    this.to = Int32Array.from(links, ({ to }) => to);
    this.weight = Float32Array.from(links, ({ from, to, lines }) => (isNested(from, to, items) ? 0 : lines));
    this.last = Int32Array.from(items, ({ last }) => last);
    this.reach = Int32Array.from(items, ({ children }) => (children.length > 0 ? CONTAINER_REACH : LEAF_REACH));
    this.isLane = Uint8Array.from(items, ({ node }) => (node?.lane ? 1 : 0));
    const siblingsOf = (at: number): readonly number[] => items[items[at]!.parent]?.children ?? [];
    const strideOf = (at: number): number => Math.ceil(siblingsOf(at).length / MOST_COMPARED);
    this.banded = items.map((item, at) => {
      const stride = strideOf(at);
      const compared = siblingsOf(at).filter((other) => (at + other) % stride === 0);
      return Int32Array.from(compared.map((other) => -other * layerOrder(item, items[other]!)).filter(Boolean));
    });
    this.bandWeight = Float32Array.from(items, ({ last }, at) =>
      Math.sqrt(CONFLICT.layers * strideOf(at) * Math.min(1, 12 / siblingsOf(at).length) * (last - at + 1)),
    );
    this.peers = peersOf(problem);
    this.titles = Float32Array.from(items, ({ node }) => (10 * (node?.title?.width ?? 0)) / (cell.width + spacing.gap));
  }

  /** Forgets what it knew, and returns the whole cost of the board as it stands. */
  reset(board: Board, everyLink: NumberSet): number {
    this.paid.fill(0);
    this.prepare(board, everyLink);
    const cost = this.sum(board, everyLink, true, Infinity);
    this.close(board, everyLink, true);
    return cost;
  }

  prepare({ next }: Board, changed: NumberSet): void {
    const strokes = this.trialStrokes;
    this.entries = 0;
    for (let at = 0; at < changed.count; at++) {
      const link = changed.list[at]!;
      const from = this.from[link]!;
      const to = this.to[link]!;
      for (let axis = 0; axis < 2; axis++) {
        const a = 4 * from + axis;
        const b = 4 * to + axis;
        const gap = gapOf(next, a, b);
        let start = 5 * (Math.max(next[a]!, next[b]!) + Math.min(next[a + 2]!, next[b + 2]!));
        let end = start;
        if (gap !== 0) {
          start = gap > 0 ? 10 * next[a + 2]! + this.reach[from]! : 10 * next[a]! - this.reach[from]!;
          end = gap > 0 ? 10 * next[b]! - this.reach[to]! : 10 * next[b + 2]! + this.reach[to]!;
        }
        strokes[8 * link + axis] = start;
        strokes[8 * link + 2 + axis] = end;
        strokes[8 * link + 4 + axis] = Math.min(start, end);
        strokes[8 * link + 6 + axis] = Math.max(start, end);
      }
    }
  }

  /** Ends a prepared trial. If it is accepted, both sums must be whole. Call it before the board's own `accept`. */
  close(board: Board, changed: NumberSet, accepted: boolean): void {
    const from = accepted ? this.trialStrokes : this.strokes;
    const to = accepted ? this.strokes : this.trialStrokes;
    for (let at = 0; at < changed.count; at++)
      for (let k = 8 * changed.list[at]!, end = k + 8; k < end; k++) to[k] = from[k]!;
    if (!accepted) return;

    for (let at = 0; at < this.entries; at++) this.paid[this.payers[at]!]! += this.amounts[at]!;
    for (let side = 0; side < 4; side++) {
      for (let at = 0; at < changed.count; at++) {
        const link = changed.list[at]!;
        if (this.weight[link] !== 0) this.linksNear.put(link, side, cellOf(to[8 * link + 4 + side]!));
      }
      for (let at = 0; at < board.touched.count; at++) {
        const item = board.touched.list[at]!;
        if (item !== 0) this.itemsNear.put(item, side, board.next[4 * item + side]!);
      }
    }
  }

  /** The cost of every pair that holds a changed link or a touched item, now or in the trial. It stops once past `limit`. */
  sum(board: Board, changed: NumberSet, trial: boolean, limit: number): number {
    const { touched } = board;
    const cells = trial ? board.next : board.now;
    const strokes = trial ? this.trialStrokes : this.strokes;
    this.sign = trial ? 1 : -1;
    let total = 0;
    for (let at = 0; at < changed.count && total <= limit; at++) {
      const link = changed.list[at]!;
      if (this.weight[link] === 0) continue;
      total += this.crossingsOf(link, strokes, changed) + this.obstaclesTo(link, strokes, cells, touched);
    }
    for (let at = 0; at < touched.count && total <= limit; at++) {
      const item = touched.list[at]!;
      if (item !== 0) total += this.linksPast(item, strokes, cells, changed) + this.disorderOf(item, cells, touched);
    }
    return total;
  }

  private crossingsOf(link: number, strokes: Int32Array, changed: NumberSet): number {
    const { weight, linksNear, from, to } = this;
    const left = strokes[8 * link + 4]!;
    const top = strokes[8 * link + 5]!;
    const right = strokes[8 * link + 6]!;
    const bottom = strokes[8 * link + 7]!;
    const a = from[link];
    const b = to[link];
    let total = 0;
    for (let at = linksNear.query(cellOf(left), cellOf(top), cellOf(right), cellOf(bottom), changed); at-- > 0;) {
      const other = linksNear.found[at]!;
      if (from[other] === a || from[other] === b || to[other] === a || to[other] === b) continue;
      if (isApart(strokes, 8 * other + 4, left, top, right, bottom) || (other < link && changed.has(other))) continue;
      if (meet(strokes, 8 * link, 8 * other) && meet(strokes, 8 * other, 8 * link))
        total += this.book(link, other, CONFLICT.crossing * weight[link]! * weight[other]!);
    }
    return total;
  }

  private obstaclesTo(link: number, strokes: Int32Array, cells: Cells, touched: NumberSet): number {
    const { itemsNear } = this;
    const s = 8 * link + 4;
    const left = cellOf(strokes[s]!);
    const top = cellOf(strokes[s + 1]!);
    const right = cellOf(strokes[s + 2]!);
    const bottom = cellOf(strokes[s + 3]!);
    let total = 0;
    for (let at = itemsNear.query(left, top, right, bottom, touched); at-- > 0;) {
      const item = itemsNear.found[at]!;
      if (item === 0 || isApart(cells, 4 * item, left, top, right, bottom)) continue;
      total += this.book(link, this.weight.length + item, this.obstruction(link, item, strokes, cells));
    }
    return total;
  }

  /** Counts only the links that stay: the others have been priced against every item. */
  private linksPast(item: number, strokes: Int32Array, cells: Cells, changed: NumberSet): number {
    const { linksNear } = this;
    const c = 4 * item;
    let total = 0;
    for (let at = linksNear.query(cells[c]!, cells[c + 1]!, cells[c + 2]!, cells[c + 3]!, this.none); at-- > 0;) {
      const link = linksNear.found[at]!;
      if (changed.has(link)) continue;
      total += this.book(link, this.weight.length + item, this.obstruction(link, item, strokes, cells));
    }
    return total;
  }

  private disorderOf(item: number, cells: Cells, touched: NumberSet): number {
    const banded = this.banded[item]!;
    const links = this.weight.length;
    let total = 0;
    for (let k = 0; k < banded.length; k++) {
      const other = Math.abs(banded[k]!);
      const gap = gapOf(cells, 4 * item + 1, 4 * other + 1);
      const below = banded[k]! > 0 ? gap : 0 - gap;
      if (below > 0 || (other < item && touched.has(other))) continue;
      total += this.book(
        links + item,
        links + other,
        this.bandWeight[item]! * this.bandWeight[other]! * (below === 0 ? 0.9 : 1.3 - 0.1 * below),
      );
    }
    const peers = this.peers[item]!;
    for (let k = 0; k < peers.length; k++) {
      const other = peers[k]!;
      if (gapOf(cells, 4 * item + 1, 4 * other + 1) === 0 || (other < item && touched.has(other))) continue;
      total += this.book(
        links + item,
        links + other,
        (2 * CONFLICT.peers) / (peers.length + this.peers[other]!.length),
      );
    }
    return total;
  }

  /** Notes a cost against both who pay it, to take effect if the trial is accepted. */
  private book(a: number, b: number, cost: number): number {
    if (cost === 0) return 0;
    this.payers[this.entries] = a;
    this.amounts[this.entries++] = this.sign * cost;
    this.payers[this.entries] = b;
    this.amounts[this.entries++] = this.sign * cost;
    return cost;
  }

  /** What a link pays for an item near it. */
  private obstruction(link: number, item: number, strokes: Int32Array, cells: Cells): number {
    const { last } = this;
    const from = this.from[link]!;
    const to = this.to[link]!;
    if ((item >= from && item <= last[from]!) || (item >= to && item <= last[to]!)) return 0;
    const s = 8 * link;
    const reach = this.reach[item]!;
    const left = 10 * cells[4 * item]! - reach;
    const top = 10 * cells[4 * item + 1]! - reach;
    const right = 10 * cells[4 * item + 2]! + reach;
    const bottom = 10 * cells[4 * item + 3]! + reach;
    if (left > strokes[s + 6]! || right < strokes[s + 4]! || top > strokes[s + 7]! || bottom < strokes[s + 5]!)
      return 0;

    if ((from > item && from <= last[item]!) || (to > item && to <= last[item]!)) {
      const { title } = this.problem.items[item]!.node!;
      if (!title || strokes[s] !== strokes[s + 2]) return 0;
      if (title.foot === undefined ? strokes[s + 5]! > top : strokes[s + 7]! < bottom) return 0;
      const width = this.titles[item]!;
      const start = left + (right - left - width) * title.align;
      return start < strokes[s]! - 1 && start + width > strokes[s]! + 1 ? CONFLICT.title * this.weight[link]! : 0;
    }
    if (this.isLane[item]) return 0;
    const dx = strokes[s + 2]! - strokes[s]!;
    const dy = strokes[s + 3]! - strokes[s + 1]!;
    const offLine = Math.abs(dx * (top + bottom - 2 * strokes[s + 1]!) - dy * (left + right - 2 * strokes[s]!));
    const hit = offLine < Math.abs(dx) * (bottom - top) + Math.abs(dy) * (right - left);
    return (hit ? CONFLICT.through + 0.03 * (right - left + bottom - top) : CONFLICT.beside) * this.weight[link]!;
  }
}

/** The cell that a coordinate in tenths lies in. */
function cellOf(tenths: number): number {
  return (((tenths + 100_005) / 10) | 0) - 10_000;
}

/** Whether the stroke at `b` reaches the line through the stroke at `a`. */
function meet(strokes: Int32Array, a: number, b: number): boolean {
  const x = strokes[a]!;
  const y = strokes[a + 1]!;
  const dx = strokes[a + 2]! - x;
  const dy = strokes[a + 3]! - y;
  const first = dx * (strokes[b + 1]! - y) - dy * (strokes[b]! - x);
  const second = dx * (strokes[b + 3]! - y) - dy * (strokes[b + 2]! - x);
  return first > 0 ? second <= 0 : first === 0 || second >= 0;
}
