import { atOnce } from '../../basics';
import { lineFaults, straightParts } from '../assessment/line-faults';
import { routeFaults } from '../assessment/route-faults';
import { lengthOf, strokesOf } from '../boxes';
import type { LayoutGraph } from '../graph';
import { PRICE } from './prices';

/** New routes that mend nothing are worth having only below this share of the old ones' cost. */
const WORTHWHILE = 0.9;

function inkOf({ edges }: LayoutGraph): number {
  return edges
    .flatMap(({ points }) => straightParts(points))
    .reduce((sum, part) => sum + lengthOf(part) + PRICE.bend, 0);
}

/** What a routed graph comes to at the router's own prices, and whether it has no crossing and no line through a box. */
export function routedCost(graph: LayoutGraph): { cost: number; flawless: boolean } {
  const faults = atOnce(lineFaults(graph)).filter(({ kind }) => kind === 'crossing' || kind === 'through').length;
  return { cost: inkOf(graph) + PRICE.crossing * faults, flawless: faults === 0 };
}

/** Whether new routes square up a line, leave fewer faults of some kind, or are clearly shorter and straighter. */
export function improves(before: LayoutGraph, after: LayoutGraph): boolean {
  const strokes = before.edges.flatMap(({ points }) => strokesOf(points));
  if (strokes.some(([from, to]) => Math.min(Math.abs(from.x - to.x), Math.abs(from.y - to.y)) > 0.5)) return true;
  if (inkOf(after) < WORTHWHILE * inkOf(before)) return true;
  const [old, left] = [atOnce(routeFaults(before)), atOnce(routeFaults(after))];
  const gains = new Map(old.map(({ kind }) => [kind, 0]));
  for (const { kind } of old) gains.set(kind, gains.get(kind)! + 1);
  for (const { kind } of left) gains.set(kind, (gains.get(kind) ?? 0) - 1);
  return [...gains.values()].some((gain) => gain > 0);
}
