import { expect } from 'chai';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { storeOf, xmlOf } from '../../../tests/support/invariants';
import { AGENT, PERSON } from '../../../tests/support/local';
import { SAMPLE_XML } from '../../../tests/support/sample';
import { scratchFolder } from '../../../tests/support/scratch';
import { interpret } from '../operations/interpret';
import { journalPath } from './disk/journal';
import { LARGE_PATCH } from './document';
import { revertStep, travelAsAgent } from './undo';
import { Workspace } from './workspace';

const opened = [];
const rename = (id, name) => ({ kind: 'update-element', id, name });
const node = (name) => ({ kind: 'create-element', type: 'Node', name });
const many = (name) => Array.from({ length: LARGE_PATCH + 1 }, (_, at) => node(`${name} "${at}"`));

/** The sample on the disk, with `extra` more elements. */
async function onDisk({ approval = 'off', extra = 0 } = {}) {
  const root = scratchFolder();
  const file = path.join(root, 'model.archimate');
  const more = Array.from(
    { length: extra },
    (_, at) => `<element xsi:type="archimate:Node" name="n${at}" id="n${at}"/>`,
  );
  const xml = SAMPLE_XML.replace(/<element xsi:type="archimate:Node"/, `${more.join('')}$&`);
  writeFileSync(file, xmlOf(storeOf(xml)));
  const kit = {
    file,
    journal: journalPath(file, 'root'),
    async reopen(meanwhile) {
      await kit.workspace?.close();
      meanwhile?.();
      kit.workspace = new Workspace({ root, interpret, approval });
      const open = await kit.workspace.open(file);
      return Object.assign(kit, {
        open,
        document: open.document,
        model: open.document.model,
        pending: open.editing.pending,
      });
    },
    submit: (operations, author = PERSON) => kit.open.editing.submit([operations].flat(), undefined, { author }),
  };
  opened.push(kit);
  return kit.reopen();
}

/** Makes every chance to pause a pause, and runs `meanwhile` in each until the work is done. */
async function interrupted(start, meanwhile) {
  const now = Date.now;
  let [clock, isDone] = [now(), false];
  Date.now = () => (clock += 20);
  const work = start().finally(() => (isDone = true));
  try {
    for (let turn = 0; !isDone; turn++) await new Promise(setImmediate).then(() => isDone || meanwhile(turn));
    return await work;
  } finally {
    Date.now = now;
  }
}

