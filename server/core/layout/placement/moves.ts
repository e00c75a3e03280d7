import type { Board } from './board';
import { laneBordersOf } from './pools';
import type { Item, Problem } from './problem';
import type { Random } from './random';

const LARGEST_CLUSTER = 10;
const THRONG = 100;

/** The trial changes that the search chooses from. Each leaves the item's siblings clear of one another. */
export class Moves {
  private readonly items: readonly Item[];
  /** For each item, what it or its content is linked to, outside itself: pairs of the near and the far end. */
  private readonly reaches: number[][];
  /** For each item, the siblings that those links lead to. */
  private readonly partners: number[][];
  private readonly laneBorders: ReturnType<typeof laneBordersOf>;
  private readonly cluster: number[] = [];

  constructor(
    { items, links }: Problem,
    private readonly random: Random,
  ) {
    this.items = items;
    this.laneBorders = laneBordersOf(items);
    this.reaches = items.map(() => []);
    this.partners = items.map(() => []);
    const holds = (outer: number, inner: number): boolean => inner >= outer && inner <= items[outer]!.last;
    for (const { from, to } of links)
      for (const [near, far] of [
        [from, to],
        [to, from],
      ] as const)
        for (let item = near; !holds(item, far); item = items[item]!.parent) {
          this.reaches[item]!.push(near, far);
          let sibling = far;
          while (sibling > 0 && items[sibling]!.parent !== items[item]!.parent) sibling = items[sibling]!.parent;
          if (sibling > 0) this.partners[item]!.push(sibling);
        }
  }

  /** Makes a trial change that starts from the item. False if it came to nothing. */
  propose(board: Board, item: number): boolean {
    const { widest, children, parent } = this.items[item]!;
    const roll = this.random.fraction();
    if (this.items[parent]!.children.length > THRONG) this.trade(board, item, roll < 0.4);
    else if (roll < 0.03 && widest > 0) this.shrink(board, item);
    else if (roll < 0.18 && widest > 0) this.stretch(board, item);
    else if (roll < 0.18 && children.length > 1) this.flip(board, item);
    else if (roll < 0.63 && this.reaches[item]!.length > 0) this.join(board, item, roll < 0.28);
    else if (roll < 0.8) this.jump(board, item, this.random.below(5) - 2, this.random.below(5) - 2);
    else if (roll < 0.92) this.nudge(board, item);
    else if (roll < 0.97) this.swing(board, item);
    else this.closeUp(board, item);
    return board.touched.count > 0 && board.refit(parent) && this.keepsLanesInOrder(board);
  }

  private keepsLanesInOrder({ next }: Board): boolean {
    for (const border of this.laneBorders) if (next[border[0]]! >= next[border[1]]!) return false;
    return true;
  }

  /** Puts one end of a link in line with the other, and next to it if the container allows. */
  private join(board: Board, item: number, withFollowers: boolean): void {
    const { random } = this;
    const { now } = board;
    const reaches = this.reaches[item]!;
    const chosen = 2 * random.below(reaches.length / 2);
    const near = 4 * reaches[chosen]!;
    const far = 4 * reaches[chosen + 1]!;
    const side = random.below(4);
    const axis = side & 1;
    const other = 1 - axis;

    const farCell = now[far + other]! + random.below(now[far + 2 + other]! - now[far + other]! + 1);
    const aside =
      farCell - now[near + other + 2 * random.below(2)]! + (random.below(6) === 0 ? 2 * random.below(2) - 1 : 0);
    let partner = reaches[chosen + 1]!;
    const { parent } = this.items[item]!;
    while (partner > 0 && this.items[partner]!.parent !== parent) partner = this.items[partner]!.parent;
    // With the far end outside, the item goes to the rim of its own container, or just past it.
    let along =
      partner > 0
        ? now[4 * partner + side]! - now[4 * item + (side ^ 2)]! + (side < 2 ? -1 : 1)
        : now[4 * parent + side]! - now[4 * item + side]! + random.below(2) * (side < 2 ? -1 : 1);
    if (random.below(5) === 0) along = 0;
    const dx = axis === 0 ? along : aside;
    const dy = axis === 0 ? aside : along;
    if (withFollowers) this.carry(board, this.gather(item, partner, LARGEST_CLUSTER), dx, dy, random.below(4));
    else this.jump(board, item, dx, dy);
  }

  /** In a throng nearly every push fails, so the item changes places with one nearby, or with one near a partner. */
  private trade(board: Board, item: number, nearPartner: boolean): void {
    const { now } = board;
    const near = 4 * ((nearPartner && this.anyPartner(item)) || item);
    const dx = now[near]! - now[4 * item]! + this.random.below(5) - 2;
    const dy = now[near + 1]! - now[4 * item + 1]! + this.random.below(5) - 2;
    if (dx === 0 && dy === 0) return;
    board.shift(item, dx, dy);
    const obstacle = board.obstacleOf(item);
    if (!obstacle) return;
    board.shift(obstacle, -dx, -dy);
    board.makeWay(obstacle, 2);
    board.makeWay(item, 2);
  }

