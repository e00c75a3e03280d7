import { bandsOf, strayingOf, type Bands } from './bands';
import { Board, type Cells } from './board';
import { NumberSet } from './box-sets';
import { Conflicts } from './conflicts';
import { itemCost, linkCost } from './habits';
import { Moves } from './moves';
import type { Problem } from './problem';
import type { Random } from './random';

export interface Candidate {
  readonly cells: Cells;
  readonly cost: number;
}

export interface Schedule {
  readonly trials: number;
  readonly hot: number;
  readonly cold: number;
  /** Leaves conflicts out. A trial then costs the same however large the view is. */
  readonly rough?: boolean;
  /** Keeps the drawing as a whole: a trial may move only a few items, and none out of its layer's band. */
  readonly local?: boolean;
}

/** The share of trials that start from a dear link. */
const FOCUS = 0.4;
/** A trial seldom gains more than this of what its conflicts cost now. One that would have to is not priced. */
const GAIN = { sure: 2.5, share: 0.13 };

const MOST_MOVED = 12;

function isLocal({ touched, now, next }: Board, bands: Bands): boolean {
  if (touched.count > MOST_MOVED) return false;
  for (let at = 0; at < touched.count; at++) {
    const item = touched.list[at]!;
    for (let side = 4 * item + 1; item > 0 && side < 4 * item + 4; side += 2)
      if (strayingOf(bands, now, item, next[side]! - now[side]!) > 0) return false;
  }
  return true;
}

/** Simulated annealing, in which a trial is priced by what it touches. */
export class Annealer {
  private readonly conflicts: Conflicts;
  private readonly moves: Moves;
  private readonly changed: NumberSet;
  private readonly linkCosts: Float64Array;
  private readonly trialCosts: Float64Array;

  constructor(
    private readonly problem: Problem,
    private readonly random: Random,
  ) {
    this.conflicts = new Conflicts(problem);
    this.moves = new Moves(problem, random);
    this.changed = new NumberSet(problem.links.length);
    this.linkCosts = new Float64Array(problem.links.length);
    this.trialCosts = new Float64Array(problem.links.length);
  }

  /** The best placement that it meets on the way from `start`. */
  run(start: Cells, { trials, hot, cold, rough = false, local = false }: Schedule): Candidate {
    const { random } = this;
    const count = this.problem.items.length - 1;
    const board = new Board(this.problem.items, start.slice());
    const best = start.slice();
    let cost = this.reset(board, rough);
    let least = cost;
    const bands = local && bandsOf(this.problem.items, start);
    const cooling = (cold / hot) ** (1 / trials);
    for (let trial = 0, heat = hot; trial < trials; trial++, heat *= cooling) {
      if (!this.moves.propose(board, this.choose(count)) || (bands && !isLocal(board, bands))) {
        board.reject();
        continue;
      }
      cost += this.judge(board, -heat * Math.log(1 - random.fraction()), rough);
      if (cost < least - 1e-6 && !rough) {
        least = cost;
        best.set(board.now);
      }
    }
    return rough ? { cells: board.now, cost } : { cells: best, cost: least };
  }

  /** Any item, or an end of the dearer of two links, where there is more to gain. */
  private choose(count: number): number {
    const { random, linkCosts, conflicts } = this;
    if (random.fraction() >= FOCUS || linkCosts.length === 0) return 1 + random.below(count);
    const a = random.below(linkCosts.length);
    const b = random.below(linkCosts.length);
    const worse = linkCosts[a]! + conflicts.ofLink[a]! > linkCosts[b]! + conflicts.ofLink[b]! ? a : b;
    const { from, to } = this.problem.links[worse]!;
    return random.below(2) ? from : to;
  }

  private reset(board: Board, rough: boolean): number {
    const { items, links } = this.problem;
    let cost = 0;
    links.forEach((link, at) => {
      cost += this.linkCosts[at] = linkCost(link, items, board.now);
      this.changed.add(at);
    });
    items.forEach((item, at) => {
      cost += itemCost(at, item, board.now);
      board.touched.add(at);
    });
    if (!rough) cost += this.conflicts.reset(board, this.changed);
    this.changed.clear();
    board.reject();
    return cost;
  }

  /** Accepts the trial if it costs no more than `allowed`, and returns the change in cost. */
  private judge(board: Board, allowed: number, rough: boolean): number {
    const { changed, conflicts, linkCosts, trialCosts } = this;
    const { items, links } = this.problem;
    let change = 0;
    let mostToGain = 0;
    for (let at = 0; at < board.touched.count; at++) {
      const index = board.touched.list[at]!;
      const item = items[index]!;
      change += itemCost(index, item, board.next) - itemCost(index, item, board.now);
      mostToGain += conflicts.ofItem[index]!;
      for (let k = 0; k < item.links.length; k++) changed.add(item.links[k]!);
    }
    for (let at = 0; at < changed.count; at++) {
      const link = changed.list[at]!;
      change += (trialCosts[link] = linkCost(links[link]!, items, board.next)) - linkCosts[link]!;
      mostToGain += conflicts.ofLink[link]!;
    }

    let accepted = change - (rough ? 0 : Math.min(mostToGain, GAIN.sure + GAIN.share * mostToGain)) <= allowed;
    if (accepted && !rough) {
      conflicts.prepare(board, changed);
      const after = conflicts.sum(board, changed, true, allowed - change + mostToGain);
      accepted = change + after - mostToGain <= allowed;
      const before = accepted && mostToGain > 0.01 ? conflicts.sum(board, changed, false, Infinity) : 0;
      change += after - before;
      accepted &&= change <= allowed;
      conflicts.close(board, changed, accepted);
    }
    if (accepted) {
      for (let at = 0; at < changed.count; at++) linkCosts[changed.list[at]!] = trialCosts[changed.list[at]!]!;
      board.accept();
    } else board.reject();
    changed.clear();
    return accepted ? change : 0;
  }
}
