import { clamp } from '../../scene';
import type { Progress } from '../graph';
import { Annealer, type Schedule } from './annealer';
import type { Cells } from './board';
import { withFullLanes } from './pools';
import type { Item, Problem } from './problem';
import type { Random } from './random';
import { seat } from './seat';
import { Shuffle, type Cooling } from './shuffle';
import { skeletonOf } from './skeleton';
import { hasBands, inBands, stressStarts } from './stress-start';

/** Among so many, a move succeeds only if there are free cells near. */
const ROOM_FOR_MANY = 2.2;
/** Lines have far to go through deep bands, so with more figures than this the board is wider than high. */
const BANDED = { figures: 400, widest: 2.5 };
/** Draws containers together, with no regard to conflicts. Trials are for each item. */
const GATHERING: Schedule = { trials: 80, hot: 3, cold: 0.3, rough: true };
const WHOLE: Cooling = { hot: 1.3, cold: 0.1, share: 1 };
const SKELETON: Cooling = { hot: 1.3, cold: 0.3, share: 0.7 };
const POLISH: Cooling = { hot: 0.4, cold: 0.06, share: 0.3 };

/** Straightens lines, stretches hubs and closes holes, with all the moves that a small view gets. Trials are for each item. */
const FINISH: Schedule = { trials: 400, hot: 2, cold: 0.2, local: true };
/** With more items and links than this together, there is no time for that. */
const MOST_FINISHED = 900;

/** One placement of a view that is too large for several starts. */
export function searchLarge(problem: Problem, random: Random, progress?: Progress): Cells {
  const { items, links } = problem;
  if (items.length + links.length > MOST_FINISHED) return untangled(problem, random, progress);
  const cells = untangled(problem, random, (done) => progress?.(done / 2));
  return new Annealer(problem, random).run(fitted(items, cells), { ...FINISH, trials: FINISH.trials * items.length })
    .cells;
}

function untangled(problem: Problem, random: Random, progress?: Progress): Cells {
  const { items } = problem;
  if (items.some(({ parent }) => parent > 0)) {
    const unstretched = { ...problem, items: items.map((item) => ({ ...item, widest: 0, highest: 0 })) };
    const gathering = { ...GATHERING, trials: GATHERING.trials * items.length };
    const gathered = new Annealer(unstretched, random).run(startOf(problem, random), gathering);
    const cells = withFullLanes(items, gathered.cells);
    new Shuffle(problem, cells, random).run(WHOLE, progress);
    return cells;
  }
  const skeleton = skeletonOf(problem);
  const bare = startOf(skeleton.problem, random, clamp(items.length / BANDED.figures, 1, BANDED.widest));
  const shuffle = new Shuffle(skeleton.problem, bare, random);
  // Sorting a start into bands tears it apart. Without bands it is better than what this would make of it.
  if (hasBands(skeleton.problem)) shuffle.drawTogether();
  shuffle.run(SKELETON, progress);
  const cells = skeleton.fleshOut(bare);
  new Shuffle(problem, cells, random).run(POLISH);
  return cells;
}

/** Draws the view and each container in round its content, as a board expects. */
function fitted(items: readonly Item[], cells: Cells): Cells {
  for (let at = items.length - 1; at >= 0; at--) {
    const { children } = items[at]!;
    for (let side = 0; side < 4 && children.length > 0; side++)
      cells[4 * at + side] = (side < 2 ? Math.min : Math.max)(...children.map((child) => cells[4 * child + side]!));
  }
  return cells;
}

function startOf(problem: Problem, random: Random, bandedAspect = 1): Cells {
  const rough = stressStarts(problem, random)();
  const banded = inBands(problem, rough);
  return seat(problem.items, banded ?? rough, banded ? bandedAspect : 'kept', ROOM_FOR_MANY);
}
