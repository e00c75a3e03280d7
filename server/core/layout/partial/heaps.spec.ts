import { expect } from 'chai';
import { boxesOf, laidOut } from '../../../../tests/support/layout';
import { viewBuilder } from '../../../../tests/support/notation-sheet';
import { encloses, overlaps } from '../../model';
import { buildScene } from '../../scene';
import { asSeen } from '../backdrops/as-seen';
import { Nesting } from '../graph';
import { Random } from '../placement/random';

const TYPES = ['BusinessProcess', 'ApplicationComponent', 'Node'];
/** The kinds of figure to draw from, with `undefined` for an element. */
const SMALL = [...Array(7).fill(undefined), 'Note'];
const LARGE = [undefined, undefined, 'Group', 'Group', 'Group', 'Note', 'DiagramModelImage'];
const MODES = ['place', 'row', 'column', 'grid', 'space', 'fit'];

/** Figures of all sizes, dropped anywhere. Some are nested, and some of those stick out. */
function heap(random: Random) {
  const view = viewBuilder();
  const [figures, containers] = [[], []];
  const room = 300 + random.below(600);
  for (let left = 5 + random.below(25); left > 0; left--) {
    const parent = containers.length > 0 && random.below(2) ? random.pick(containers) : undefined;
    const isLarge = random.below(4) === 0;
    const [width, height] = isLarge
      ? [160 + random.below(240), 100 + random.below(160)]
      : [40 + random.below(130), 25 + random.below(50)];
    const corner = parent
      ? [parent.bounds.width - width, parent.bounds.height - height].map(
          (free) => random.below(Math.max(0, free) + 30) - 10,
        )
      : [random.below(room), random.below(0.7 * room)];
    const [box, fields] = [[...corner, width, height], parent ? { parent: parent.id } : {}];
    const name = 'Some words '.repeat(1 + random.below(3));
    const type = random.pick(isLarge ? LARGE : SMALL);
    const figure = type
      ? view.figure(type, box, { name, ...fields })
      : view.element(random.pick(TYPES), name, box, fields);
    if (figures.length > 0 && random.below(2)) view.line(random.pick(figures), figure);
    figures.push(figure);
    if (isLarge && (!type || type === 'Group')) containers.push(figure);
  }
  return { view, figures };
}

function request(random: Random, { view, figures }) {
  const mode = random.pick(MODES);
  const params = {
    mode,
    ...(random.below(3) === 0 && { spacing: 10 + random.below(80), padding: 8 + random.below(32) }),
  };
  const { parent } = random.pick<{ parent: string }>(figures);
  const scope = random.below(4);
  if (mode === 'place' && scope === 0) {
    const added = () => view.add({ kind: 'element', type: random.pick(TYPES), name: 'New', parent: view.folder }).id;
    return { ...params, addIds: Array.from({ length: 1 + random.below(4) }, added), containerId: parent };
  }
  const arranged =
    ['row', 'column', 'grid'].includes(mode) && random.below(2) ? { ...params, recursive: true } : params;
  if (scope === 0) return arranged;
  if (scope === 1 && parent !== 'view') return { ...arranged, containerId: parent };
  return { ...arranged, elementIds: Array.from({ length: 1 + random.below(4) }, () => random.pick(figures).id) };
}

/** The overlaps and escapes that are new. What lay on a backdrop counts as nested in it, and a matrix's lanes share figures. */
function harmDone(before, after): string[] {
  const [old, now] = [boxesOf(before), boxesOf(after)];
  const seen = new Nesting(asSeen(buildScene(before, 'view')).seen.nodes);
  const holds = (outer, inner) =>
    inner !== 'view' && (outer === inner || holds(outer, seen.get(inner)?.parent ?? after.get(inner).parent));
  const isLaneOf = (lane, figure) =>
    seen.get(lane)?.crossed &&
    Object.keys(old).some(
      (id) => seen.get(id)?.parent === seen.get(lane).parent && holds(id, figure) && overlaps(old[id], old[lane]),
    );
  return Object.keys(now).flatMap((id, at, ids) => {
    const { parent } = after.get(id);
    const escapes =
      parent !== 'view' && !encloses(now[parent], now[id]) && (!old[id] || encloses(old[parent], old[id]));
    const covered = ids
      .slice(0, at)
      .filter((other) => overlaps(now[id], now[other]) && !holds(id, other) && !holds(other, id))
      .filter((other) => !isLaneOf(id, other) && !isLaneOf(other, id))
      .filter((other) => !old[id] || !old[other] || !overlaps(old[id], old[other]));
    return [...(escapes ? [`${id} escapes`] : []), ...covered.map((other) => `${id} overlaps ${other}`)];
  });
}

describe('a partial layout of a heap', () => {
  it('makes no two figures overlap that did not, and lets no figure escape', async () => {
    for (let seed = 0; seed < 300; seed++) {
      const random = new Random(seed);
      const made = heap(random);
      const params = request(random, made);
      const before = made.view.model();
      expect(harmDone(before, await laidOut(before, params)), `seed ${seed}`).to.eql([]);
    }
  });

  it('does not take a newcomer to lie on what is in the corner of its container', async () => {
    const view = viewBuilder();
    const group = view.figure('Group', [0, 0, 600, 400], { name: 'Outer' });
    view.figure('Group', [4, 4, 300, 200], { name: 'Empty', parent: group.id });
    const added = view.add({ kind: 'element', type: 'Node', name: 'New', parent: view.folder }).id;
    const after = await laidOut(view.model(), { addIds: [added], containerId: group.id });
    expect(harmDone(view.model(), after)).to.eql([]);
  });
});
