import { GetTreeRows, PlanReplacement } from '@archloom/core/protocol';
import { expect } from 'chai';
import { serve, stopServers } from '../support/served';

describe('what the editor finds', () => {
  afterEach(stopServers);

  it('filters the tree, and follows what views show', async () => {
    const { agent, connectPerson } = await serve();
    const person = await connectPerson();
    const found = async (query) => (await person.ask(GetTreeRows, { query, limit: 50 })).rows.map(({ id }) => id);
    expect(await found('type:Node TYPE:"business actor"')).to.deep.equal(['clerk', 'server']);
    expect(await found('crm specialization:saas')).to.deep.equal(['crm']);
    expect(await found('type:Flow')).to.deep.equal(['crm-billing']);
    expect(await found('type:nonsense')).to.deep.equal([]);
    expect(await found('is:unused type:element')).to.deep.equal(['clerk', 'server']);
    await agent.bulk([['add-to-view', { viewId: 'main', elementId: 'server' }]]);
    expect(await found('is:unused type:element')).to.deep.equal(['clerk']);
  });

  it('takes the text to replace literally, by case and by whole words', async () => {
    const { agent, connectPerson } = await serve();
    const person = await connectPerson();
    await agent.bulk([['update-element', { id: 'billing', name: 'Äpp app (v1.0) äapp' }]]);
    const planned = async (find, options = {}) => {
      const wanted = { find, replacement: 'X', matchCase: false, wholeWords: false, places: ['name'], ...options };
      return (await person.ask(PlanReplacement, wanted)).replacements.map(({ change }) => change.name);
    };
    expect(await planned('app', { wholeWords: true })).to.deep.equal(['Äpp X (v1.0) äapp']);
    expect(await planned('(v1.')).to.deep.equal(['Äpp app X0) äapp']);
    expect(await planned('äpp', { matchCase: true })).to.deep.equal([]);
    expect(await planned('Remember')).to.deep.equal(['X']);
    expect(await planned('Application')).to.deep.equal(['Xs']);
    expect(await planned('crm', { replacement: 'Legacy CRM' })).to.deep.equal(['Legacy CRM']);
    expect(await planned('crm', { replacement: 'Crm' })).to.have.members(['Legacy Crm', 'Crm']);
  });
});
