import { expect } from 'chai';
import { readFileSync, writeFileSync } from 'node:fs';
import { storeOf, violations, xmlOf } from '../../../../tests/support/invariants';
import { AGENT, local, PERSON } from '../../../../tests/support/local';
import { closeAll, onDisk, refused } from '../../../../tests/support/on-disk';
import { seededRandom } from '../../../../tests/support/random-edits';
import { SAMPLE_XML } from '../../../../tests/support/sample';
import { hashOfBytes } from '../../hash';
import { travelAsAgent } from '../undo';
import { JournalFile } from './journal-file';

const create = (name, type = 'Node') => ({ kind: 'create-element', type, name });
const afterId = (id) => new RegExp(`(?<=id="${id}"[^>]*/>)`);
const CLERK_ACTOR = '<element xsi:type="archimate:BusinessActor" name="New" id="new"/>';
const WITH_TWIN = SAMPLE_XML.replace(afterId('server'), '<element xsi:type="archimate:Node" name="Twin" id="server"/>');
const named = ({ model }, name) => model.all('element').filter((element) => element.name === name);

describe('a change to the file while no server runs', () => {
  afterEach(closeAll);

  for (const [what, operation, place, addition] of [
    [
      'relates to an element that has another type here',
      { kind: 'change-element-type', changes: [{ elementId: 'clerk', type: 'Goal' }], invalidRelationships: 'delete' },
      afterId('server-crm'),
      '<element xsi:type="archimate:ServingRelationship" id="new" source="crm" target="clerk"/>',
    ],
    [
      'draws a relationship that has another end here',
      { kind: 'retarget-relationship', relationshipId: 'seller-order', sourceId: 'clerk' },
      /(?<=<bounds x="40" y="40" [^>]*>)/,
      '<sourceConnection xsi:type="archimate:Connection" id="new" source="f-seller" target="f-order" archimateRelationship="seller-order"/>',
    ],
  ])
    it(`stops saves if it ${what}`, async () => {
      const kit = await onDisk();
      await kit.submit(operation);
      await kit.reopen(() => kit.editFile(place, addition));
      expect((await refused(kit.open.save())).details.ids).to.deep.equal(['new']);
      expect(violations(kit.model)).to.deep.equal([]);
    });

  it('blocks a pending undo of what it has put to use', async () => {
    const kit = await onDisk({ approval: 'destructive' });
    const [{ id }] = (await kit.submit(create('G', 'Goal'), { author: AGENT })).outcomes;
    await kit.open.save();
    await kit.submit(create('H', 'Goal'), { author: AGENT });
    const { changeId } = await travelAsAgent(kit.open, 'undo', 2, { author: AGENT }, () => true);
    const figure = `<child xsi:type="archimate:DiagramObject" id="z" archimateElement="${id}"><bounds/></child>`;
    await kit.reopen(() => kit.editFile('id="empty"/>', `id="empty">${figure}</element>`));
    expect(kit.open.editing.pending.approve(changeId).result).to.equal('blocked');
    expect([kit.model.get('z').concept, violations(kit.model)]).to.deep.equal([id, []]);
  });

  it('is not taken to have added a relationship that it made legal', async () => {
    const kit = await onDisk({ xml: SAMPLE_XML.replace('DataObject" name="Customer"', 'Goal" name="Customer"') });
    await kit.rename('customer', 'Client');
    await kit.reopen(() => kit.editFile('Goal" name="Customer"', 'DataObject" name="Customer"'));
    expect(kit.document.history.done.at(-1).patch.map(({ id }) => id)).to.deep.equal(['customer']);
  });

  it('leaves unsaved work its history, over further restarts', async () => {
    const kit = await onDisk();
    await kit.rename('crm', 'Hub');
    await kit.reopen(() => kit.editFile(afterId('clerk'), CLERK_ACTOR));
    await kit.rename('billing', 'Ledger');
    kit.editFile('name="Server"', 'name="Host"');
    await kit.open.storage.refresh();
    await kit.reopen();
    expect(kit.document.history.done).to.have.length(3);
    while (kit.document.travel('undo'));
    expect(['crm', 'billing', 'server', 'new'].map((id) => kit.model.get(id).name)).to.deep.equal([
      'CRM',
      'Billing',
      'Server',
      'New',
    ]);
  });
});

