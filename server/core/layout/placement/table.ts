import { clamp } from '../../scene';
import { even, moved } from '../boxes';
import type { LayoutNode } from '../graph';
import type { Cells } from './board';
import { gapOf, isNested } from './habits';
import { insetsOf, roomForLabel, widthForTitle } from './pack';
import { PASSAGE } from './passages';
import type { Item, Problem } from './problem';

/** The width of a channel that one more line needs. */
const LANE = 13;

export interface Range {
  readonly start: number;
  readonly end: number;
}

/**
 * Turns cells into pixels, as a table does: each column and row as large as its content, each gap as its traffic. The
 * containers in `passages` get room for a line under their title.
 */
export function tabulate(problem: Problem, placed: Cells, passages?: ReadonlySet<string>): LayoutNode[] {
  const cells = withoutIdleCells(problem.items, placed);
  const [xs, ys] = [rangesOf(problem, cells, 0), rangesOf(problem, cells, 1, passages)];
  return problem.items.flatMap(({ node, block, widest, highest }, at): LayoutNode[] => {
    const [x, y] = [xs[at]!.start, ys[at]!.start];
    const box = { x, y, width: xs[at]!.end - x, height: ys[at]!.end - y };
    if (!block) return node ? [{ ...node, ...box }] : [];
    const [spareX, spareY] = [box.width - block.width, box.height - block.height];
    if (widest > 0) {
      const width = cells[4 * at + 2]! > cells[4 * at]! ? box.width : block.width;
      const height = highest > 0 && cells[4 * at + 3]! > cells[4 * at + 1]! ? box.height : block.height;
      return [{ ...node!, x: x + (box.width - width) / 2, y: y + (box.height - height) / 2, width, height }];
    }
    const nodes = block.nodes.map((inner) => moved(inner, x + Math.floor(spareX / 2), y + Math.floor(spareY / 2)));
    // A container lines up with its neighbours.
    if (node && nodes.length > 1) nodes[0] = { ...node, ...box };
    return nodes;
  });
}

/** Renumbers columns and rows from 0, leaving out those in which no box starts or ends. */
export function withoutIdleCells(items: readonly Item[], cells: Cells): Cells {
  const numbers = [0, 1].map((axis) => {
    const used = new Set(items.flatMap((_, at) => [cells[4 * at + axis]!, cells[4 * at + 2 + axis]!]));
    return new Map([...used].sort((a, b) => a - b).map((cell, number) => [cell, number]));
  });
  return cells.map((cell, at) => numbers[at & 1]!.get(cell)!);
}

/** The unseen container of lanes takes no room. */
function marginsOf(container: LayoutNode, axis: number, padding: number): [number, number] {
  return container.pool ? [0, 0] : insetsOf(container, axis === 0 ? 'x' : 'y', padding);
}

/** Where each item starts and ends along one axis. */
function rangesOf(problem: Problem, cells: Cells, axis: number, passages?: ReadonlySet<string>): Range[] {
  const { items, links, spacing } = problem;
  const first = (item: number): number => cells[4 * item + axis]!;
  const last = (item: number): number => cells[4 * item + 2 + axis]!;

  // How far each container reaches beyond its cells.
  const [before, after] = [items.map(() => 0), items.map(() => 0)];
  for (let at = items.length - 1; at > 0; at--) {
    const { children, node } = items[at]!;
    if (children.length === 0) continue;
    [before[at], after[at]] = marginsOf(node!, axis, even(spacing.padding));
    if (passages?.has(node!.id)) before[at]! += PASSAGE;
    before[at]! += Math.max(...children.map((child) => (first(child) === first(at) ? before[child]! : 0)));
    after[at]! += Math.max(...children.map((child) => (last(child) === last(at) ? after[child]! : 0)));
  }

  const traffic = trafficOf(problem, cells, axis);
  const gaps = traffic.map((lines) => Math.max(spacing.gap, 26 + LANE * lines));
  for (const { children } of items)
    for (const a of children)
      for (const b of children) {
        if (first(b) !== last(a) + 1 || Math.abs(gapOf(cells, 4 * a + 1 - axis, 4 * b + 1 - axis)) > 1) continue;
        const walls = after[a]! + before[b]!;
        const between = Math.max(0.75 * spacing.gap, 20 + LANE * traffic[last(a)]!);
        if (walls > 0) gaps[last(a)] = Math.max(gaps[last(a)]!, walls + between);
      }
  for (const { from, to, label } of links) {
    const [step, aside] = [axis, 1 - axis].map((k) => gapOf(cells, 4 * from + k, 4 * to + k));
    if (!label || Math.abs(step!) !== 1 || (aside !== 0 && axis === 0)) continue;
    const [a, b] = step! > 0 ? [from, to] : [to, from];
    const needed = roomForLabel(label, axis === 0 ? 'x' : 'y');
    gaps[last(a)] = Math.max(gaps[last(a)]!, after[a]! + before[b]! + needed);
  }

  // Each column is as narrow as it can be; what spans several shares out whatever they lack.
  const extents = gaps.map(() => 16);
  const needOf = ({ block, node }: Item, at: number): number => {
    if (block) return axis === 0 ? block.width : block.height;
    return node && axis === 0 ? widthForTitle(node) - before[at]! - after[at]! : 0;
  };
  for (const at of [...items.keys()].sort((a, b) => last(a) - first(a) - (last(b) - first(b)))) {
    let lack = needOf(items[at]!, at) + gaps[last(at)]!;
    for (let cell = first(at); cell <= last(at); cell++) lack -= extents[cell]! + gaps[cell]!;
    for (let cell = first(at); lack > 0 && cell <= last(at); cell++)
      extents[cell]! += lack / (last(at) - first(at) + 1);
  }

  const starts = [0];
  for (let cell = 0; cell < gaps.length; cell++) starts.push(starts[cell]! + even(extents[cell]!) + even(gaps[cell]!));
  const ranges = items.map((_, at) => ({
    start: starts[first(at)]! - before[at]!,
    end: starts[last(at)]! + even(extents[last(at)]!) + after[at]!,
  }));
  return clearOfOneAnother(problem, cells, axis, ranges);
}

