import { expect } from 'chai';
import { violations, xmlOf } from '../support/invariants';
import { SAMPLE_XML } from '../support/sample';
import { serve, stopServers, toOperations } from '../support/served';

const refusalOf = (agent, ...rows) => agent.refusal('bulk-mutate', { operations: toOperations(rows) });
const retype = (elementId, type, invalidRelationships) => [
  'change-element-type',
  { changes: [{ elementId, type }], invalidRelationships },
];

describe('an element that has an illegal relationship', () => {
  const xml = SAMPLE_XML.replace('ServingRelationship" id="server-crm', 'AccessRelationship" id="server-crm');
  let agent, model;
  beforeEach(async () => ({ agent, model } = await serve({ xml })));
  afterEach(stopServers);

  for (const [choice, type] of [['association', 'AssociationRelationship'], ['delete']])
    it(`changes its type, with invalidRelationships: ${choice}`, async () => {
      expect((await agent.bulk([retype('server', 'Node', choice)])).state).to.equal('unchanged');
      expect((await refusalOf(agent, retype('server', 'Device'))).correction).to.include('invalidRelationships');
      await agent.bulk([retype('server', 'Device', choice)]);
      expect([model.get('server').type, model.get('server-crm')?.type]).to.deep.equal(['Device', type]);
    });

  it('merges into one of its type, and into no other', async () => {
    const merge = (targetId, sourceId) => ['merge-elements', { merges: [{ targetId, sourceIds: [sourceId] }] }];
    for (const row of [merge('clerk', 'server'), merge('customer', 'legacy')])
      expect((await refusalOf(agent, row)).code).to.equal('ILLEGAL_RELATIONSHIP');
    await agent.bulk([merge('legacy', 'crm')]);
    expect(model.get('server-crm').target).to.equal('legacy');
    expect(violations(model)).to.have.length(1);
    await agent.call('undo');
    expect(xmlOf(model)).to.equal(xml);
    await agent.call('redo');
    expect(model.get('crm')).to.equal(undefined);
  });
});

describe('options that meet', () => {
  let agent;
  before(async () => ({ agent } = await serve()));
  after(stopServers);

  it('says why a relationship at a junction cannot become an association', async () => {
    const trigger = (sourceId, targetId) => ['create-relationship', { type: 'triggering', sourceId, targetId }];
    const { message, correction } = await refusalOf(
      agent,
      ['create-element', { type: 'Junction', name: '' }, 'j'],
      trigger('crm', '$j.id'),
      trigger('$j.id', 'billing'),
      retype('billing', 'Goal', 'association'),
    );
    expect(message).to.include('cannot become an Association').and.include('at a junction');
    expect(correction).to.include('"delete"');
  });

  it('nests a tree whatever its fields', async () => {
    for (const selection of [{ fields: 'label' }, { exclude: ['parentId'] }]) {
      const { figures } = await agent.result('get-views', { viewId: 'main', format: 'tree', ...selection });
      expect(figures.find(({ id }) => id === 'f-group').children[0].id).to.equal('f-customer');
    }
  });

  it('excludes the fields that a list of views or folders adds to its rows', async () => {
    const keys = async (tool, args) => (await agent.result(tool, args)).flatMap((row) => Object.keys(row));
    await agent.bulk([['create-folder', { parentId: (await agent.result('get-folders'))[0].id, name: 'Inner' }]]);
    expect(await keys('get-views')).to.include('folder');
    expect(await keys('get-views', { exclude: ['folder'] }))
      .to.include('figures')
      .and.not.include('folder');
    expect(await keys('get-folders')).to.include('parentId');
    expect(await keys('get-folders', { exclude: ['parentId'] }))
      .to.include('path')
      .and.not.include('parentId');
  });

  it('gets the records of both id and ids', async () => {
    const rows = await agent.result('get-element', { id: 'crm', ids: ['order'] });
    expect(rows.map(({ id }) => id)).to.deep.equal(['crm', 'order']);
  });

  it('finds a plain line by the type that made it', async () => {
    const edges = [{ elementTypeId: 'Line', sourceElementId: 'f-note', targetElementId: 'f-crm' }];
    const { createdEdges } = await agent.call('create-edges', { sessionId: 'main', edges });
    const { matches } = await agent.call('query-elements', { sessionId: 'main', types: ['Line'] });
    expect(matches.map(({ id }) => id)).to.deep.equal([createdEdges[0].id]);
  });
});
