import { expect } from 'chai';
import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { DiscardUnsaved, FILE_STATUS, MODEL_CHANGED, ResolveFileConflict } from '@archloom/core/protocol';
import { writeModelFile } from '@archloom/app/formats/model-file';
import { backupFolder } from '@archloom/app/workspace/disk/backups';
import { storeOf, xmlOf } from '../support/invariants';
import { local } from '../support/local';
import { randomOperation, seededRandom } from '../support/random-edits';
import { SAMPLE_XML } from '../support/sample';
import { serve, stopServers } from '../support/served';
import { eventually } from '../support/waiting';

const renamed = (from, to, xml = SAMPLE_XML) => xml.replace(`name="${from}"`, `name="${to}"`);
const rename = (agent, id, name) => agent.bulk([['update-element', { id, name }]]);
const statusOf = (person) => person.all(FILE_STATUS).at(-1);

describe('a change to the file by something else', () => {
  afterEach(stopServers);

  it('reloads a clean model, live in the editors, whether written in place or renamed over', async () => {
    const { file, open, agent, connectPerson } = await serve();
    const person = await connectPerson();
    writeFileSync(file, renamed('CRM', 'In place'));
    await eventually(() => expect(JSON.stringify(person.graph)).to.contain('In place'));
    writeFileSync(`${file}.new`, renamed('CRM', 'Swapped'));
    renameSync(`${file}.new`, file);
    await eventually(() => expect(JSON.stringify(person.graph)).to.contain('Swapped'));
    await person.settle();
    expect(person.all(MODEL_CHANGED).map(({ reason, changedIds }) => [reason, changedIds])).to.deep.equal(
      Array(2).fill(['external', ['f-crm']]),
    );
    expect(open.document.dirty).to.equal(false);
    expect((await agent.refusal('undo')).code).to.equal('NOT_ALLOWED');
  });

  it('gives a clean model exactly the bytes of the new file, whatever was done to it', async () => {
    const { file, open, model } = await serve();
    const [elsewhere, random] = [local(), seededRandom(5)];
    for (let round = 0; round < 30; round++) {
      for (let count = 0; count < 12; count++)
        await elsewhere.submit(randomOperation(elsewhere.model, random)).catch((error) => expect(error.code).to.exist);
      writeFileSync(file, xmlOf(elsewhere.model));
      await open.storage.refresh();
      expect(xmlOf(model)).to.equal(readFileSync(file, 'utf8'));
    }
    const other = SAMPLE_XML.replace('id="root"', 'id="another"');
    writeFileSync(file, other);
    await open.storage.refresh();
    expect([xmlOf(model), open.document.dirty]).to.deep.equal([other, false]);
  });

  for (const id of ['seller', 'crm-order', 'saas'])
    it(`takes a deletion that leaves references to ${id} behind, as opening the file would`, async () => {
      const { file, agent, open } = await serve();
      const damaged = SAMPLE_XML.replace(new RegExp(`.* id="${id}".*\n`), '');
      await rename(agent, 'billing', 'Ours');
      writeFileSync(file, damaged);
      await agent.call('save-model');
      expect([open.document.model.get(id), readFileSync(file, 'utf8')]).to.deep.equal([
        undefined,
        renamed('Billing', 'Ours', damaged),
      ]);
    });

  it('is merged with unsaved work, also when a save comes at once', async () => {
    const { file, agent } = await serve();
    await rename(agent, 'crm', 'Ours');
    writeFileSync(file, renamed('Billing', 'Theirs'));
    await agent.call('save-model');
    expect(readFileSync(file, 'utf8')).to.equal(renamed('CRM', 'Ours', renamed('Billing', 'Theirs')));
  });

  for (const [keep, name] of [
    ['ours', 'Ours'],
    ['theirs', 'Theirs'],
  ])
    it(`stops a save at a conflict, shows both values, and goes on when a person keeps ${keep}`, async () => {
      const { file, agent, connectPerson } = await serve();
      const [person, plain] = [
        await connectPerson(),
        await connectPerson('main', { accepts: ['setModel', 'message'] }),
      ];
      await agent.bulk([
        ['update-element', { id: 'crm', name: 'Ours' }],
        ['update-element', { id: 'clerk', name: 'Teller' }],
      ]);
      const theirs = renamed('CRM', 'Theirs', renamed('Billing', 'Invoicing'));
      writeFileSync(file, theirs);
      const { conflicts } = await eventually(() => statusOf(person).conflict ?? expect.fail('No conflict yet.'));
      expect(conflicts).to.have.length(1);
      expect(conflicts[0]).to.include({ id: 'crm', field: 'name', ours: '"Ours"', theirs: '"Theirs"' });
      expect((await agent.refusal('save-model')).message).to.match(/not saved.*"Ours" here, "Theirs" there/);
      await plain.act({ kind: 'saveModel' });
      await eventually(() => expect(plain.all('message').at(-1).message).to.contain('was not saved'));
      expect((await agent.result('get-model-info')).notices[0]).to.contain('cannot be merged');
      expect(readFileSync(file, 'utf8')).to.equal(theirs);

      expect((await person.ask(ResolveFileConflict, { keep })).conflict).to.equal(undefined);
      await agent.call('save-model');
      expect(readFileSync(file, 'utf8')).to.equal(renamed('Theirs', name, renamed('Clerk', 'Teller', theirs)));
    });

  it('follows the file once the work in conflict is discarded', async () => {
    const { file, agent, model, connectPerson } = await serve();
    await rename(agent, 'crm', 'Ours');
    writeFileSync(file, renamed('CRM', 'Theirs'));
    await (await connectPerson()).ask(DiscardUnsaved);
    expect(xmlOf(model)).to.equal(renamed('CRM', 'Theirs'));
  });

  for (const [cause, text] of [
    ['unreadable', SAMPLE_XML.replace('  <folder name="Strategy"', '<<<<<<< HEAD\n$&')],
    ['unreadable', ''],
    ['replaced', SAMPLE_XML.replace('id="root"', 'id="another"')],
  ])
    it(`keeps both when the file is ${text ? cause : 'empty'}, and backs it up if a person saves over it`, async () => {
      const { file, agent, open, connectPerson } = await serve();
      await rename(agent, 'crm', 'Ours');
      writeFileSync(file, text);
      expect((await agent.refusal('save-model')).code).to.equal('CONFLICT');
      expect([open.document.fileStatus.conflict.cause, readFileSync(file, 'utf8')]).to.deep.equal([cause, text]);
      await (await connectPerson()).ask(ResolveFileConflict, { keep: 'ours' });
      expect(readFileSync(file, 'utf8')).to.equal(renamed('CRM', 'Ours'));
      const [time] = readdirSync(backupFolder(file));
      expect(readFileSync(path.join(backupFolder(file), time, 'model.archimate'), 'utf8')).to.equal(text);
    });

  for (const kind of ['pending change', 'batch'])
    it(`gives no ${kind} to another model that the file comes to hold`, async () => {
      const { file, agent, open, connectPerson } = await serve({ approval: 'all' });
      const other = SAMPLE_XML.replace('id="root"', 'id="another"');
      if (kind === 'batch') await agent.call('batch', { action: 'begin' });
      await agent.bulk([['create-element', { type: 'Node', name: 'For the first' }]]);
      writeFileSync(file, other);
      await open.storage.refresh();
      expect((await agent.refusal('save-model')).message).to.contain('holds a different model');
      expect(await agent.result('search-elements', { query: 'For the first' })).to.have.length(1);

      await (await connectPerson()).ask(ResolveFileConflict, { keep: 'theirs' });
      expect(xmlOf(open.document.model)).to.equal(other);
      expect(await agent.result('search-elements', { query: 'For the first' })).to.deep.equal([]);
    });

  it('keeps the model when its file is deleted, and writes it again on a save', async () => {
    const { file, agent, connectPerson } = await serve();
    const person = await connectPerson();
    rmSync(file);
    await eventually(() => expect(statusOf(person).missing).to.equal(true));
    await agent.call('save-model');
    expect(readFileSync(file, 'utf8')).to.equal(SAMPLE_XML);
  });

  it('follows a coArchi folder, and never removes a file that came in meanwhile', async () => {
    const { root, workspace } = await serve();
    const folder = path.join(root, 'repository');
    await writeModelFile(storeOf(SAMPLE_XML), folder, 'coarchi');
    const open = await workspace.open(folder);
    await open.editing.submit([{ kind: 'update-element', id: 'crm', name: 'Ours' }], undefined, {
      author: { role: 'person' },
    });
    const theirs = SAMPLE_XML.replace(/.*id="server".*\n/, (line) => line + line.replaceAll(/server/gi, 'Pulled'));
    await writeModelFile(storeOf(theirs), folder, 'coarchi');
    await open.save();
    expect(['crm', 'Pulled'].map((id) => open.document.model.get(id).name)).to.deep.equal(['Ours', 'Pulled']);
    expect(readdirSync(path.join(folder, 'model/technology'))).to.include('Node_Pulled.xml');
  });
});