describe('long work', () => {
  afterEach(() => Promise.all(opened.splice(0).map(({ workspace }) => workspace.close())));

  it('saves the model as it was when the save began, and keeps later edits also after a crash', async () => {
    const kit = await onDisk({ extra: 4000 });
    await kit.submit(rename('n3999', 'Saved'));
    let [journal, edits] = [undefined, 0];
    kit.document.subscribe(({ type }) => type === 'saved' && (journal = readFileSync(kit.journal)));
    const wanted = xmlOf(kit.model);
    // The first edit comes once the writer has begun, and before the journal is told of the save.
    const get = kit.model.get;
    kit.model.get = function (id) {
      if (id === 'n0' && edits === 0) edits = 1;
      return get.call(this, id);
    };
    await interrupted(
      () => kit.open.save(),
      async () => {
        if (edits !== 1) return;
        edits++;
        expect(readFileSync(kit.journal, 'utf8')).not.to.contain('"saving"');
        await kit.submit([rename('n3999', 'Later'), { kind: 'delete-element', elementId: 'n3998' }, node('One')]);
      },
    );
    expect([edits, readFileSync(kit.file, 'utf8') === wanted]).to.deep.equal([2, true]);
    const edited = xmlOf(kit.model);
    for (const meanwhile of [undefined, () => writeFileSync(kit.journal, journal)]) {
      await kit.reopen(meanwhile);
      expect([xmlOf(kit.model) === edited, kit.document.unsaved.length]).to.deep.equal([true, 3]);
    }
  });

  it('journals a large edit, a large pending change and its approval', async () => {
    const kit = await onDisk({ approval: 'all' });
    await kit.submit([rename('crm', 'First'), ...many('Nœud')]);
    const { changeId } = await kit.submit(many('Proposed'), AGENT);
    const [committed, proposed] = [xmlOf(kit.model), xmlOf(kit.pending.model)];
    await kit.reopen();
    expect([xmlOf(kit.model) === committed, xmlOf(kit.pending.model) === proposed]).to.deep.equal([true, true]);
    await kit.pending.rehearse(changeId);
    expect(kit.pending.approve(changeId).result).to.equal('approved');
    await kit.reopen();
    expect([xmlOf(kit.model) === proposed, kit.pending.size, kit.document.notices]).to.deep.equal([true, 0, []]);
  });

  it('journals the undo and redo of a large step, also if an edit outdates what was made ahead', async () => {
    const kit = await onDisk();
    await kit.submit(rename('billing', 'Unsaved'));
    const empty = xmlOf(kit.model);
    await kit.submit(many('Made'));
    const full = xmlOf(kit.model);
    for (const [direction, expected] of Object.entries({ undo: empty, redo: full })) {
      await kit.document.whileUnchanged(kit.document.prepareTravel(direction));
      kit.document.travel(direction);
      expect(xmlOf((await kit.reopen()).model)).to.equal(expected);
    }
    const preparing = () => kit.document.whileUnchanged(kit.document.prepareTravel('undo'));
    await interrupted(preparing, (turn) => turn === 1 && kit.submit(rename('crm', 'Meanwhile')));
    expect(kit.document.travel('undo').summary).to.contain('Meanwhile');
    kit.document.travel('undo');
    expect(xmlOf((await kit.reopen()).model)).to.equal(empty);
  });

  it('reverts a large step with pauses, and heeds what is done in them', async () => {
    const kit = await onDisk();
    const empty = xmlOf(kit.model);
    const { changeId, outcomes } = await kit.submit(many('Made'));
    const revert = () => revertStep(kit.open, changeId, PERSON).catch((error) => error);
    const refusal = await interrupted(revert, (turn) => turn === 5 && kit.submit(rename(outcomes[0].id, 'Kept')));
    expect([refusal.code, kit.model.get(outcomes[0].id).name]).to.deep.equal(['CONFLICT', 'Kept']);
    kit.document.travel('undo');
    await revert();
    expect(xmlOf((await kit.reopen()).model)).to.equal(empty);
  });

  it('queues the undo of a large step behind other changes with pauses', async () => {
    const kit = await onDisk({ approval: 'all' });
    kit.pending.approve((await kit.submit(many('Made'), AGENT)).changeId);
    const other = { ...AGENT, name: 'other' };
    await kit.submit(rename('crm', 'Proposed'), other);
    const undo = () => travelAsAgent(kit.open, 'undo', 1, { author: AGENT }, ({ name }) => name === AGENT.name);
    const { changeId } = await interrupted(undo, (turn) => turn === 5 && kit.submit(node('Meanwhile'), other));
    expect(kit.pending.cards().map(({ author }) => author.name)).to.deep.equal(['other', 'other', AGENT.name]);
    expect(kit.pending.approve(changeId).result).to.equal('approved');
    expect([kit.model.count('type', 'Node'), kit.pending.model.count('type', 'Node')]).to.deep.equal([1, 2]);
  });

  it('works out what agents see with pauses, and drops that if an edit outdates it', async () => {
    const kit = await onDisk({ approval: 'all' });
    await kit.submit(many('Proposed'), AGENT);
    await kit.submit(rename('crm', 'First'));
    const drop = { kind: 'delete-element', elementId: 'server' };
    await interrupted(
      () => kit.pending.catchUp(),
      (turn) => turn === 3 && kit.submit([drop, node('Proposed "7"')]),
    );
    expect(kit.pending.model.count('type', 'Node')).to.equal(1);
    kit.document.travel('undo');
    await kit.pending.catchUp();
    expect([kit.pending.catchUp(), kit.pending.model.count('type', 'Node')]).to.deep.equal([
      undefined,
      LARGE_PATCH + 2,
    ]);
  });

  it('lets others work while a model is opened, and opens it once', async () => {
    const kit = await onDisk({ extra: 20_000 });
    await kit.workspace.close();
    kit.workspace = new Workspace({ root: path.dirname(kit.file), interpret });
    const others = [];
    const open = await interrupted(
      () => kit.workspace.open(kit.file),
      () => void others.push(kit.workspace.open(kit.file)),
    );
    expect([...new Set(await Promise.all(others))]).to.deep.equal([open]);
    expect(xmlOf(open.document.model)).to.equal(readFileSync(kit.file, 'utf8'));
  });

  it('does not approve on a rehearsal that an edit has outdated', async () => {
    for (const isDuring of [true, false]) {
      const kit = await onDisk({ approval: 'all' });
      const { changeId } = await kit.submit([rename('crm', 'By the agent'), ...many('Proposed')], AGENT);
      const overwrite = () => kit.submit(rename('crm', 'By a person'));
      if (isDuring)
        await interrupted(
          () => kit.pending.rehearse(changeId),
          (turn) => turn === 3 && overwrite(),
        );
      else await kit.pending.rehearse(changeId).then(overwrite);
      expect([kit.pending.approve(changeId).result, kit.model.get('crm').name]).to.deep.equal([
        'changed',
        'By a person',
      ]);
    }
  });

  it('leaves a large change alone that is rejected while all safe ones are being approved', async () => {
    const kit = await onDisk({ approval: 'all' });
    const changeIds = [];
    for (const operations of [node('One'), many('Proposed'), node('Two')])
      changeIds.push((await kit.submit(operations, AGENT)).changeId);
    const decisions = await interrupted(
      () => kit.pending.approveSafe(),
      (turn) => turn === 3 && kit.pending.reject(changeIds[1]),
    );
    expect(decisions.map(({ changeId }) => changeId)).to.deep.equal([changeIds[0], changeIds[2]]);
    expect(kit.document.unsaved).to.have.length(2);
  });

  it("merges a change to a large model's file with edits that are made while it is read", async () => {
    const kit = await onDisk({ extra: 6000 });
    await kit.submit([rename('n1', 'Before'), node('One')]);
    const added = '<element xsi:type="archimate:Node" name="Theirs" id="theirs"/>';
    const outside = readFileSync(kit.file, 'utf8')
      .replace('name="n2"', 'name="Outside"')
      .replace(/<[^<]*id="n5"\/>/, added);
    writeFileSync(kit.file, outside);
    let edits = 0;
    await interrupted(
      () => kit.open.storage.refresh(),
      (turn) => turn % 50 === 0 && kit.submit(rename('n3', `During ${++edits}`)),
    );
    const names = (model) => ['n1', 'n2', 'n3', 'n5', 'theirs'].map((id) => model.get(id)?.name);
    expect(names(kit.model)).to.deep.equal(['Before', 'Outside', `During ${edits}`, undefined, 'Theirs']);
    expect([kit.document.unsaved.length, kit.document.fileStatus.conflict]).to.deep.equal([3, undefined]);
    await kit.open.discardUnsaved(PERSON);
    expect(xmlOf(kit.model) === outside).to.equal(true);

    await kit.submit(rename('n2', 'Ours'));
    writeFileSync(kit.file, outside.replace('name="Outside"', 'name="Again"'));
    await kit.open.storage.refresh();
    expect(kit.document.fileStatus.conflict.conflicts.map(({ id }) => id)).to.deep.equal(['n2']);
  });
});