/**
 * A container's border can reach past a narrow column into a sibling two or more cells away, or out of its own
 * container. This opens the table up wherever that has happened.
 */
function clearOfOneAnother({ items, spacing }: Problem, cells: Cells, axis: number, ranges: Range[]): Range[] {
  const open = (afterCell: number, by: number): void => {
    ranges = ranges.map(({ start, end }, at) => ({
      start: start + (cells[4 * at + axis]! > afterCell ? by : 0),
      end: end + (cells[4 * at + 2 + axis]! > afterCell ? by : 0),
    }));
  };
  const padding = even(spacing.padding);
  items.forEach(({ children, parent }, at) => {
    if (at === 0 || children.length === 0) return;
    const [first, last] = [cells[4 * at + axis]!, cells[4 * at + 2 + axis]!];
    for (const other of items[parent]!.children) {
      const step = gapOf(cells, 4 * at + axis, 4 * other + axis);
      const aside = Math.abs(gapOf(cells, 4 * at + 1 - axis, 4 * other + 1 - axis));
      const room = step > 0 ? ranges[other]!.start - ranges[at]!.end : ranges[at]!.start - ranges[other]!.end;
      if (step !== 0 && aside <= Math.abs(step) && room < padding) open(step > 0 ? last : first - 1, padding - room);
    }
    if (parent === 0) return;
    const [head, foot] = marginsOf(items[parent]!.node!, axis, padding);
    const [lackBefore, lackAfter] = [
      ranges[parent]!.start + head - ranges[at]!.start,
      ranges[at]!.end + foot - ranges[parent]!.end,
    ];
    if (lackBefore > 0) open(first - 1, lackBefore);
    if (lackAfter > 0) open(last, lackAfter);
  });
  return ranges;
}

/** For the gap after each column or row, how many lines will run along it side by side at its busiest point. */
function trafficOf({ items, links }: Problem, cells: Cells, axis: number): number[] {
  const [count, length] = [cells[2 + axis]! + 1, cells[3 - axis]! + 1];
  const loads = Array.from({ length: count }, () => new Float32Array(length));
  for (const { from, to, lines } of links) {
    const [step, run] = [axis, 1 - axis].map((k) => gapOf(cells, 4 * from + k, 4 * to + k)) as [number, number];
    if (run === 0 || isNested(from, to, items) || (step === 0 && Math.abs(run) === 1)) continue;
    const startOf = (k: number, gap: number): number =>
      gap === 0 ? Math.max(cells[4 * from + k]!, cells[4 * to + k]!) - 1 : cells[4 * (gap > 0 ? from : to) + 2 + k]!;
    const [firstGap, firstCell, choices] = [startOf(axis, step), startOf(1 - axis, run), Math.abs(step) || 2];
    for (let gap = firstGap; gap < firstGap + choices; gap++)
      for (let cell = firstCell; cell < firstCell + Math.abs(run); cell++)
        loads[clamp(gap, 0, count - 1)]![cell]! += lines / choices;
  }
  return loads.map((load) => Math.max(0, Math.max(...load) - 0.6));
}
