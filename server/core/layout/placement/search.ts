import type { Progress } from '../graph';
import { Annealer, type Candidate, type Schedule } from './annealer';
import type { Cells } from './board';
import { layeredStart } from './layered-start';
import { type Problem } from './problem';
import { Random } from './random';
import { rankedStarts } from './ranked-start';
import { searchLarge } from './search-large';
import { seat } from './seat';
import { inBands, stressStarts } from './stress-start';

/** A knockout: every start runs the heats, and the best two go on. Trials are for each item of a view of 16. */
const HEATS: Schedule = { trials: 18, hot: 0.6, cold: 0.25 };
const SEMI_FINAL: Schedule = { trials: 34, hot: 0.7, cold: 0.25 };
const FINAL: Schedule = { trials: 105, hot: 0.7, cold: 0.18 };
const [STARTS, FINALISTS] = [4, 2];
/** A finalist that costs more than this many times as much as the first is unlikely to catch up. */
const WITHIN_REACH = 1.07;
/** With more items or links than this, one long search does better than a knockout. A direction needs ELK's start for longer. */
const LARGE = { items: 150, links: 90, directedLinks: 180 };

const byCost = (a: Candidate, b: Candidate): number => a.cost - b.cost;

/** Placements, the most promising first. The effort is a count of trials, so the result never depends on the clock. */
export async function* search(problem: Problem, progress?: Progress): AsyncGenerator<Cells, void> {
  const random = new Random(1);
  const count = problem.items.length - 1;
  if (count > LARGE.items || problem.links.length > (problem.directed ? LARGE.directedLinks : LARGE.links)) {
    yield searchLarge(problem, random, progress);
    return;
  }

  const start = stressStarts(problem, random);
  const annealer = new Annealer(problem, random);
  const effort = count * Math.min(1.5, Math.sqrt(count / 16));
  const run = (cells: Cells, schedule: Schedule): Candidate =>
    annealer.run(cells, { ...schedule, trials: schedule.trials * effort });
  const ranked = rankedStarts(problem);
  const starts = Array.from({ length: STARTS }, start).map((points, at) =>
    at >= STARTS / 2 && !problem.directed
      ? ranked(points)
      : seat(problem.items, (at % 2 === 0 && inBands(problem, points)) || points),
  );
  if (problem.directed) starts.push(seat(problem.items, await layeredStart(problem)));
  const field = starts.map((cells, at) => {
    progress?.(at / (3 * starts.length));
    return run(cells, HEATS);
  });
  const best = field.sort(byCost).slice(0, FINALISTS);
  const finalists = best.map(({ cells }) => run(cells, SEMI_FINAL)).sort(byCost);
  progress?.(0.6);
  const bar = finalists[0]!.cost * WITHIN_REACH;
  for (const { cells } of finalists.filter(({ cost }) => cost <= bar)) yield run(cells, FINAL).cells;
}
