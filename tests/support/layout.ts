import { atOnce } from '@archloom/core/basics';
import { assess, layOut } from '@archloom/core/layout';
import { Random } from '../../server/core/layout/placement/random';
import { ModelStore, Transaction } from '@archloom/core/model';
import { buildScene } from '@archloom/core/scene';
import { interpret } from '@archloom/app/operations/interpret';
import { SlowWork } from '@archloom/app/workspace/slow-work';
import { viewBuilder } from './notation-sheet';

/** The model after `layout-view`, with the slow work done on this thread. */
export async function laidOut(model, params = {}) {
  const draft = new Transaction(model);
  const operation = { kind: 'layout-view', viewId: 'view', ...params };
  const run = (more) => interpret(draft, { operation: { ...operation, ...more }, seed: [1, 2, 3, 4] });
  try {
    run({});
  } catch (work) {
    if (!(work instanceof SlowWork)) throw work;
    run({ prepared: [await layOut(JSON.parse(work.input))] });
  }
  return new ModelStore([...draft.records()]);
}

/** How many faults of each kind the view has. */
export const faultsOf = (model, viewId = 'view') =>
  Object.fromEntries(
    atOnce(assess(buildScene(model, viewId))).findings.map(({ kind, offenders }) => [kind, offenders.length]),
  );

/** Each figure's box in view coordinates, by id. */
export const boxesOf = (model, viewId = 'view') =>
  Object.fromEntries(buildScene(model, viewId).figures.map(({ id, box }) => [id, box]));

export const routesOf = (model, viewId = 'view') =>
  Object.fromEntries(buildScene(model, viewId).connections.map(({ id, points }) => [id, points]));

const TYPES = ['BusinessProcess', 'ApplicationComponent', 'Node'];

/**
 * A connected view whose figures all lie in a heap. Each is tied to one of the `reach` before it, and the further lines
 * span as little. `layers` is how many layers the elements are drawn from, and `groups` how many containers there are.
 * In a `scattered` view every line joins two figures drawn at random, so it need not be connected; the share `local` of
 * them are within `reach` of each other.
 */
export function generatedView({
  seed = 1,
  boxes,
  lines,
  reach = boxes,
  layers = 1,
  groups = 0,
  scattered = false,
  local = 0,
  spread = false,
}) {
  const random = new Random(seed);
  const view = viewBuilder();
  const containers = [];
  const somewhere = () => (containers.length > 0 && random.below(3) > 0 ? { parent: random.pick(containers).id } : {});
  for (let at = 0; at < groups; at++)
    containers.push(
      view.figure('Group', [0, 0, 400, 140], { name: `Group ${'of things '.repeat(at % 4)}`, ...somewhere() }),
    );
  const figures = Array.from({ length: boxes }, (_, at) =>
    view.element(
      TYPES[random.below(layers)],
      `Element ${at}`,
      spread ? [200 * (at % 40), 120 * Math.floor(at / 40)] : [random.below(200), random.below(80)],
      somewhere(),
    ),
  );
  const joined = new Set();
  for (let next = 1; joined.size < lines; next++) {
    const from = scattered ? random.below(boxes) : next < boxes ? next : 1 + random.below(boxes - 1);
    const span = local > 0 && random.fraction() < local ? reach : boxes - 1;
    const to = scattered ? (from + 1 + random.below(span)) % boxes : from - 1 - random.below(Math.min(from, reach));
    const ends = local > 0 && random.below(2) ? [to, from] : [from, to];
    if (!joined.has(`${from} ${to}`)) view.relationship('AssociationRelationship', figures[ends[0]], figures[ends[1]]);
    joined.add(`${from} ${to}`);
  }
  return { ...view, figures, containers };
}