describe('work on a model that was saved in the same run', () => {
  afterEach(closeAll);

  const association = (sourceElementId, targetElementId) => ({
    kind: 'createEdge',
    elementTypeId: 'association',
    sourceElementId,
    targetElementId,
    args: { force: true },
  });

  it('keeps the order of the lines on each figure through a restart, also back along its history', async () => {
    for (let seed = 0; seed < 20; seed++) {
      const [kit, random] = [await onDisk(), seededRandom(seed)];
      const pick = (records) => records[Math.floor(random() * records.length)].id;
      const figure = () => pick(kit.model.children('main', 'figure').slice(0, 4));
      const draw = () => association(figure(), figure());
      const move = () => {
        const [sourceElementId, targetElementId] = [figure(), figure()];
        return {
          kind: 'reconnectEdge',
          edgeElementId: pick(kit.model.all('connection')),
          sourceElementId,
          targetElementId,
        };
      };
      for (let count = 0; count < 6; count++) await kit.submit(draw(), { continueOnError: true });
      await kit.open.save();
      const states = [xmlOf(kit.model)];
      for (const make of [move, draw, move, move, draw, move])
        if ((await kit.submit(make(), { continueOnError: true })).changeId) states.push(xmlOf(kit.model));
      await kit.reopen();
      // This edit has the journal written afresh.
      await kit.rename('crm', 'Hub');
      await kit.reopen();
      for (const state of states.reverse()) {
        kit.document.travel('undo');
        expect(xmlOf(kit.model), `seed ${seed}`).to.equal(state);
      }
      expect(kit.document.dirty).to.equal(false);
    }
  });

  for (const [what, operation] of Object.entries({
    'removes a figure': { kind: 'deleteElement', elementIds: ['f-order'] },
    'copies a figure': { kind: 'clone-view', sourceViewId: 'main', newName: 'Copy' },
    'sets two fields': { kind: 'update-view-object', viewObjectId: 'f-note', x: 0, opacity: 50 },
  }))
    it(`is approved as it was shown after a restart, if it ${what}`, async () => {
      const kit = await onDisk({ approval: 'all' });
      await kit.submit(association('f-seller', 'f-order'));
      await kit.submit({ kind: 'update-view-object', viewObjectId: 'f-note', opacity: 100 });
      await kit.open.save();
      const { changeId } = await kit.submit(operation, { author: AGENT });
      await kit.reopen();
      expect(kit.open.editing.pending.approve(changeId).result).to.equal('approved');
    });
});

describe('a request that is sent again after a restart', () => {
  afterEach(closeAll);

  for (const [how, takeBack] of Object.entries({
    undone: (kit) => kit.document.travel('undo'),
    discarded: (kit) => kit.open.discardUnsaved(PERSON),
  }))
    it(`is refused if its change was ${how}`, async () => {
      const kit = await onDisk();
      const send = (name) => kit.submit(create(name), { author: AGENT, requestKey: name });
      await send('Kept');
      await kit.open.save();
      await send('Gone');
      await takeBack(kit);
      for (let restarts = 0; restarts < 3; restarts++, await kit.reopen()) {
        expect((await refused(send('Gone'))).message).to.contain('which was undone');
        expect(await send('Kept')).to.include({ state: 'applied', replayed: true });
        if (restarts === 1) await kit.rename('crm', 'Hub');
      }
    });

  it('still meets the work that was done under its batch', async () => {
    const kit = await onDisk();
    const { id } = kit.open.editing.beginBatch(AGENT, undefined);
    const commit = () => kit.open.editing.commitBatch(kit.open.editing.batches.get(id));
    await kit.rename('billing', 'Ledger', { author: AGENT, batch: kit.open.editing.batches.get(id) });
    await kit.reopen(() => kit.editFile('name="Billing"', 'name="Invoices"'));
    expect(commit).to.throw('"Invoices"');
    await kit.reopen();
    expect([commit().state, kit.model.get('billing').name]).to.deep.equal(['applied', 'Ledger']);
  });
});

