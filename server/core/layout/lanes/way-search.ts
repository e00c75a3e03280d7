import { directionOf, DX, DY, PRICE, unavoidableBends, UNLIMITED } from '../routing/prices';
import { enlarged, sharedQueue } from '../routing/queue';
import type { Floor, Way } from './floor';
import { PITCH } from './lane-tracks';
import { CELL, RIM } from './lanes';
import { TileExits } from './tile-exits';

/** The two items of a line. Neither holds the other. */
export interface Ends {
  readonly source: number;
  readonly target: number;
}

export interface PricedWay extends Way {
  readonly cost: number;
}

/** What a line pays at a gate: for each line that is there, and for each beyond those that the lane has room for. */
const [COMPANY, CROWDING] = [2, 60];
/** For each line that meets a junction on the same side, and for going through a title. */
const [FORK, TITLE] = [2 * PRICE.bend, 560];
/** The lines that a junction has room for on one side. */
const FULL_FORK = 5;
/** A state is five numbers: the tile times 4 plus the heading, the slot, the cost, the state before, and the next at this gate. */
const [WHERE, SLOT, COST, BEFORE, RIVAL, FIELDS] = [0, 1, 2, 3, 4, 5];
/** The most slots of one gate from which the search goes on. */
const MOST_SLOTS = 3;
/** How far a way may stray from the box around its ends, unless there is none so near. */
const REACH = 500;

/** A* over the slots of the floor's gates. It counts crossings exactly, on far fewer states than a grid of tracks has. */
export class WaySearch {
  private readonly queue = sharedQueue();
  private readonly exits: TileExits;
  /** How many lines each column, and each row, has room for. */
  private readonly room: readonly Int32Array[];
  private readonly isJunction: Uint8Array;
  /** The items that any line may run over. */
  private readonly open: readonly number[];
  /** For each item, the run in which it was last passable. */
  private readonly passable: Int32Array;
  /** For each tile and heading: the run that last reached it, its newest state, and how many have been expanded. */
  private readonly visits: Int32Array;
  private states = new Int32Array(FIELDS * 2 ** 14);
  /** The signed distance from each column, and each row, to the target. */
  private readonly dx: Int32Array;
  private readonly dy: Int32Array;

  // The run that is under way.
  private run = 0;
  private used = 0;
  private target = 0;
  private greed = 8;
  /** Priorities are shifted right by this, so that the queue's buckets suffice. */
  private coarseness = 0;
  private best = 0;
  private last = -1;
  private readonly window = new Int32Array(4);

  constructor(
    private readonly floor: Floor,
    lines: number,
  ) {
    const { items, cell } = floor.problem;
    this.exits = new TileExits(floor, lines);
    this.room = [cell.width, cell.height].map((usual, axis) =>
      Int32Array.from(floor.lanes[axis]!.kinds, (kind) => (kind === CELL ? usual / PITCH - 1 : kind === RIM ? 1 : 12)),
    );
    this.isJunction = Uint8Array.from(items, ({ node }) => (node?.kind === 'junction' ? 1 : 0));
    this.open = [...items.keys()].filter((at) => items[at]!.node?.lane);
    this.passable = new Int32Array(items.length);
    this.visits = new Int32Array(12 * floor.owner.length);
    this.dx = new Int32Array(floor.columns);
    this.dy = new Int32Array(floor.rows);
  }

  /** The measure of work that budgets are set in. */
  get work(): number {
    return this.exits.work;
  }

  /** A cheap way that costs less than `limit`. With a `greed` above 8, in eighths, it is found sooner and may not be the cheapest. */
  find(ends: Ends, greed: number, limit = UNLIMITED): PricedWay | undefined {
    this.greed = greed;
    this.coarseness = 30 - Math.clz32(greed);
    const near = this.search(ends, REACH, limit);
    return near ?? (limit === UNLIMITED ? this.search(ends, UNLIMITED, limit) : undefined);
  }