  /** What is in the way changes places with the item, or is pushed aside. */
  private jump(board: Board, item: number, dx: number, dy: number): void {
    if (dx === 0 && dy === 0) return;
    board.shift(item, dx, dy);
    const obstacle = board.obstacleOf(item);
    if (!obstacle) return;
    const side = this.random.below(4);
    if (this.random.below(2) === 0) {
      const { now } = board;
      board.shift(obstacle, now[4 * item]! - now[4 * obstacle]!, now[4 * item + 1]! - now[4 * obstacle + 1]!);
      board.makeWay(obstacle, side);
    }
    board.makeWay(item, side);
  }

  private nudge(board: Board, item: number): void {
    const side = this.random.below(4);
    const step = side < 2 ? -1 : 1;
    const cluster = this.gather(item, this.anyPartner(item), 1 + this.random.below(LARGEST_CLUSTER));
    this.carry(board, cluster, side & 1 ? 0 : step, side & 1 ? step : 0, side);
  }

  /** Reflects a branch to the other side of what it hangs on. */
  private swing(board: Board, item: number): void {
    const pivot = this.anyPartner(item) || item;
    const axis = this.random.below(2);
    const sum = board.now[4 * pivot + axis]! + board.now[4 * pivot + 2 + axis]!;
    const cluster = this.gather(item, pivot, LARGEST_CLUSTER);
    for (const member of cluster) board.mirror(member, axis, sum);
    const side = this.random.below(4);
    for (const member of cluster) board.makeWay(member, side);
  }

  private flip(board: Board, item: number): void {
    const axis = this.random.below(2);
    board.mirror(item, axis, board.now[4 * item + axis]! + board.now[4 * item + 2 + axis]!);
  }

  /** Moves the item, and every sibling beyond it, one cell inward. */
  private closeUp(board: Board, item: number): void {
    const siblings = this.items[this.items[item]!.parent]!.children;
    if (siblings.length > 6 * LARGEST_CLUSTER) return;
    const side = this.random.below(4);
    const step = side < 2 ? -1 : 1;
    const edge = step * board.now[4 * item + side]!;
    const beyond = siblings.filter((sibling) => step * board.now[4 * sibling + side]! <= edge);
    if (beyond.length < siblings.length) this.carry(board, beyond, side & 1 ? 0 : step, side & 1 ? step : 0, side);
  }

  /** A hub that spans its neighbours reaches them with straight lines. */
  private stretch(board: Board, item: number): void {
    const { columns, rows, widest, highest } = this.items[item]!;
    const side = highest > 0 ? this.random.below(4) : 2 * this.random.below(2);
    const axis = side & 1;
    const outward = side < 2 ? -1 : 1;
    const extent = board.now[4 * item + 2 + axis]! - board.now[4 * item + axis]! + 1;
    if (extent > (axis ? rows : columns) && this.random.below(2) === 0) board.moveSide(item, side, -outward);
    else if (extent < (axis ? highest : widest)) {
      board.moveSide(item, side, outward);
      board.makeWay(item, side);
    }
  }

  /** Takes a stretched item back to its own size, at any place in what it covers. */
  private shrink(board: Board, item: number): void {
    const { columns, rows } = this.items[item]!;
    for (let axis = 0; axis < 2; axis++) {
      const spare = board.now[4 * item + 2 + axis]! - board.now[4 * item + axis]! + 1 - (axis ? rows : columns);
      if (spare === 0) continue;
      const before = this.random.below(spare + 1);
      board.moveSide(item, axis, before);
      board.moveSide(item, axis + 2, before - spare);
    }
  }

  private carry(board: Board, cluster: readonly number[], dx: number, dy: number, side: number): void {
    if (dx === 0 && dy === 0) return;
    for (const member of cluster) board.shift(member, dx, dy);
    for (const member of cluster) board.makeWay(member, side);
  }

  private anyPartner(item: number): number {
    const partners = this.partners[item]!;
    return partners.length > 0 ? this.random.pick(partners) : 0;
  }

  /** The item and the siblings nearest to it by links, not going through `barrier`. */
  private gather(item: number, barrier: number, most: number): readonly number[] {
    const { cluster } = this;
    cluster.length = 0;
    cluster.push(item);
    for (let at = 0; at < cluster.length; at++)
      for (const partner of this.partners[cluster[at]!]!)
        if (cluster.length < most && partner !== barrier && !cluster.includes(partner)) cluster.push(partner);
    return cluster;
  }
}