describe('an object that repeats the id of another', () => {
  afterEach(closeAll);
  const remove = (elementId) => ({ kind: 'delete-element', elementId });

  it('stays deleted, whatever is added before it here or in the file', async () => {
    const kit = await onDisk({ xml: WITH_TWIN });
    await kit.submit(create('Early', 'BusinessActor'));
    await kit.open.save();
    await kit.submit(remove(named(kit, 'Twin')[0].id));
    await kit.reopen(() => kit.editFile(afterId('clerk'), CLERK_ACTOR));
    expect([named(kit, 'Twin').length, named(kit, 'New').length, kit.document.dirty]).to.deep.equal([0, 1, true]);
  });

  it('is still one object when the first is gone', async () => {
    const kit = await onDisk({ xml: WITH_TWIN });
    await kit.submit(remove('server'));
    await kit.open.save();
    await kit.submit({ kind: 'update-element', id: named(kit, 'Twin')[0].id, documentation: 'Edited' });
    await kit.reopen();
    expect(named(kit, 'Twin').map(({ documentation }) => documentation)).to.deep.equal(['Edited']);
  });

  it("does not take over the other's relationships by being filed before it", async () => {
    const kit = await onDisk({ xml: WITH_TWIN });
    await kit.submit({ kind: 'create-folder', parentId: 'technology', name: 'Inner' });
    const folder = kit.model.all('folder').find(({ name }) => name === 'Inner');
    await kit.submit({ kind: 'move-to-folder', objectId: named(kit, 'Twin')[0].id, targetFolderId: folder.id });
    const saved = storeOf(xmlOf(kit.model));
    expect(saved.get(saved.get('server-crm').source).name).to.equal('Server');
  });

  it('is known by the same id after a save, whichever of several are deleted or filed earlier', async () => {
    const twins = [...'ABCD'].map((name) => `<element xsi:type="archimate:ApplicationService" name="${name}" id="x"/>`);
    const xml = SAMPLE_XML.replace(afterId('billing'), twins.join(''));
    const idsIn = (model) => model.all('element').map(({ id, name }) => `${name} ${id}`);
    for (let fates = 0; fates < 3 ** 4; fates++) {
      const kit = local({ xml });
      for (const [at, fate] of [...fates.toString(3).padStart(4, '0')].entries()) {
        const [{ id }] = named(kit, 'ABCD'[at]);
        if (fate === '1') await kit.submit(remove(id));
        if (fate === '2') await kit.submit({ kind: 'move-to-folder', objectId: id, targetFolderId: 'old' });
      }
      expect(idsIn(storeOf(xmlOf(kit.model))), fates.toString(3)).to.have.members(idsIn(kit.model));
    }
  });
});

describe('a journal of version 1', () => {
  afterEach(closeAll);

  const FIXTURE = readFileSync(`${__dirname}/journal-1.fixture.json`, 'utf8');

  async function openedWith([header, ...entries], xml = WITH_TWIN) {
    const kit = await onDisk();
    return kit.reopen(() => {
      writeFileSync(kit.file, xml);
      new JournalFile(kit.journal, [{ ...header, file: kit.file, hash: hashOfBytes(xml) }, ...entries]).close();
    });
  }

  for (const [place, oldId] of [
    ['where it was opened', 'server-14'],
    ['that a save had moved', 'server-13'],
  ])
    it(`opens whole: an edit of a repeated id ${place}, pending changes and a batch that build on new ids`, async () => {
      const kit = await openedWith(JSON.parse(FIXTURE.replaceAll('server-14', oldId)));
      await kit.rename('crm', 'Hub');
      await kit.reopen();
      const { editing } = kit.open;
      expect(kit.model.lookup('type', 'Node').map(({ name }) => name)).to.have.members(['Server', 'Spare']);
      const results = editing.pending.cards().map(({ changeId }) => editing.pending.approve(changeId).result);
      results.push(editing.commitBatch([...editing.batches.values()][0]).state);
      const figures = kit.model.children('empty').map(({ concept, bounds }) => [kit.model.get(concept).name, bounds.x]);
      expect([results, figures]).to.deep.equal([
        ['approved', 'approved', 'applied'],
        [
          ['Spare', 300],
          ['Clerk', 400],
        ],
      ]);
    });

  it('finds the object that repeated an id once the first is saved as deleted', async () => {
    const xml = SAMPLE_XML.replace('name="Server"', 'name="Twin"');
    const { model } = await openedWith(JSON.parse(FIXTURE), xml);
    expect(model.lookup('type', 'Node').map(({ id, name }) => [id, name])).to.deep.equal([['server', 'Spare']]);
  });

  it('has a batch that removes something committed at once, after a further call', async () => {
    const steps = [{ operation: { kind: 'delete-element', elementId: 'legacy' }, seed: [1, 2, 3, 4] }];
    const kit = await openedWith([JSON.parse(FIXTURE)[0], { type: 'batch', id: 'old', author: AGENT, steps }]);
    const batch = kit.open.editing.batches.get('old');
    await kit.rename('crm', 'Hub', { author: AGENT, batch });
    expect([kit.open.editing.commitBatch(batch).state, kit.model.get('legacy')]).to.deep.equal(['applied', undefined]);
  });
});
