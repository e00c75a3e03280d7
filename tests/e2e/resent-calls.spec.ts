import { RevertStep } from '@archloom/core/protocol';
import { expect } from 'chai';
import { rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { AGENT } from '../support/local';
import { PNG_BASE64 } from '../support/sample';
import { serve, stopServers, toOperations } from '../support/served';

describe('a call that is sent again after a restart', () => {
  afterEach(stopServers);

  const keyed = { requestKey: 'k' };

  async function expectReplayed(served, row, meanwhile?) {
    const { changeId, operations } = await served.agent.bulk([row], keyed);
    meanwhile?.();
    const { agent } = await serve({ reopen: served });
    const again = await agent.bulk([row], keyed);
    expect([again.replayed, again.changeId, again.operations[0].id]).to.deep.equal([true, changeId, operations[0].id]);
    return agent;
  }

  it('is replayed though the answer that it drew is forgotten', async () => {
    const served = await serve();
    const question = { name: 'impact-of-change', parameters: { focus: 'Server' } };
    const { evidenceId } = await served.agent.result('query-run', question);
    const row = ['generate-view', { name: 'Impact', evidenceId }];
    const agent = await expectReplayed(served, row);
    for (const options of [{ requestKey: 'other' }, { ...keyed, dryRun: true }])
      expect((await agent.refusal('bulk-mutate', { operations: toOperations([row]), ...options })).code).to.equal(
        'NOT_FOUND',
      );
  });

  it('is replayed though the picture that it read is gone', async () => {
    const served = await serve();
    const file = path.join(served.root, 'logo.png');
    writeFileSync(file, Buffer.from(PNG_BASE64, 'base64'));
    await expectReplayed(served, ['add-image-to-model', { filePath: 'logo.png' }], () => rmSync(file));
  });

  it("is replayed where its key stands for the picture's bytes, as in a journal of version 1", async () => {
    const served = await serve();
    writeFileSync(path.join(served.root, 'logo.png'), Buffer.from(PNG_BASE64, 'base64'));
    const operation = { kind: 'add-image-to-model', imageData: PNG_BASE64 };
    await served.open.editing.submit([operation], undefined, { author: AGENT, ...keyed });
    const { agent } = await serve({ reopen: served });
    expect((await agent.bulk([[operation.kind, { filePath: 'logo.png' }]], keyed)).replayed).to.equal(true);
  });

  it('is refused if its change was undone, though the same field was written since', async () => {
    const served = await serve();
    const rename = (name) => [['update-element', { id: 'crm', name }]];
    await served.agent.bulk(rename('Hub'), keyed);
    await served.agent.call('undo');
    await served.agent.bulk(rename('Portal'));
    const { agent } = await serve({ reopen: served });
    const { message } = await agent.refusal('bulk-mutate', { operations: toOperations(rename('Hub')), ...keyed });
    expect(message).to.contain('which was undone');
  });

  it('is refused if its change was reverted, though another field of the element was written', async () => {
    const served = await serve();
    const rename = [['update-element', { id: 'crm', name: 'Hub' }]];
    const { changeId } = await served.agent.bulk(rename, keyed);
    const person = await served.connectPerson();
    await person.edit({ kind: 'update-element', id: 'crm', documentation: 'Ours' });
    await person.ask(RevertStep, { changeId });
    person.close();
    const resend = ({ agent }) => agent.refusal('bulk-mutate', { operations: toOperations(rename), ...keyed });
    expect((await resend(served)).message).to.contain('which was undone');
    expect((await resend(await serve({ reopen: served }))).message).to.contain('which was undone');
  });
});
