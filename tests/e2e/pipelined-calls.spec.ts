import { expect } from 'chai';
import { readFileSync } from 'node:fs';
import { sampleFile } from '../support/model-files';
import { stopServers } from '../support/served';
import { stdioAgent } from '../support/spawned';

const OFF = ['--approval', 'off'];
const creation = (name) => ({ operations: [{ tool: 'create-element', params: { type: 'Node', name } }] });
const create = (agent, name, options?) => agent.call('bulk-mutate', creation(name), options);
const nodes = async (agent) => (await agent.result('search-elements', { type: 'Node' })).map(({ name }) => name);

describe('calls that are sent without waiting for replies', () => {
  afterEach(stopServers);

  for (const forwarded of [false, true]) {
    it(`run in the order in which they were sent${forwarded ? ', also when forwarded' : ''}`, async () => {
      const file = sampleFile();
      if (forwarded) await nodes(await stdioAgent(file, OFF));
      const agent = await stdioAgent(file, OFF);
      const replies = await Promise.all([
        create(agent, 'Undone'),
        agent.call('undo'),
        agent.call('batch', { action: 'begin' }),
        create(agent, 'Rolled back'),
        agent.call('batch', { action: 'rollback' }),
        create(agent, 'Kept'),
        agent.call('save-model'),
      ]);
      expect(replies.at(-1).saved).to.equal(true);
      expect(readFileSync(file, 'utf8').match(/Undone|Rolled back|Kept/g)).to.deep.equal(['Kept']);
      const [, seen] = await Promise.all([create(agent, 'Read'), nodes(agent)]);
      expect(seen).to.have.members(['Server', 'Kept', 'Read']);
    });
  }

  it('do not run if they are cancelled before their turn', async () => {
    const agent = await stdioAgent(sampleFile(), OFF);
    const cancel = new AbortController();
    const calls = [
      agent.call('layout', { sessionId: 'main' }),
      create(agent, 'Cancelled', { signal: cancel.signal }).catch(() => undefined),
      create(agent, 'Kept'),
    ];
    cancel.abort();
    await Promise.all(calls);
    expect(await nodes(agent)).to.have.members(['Server', 'Kept']);
  });

  it('are sent again when their owner dies, if they only read or have a key, and were not meant for a batch', async () => {
    const file = sampleFile();
    const owner = await stdioAgent(file, OFF);
    const guest = await stdioAgent(file, OFF);
    await guest.client.listTools();
    process.kill(owner.pid, 'SIGSTOP');
    const calls = [
      guest.raw('bulk-mutate', { ...creation('Keyed'), requestKey: 'a' }),
      guest.raw('get-model-info'),
      guest.raw('bulk-mutate', creation('Plain')),
      guest.raw('batch', { action: 'begin' }),
      guest.raw('bulk-mutate', { ...creation('For the batch'), requestKey: 'b' }),
    ];
    await new Promise((resolve) => setTimeout(resolve, 300));
    process.kill(owner.pid, 'SIGKILL');
    const codes = (await Promise.all(calls)).map(({ structuredContent }) => structuredContent.error?.code);
    expect(codes).to.deep.equal([undefined, undefined, 'CANCELLED', 'CANCELLED', 'CANCELLED']);
    expect(await nodes(guest)).to.have.members(['Server', 'Keyed']);
  });
});
