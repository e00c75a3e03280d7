import { expect } from 'chai';
import { GetChange, PENDING_CHANGED, RejectChange, ReviewChange } from '@archloom/core/protocol';
import { AGENT } from '../../../../tests/support/local';
import { randomOperation, seededRandom } from '../../../../tests/support/random-edits';
import { PNG_BASE64 } from '../../../../tests/support/sample';
import { serve, stopServers } from '../../../../tests/support/served';
import { eventually } from '../../../../tests/support/waiting';
import { primitivesOf } from '../../export/pictures/picture-job';

async function gated() {
  const served = await serve({ approval: 'all' });
  const person = await served.connectPerson();
  const propose = async (tool, params) => (await served.agent.bulk([[tool, params]])).changeId;
  return { ...served, person, propose, review: (changeId) => person.ask(ReviewChange, { changeId }) };
}

describe('the review of a change', () => {
  afterEach(stopServers);

  it('gets a burst of proposals in a few lists, and a decision before its answer', async () => {
    const { person, open } = await gated();
    const latest = () => person.all(PENDING_CHANGED).at(-1).changes;
    for (let count = 0; count < 60; count++)
      await open.editing.submit([{ kind: 'create-element', type: 'Node', name: `N${count}` }], undefined, {
        author: AGENT,
      });
    await eventually(() => expect(latest()).to.have.length(60));
    expect(person.all(PENDING_CHANGED).length).to.be.below(60);
    await person.ask(RejectChange, { changeId: latest()[0].changeId });
    expect(latest()).to.have.length(59);
  });

  it('draws what a pending change would do today, and takes back nothing that was done since', async () => {
    const { person, propose, review } = await gated();
    const changeId = await propose('update-element', { id: 'crm', documentation: 'New' });
    await person.edit({ kind: 'update-element', id: 'crm', name: 'Hub' });
    expect(JSON.stringify((await review(changeId)).after))
      .to.include('Hub')
      .and.not.include('CRM');
  });

  it('shows at once what a pending change would overwrite that was written since, and still asks again', async () => {
    const { person, propose, review, open } = await gated();
    const changeId = await propose('update-element', { id: 'crm', name: 'Hub' });
    await person.edit({ kind: 'update-element', id: 'crm', documentation: 'Elsewhere' });
    expect(await review(changeId)).to.not.have.property('conflicts');
    await person.edit({ kind: 'update-element', id: 'crm', name: 'Mine' });
    for (const { card, conflicts } of [await review(changeId), await person.ask(GetChange, { changeId })]) {
      expect(card.rows[0].text).to.include('from "Mine" to "Hub"');
      expect(conflicts[0]).to.include({ field: 'name', current: '"Mine"', proposed: '"Hub"' });
    }
    expect(open.editing.pending.approve(changeId).result).to.equal('changed');
    expect(await review(changeId)).to.not.have.property('conflicts');
  });

  it('draws each side with its own picture, where a step put another under the same name', async () => {
    const { person, review, open, model } = await gated();
    const { outcomes } = await person.edit({ kind: 'add-image-to-model', imageData: PNG_BASE64 });
    const image = model.get(outcomes[0].id);
    await person.edit({ kind: 'add-image-to-view', viewId: 'main', imagePath: image.id });
    const replaced = { id: image.id, before: image, after: { ...image, base64: 'AAAA' } };
    const figure = model.get('f-group');
    open.document.absorb([replaced, { id: figure.id, before: figure, after: { ...figure, name: 'Other' } }], []);
    const { before, after, images } = await review(open.document.history.done.at(-1).changeId);
    expect([before, after].map((picture) => images[primitivesOf(picture, 'image')[0].id])).to.deep.equal(
      [PNG_BASE64, 'AAAA'].map((base64) => `data:image/png;base64,${base64}`),
    );
  });

  it('names things as they are called when the change is made', async () => {
    const { person, propose, review, open } = await gated();
    const changeId = await propose('add-to-view', { viewId: 'empty', elementId: 'server' });
    const rename = await propose('update-element', { id: 'server', name: 'Later' });
    const rows = async () =>
      [await review(changeId), await person.ask(GetChange, { changeId })].map(({ card }) => card.rows[0].text);
    const wanted = Array(2).fill('Add figure of Node "Server" on view "Empty"');
    expect(await rows()).to.deep.equal(wanted);
    for (const id of [changeId, rename]) open.editing.pending.approve(id);
    expect(await rows()).to.deep.equal(wanted);
  });

  it('says what is in the way, unless an earlier change removes that', async () => {
    const { person, propose, review } = await gated();
    await propose('delete-element', { elementId: 'server' });
    const again = await propose('create-element', { type: 'Node', name: 'Server' });
    expect(await review(again)).to.not.have.property('obstacle');
    const drawing = await propose('add-to-view', { viewId: 'empty', elementId: 'crm' });
    await person.edit({ kind: 'delete-view', viewId: 'empty' });
    const { obstacle, views } = await review(drawing);
    expect([obstacle.includes('empty'), views]).to.deep.equal([true, []]);
  });

  it('has a picture for every view that it offers, whatever was approved, undone or edited meanwhile', async () => {
    for (let seed = 0; seed < 3; seed++) {
      const [{ open, person, review }, random] = [await gated(), seededRandom(seed)];
      const { editing, document } = open;
      for (let count = 0; count < 80; count++) {
        const [luck, [first]] = [random(), editing.pending.cards()];
        if (luck < 0.6)
          await editing.submit([randomOperation(editing.pending.model, random)], 'main', {
            author: AGENT,
            continueOnError: true,
          });
        else if (luck < 0.8) await person.edit(randomOperation(document.model, random));
        else if (luck < 0.9) document.travel('undo');
        else if (first) editing.pending.approve(first.changeId);
      }
      expect(editing.pending.size).to.be.above(0);
      for (const { changeId } of [...editing.pending.cards(), ...document.history.done, ...document.history.undone]) {
        const { views, before, after } = await review(changeId);
        expect(!!(before ?? after), `seed ${seed}`).to.equal(views.length > 0);
      }
    }
  });
});
