import type { Progress } from '../graph';
import type { Cells } from './board';
import { NumberSet } from './box-sets';
import { CONFLICT } from './conflicts';
import { linkCost } from './habits';
import type { Problem } from './problem';
import type { Random } from './random';
import { SeatingPlan } from './seating-plan';
import { Strokes } from './strokes';

/** Heat is in crossings, for a view in which a line crosses one other. */
export interface Cooling {
  readonly hot: number;
  readonly cold: number;
  /** The share of the whole effort. */
  readonly share: number;
}

/** With 1,000 figures the whole effort is this many trials for each, or this many strokes compared. */
const [SWEEPS, WORK] = [400, 300e6];
/** Heat is in bends for each figure, since a link's cost grows with the square of the board's side. */
const DRAWING = { sweeps: 1000, hot: 0.06, cold: 0.007 };
/** A figure goes at most this many cells from where it is, or from a figure that it is linked to. */
const REACH = 2;
const NEAR_PARTNER = 0.15;
/** The router cannot mend a link's length and heading, as it can some crossings, so they count for more. */
const HABITS = 2;
/** For each row that a figure comes nearer to its layer's band. It outweighs all else. */
const HOMECOMING = 1000;
/** For each cell that a figure on an island goes outward, since no line draws it to the rest. */
const GRAVITY = 1.5;

/**
 * Simulated annealing for a large view: figures change places within their containers, and no
 * container changes.
 */
export class Shuffle {
  private readonly seats: SeatingPlan;
  private readonly figures: readonly number[];
  private readonly costs: Float64Array;
  private readonly changed: NumberSet;

  /** The cells are changed in place. */
  constructor(
    private readonly problem: Problem,
    cells: Cells,
    private readonly random: Random,
  ) {
    const { items, links } = problem;
    this.seats = new SeatingPlan(items, cells, islandsOf(problem));
    this.figures = [...items.keys()].filter((at) => items[at]!.children.length === 0 && !items[at]!.node?.lane);
    this.costs = Float64Array.from(links, (link) => linkCost(link, items, cells));
    this.changed = new NumberSet(links.length);
  }

  /** Only shortens and turns the links. A trial then costs a tenth as much, so figures can travel far. */
  drawTogether(): void {
    const { sweeps, hot, cold } = DRAWING;
    for (let sweep = 0; sweep < sweeps; sweep++) {
      const heat = this.figures.length * hot * (cold / hot) ** (sweep / sweeps);
      for (const figure of this.figures) if (this.propose(figure)) this.judge(heat);
    }
  }

  run({ hot, cold, share }: Cooling, progress?: Progress): void {
    const { figures } = this;
    const { links } = this.problem;
    const strokes = new Strokes(this.problem, this.seats.cells);
    // The more lines cross, the more a move changes by chance, and the hotter it has to be to get anywhere.
    const tangle = strokes.crossings.reduce((sum, crossings) => sum + crossings, 0) / Math.max(1, links.length);
    const unit = CONFLICT.crossing * Math.sqrt(Math.max(0.5, tangle));
    const scale = Math.sqrt(Math.max(100, figures.length) / 1000);
    for (let sweep = 1, done = 0; done < 1; sweep++) {
      progress?.(done);
      const heat = unit * hot * (cold / hot) ** done;
      for (const figure of figures) if (this.propose(figure)) this.judge(heat, strokes);
      done = Math.max((sweep * scale) / SWEEPS, strokes.work / (WORK * scale)) / share;
    }
  }

  private propose(item: number): boolean {
    const { random, seats } = this;
    const { cells } = seats;
    let near = item;
    const own = this.problem.items[item]!.links;
    if (random.fraction() < NEAR_PARTNER && own.length > 0) {
      const { from, to } = this.problem.links[random.pick(own)]!;
      near = from + to - item;
    }
    const dx = this.cellNear(near, 0) - cells[4 * item]!;
    const dy = this.cellNear(near, 1) - cells[4 * item + 1]!;
    return (dx !== 0 || dy !== 0) && seats.exchange(item, dx, dy);
  }

  private cellNear(item: number, axis: number): number {
    const { cells } = this.seats;
    const first = cells[4 * item + axis]! - REACH;
    return first + this.random.below(cells[4 * item + 2 + axis]! + REACH + 1 - first);
  }

  /** Without strokes, crossings do not count. */
  private judge(heat: number, strokes?: Strokes): void {
    const { seats, changed, costs } = this;
    const { items, links } = this.problem;
    for (let at = 0; at < seats.count; at++) {
      const own = items[seats.movers[at]!]!.links;
      for (let k = 0; k < own.length; k++) changed.add(own[k]!);
    }
    let allowed =
      -heat * Math.log(1 - this.random.fraction()) - HOMECOMING * seats.straying - GRAVITY * seats.spreading;
    for (let at = 0; at < changed.count; at++) {
      const link = changed.list[at]!;
      allowed -= HABITS * (linkCost(links[link]!, items, seats.cells) - costs[link]!);
    }
    if (strokes ? !affordsCrossings(strokes, changed, allowed) : allowed < 0) seats.reject();
    else {
      seats.accept();
      for (let at = 0; at < changed.count; at++) {
        const link = changed.list[at]!;
        costs[link] = linkCost(links[link]!, items, seats.cells);
        strokes?.redraw(link);
      }
    }
    changed.clear();
  }
}

/** Whether what the changed links would now cross costs at most `allowed` more than what they crossed. */
function affordsCrossings(strokes: Strokes, changed: NumberSet, allowed: number): boolean {
  let atStake = 0;
  for (let at = 0; at < changed.count; at++) atStake += strokes.crossings[changed.list[at]!]!;
  for (let at = 0; at < changed.count; at++) {
    if (allowed + likelyGain(atStake) < 0) return false;
    const link = changed.list[at]!;
    allowed -= CONFLICT.crossing * (strokes.count(link) - strokes.crossings[link]!);
    atStake -= strokes.crossings[link]!;
  }
  return allowed >= 0;
}

/** The most that links with this many crossings are likely to gain by a move. A trial that needs more is given up. */
function likelyGain(crossings: number): number {
  return CONFLICT.crossing * Math.min(crossings, 1.2 * Math.sqrt(crossings));
}

/** For each item, whether its lines connect it with less than a quarter of all. */
function islandsOf({ items, links }: Problem): boolean[] {
  const parts: Set<number>[] = [];
  return items.map((_, start) => {
    if (!parts[start]) {
      const part = new Set([start]);
      for (const item of part) {
        parts[item] = part;
        for (const link of items[item]!.links) part.add(links[link]!.from).add(links[link]!.to);
      }
    }
    return 4 * parts[start]!.size < items.length;
  });
}
