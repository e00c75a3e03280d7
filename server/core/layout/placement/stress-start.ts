import type { Point } from '../../model';
import { bandOf, type Problem } from './problem';
import type { Random } from './random';

/** Each item is compared with its neighbourhood, and with this many items further off. */
const PIVOTS = 40;
const NEIGHBOURHOOD = 2;
const SWEEPS = 14;
const TURNS = 12;

/** Rough positions in which distances follow those in the graph, found by stochastic gradient descent on stress. */
export function stressStarts(problem: Problem, random: Random): () => Point[] {
  const count = problem.items.length;
  const terms = termsOf(problem, random);
  const furthest = terms.reduce((most, { distance }) => Math.max(most, distance), 1);
  return () => {
    const xs = Float64Array.from({ length: count }, () => random.fraction() * furthest);
    const ys = Float64Array.from({ length: count }, () => random.fraction() * furthest);
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      const rate = furthest ** 2 * (0.1 / furthest ** 2) ** (sweep / (SWEEPS - 1));
      for (let at = terms.length - 1; at >= 0; at--) {
        const chosen = random.below(at + 1);
        const term = terms[chosen]!;
        terms[chosen] = terms[at]!;
        terms[at] = term;
        const { a, b, distance, weight, mutual } = term;
        const dx = xs[a]! - xs[b]!;
        const dy = ys[a]! - ys[b]!;
        const actual = Math.sqrt(dx * dx + dy * dy) || 1e-6;
        const pull = (Math.min(1, rate * weight) * (actual - distance)) / actual / 2;
        xs[a]! -= pull * dx;
        ys[a]! -= pull * dy;
        if (!mutual) continue;
        xs[b]! += pull * dx;
        ys[b]! += pull * dy;
      }
    }
    return turnedToHabits(
      problem,
      Array.from(xs, (x, at) => ({ x, y: ys[at]! })),
    );
  };
}

export function hasBands(problem: Problem): boolean {
  return new Set(problem.items.map((_, at) => bandOf(problem, at)).slice(1)).size > 1;
}

/** The points with each layer below the one before; undefined if there is only one. */
export function inBands(problem: Problem, points: readonly Point[]): Point[] | undefined {
  if (!hasBands(problem)) return undefined;
  const height = 2 * Math.max(...points.map(({ y }) => Math.abs(y))) + 1;
  return points.map(({ x, y }, at) => ({ x, y: y + 2 * height * bandOf(problem, at) }));
}

interface Term {
  readonly a: number;
  readonly b: number;
  readonly distance: number;
  readonly weight: number;
  readonly mutual: boolean;
}

function termsOf({ items, links }: Problem, random: Random): Term[] {
  const neighbours = items.map(({ parent, children }, at) =>
    at === 0 ? [] : parent > 0 ? [parent, ...children] : [...children],
  );
  for (const { from, to } of links) {
    neighbours[from]!.push(to);
    neighbours[to]!.push(from);
  }
  const [count, apart] = [items.length - 1, Math.sqrt(items.length)];
  const terms: Term[] = [];
  for (let b = 1; b <= count; b++) {
    const isPivot = count <= PIVOTS || random.below(count) < PIVOTS;
    const distances = new Map([[b, 0]]);
    for (const [item, distance] of distances) {
      if (!isPivot && (distance === NEIGHBOURHOOD || distances.size > PIVOTS)) break;
      for (const next of neighbours[item]!) if (!distances.has(next)) distances.set(next, distance + 1);
    }
    for (const a of isPivot ? items.keys() : distances.keys()) {
      const distance = distances.get(a) ?? apart;
      const mutual = count <= PIVOTS || distance <= NEIGHBOURHOOD;
      const weight = (mutual ? 1 : count / PIVOTS / 2) / distance ** 2;
      if (mutual ? a > b : a > 0) terms.push({ a, b, distance, weight, mutual });
    }
  }
  return terms;
}

/** Turns and reflects the points so that most links run the way they would like to, or else so that they lie flat. */
function turnedToHabits({ links }: Problem, points: readonly Point[]): Point[] {
  const turn = ({ x, y }: Point, step: number): Point => {
    const angle = (2 * Math.PI * step) / TURNS;
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    return { x: (x * cos - y * sin) * (step < TURNS ? 1 : -1), y: x * sin + y * cos };
  };
  const [rightward, downward] = [
    { x: 0, y: 0 },
    { x: 0, y: 0 },
  ];
  for (const { from, to, heading, firmness } of links) {
    if (!heading) continue;
    const sum = heading === 'up' || heading === 'down' ? downward : rightward;
    const weight = heading === 'up' || heading === 'left' ? -firmness : firmness;
    sum.x += weight * (points[to]!.x - points[from]!.x);
    sum.y += weight * (points[to]!.y - points[from]!.y);
  }
  const heightAt = (step: number): number => {
    const ys = points.map((point) => turn(point, step).y);
    return Math.max(...ys) - Math.min(...ys);
  };
  const merits = Array.from(
    { length: 2 * TURNS },
    (_, step) => turn(rightward, step).x + turn(downward, step).y - heightAt(step) / 100,
  );
  const best = merits.indexOf(Math.max(...merits));
  return points.map((point) => turn(point, best));
}
