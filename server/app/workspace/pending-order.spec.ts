import { expect } from 'chai';
import { AGENT, local } from '../../../tests/support/local';
import { randomOperation, seededRandom } from '../../../tests/support/random-edits';

const recordsOf = (model) =>
  Object.fromEntries([...model.records()].map(({ order, ...record }) => [record.id, record]));
const CLEAR = { kind: 'clear-view', viewId: 'main' };

function gated(approval) {
  const kit = local({ approval });
  return { ...kit, pending: kit.editing.pending, propose: (operation) => kit.submit(operation, { author: AGENT }) };
}

describe('the order of pending changes', () => {
  it('holds a change that needs an earlier removal until that is approved', async () => {
    for (const [removal, addition] of [
      [
        { kind: 'delete-element', elementId: 'server' },
        { kind: 'create-element', type: 'Node', name: 'Server' },
      ],
      [
        { kind: 'delete-relationship', relationshipId: 'crm-customer' },
        { kind: 'create-relationship', type: 'access', accessType: 'readwrite', sourceId: 'crm', targetId: 'customer' },
      ],
    ]) {
      const { pending, propose, model } = gated('all');
      const first = await propose(removal);
      await propose({ kind: 'update-element', id: 'order', name: 'Sell' });
      const second = await propose(addition);
      expect(await pending.approveSafe())
        .to.have.nested.property('[0].reason')
        .that.includes(first.changeId);
      expect(pending.cards().at(-1).dependsOn).to.deep.equal([first.changeId]);
      pending.approve(first.changeId);
      expect(pending.cards().at(-1).dependsOn).to.deep.equal([]);
      expect(pending.approve(second.changeId).result).to.equal('approved');
      expect(model.get(second.outcomes[0].id)).to.not.equal(undefined);
    }
  });

  it('drops with a rejected change what draws its new ends, or removes what it emptied', async () => {
    for (const later of [
      { kind: 'delete-element', elementId: 'crm' },
      { kind: 'clone-view', sourceViewId: 'main', newName: 'Copy' },
    ]) {
      const { pending, propose } = gated('all');
      const first = await propose({
        kind: 'retarget-relationship',
        relationshipId: 'crm-customer',
        sourceId: 'billing',
      });
      await propose(later);
      expect(pending.cards()[1].dependsOn, later.kind).to.deep.equal([first.changeId]);
      expect(pending.reject(first.changeId).map(({ result }) => result)).to.deep.equal(['rejected', 'dropped']);
    }
  });

  it('keeps the removal of a neighbour when one removal is rejected', async () => {
    const { pending, propose } = gated('all');
    const { changeId } = await propose({ kind: 'delete-element', elementId: 'billing' });
    await propose({ kind: 'delete-element', elementId: 'crm' });
    expect(pending.reject(changeId)).to.have.length(1);
  });

  it('does not let a new drawing pass the clearing of its view', async () => {
    const { pending, propose, model } = gated('destructive');
    await propose(CLEAR);
    const drawn = await propose({ kind: 'add-to-view', viewId: 'main', elementId: 'server', x: 2000, y: 2000 });
    const elsewhere = await propose({ kind: 'add-to-view', viewId: 'empty', elementId: 'server' });
    expect([drawn.state, elsewhere.state, await pending.approveSafe()]).to.deep.equal(['pending', 'applied', []]);
    for (const { changeId } of pending.cards()) expect(pending.approve(changeId).result).to.equal('approved');
    expect(model.children('main').map(({ concept }) => concept)).to.deep.equal(['server']);
  });

  for (const approval of ['all', 'destructive'])
    it(`gives what no gate gives, in mode ${approval}, if the safe changes are approved first`, async () => {
      for (let seed = 0; seed < 160; seed++) {
        const [{ pending, submit, model }, free, random] = [gated(approval), local(), seededRandom(seed)];
        for (let count = 0; count < 14; count++) {
          const operation = random() < 0.04 ? CLEAR : randomOperation(pending.model, random);
          await submit(operation, { author: AGENT, continueOnError: true });
          await free.submit(operation, { continueOnError: true });
        }
        await pending.approveSafe();
        for (const { changeId } of pending.cards())
          expect(pending.approve(changeId).result, `seed ${seed}`).to.equal('approved');
        expect(recordsOf(model), `seed ${seed}`).to.deep.equal(recordsOf(free.model));
      }
    });
});
