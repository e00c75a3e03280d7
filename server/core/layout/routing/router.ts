import { encloses, type Point } from '../../model';
import { clamp } from '../../scene';
import { endOf, gapBetween, spatialIndex } from '../boxes';
import { isOpen, Nesting, type LayoutNode, type Progress } from '../graph';
import { Grid } from './grid';
import { PRICE } from './prices';
import { Search, type Effort, type Request } from './search';
import type { Wire } from './tracks';

interface Line extends Request {
  readonly wire: Wire;
  cells: readonly number[];
}

const ROUNDS = 4;
/** The most lines that are taken up together to untangle one. */
const MOST_RIPPED = 5;
/** The search work after which routes are no longer improved: a base, and a share for each line. */
const WORK = { base: 250_000, perLine: 2500 } as const;
/** With more lines than this, each is routed on its own, and in haste. */
const MANY_LINES = 250;
/** Among so few, a line is easy to follow round a detour. */
const FEW_LINES = 15;
const THOROUGH: Effort = { greedFor: () => 8, reach: 400, crossingPrice: PRICE.crossing };
/** Where figures were not placed for their lines, the way round a crossing is often the way round the view. */
const DIRECT: Effort = { ...THOROUGH, greedFor: () => 9, crossingPrice: 260 };
/** A long line in such a view will cross many whichever way it goes. */
const HASTY: Effort = { greedFor: (span) => Math.min(48, 11 + Math.floor(span / 100)), reach: 130, crossingPrice: 320 };

/** Finds for each wire an orthogonal route that is short, has few bends and crosses little. */
export function findRoutes(
  nodes: readonly LayoutNode[],
  wires: readonly Wire[],
  fixed: readonly (readonly Point[])[],
  aligned: boolean,
  progress?: Progress,
): Map<Wire, Point[]> {
  const grid = new Grid(nodes, wires, fixed);
  // Lanes hold their figures, whatever the lines need.
  const isPlacedForLines = aligned && !nodes.some(isOpen);
  const search = new Search(
    grid,
    wires.length > MANY_LINES ? HASTY : isPlacedForLines || wires.length <= FEW_LINES ? THOROUGH : DIRECT,
  );
  const lines = linesOf(nodes, wires).sort((a, b) => difficultyOf(a) - difficultyOf(b));

  lines.forEach((line, at) => {
    line.cells = search.find(line)!.cells;
    grid.mark(line.cells, 1);
    progress?.(at / lines.length);
  });

  const budget = WORK.base + WORK.perLine * lines.length;
  const rounds = lines.length > MANY_LINES ? 0 : ROUNDS;
  // The first lines were routed blind to the later ones.
  if (rounds === 0) for (const line of lines) if (search.work <= budget) reroute([line], grid, search);
  const tried = new Set<string>();
  for (let round = 0, improved = true; improved && round < rounds; round++) {
    improved = false;
    for (const line of lines) {
      if (search.work > budget) break;
      const rivals = rivalsOf(line, lines, grid);
      const turns = cornersOf(line.cells).length - 2;
      if (rivals.length === 0 && turns < 2) continue;
      const group = [line, ...(rivals.length > 0 ? rivals : neighboursOf(line, lines)).slice(0, MOST_RIPPED - 1)];
      const situation = group.map(({ cells }) => cornersOf(cells).join()).join(' ');
      if (tried.has(situation)) continue;
      tried.add(situation);
      if (reroute(group, grid, search)) improved = true;
    }
  }
  return new Map(lines.map((line) => [line.wire, pointsOf(line, grid)]));
}

/** A line may run in the containers of its ends, in any box that an end merely lies on, and over lanes. */
function linesOf(nodes: readonly LayoutNode[], wires: readonly Wire[]): Line[] {
  const nesting = new Nesting(nodes);
  const owners = new Map(nodes.map((node, at) => [node, at + 1]));
  const touching = spatialIndex(nodes, (node) => node);
  const around = (end: LayoutNode): LayoutNode[] => [
    ...nesting.lineage(end.id),
    ...touching(end).filter((node) => encloses(node, end)),
  ];
  const open = nodes.filter(isOpen);
  return wires.map((wire) => {
    // The search starts at the smaller end, so that it starts inside when one end holds the other.
    const turned = wire.source.width * wire.source.height > wire.target.width * wire.target.height;
    const [source, target] = turned ? [wire.target, wire.source] : [wire.source, wire.target];
    const passable = [...around(source), ...around(target), ...open].map((node) => owners.get(node)!);
    return { wire, source, target, passable, cells: [] };
  });
}

/** Straight and short lines have the least choice, so they go first; loops fit anywhere. */
function difficultyOf({ source, target }: Line): number {
  if (source === target) return Number.MAX_SAFE_INTEGER;
  const [dx, dy] = [gapBetween(source, target, 'x'), gapBetween(source, target, 'y')];
  return Math.max(0, dx) + Math.max(0, dy) + (dx > -8 && dy > -8 ? 150 : 0);
}

/** The lines that this one crosses or shares a track with. */
function rivalsOf(line: Line, lines: readonly Line[], grid: Grid): Line[] {
  grid.mark(line.cells, -1);
  const contested = new Set(line.cells.filter((cell) => grid.passing[2 * cell]! + grid.passing[2 * cell + 1]! > 0));
  grid.mark(line.cells, 1);
  if (contested.size === 0) return [];
  return lines.filter((other) => other !== line && other.cells.some((cell) => contested.has(cell)));
}

/** The bent lines with an end in common, which may be what forces this one round. */
function neighboursOf(line: Line, lines: readonly Line[]): Line[] {
  const ends = [line.source, line.target];
  return lines.filter(
    (other) =>
      other !== line &&
      (ends.includes(other.source) || ends.includes(other.target)) &&
      cornersOf(other.cells).length > 2,
  );
}

/** Takes the lines up and routes them again in this order. Keeps the result only if it is cheaper in all. */
function reroute(group: readonly Line[], grid: Grid, search: Search): boolean {
  // What the group pays now, less the least that the lines still to come will need.
  let allowance = -1;
  for (const line of group) {
    grid.mark(line.cells, -1);
    allowance += search.priceOf(line, line.cells) - search.leastPriceOf(line);
  }
  const found: (readonly number[])[] = [];
  for (const line of group) {
    allowance += search.leastPriceOf(line);
    const path = search.find(line, allowance);
    if (!path) break;
    allowance -= path.cost;
    found.push(path.cells);
    grid.mark(path.cells, 1);
  }
  if (found.length === group.length) {
    group.forEach((line, at) => (line.cells = found[at]!));
    return true;
  }
  for (const cells of found) grid.mark(cells, -1);
  for (const line of group) grid.mark(line.cells, 1);
  return false;
}

function cornersOf(cells: readonly number[]): number[] {
  return cells.filter(
    (cell, at) => at === 0 || at === cells.length - 1 || cell - cells[at - 1]! !== cells[at + 1]! - cell,
  );
}

function pointsOf({ wire, source, target, cells }: Line, grid: Grid): Point[] {
  const onBorder = (box: LayoutNode, outside: number): Point => {
    const { x, y } = grid.pointOf(outside);
    return { x: clamp(x, box.x, endOf(box, 'x')), y: clamp(y, box.y, endOf(box, 'y')) };
  };
  const bends = cornersOf(cells)
    .slice(1, -1)
    .map((cell) => grid.pointOf(cell));
  const points = [onBorder(source, cells[1]!), ...bends, onBorder(target, cells.at(-2)!)];
  return source === wire.source ? points : points.reverse();
}