  /** What `find` would charge for a way as the floor now is. */
  priceOf({ tiles, slots }: Way): number {
    const { columns } = this.floor;
    let cost = 0;
    for (let at = 0, heading = -1; at < slots.length; at++) {
      const direction = directionOf(tiles[at + 1]! - tiles[at]!);
      if (at > 0) {
        const { exits } = this;
        const filled = exits.from(tiles[at]!, heading, slots[at - 1]!);
        let crossings = UNLIMITED;
        for (let k = 0; k < filled; k += 3)
          if (exits.found[k] === direction)
            crossings = Math.min(crossings, exits.found[k + 2]! + Math.abs(exits.found[k + 1]! - slots[at]!));
        cost += crossings * PRICE.crossing + (direction === heading ? 0 : PRICE.bend);
      }
      cost += this.stepPrice(tiles[at]! % columns, (tiles[at]! / columns) | 0, direction);
      heading = direction;
    }
    return cost;
  }

  private search({ source, target }: Ends, reach: number, limit: number): PricedWay | undefined {
    const { floor, window } = this;
    const { items } = floor.problem;
    this.run++;
    this.used = FIELDS;
    this.best = limit;
    this.last = -1;
    this.target = target;
    this.queue.clear();
    for (const end of [source, target])
      for (let outer = items[end]!.parent; outer >= 0; outer = items[outer]!.parent) this.passable[outer] = this.run;
    for (const item of this.open) if (item !== source && item !== target) this.passable[item] = this.run;

    for (let axis = 0; axis < 2; axis++) {
      const { first, last } = floor.lanes[axis]!;
      const middles = floor.middles[axis]!;
      const distances = axis === 0 ? this.dx : this.dy;
      const low = middles[first[target]!]!;
      const high = middles[last[target]!]!;
      const from = Math.min(low, middles[first[source]!]!) - reach;
      const to = Math.max(high, middles[last[source]!]!) + reach;
      for (let lane = 0; lane < middles.length; lane++) {
        distances[lane] = Math.max(low, Math.min(high, middles[lane]!)) - middles[lane]!;
        if (lane === 0 || middles[lane]! < from) window[axis] = lane;
        if (middles[lane]! <= to) window[axis + 2] = lane;
      }
    }

    const [xs, ys] = floor.lanes;
    for (let column = xs.first[source]!; column <= xs.lastPort[source]!; column++) {
      this.leave(column, ys.last[source]!, 1);
      this.leave(column, ys.first[source]!, 3);
    }
    for (let row = ys.first[source]!; row <= ys.lastPort[source]!; row++) {
      this.leave(xs.last[source]!, row, 0);
      this.leave(xs.first[source]!, row, 2);
    }
    while (this.expand());
    return this.last < 0 ? undefined : this.trace();
  }

  private leave(column: number, row: number, direction: number): void {
    const gate = this.floor.gateAt(row * this.floor.columns + column, direction);
    for (let slot = 0; slot <= gate.length; slot++) this.advance(column, row, direction, slot, 0, 0);
  }

  /** False once nothing is left that could lead to a better way. */
  private expand(): boolean {
    const state = this.queue.pop(this.best >> this.coarseness);
    if (state < 0) return false;
    const { states, exits } = this;
    const where = states[state + WHERE]!;
    const slot = states[state + SLOT]!;
    const paid = states[state + COST]!;
    if (this.isBeaten(where, slot, paid, state)) return true;
    this.visits[3 * where + 2]!++;
    const heading = where & 3;
    const row = ((where >> 2) / this.floor.columns) | 0;
    const column = (where >> 2) - row * this.floor.columns;
    const filled = exits.from(where >> 2, heading, slot);
    const { found } = exits;
    for (let at = 0; at < filled; at += 3) {
      const cost = paid + found[at + 2]! * PRICE.crossing + (found[at] === heading ? 0 : PRICE.bend);
      this.advance(column, row, found[at]!, found[at + 1]!, cost, state);
    }
    return true;
  }

