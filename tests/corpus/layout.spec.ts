import { readModelFile } from '@archloom/app/formats/model-file';
import { encloses, overlaps } from '@archloom/core/model';
import { buildScene } from '@archloom/core/scene';
import { expect } from 'chai';
import { LAYOUT_SETS, measured, savedBy } from '../support/layout-scores';
import { loadModel } from '../support/model-files';

/** The most that is allowed, in pixels where it is no count. */
const CEILINGS = {
  reference: {
    route: { defects: 56, bends: 930, length: 200_000 },
    place: { defects: 107, bends: 1190, length: 320_000, area: 90e6 },
  },
  'other authors': {
    route: { defects: 24, bends: 208, length: 59_100 },
    place: { defects: 20, bends: 280, length: 90_000 },
  },
};

/** All that a layout must leave alone. */
async function meaningOf(file) {
  const { records } = await readModelFile(file);
  return [...records].map(({ id, kind, type, name, parent, concept, source, target }) =>
    [id, kind, type, name, parent, concept, source, target].join(),
  );
}

/** The pairs of boxes that overlap while neither is nested in the other, with the larger first. */
function overlapsAmong(nodes) {
  const parents = new Map(nodes.map(({ id, parent }) => [id, parent]));
  const isIn = (id, outer) => id !== undefined && (id === outer || isIn(parents.get(id), outer));
  return nodes
    .toSorted((a, b) => b.width * b.height - a.width * a.height)
    .flatMap((a, at, all) => all.slice(at + 1).flatMap((b) => (overlaps(a, b) ? [[a, b]] : [])))
    .filter(([a, b]) => !isIn(a.id, b.id) && !isIn(b.id, a.id));
}

/** No two figures overlap that were apart, and no element has left a group that it lay on. */
async function expectSameBackdrops(original, saved) {
  const models = [await loadModel(original), await loadModel(saved)];
  for (const { id: viewId, name } of models[0].all('view')) {
    const [before, after] = models.map((model) =>
      overlapsAmong(buildScene(model, viewId).figures.map(({ box, ...figure }) => ({ ...figure, ...box }))),
    );
    const keysOf = (pairs) => pairs.map(([a, b]) => [a.id, b.id].sort().join());
    expect(keysOf(before), name).to.include.members(keysOf(after));
    const lying = before.filter(([a, b]) => a.look.type === 'Group' && b.concept && encloses(a, b));
    expect(keysOf(after.filter(([a, b]) => encloses(a, b))), name).to.include.members(keysOf(lying));
  }
}

describe('layouts of real views', function () {
  this.timeout(300_000);

  for (const [set, files] of Object.entries(LAYOUT_SETS))
    for (const mode of ['route', 'place'])
      it(`${mode}s the views of the ${set} set, as Archi will draw them`, async () => {
        const saved = savedBy(['layout', '--all', '--mode', mode], files);
        const totals = measured(saved, ...(mode === 'route' ? ['--clean'] : []));
        expect(totals.views).to.be.above(25);
        expect(totals).to.include({ overlaps: 0, escapes: 0, diagonals: 0, detached: 0, reentries: 0 });
        for (const [name, most] of Object.entries({ sharedLength: 200, ...CEILINGS[set][mode] }))
          expect(totals[name], name).to.be.at.most(most);
        if (set === 'reference') expect(await meaningOf(saved[0])).to.eql(await meaningOf(files[0]));
      });

  it('keep the backdrops of every view if asked to', async () => {
    const files = Object.values(LAYOUT_SETS).flat();
    const saved = savedBy(['layout', '--all', '--keep-backdrops'], files);
    for (const [at, file] of files.entries()) await expectSameBackdrops(file, saved[at]);
  });
});
