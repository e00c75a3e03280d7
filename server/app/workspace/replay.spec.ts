import { describe as inWords } from '@archloom/core/model';
import { expect } from 'chai';
import { AGENT, local } from '../../../tests/support/local';
import { travelAsAgent } from './undo';

const rename = (id, name) => ({ kind: 'update-element', id, name });
const create = (name) => ({ kind: 'create-element', type: 'Node', name });
const flow = (sourceId, targetId) => ({ kind: 'create-relationship', type: 'flow', sourceId, targetId });
const shown = (model, viewId) => model.descendants(viewId).map((drawn) => inWords(model, drawn));

describe('operations that run again on a model that has moved on', () => {
  const gated = () => {
    const kit = local({ approval: 'all' });
    const { pending } = kit.editing;
    const approve = ({ changeId }) => {
      const { result } = pending.approve(changeId);
      return result === 'changed' ? `${result}, ${pending.approve(changeId).result}` : result;
    };
    return { ...kit, approve, propose: (operation) => kit.submit(operation, { author: AGENT }) };
  };

  it('give each copy of a figure the id that it had', async () => {
    const { editing, model, submit, propose, approve } = gated();
    const clone = await propose({ kind: 'clone-view', sourceViewId: 'main', newName: 'Copy' });
    const copy = editing.pending.model.descendants(clone.outcomes[0].id).find(({ concept }) => concept === 'crm');
    const renaming = await submit(
      { kind: 'applyLabelEdit', labelId: copy.id, text: 'Hub' },
      { author: AGENT, viewId: copy.view },
    );
    await submit({ kind: 'remove-from-view', viewId: 'main', viewObjectId: 'f-seller' });
    expect(approve(clone)).to.equal('changed, approved');
    expect(model.get(copy.id).concept).to.equal('crm');
    expect([approve(renaming), model.get('crm').name]).to.deep.equal(['approved', 'Hub']);
  });

  for (const [what, meanwhile, result, lost] of [
    ['gained a neighbour', flow('legacy', 'crm'), 'approved', 0],
    ['lost one', { kind: 'delete-element', elementId: 'order' }, 'changed, approved', 2],
    ['lost a relationship', { kind: 'delete-relationship', relationshipId: 'crm-billing' }, 'changed, approved', 2],
  ])
    it(`keep a generated view whose focus has ${what}`, async () => {
      const { editing, model, submit, propose, approve } = gated();
      const made = await propose({ kind: 'generate-view', name: 'Around', focusId: 'crm' });
      const [{ id }] = made.outcomes;
      const planned = editing.pending.model.descendants(id);
      await submit(meanwhile);
      expect(approve(made)).to.equal(result);
      expect(shown(model, id)).to.have.length(planned.length - lost);
      for (const { id: drawnId, bounds, concept } of model.descendants(id))
        expect(planned.find((old) => old.id === drawnId)).to.deep.include({ concept, ...(bounds && { bounds }) });
    });

  it('lay out what is left of a view', async () => {
    const { submit, propose, approve } = gated();
    const layout = await propose({ kind: 'layout-view', viewId: 'main' });
    await submit({ kind: 'remove-from-view', viewId: 'main', viewObjectId: 'f-billing' });
    expect(approve(layout)).to.equal('changed, approved');
  });

  for (const [ours, theirs, words] of [
    [rename('billing', 'Ledger'), rename('billing', 'Invoices'), /"Invoices".*"Ledger"/],
    [{ kind: 'delete-element', elementId: 'billing' }, flow('legacy', 'billing'), /also remove Flow "Legacy CRM"/],
    [rename('billing', 'Ledger'), { kind: 'update-element', id: 'billing', documentation: 'More' }],
  ])
    it(`${words ? 'refuse once to commit' : 'commit'} a batch's ${ours.kind} after ${JSON.stringify(theirs)}`, async () => {
      const { editing, submit } = local();
      const batch = editing.beginBatch(AGENT, undefined);
      await submit(ours, { author: AGENT, batch });
      await submit(theirs);
      if (words) expect(() => editing.commitBatch(batch)).to.throw(words);
      expect(editing.commitBatch(batch).state).to.equal('applied');
    });

  it('count an undo that was approved out of turn as an undo', async () => {
    const kit = gated();
    const { model, propose, approve } = kit;
    const travel = (direction) => travelAsAgent(kit, direction, 1, { author: AGENT }, () => true);
    const nodes = () =>
      model
        .all('element')
        .flatMap(({ name }) => (name.length === 1 ? name : []))
        .sort()
        .join('');
    for (const name of 'ABC') approve(await propose(create(name)));
    const [first, second] = [await travel('undo'), await travel('undo')];
    for (const undo of [second, first]) approve(undo);
    const states = [nodes()];
    for (const direction of ['redo', 'redo', 'undo', 'undo', 'undo']) {
      approve(await travel(direction));
      states.push(nodes());
    }
    expect(states).to.deep.equal(['A', 'AC', 'ABC', 'AB', 'A', '']);
  });

  it('redo no undo that other work has followed', async () => {
    const kit = gated();
    const { propose, approve } = kit;
    const travel = (direction) => travelAsAgent(kit, direction, 1, { author: AGENT }, () => true);
    approve(await propose(create('A')));
    const undo = await travel('undo');
    for (const change of [await propose(create('B')), undo, await propose(create('C'))]) approve(change);
    for (const direction of ['undo', 'undo']) approve(await travel(direction));
    const redo = await travel('redo');
    expect([redo.steps, approve(redo)]).to.deep.equal([['Add Node "B".'], 'approved']);
    expect((await travel('redo').catch((error) => error)).message).to.equal('There is nothing to redo.');
  });

  it('fail, and leave the model readable, if they have come to need a layout', async () => {
    const { editing, submit, approve } = gated();
    const operations = (name) => [create(name), { kind: 'layout-view', viewId: 'main', addIds: ['crm'] }];
    const change = await submit(operations('A'), { author: AGENT });
    const batch = editing.beginBatch(AGENT, undefined);
    await submit(operations('B'), { author: AGENT, batch });
    await submit({ kind: 'deleteElement', elementIds: ['f-crm'] });
    expect([batch.model.get('f-crm'), batch.failures.length, approve(change)]).to.deep.equal([undefined, 1, 'blocked']);
    expect(() => editing.commitBatch(batch)).to.throw('needs a new layout');
  });

  it('commit a batch that builds on newer work which it has seen', async () => {
    const { editing, submit } = local();
    const batch = editing.beginBatch(AGENT, undefined);
    const document = (documentation) => ({ kind: 'update-element', id: 'crm', documentation });
    await submit(rename('crm', 'Hub'), { author: AGENT, batch });
    await submit(document('One.'));
    await submit(document('One. Two.'), { author: AGENT, batch });
    await submit(rename('crm', 'Portal'), { author: AGENT, batch });
    expect(editing.commitBatch(batch).state).to.equal('applied');
  });

  it('replay a request that was approved with no effect, or that its own batch set back', async () => {
    const { editing, submit, approve } = gated();
    const send = (operation, batch) => submit(operation, { author: AGENT, requestKey: operation.kind, batch });
    const [needed, renaming] = [{ ...create('A'), kind: 'get-or-create-element' }, rename('crm', 'Hub')];
    const first = await send(needed);
    await submit(create('A'));
    approve(first);
    const batch = editing.beginBatch(AGENT, undefined);
    await send(renaming, batch);
    await submit([rename('crm', 'CRM'), create('B')], { author: AGENT, batch });
    approve(editing.commitBatch(batch));
    for (const operation of [needed, renaming]) expect(await send(operation)).to.include({ replayed: true });
  });
});