  private advance(column: number, row: number, direction: number, slot: number, paid: number, before: number): void {
    const { floor, window } = this;
    const nextColumn = column + DX[direction]!;
    const nextRow = row + DY[direction]!;
    if (nextColumn < window[0]! || nextRow < window[1]! || nextColumn > window[2]! || nextRow > window[3]!) return;
    const next = nextRow * floor.columns + nextColumn;
    const dx = this.dx[nextColumn]!;
    const dy = this.dy[nextRow]!;
    const arrives = (dx | dy) === 0;
    if (!arrives && (this.passable[floor.owner[next]!] !== this.run || !floor.runs[2 * next + (direction & 1)])) return;
    if (arrives && (direction & 1 ? column : row) > floor.lanes[1 - (direction & 1)]!.lastPort[this.target]!) return;
    const cost = paid + this.stepPrice(column, row, direction);
    const distance = Math.abs(dx) + Math.abs(dy);
    const bends = unavoidableBends(dx, dy, direction);
    const where = 4 * next + direction;
    if (cost + distance + bends >= this.best) return;
    if (!arrives && this.isBeaten(where, slot, cost, 0)) return;

    const state = this.used;
    if ((this.used += FIELDS) > this.states.length) this.states = enlarged(this.states, this.used);
    const { states, visits } = this;
    states[state + WHERE] = where;
    states[state + SLOT] = slot;
    states[state + COST] = cost;
    states[state + BEFORE] = before;
    if (arrives) {
      this.best = cost;
      this.last = state;
      return;
    }
    if (visits[3 * where] !== this.run) {
      visits[3 * where] = this.run;
      visits[3 * where + 1] = visits[3 * where + 2] = 0;
    }
    states[state + RIVAL] = visits[3 * where + 1]!;
    visits[3 * where + 1] = state;
    this.queue.push(state, (cost + bends + ((distance * this.greed) >> 3)) >> this.coarseness);
  }

  /** Whether the gate has had its turns, or a recent state there could cross over to the slot and still be no dearer. */
  private isBeaten(where: number, slot: number, cost: number, own: number): boolean {
    const { states, visits } = this;
    if (visits[3 * where] !== this.run) return false;
    if (visits[3 * where + 2] === MOST_SLOTS) return true;
    let rival = visits[3 * where + 1]!;
    for (let left = MOST_SLOTS; left > 0 && rival !== 0 && rival !== own; left--, rival = states[rival + RIVAL]!)
      if (states[rival + COST]! + PRICE.crossing * Math.abs(states[rival + SLOT]! - slot) <= cost) return true;
    return false;
  }

  private stepPrice(column: number, row: number, direction: number): number {
    const { columns, middles, owner, titled } = this.floor;
    const vertical = direction & 1;
    const tile = row * columns + column;
    const next = tile + DX[direction]! + DY[direction]! * columns;
    const lane = vertical ? row : column;
    const length = Math.abs(middles[vertical]![lane + (direction < 2 ? 1 : -1)]! - middles[vertical]![lane]!);
    const lines = this.floor.gateAt(tile, direction).length;
    const excess = Math.max(0, lines + 1 - this.room[1 - vertical]![vertical ? column : row]!);
    const price = length + COMPANY * lines + CROWDING * excess;
    if (owner[tile] === owner[next]) return price;
    const forks =
      (lines < FULL_FORK ? lines : 8 * lines) * (this.isJunction[owner[tile]!]! | this.isJunction[owner[next]!]!);
    return price + PRICE.border + FORK * forks + TITLE * vertical * (titled[tile]! | titled[next]!);
  }

  private trace(): PricedWay {
    const { states } = this;
    const [tiles, slots]: [number[], number[]] = [[], []];
    let where = 0;
    for (let state = this.last; state !== 0; state = states[state + BEFORE]!) {
      tiles.push((where = states[state + WHERE]!) >> 2);
      slots.push(states[state + SLOT]!);
    }
    tiles.push((where >> 2) - DX[where & 3]! - DY[where & 3]! * this.floor.columns);
    return { tiles: tiles.reverse(), slots: slots.reverse(), cost: this.best };
  }
}
