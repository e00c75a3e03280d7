import { readArchi } from '@archloom/app/formats/archi/archi-format';
import { readModelFile } from '@archloom/app/formats/model-file';
import { ModelStore } from '@archloom/core/model';
import { ExportModel, PrepareImport } from '@archloom/core/protocol';
import { expect } from 'chai';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { archloom } from '../support/cli';
import { CATALOGUE_CSV } from '../support/format-samples';
import { read } from '../support/formats';
import { multiplied, serverBeside, whilePinging } from '../support/large-import';
import { xmlOf } from '../support/invariants';
import { SAMPLE_XML } from '../support/sample';
import { scratchFolder } from '../support/scratch';
import { serve, stopServers } from '../support/served';

describe('the import and export tools', () => {
  afterEach(stopServers);

  it('export each format, and import that with no change', async () => {
    const { agent } = await serve();
    for (const format of ['archimate', 'exchange', 'coarchi', 'csv', 'xlsx', 'drawio']) {
      const { path } = await agent.result('export', { format });
      expect(await agent.result('import', { path })).to.include({ format, state: 'unchanged' });
    }
  });

  it('make no folder that is named like a picture of another format', async () => {
    const { agent } = await serve();
    const { message } = await agent.refusal('export', { format: 'svg', path: 'out/a.png' });
    expect(message).to.equal('A picture file holds one view.');
    expect((await agent.result('export', { format: 'svg', path: 'out/v1.2' })).fileCount).to.equal(3);
  });

  it('hold an import for approval, and a repeat adds nothing to the queue', async () => {
    const { agent, root, model, open } = await serve({ approval: 'all' });
    writeFileSync(path.join(root, 'systems.csv'), CATALOGUE_CSV);
    const first = await agent.result('import', { path: 'systems.csv' });
    expect([first.state, first.summary, xmlOf(model)]).to.deep.equal(['pending', 'Add 3 elements.', SAMPLE_XML]);
    expect((await agent.result('import', { path: 'systems.csv' })).state).to.equal('unchanged');
    open.editing.pending.approve(first.changeId);
    expect(model.get('a1').name).to.equal('Café shop');
  });

  it('refuse a faulty file by its cell, a path outside the workspace, and a folder that a person has changed', async () => {
    const { agent, root } = await serve();
    writeFileSync(path.join(root, 'bad.csv'), 'Type,Name\nGaol,Grow\n');
    expect((await agent.refusal('import', { path: 'bad.csv' })).message).to.match(
      /row 2, column A .* Did you mean Goal/,
    );
    const outside = path.join(scratchFolder(), 'systems.csv');
    writeFileSync(outside, CATALOGUE_CSV);
    expect((await agent.refusal('import', { path: outside })).message).to.include('outside');
    const { path: folder } = await agent.result('export', { format: 'csv' });
    await agent.result('export', { format: 'csv' });
    appendFileSync(path.join(root, folder, 'elements.csv'), '"","Goal","Mine","",""\r\n');
    expect((await agent.refusal('export', { format: 'csv' })).code).to.equal('CONFLICT');
  });

  it('read a small table with no pass over the model, and a large one on a worker, to the same effect', async () => {
    const { agent, root, model } = await serve();
    const records = model.records;
    for (const [padding, wantedPasses] of [
      [0, 0],
      [200_000, 1],
    ]) {
      const name = `Feeds ${padding}`;
      writeFileSync(
        path.join(root, 'links.csv'),
        `Type,Source,Target,Name\nFlow,  crm ,BILLING,${name}\n${'\n'.repeat(padding)}`,
      );
      let passes = 0;
      model.records = () => (passes++, records.call(model));
      await agent.result('import', { path: 'links.csv' });
      expect(passes).to.equal(wantedPasses);
      expect(model.all('relationship').at(-1)).to.include({ name, source: 'crm', target: 'billing' });
    }
  });

  it('answer pings while a large model comes in as one step, and while it goes out', async () => {
    const large = new ModelStore(multiplied(readArchi(Buffer.from(SAMPLE_XML)).records, 500));
    const agent = await serverBeside(large);
    try {
      let [answered, done] = [0, false];
      // Progress is reported only between the parts of the edit itself.
      const onprogress = () => void agent.client.ping().then(() => done || answered++);
      const call = agent.raw('import', { path: 'large.xml' }, { onprogress }).finally(() => (done = true));
      const imported = await whilePinging(agent, call);
      expect(imported.result.structuredContent.result.modelHolds.views).to.equal(large.count('kind', 'view'));
      expect(answered, 'pings answered between the parts').to.be.above(0);
      const exported = await whilePinging(agent, agent.result('export', { format: 'drawio' }));
      expect(Math.min(imported.waits.length, exported.waits.length)).to.be.above(5);
      await agent.call('undo');
      expect((await agent.result('get-views')).length).to.equal(3);
    } finally {
      await agent.close();
    }
  });

  it("serve the editor's preview, import and download", async () => {
    const { connectPerson, model } = await serve();
    const person = await connectPerson();
    const files = [
      { name: 'links.csv', base64: Buffer.from('Type,Source,Target\nFlow,Billing,CRM\n').toString('base64') },
    ];
    const { operation, card } = await person.ask(PrepareImport, { files });
    expect([card.counts.added, xmlOf(model)]).to.deep.equal([1, SAMPLE_XML]);
    await person.edit(operation);
    const { name, base64 } = await person.ask(ExportModel, { format: 'xlsx' });
    const { model: back } = await read(Buffer.from(base64, 'base64'));
    expect([name, back.count('kind', 'relationship')]).to.deep.equal(['model.xlsx', 8]);
  });
});

describe('archloom convert', () => {
  const folder = scratchFolder();
  const [source, at] = [path.join(folder, 'model.archimate'), (name) => path.join(folder, name)];
  writeFileSync(source, SAMPLE_XML);

  it('chooses the format by the ending or by --to, and says what that cannot hold', async () => {
    expect(archloom('convert', source, at('out.xlsx')).stderr).to.match(/^A workbook cannot hold views: view "Main"/);
    expect(archloom('convert', at('out.xlsx'), at('repository'), '--to', 'coarchi').status).to.equal(0);
    const { format, records } = await readModelFile(at('repository'));
    expect([format, new ModelStore(records).count('kind', 'element')]).to.deep.equal(['coarchi', 8]);
  });

  it('refuses an unknown ending, and to write over its own input with a loss', () => {
    expect(archloom('convert', source, at('out.doc')).status).to.equal(2);
    expect(archloom('convert', source, source, '--to', 'exchange').status).to.equal(2);
    expect(readFileSync(source, 'utf8')).to.equal(SAMPLE_XML);
  });
});
