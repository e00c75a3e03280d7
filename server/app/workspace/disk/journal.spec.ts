import { expect } from 'chai';
import fs, { appendFileSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import path from 'node:path';
import { crc32 } from 'node:zlib';
import { contentOf, expectIndexesRight, violations, xmlOf } from '../../../../tests/support/invariants';
import { AGENT, PERSON } from '../../../../tests/support/local';
import { closeAll, onDisk, refused } from '../../../../tests/support/on-disk';
import { randomOperation, seededRandom } from '../../../../tests/support/random-edits';
import { SAMPLE_XML } from '../../../../tests/support/sample';
import { travelAsAgent } from '../undo';
import { backupFolder } from './backups';
import { JOURNAL_VERSION } from './journal-file';

/** Runs `meddle` before each call of these functions of `fs` and `fs.promises` on a path inside `folder`. */
async function meddling(names, folder, meddle, work) {
  const real = [fs, fs.promises].flatMap((api) => names.flatMap((name) => (api[name] ? [[api, name, api[name]]] : [])));
  for (const [api, name, call] of real)
    api[name] = (file, ...rest) => (String(file).startsWith(folder) && meddle(String(file)), call(file, ...rest));
  syncBuiltinESMExports();
  try {
    return await work();
  } finally {
    for (const [api, name, call] of real) api[name] = call;
    syncBuiltinESMExports();
  }
}

describe('the journal', () => {
  afterEach(closeAll);

  for (const order of ['save undo', 'undo save', 'undo approve redo'])
    it(`brings back the steps that a pending undo or redo names, after ${order}`, async () => {
      const kit = await onDisk({ approval: 'all' });
      const approve = ({ pending } = kit.open.editing) => pending.approve(pending.cards()[0].changeId).result;
      await kit.rename('crm', 'Hub', { author: AGENT });
      approve();
      for (const action of order.split(' ')) {
        if (action === 'save') await kit.open.save();
        else if (action === 'approve') approve();
        else await travelAsAgent(kit.open, action, 1, { author: AGENT }, () => true);
      }
      await kit.reopen();
      expect([approve(), kit.model.get('crm').name]).to.deep.equal(['approved', /redo/.test(order) ? 'Hub' : 'CRM']);
    });

  for (const meanwhile of ['billing', 'crm'])
    it(`keeps a pending redo through a later step on ${meanwhile}, a save and a restart, unless they clash`, async () => {
      const kit = await onDisk({ approval: 'all' });
      const approve = ({ pending } = kit.open.editing) => pending.approve(pending.cards()[0].changeId).result;
      await kit.rename('crm', 'Hub');
      kit.document.travel('undo');
      await travelAsAgent(kit.open, 'redo', 1, { author: AGENT }, () => true);
      await kit.rename(meanwhile, 'Other');
      await kit.open.save();
      await kit.reopen();
      expect([approve(), kit.model.get('crm').name]).to.deep.equal(
        meanwhile === 'crm' ? ['blocked', 'Other'] : ['approved', 'Hub'],
      );
    });

  for (let seed = 1; seed <= 12; seed++)
    it(`brings back any mix of edits, undos and saves, with its history (seed ${seed})`, async () => {
      const [kit, random] = [await onDisk(), seededRandom(seed)];
      for (let round = 0; round < 4; round++) {
        for (let count = 0; count < 40; count++) {
          const luck = random();
          if (luck < 0.04) await kit.open.save();
          else if (luck < 0.3) kit.document.travel(luck < 0.22 ? 'undo' : 'redo');
          else await kit.submit(randomOperation(kit.model, random)).catch((error) => expect(error.code).to.exist);
        }
        const { document, model } = kit;
        const [content, dirty] = [contentOf(model), document.dirty];
        await kit.reopen();
        expect(contentOf(kit.model)).to.deep.equal(content);
        expect(kit.document.dirty).to.equal(dirty);
        expectIndexesRight(kit.model);
        document.log.sink = undefined;
        const steps = kit.document.history.done.length;
        for (const direction of ['undo', 'redo'])
          for (let count = 0; count < steps; count++) {
            expect(kit.document.travel(direction).changeId).to.equal(document.travel(direction).changeId);
            expect(contentOf(kit.model)).to.deep.equal(contentOf(model));
          }
      }
    });

  it('says what it restored, until that is saved, and leaves nothing behind then', async () => {
    const kit = await onDisk();
    expect(existsSync(kit.journal)).to.equal(false);
    await kit.rename('crm', 'Sales system');
    expect(statSync(kit.journal).mode & 0o777).to.equal(0o600);
    await kit.reopen();
    expect(kit.document.fileStatus.restored).to.match(/Unsaved work was restored.*Sales system/);
    expect(readFileSync(kit.file, 'utf8')).to.equal(SAMPLE_XML);
    await kit.open.save();
    expect(readFileSync(kit.file, 'utf8')).to.equal(SAMPLE_XML.replace('name="CRM"', 'name="Sales system"'));
    expect([kit.document.fileStatus.restored, existsSync(kit.journal)]).to.deep.equal([undefined, false]);
  });

  it('lets a person discard the work, for good, and undo that', async () => {
    const kit = await onDisk();
    await kit.submit({ kind: 'delete-element', elementId: 'crm' });
    await (await kit.reopen()).open.discardUnsaved(PERSON);
    expect([xmlOf(kit.model), kit.document.dirty]).to.deep.equal([SAMPLE_XML, false]);
    kit.document.travel('undo');
    expect(kit.model.get('crm')).to.equal(undefined);
    kit.document.travel('redo');
    await kit.reopen();
    expect([xmlOf(kit.model), kit.document.fileStatus.restored]).to.deep.equal([SAMPLE_XML, undefined]);
  });

  it('keeps pending changes, decisions, batches and request keys, also over a save', async () => {
    const kit = await onDisk({ approval: 'all' });
    const create = (name, options) =>
      kit.submit({ kind: 'create-element', type: 'Node', name }, { author: AGENT, ...options });
    const [kept, rejected, approved] = [
      await create('Kept', { requestKey: 'kept' }),
      await create('Rejected', { requestKey: 'rejected' }),
      await create('Approved', { requestKey: 'approved' }),
    ];
    kit.open.editing.pending.reject(rejected.changeId);
    kit.open.editing.pending.approve(approved.changeId);
    const batch = kit.open.editing.beginBatch(AGENT, 'More');
    await create('Batched', { batch });
    kit.open.editing.rollBackBatch(kit.open.editing.beginBatch(AGENT, 'Dropped'));
    for (const save of [false, true]) {
      if (save) await kit.open.save();
      const { editing } = (await kit.reopen()).open;
      expect(editing.pending.cards().map(({ changeId }) => changeId)).to.deep.equal([kept.changeId]);
      expect([...editing.batches.values()].map(({ id, steps }) => [id, steps.length])).to.deep.equal([[batch.id, 1]]);
      expect(await create('Kept', { requestKey: 'kept' })).to.deep.include({ state: 'pending', replayed: true });
      const again = await create('Approved', { requestKey: 'approved' });
      expect([again.state, again.outcomes[0].id]).to.deep.equal(['applied', approved.outcomes[0].id]);
      expect((await refused(create('Rejected', { requestKey: 'rejected' }))).message).to.contain('was rejected');
    }
    expect(kit.open.editing.pending.approve(kept.changeId).result).to.equal('approved');
    expect(kit.model.get(kept.outcomes[0].id).name).to.equal('Kept');
  });

  it('reads up to a tail that is torn at any byte, and goes on from there', async () => {
    const kit = await onDisk();
    await kit.rename('crm', 'First');
    const acknowledged = readFileSync(kit.journal).indexOf(0);
    await kit.rename('billing', 'Zweite Änderung');
    const whole = readFileSync(kit.journal);
    for (let length = acknowledged; length < whole.indexOf(0) - 1; length += 37) {
      // The file ends there, or the rest of the line did not reach the disk, or its start did not.
      const lost = [[length], [acknowledged, length + 1]].map((range) => Buffer.from(whole).fill(0, ...range));
      for (const torn of [whole.subarray(0, length), ...lost]) {
        await kit.reopen(() => writeFileSync(kit.journal, torn));
        expect([kit.model.get('crm').name, kit.model.get('billing').name]).to.deep.equal(['First', 'Billing']);
        expect(kit.document.notices).to.deep.equal([]);
      }
    }
    await kit.rename('clerk', 'Third');
    await kit.reopen(() => appendFileSync(kit.journal, Buffer.alloc(4096)));
    expect([kit.model.get('crm').name, kit.model.get('clerk').name]).to.deep.equal(['First', 'Third']);
  });

  it('reports damage further up, and keeps a copy', async () => {
    const kit = await onDisk();
    for (const id of ['crm', 'billing', 'clerk']) await kit.rename(id, `New ${id}`);
    await kit.reopen(() => writeFileSync(kit.journal, readFileSync(kit.journal, 'utf8').replace('New billing', 'Bad')));
    expect(['crm', 'billing'].map((id) => kit.model.get(id).name)).to.deep.equal(['New crm', 'Billing']);
    expect(readFileSync(/kept as (.*)\.$/.exec(kit.document.notices[0])[1], 'utf8')).to.contain('New clerk');
  });

  it('leaves the journal of a newer version alone', async () => {
    const kit = await onDisk();
    await kit.rename('crm', 'Mine');
    const json = JSON.stringify([{ type: 'journal', version: JOURNAL_VERSION + 1 }]);
    const line = `${crc32(json).toString(16).padStart(8, '0')} ${json}\n`;
    expect((await refused(kit.reopen(() => writeFileSync(kit.journal, line)))).message).to.contain('newer Archloom');
    expect(readFileSync(kit.journal, 'utf8')).to.equal(line);
  });

  it('opens a journal of version 1', async () => {
    const kit = await onDisk();
    await kit.rename('crm', 'Replaced below');
    await kit.reopen(() => writeFileSync(kit.journal, readFileSync(path.join(__dirname, 'version-1.journal'))));
    expect([kit.model.get('crm').name, kit.model.get('legacy')]).to.deep.equal(['Sales system', undefined]);
    const { pending, batches } = kit.open.editing;
    expect([(await pending.approveSafe()).map(({ result }) => result), batches.size]).to.deep.equal([['approved'], 1]);
    while (kit.document.travel('undo'));
    expect(xmlOf(kit.model)).to.equal(SAMPLE_XML);
  });

  it('keeps an edit that is made during a save, also if the process ends just after the file is replaced', async () => {
    const kit = await onDisk();
    await kit.rename('crm', 'Saved');
    let journal;
    const saving = kit.open.save();
    while (!readFileSync(kit.journal, 'utf8').includes('"saving"')) await new Promise(setImmediate);
    await kit.rename('crm', 'Later');
    kit.document.subscribe(({ type }) => type === 'saved' && (journal = readFileSync(kit.journal)));
    await saving;
    expect(kit.document.dirty).to.equal(true);
    for (const meanwhile of [undefined, () => writeFileSync(kit.journal, journal)]) {
      await kit.reopen(meanwhile);
      expect([kit.model.get('crm').name, kit.document.fileStatus.conflict]).to.deep.equal(['Later', undefined]);
      expect(kit.document.unsaved.map(({ before }) => before.name)).to.deep.equal(['Saved']);
    }
  });

  describe('when the file has changed since', () => {
    it('merges both', async () => {
      const kit = await onDisk();
      await kit.rename('crm', 'Ours');
      const { outcomes } = await kit.submit({ kind: 'create-element', type: 'Node', name: 'Our node' });
      await kit.reopen(() => {
        kit.editFile(
          '<element xsi:type="archimate:Node"',
          '<element xsi:type="archimate:Node" name="Theirs" id="new"/>$&',
        );
        kit.editFile('profiles="saas">', '$&<documentation>Their text</documentation>');
      });
      expect(kit.model.get('crm')).to.include({ name: 'Ours', documentation: 'Their text' });
      expect(kit.model.children('technology').map(({ id }) => id)).to.deep.equal(['new', 'server', outcomes[0].id]);
      const merged = contentOf(kit.model);
      expect(contentOf((await kit.reopen()).model)).to.deep.equal(merged);
    });

    it('holds a conflict until a person decides, over any number of restarts', async () => {
      const kit = await onDisk();
      await kit.rename('crm', 'Ours');
      await kit.reopen(() => kit.editFile('name="CRM"', 'name="Theirs"'));
      await kit.rename('clerk', 'Ours too');
      await kit.reopen();
      expect(kit.document.fileStatus.conflict.conflicts).to.have.length(1);
      expect((await refused(kit.open.save())).message).to.match(/"Ours" here, "Theirs" there/);
      await kit.open.storage.refresh('theirs');
      await kit.reopen();
      expect(['crm', 'clerk'].map((id) => kit.model.get(id).name)).to.deep.equal(['Theirs', 'Ours too']);
    });

    it('keeps work that builds on what the file has lost, and leaves nothing dangling', async () => {
      const kit = await onDisk();
      const made = await kit.submit({
        kind: 'create-relationship',
        type: 'serving',
        sourceId: 'server',
        targetId: 'billing',
      });
      await kit.submit({ kind: 'delete-element', elementId: 'clerk' });
      await kit.reopen(() => {
        kit.editFile(/.*id="server(-crm)?".*\n/g, '');
        kit.editFile(/.*id="clerk-seller".*\n/, (line) => line + line.replace('clerk-seller', 'theirs'));
      });
      expect(kit.document.fileStatus.conflict.cause).to.equal('edits');
      await kit.open.storage.refresh('ours');
      expect(kit.model.get(made.outcomes[0].id)).to.include({ source: 'server' });
      expect(kit.model.get('theirs')).to.include({ source: 'clerk' });
      expect(violations(kit.model)).to.deep.equal([]);
    });

    it('keeps the work aside while the file holds another model', async () => {
      const kit = await onDisk();
      await kit.rename('crm', 'Ours');
      await kit.reopen(() => kit.editFile('id="root"', 'id="another"'));
      expect([kit.model.get('crm').name, kit.document.notices.length]).to.deep.equal(['CRM', 1]);
      await kit.reopen(() => writeFileSync(kit.file, SAMPLE_XML));
      expect(kit.model.get('crm').name).to.equal('Ours');
    });
  });

  it('serves a coArchi folder, whose backup is the files that a save changed', async () => {
    const kit = await onDisk({ name: 'repository', format: 'coarchi' });
    await kit.rename('crm', 'Saved');
    await kit.open.save();
    await kit.rename('billing', 'Unsaved');
    await kit.reopen();
    expect(kit.document.unsaved.map(({ after }) => after.name)).to.deep.equal(['Unsaved']);
    const copies = readdirSync(backupFolder(kit.file), { recursive: true }).filter((name) => name.endsWith('.xml'));
    expect(copies.map((name) => path.basename(name))).to.deep.equal(['ApplicationComponent_crm.xml']);
  });

  for (const [format, part] of [
    ['archimate', ''],
    ['coarchi', 'model/business/BusinessActor_clerk.xml'],
  ])
    for (const id of ['crm', 'clerk'])
      it(`keeps a change that lands while ${id} is being saved as ${format}`, async () => {
        const kit = await onDisk({ format, name: `model.${format}` });
        await kit.submit({ kind: 'update-element', id, documentation: 'Ours' });
        const file = path.join(kit.file, part);
        const theirs = readFileSync(file, 'utf8').replace('"Clerk"', '"Theirs"');
        const meddle = (written) => written !== file && writeFileSync(file, theirs);
        const save = () => kit.open.save().catch((error) => expect(error.code).to.equal('CONFLICT'));
        await meddling(['writeFile'], path.dirname(kit.file), meddle, save);
        await kit.open.save();
        const { model, document } = await kit.reopen();
        expect([model.get('clerk').name, model.get(id).documentation, document.dirty]).to.eql([
          'Theirs',
          'Ours',
          false,
        ]);
      });

  it('finishes a coArchi save that was cut off at any file, with nothing doubled', async () => {
    const shape = (model) => [...model.records()].map(({ id, parent, type, name }) => [id, parent, type, name].join());
    for (let cut = 0, whole = false; !whole; cut++) {
      const kit = await onDisk({ name: 'repository', format: 'coarchi' });
      const made = await kit.submit({ kind: 'create-folder', parentId: 'application', name: 'New' });
      await kit.submit({ kind: 'move-to-folder', objectId: 'old', targetFolderId: made.outcomes[0].id });
      await kit.submit({ kind: 'move-to-folder', objectId: 'billing', targetFolderId: 'old' });
      await kit.submit({ kind: 'move-to-folder', objectId: 'legacy', targetFolderId: 'application' });
      await kit.submit({ kind: 'delete-element', elementId: 'server' });
      const wanted = shape(kit.model);
      let steps = 0;
      const meddle = () => steps++ >= cut && expect.fail('cut off');
      const save = () =>
        kit.open.save().then(
          () => (whole = true),
          (error) => expect(error.message).to.equal('cut off'),
        );
      await meddling(['rename', 'renameSync', 'rm'], kit.file, meddle, save);
      await (await kit.reopen()).open.save();
      expect(shape((await kit.reopen()).model), `cut at ${cut}`).to.have.members(wanted);
      if (whole) expect(cut).to.be.above(5);
    }
  });

  it('brings back the work on a model that returns to its file while the server runs', async () => {
    for (const clerk of ['Clerk', 'Theirs']) {
      const kit = await onDisk({ approval: 'all' });
      await kit.rename('crm', 'Unsaved');
      await kit.rename('billing', 'Proposed', { author: AGENT });
      await kit.reopen(() => kit.editFile('id="root"', 'id="another"'));
      writeFileSync(kit.file, SAMPLE_XML.replace('"Clerk"', `"${clerk}"`));
      await kit.open.storage.refresh();
      expect(kit.model.get('crm').name).to.equal('Unsaved');
      await kit.rename('server', 'Later');
      const { model, open } = await kit.reopen();
      expect(['crm', 'server', 'clerk'].map((id) => model.get(id).name)).to.deep.equal(['Unsaved', 'Later', clerk]);
      expect(open.editing.pending.model.get('billing').name).to.equal('Proposed');
    }
  });

  it('creates a file once when two ask for its name together', async () => {
    const { workspace } = await onDisk();
    const results = await Promise.allSettled(['A', 'B'].map((name) => workspace.create('new', name)));
    expect(results.map(({ reason }) => reason?.code)).to.have.members([undefined, 'CONFLICT']);
  });

  it('follows a model of another format to the Archi file that it is saved as', async () => {
    const kit = await onDisk({ name: 'exchange.xml', format: 'exchange' });
    await kit.rename('crm', 'Saved');
    expect((await kit.reopen()).model.get('crm').name).to.equal('Saved');
    await kit.open.save();
    await kit.rename('billing', 'Unsaved');
    await kit.reopen();
    expect(await kit.workspace.open('exchange.archimate')).to.equal(kit.open);
    expect(['crm', 'billing'].map((id) => kit.model.get(id).name)).to.deep.equal(['Saved', 'Unsaved']);
  });

  it('stays small when edits keep replacing each other', async () => {
    const kit = await onDisk();
    const text = (count) => String(count).padEnd(900_000, '.');
    for (let count = 0; count < 30; count++) {
      await kit.submit({ kind: 'update-element', id: 'crm', documentation: text(count) });
      if (count < 29) kit.document.travel('undo');
      await new Promise(setImmediate);
    }
    expect(statSync(kit.journal).size).to.be.below(30_000_000);
    expect((await kit.reopen()).model.get('crm').documentation).to.equal(text(29));
  });

  it('keeps the last ten versions that saves replaced', async () => {
    const kit = await onDisk();
    for (let count = 0; count < 12; count++) {
      await kit.rename('crm', `Version ${count}`);
      await kit.open.save();
    }
    const folder = backupFolder(kit.file);
    const names = readdirSync(folder).map(
      (time) => /Version \d+/.exec(readFileSync(path.join(folder, time, 'model.archimate'), 'utf8'))[0],
    );
    expect(names).to.deep.equal(Array.from({ length: 10 }, (_, at) => `Version ${at + 1}`));
    expect(readdirSync(path.dirname(kit.file))).to.deep.equal(['model.archimate']);
  });
});
