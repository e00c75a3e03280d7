import { expect } from 'chai';
import { contentOf } from '../../../../tests/support/invariants';
import { local } from '../../../../tests/support/local';
import { randomOperation, seededRandom } from '../../../../tests/support/random-edits';
import { ModelSnapshot } from './model-snapshot';

function following() {
  const kit = local();
  const snapshot = new ModelSnapshot(kit.model);
  kit.document.subscribe(({ type, patch }) => type === 'changed' && snapshot.noteCommitted(patch));
  return { ...kit, snapshot };
}

describe('a snapshot that nobody asks about', () => {
  it('holds nothing of records that came and went', async () => {
    const { model, submit, snapshot } = following();
    await submit({ kind: 'create-element', type: 'Node', name: 'Passing' });
    expect(snapshot.pinned.size).to.equal(1);
    await submit({ kind: 'delete-element', elementId: model.all('element').find(({ name }) => name === 'Passing').id });
    expect([snapshot.pinned.size, snapshot.patch()]).to.deep.equal([0, []]);
  });

  it('stays as it was, indexes too, through seeded edits, undos and redos', async () => {
    const { document, model, submit, snapshot } = following();
    const [content, elements, random] = [contentOf(model), [...model.ids('kind', 'element')], seededRandom(5)];
    for (let count = 0; count < 300; count++) {
      const luck = random();
      if (luck < 0.45) document.travel(luck < 0.3 ? 'undo' : 'redo');
      else await submit(randomOperation(model, random), { continueOnError: true });
      expect([...snapshot.ids('kind', 'element')]).to.have.members(elements);
    }
    expect(contentOf(snapshot)).to.deep.equal(content);
    while (document.travel('undo'));
    expect(snapshot.pinned.size).to.equal(0);
  });
});
