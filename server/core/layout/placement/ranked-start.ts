import type { Point } from '../../model';
import { isLevel } from '../graph';
import type { Cells } from './board';
import { bandOf, type Link, type Problem } from './problem';
import { moveInto, seatLanes } from './seat';

const SWEEPS = 4;
/** A looser habit than this does not start a new row. */
const LEAST_FIRMNESS = 0.3;

/** A link as a container sees it: between the two of its children that hold the ends, with the upper or left one first. */
interface Pull {
  readonly first: number;
  readonly second: number;
  readonly level: boolean;
  firmness: number;
}

/**
 * Seats each container's content as an architect would begin: in rows by layer and by who stands above whom, with each
 * flow along one row. `rough` gives the first order within the rows.
 */
export function rankedStarts(problem: Problem): (rough: readonly Point[]) => Cells {
  const { items, links } = problem;
  const pulls = pullsOf(problem);
  const tables = items.map(({ children }, at) => rowsOf(problem, children, pulls[at]!));

  return (rough) => {
    const cells = new Int32Array(4 * items.length);
    const middleOf = (item: number): number => (cells[4 * item]! + cells[4 * item + 2]!) / 2;
    let wishes = rough.map(({ x }) => x);
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      for (let at = items.length - 1; at >= 0; at--) {
        const { children, columns, rows } = items[at]!;
        cells.set([0, 0, columns - 1, rows - 1], 4 * at);
        if (children.length === 0) continue;
        wishes[at] = mean([wishes[at]!, ...children.map((child) => wishes[child]!)]);
        followFlows(wishes, pulls[at]!);
        if (!seatLanes(items, cells, at)) seatRows(problem, cells, at, tables[at]!, wishes);
      }
      wishes = items.map((item, at) => {
        const ends = item.links.flatMap((link) => [links[link]!.from, links[link]!.to]);
        return mean([at, ...ends.filter((end) => end !== at)].map(middleOf));
      });
    }
    return cells;
  };
}

const mean = (values: readonly number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** For each container, its pulls, firmest first. */
function pullsOf({ items, links }: Problem): Pull[][] {
  const found = items.map(() => new Map<string, Pull>());
  const add = ({ from, to, heading, firmness }: Link): void => {
    const holds = (outer: number, inner: number): boolean => inner >= outer && inner <= items[outer]!.last;
    if (!heading || holds(from, to) || holds(to, from)) return;
    let [a, b] = [from, to];
    while (!holds(items[a]!.parent, to)) a = items[a]!.parent;
    while (!holds(items[b]!.parent, from)) b = items[b]!.parent;
    const [first, second] = heading === 'up' || heading === 'left' ? [b, a] : [a, b];
    const level = isLevel(heading);
    const [known, key] = [found[items[a]!.parent]!, `${first} ${second} ${level}`];
    known.set(key, { first, second, level, firmness: firmness + (known.get(key)?.firmness ?? 0) });
  };
  links.forEach(add);
  return found.map((known) => [...known.values()].sort((a, b) => b.firmness - a.firmness));
}

/** Grants the pulls in turn, except those that would contradict an earlier one. */
function rowsOf(problem: Problem, siblings: readonly number[], pulls: readonly Pull[]): number[][] {
  const bands = new Map(siblings.map((item) => [item, bandOf(problem, item)]));
  /** How many rows, at least, each sibling lies below another. */
  const steps: (readonly [upper: number, lower: number, rows: number])[] = [];
  const reaches = (from: number, to: number): boolean => {
    const seen = new Set([from]);
    for (const item of seen) for (const [upper, lower] of steps) if (upper === item) seen.add(lower);
    return seen.has(to);
  };
  for (const { first, second, level, firmness } of pulls) {
    if (bands.get(first) !== bands.get(second) || firmness < LEAST_FIRMNESS || reaches(second, first)) continue;
    if (!level) steps.push([first, second, 1]);
    else if (!reaches(first, second)) steps.push([first, second, 0], [second, first, 0]);
  }

  const ranks = new Map(siblings.map((item) => [item, 0]));
  for (let changed = true; changed;) {
    changed = false;
    for (const [upper, lower, rows] of steps)
      if (ranks.get(lower)! < ranks.get(upper)! + rows) changed = !!ranks.set(lower, ranks.get(upper)! + rows);
  }
  const rows = new Map<number, number[]>();
  for (const item of siblings) {
    const below = steps.flatMap(([upper, lower, distance]) => (upper === item ? ranks.get(lower)! - distance : []));
    const key = 1000 * bands.get(item)! + (below.length > 0 ? Math.min(...below) : ranks.get(item)!);
    rows.set(key, [...(rows.get(key) ?? []), item]);
  }
  return [...rows].sort(([a], [b]) => a - b).map(([, row]) => row);
}

function followFlows(wishes: number[], pulls: readonly Pull[]): void {
  const flows = pulls.filter(({ level }) => level);
  for (let pass = 0; pass < flows.length; pass++)
    for (const { first, second } of flows)
      if (wishes[first]! > wishes[second]!) [wishes[first], wishes[second]] = [wishes[second]!, wishes[first]!];
}

/** Each row is packed, and centred on the others. */
function seatRows({ items }: Problem, cells: Cells, container: number, rows: number[][], wishes: number[]): void {
  const widthOf = (item: number): number => cells[4 * item + 2]! - cells[4 * item]! + 1;
  let [y, widest] = [0, 0];
  for (const row of rows) {
    const width = row.reduce((sum, item) => sum + widthOf(item), 0);
    let x = -(width >> 1);
    for (const item of row.sort((a, b) => wishes[a]! - wishes[b]!)) {
      moveInto(items, cells, item, { x, y });
      x += widthOf(item);
    }
    y = Math.max(...row.map((item) => cells[4 * item + 3]!)) + 1;
    widest = Math.max(widest, width);
  }
  cells.set([-(widest >> 1), 0, widest - (widest >> 1) - 1, y - 1], 4 * container);
}
