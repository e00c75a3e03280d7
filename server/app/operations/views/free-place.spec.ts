import { expect } from 'chai';
import { local } from '../../../../tests/support/local';
import { seededRandom } from '../../../../tests/support/random-edits';

const FIGURES = ['f-crm', 'f-billing', 'f-seller', 'f-note'];

function operationOf(random) {
  const below = (most) => Math.floor(random() * most);
  const [viewObjectId, place] = [FIGURES[below(FIGURES.length)], { x: below(900), y: below(600) }];
  return [
    { kind: 'add-note-to-view', viewId: 'main', content: 'Free' },
    { kind: 'add-to-view', viewId: 'main', elementId: 'server', force: true, parentViewObjectId: 'f-group' },
    { kind: 'add-group-to-view', viewId: 'main', label: 'Round', ...place, width: 400, height: 300 },
    { kind: 'update-view-object', viewObjectId, ...place },
    { kind: 'update-view-object', viewObjectId, parentViewObjectId: below(2) ? 'f-group' : 'main' },
    { kind: 'update-view-object', viewObjectId, zOrder: 'front' },
  ][below(6)];
}

describe('free places', () => {
  it('are the same whether the figures come in one call or in many', async () => {
    for (let seed = 0; seed < 40; seed++) {
      const [together, apart, random] = [local(), local(), seededRandom(seed)];
      const operations = Array.from({ length: 25 }, () => operationOf(random));
      await together.submit(operations);
      for (const operation of operations) await apart.submit(operation);
      const [one, many] = [together, apart].map(({ model }) => model.descendants('main').map(({ bounds }) => bounds));
      expect(one, `seed ${seed}`).to.deep.equal(many);
    }
  });
});
