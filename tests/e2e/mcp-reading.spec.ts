import { expect } from 'chai';
import { serve, stopServers } from '../support/served';

const ids = (rows) => rows.map(({ id }) => id);

describe('reading over MCP', () => {
  let agent;
  before(async () => ({ agent } = await serve()));
  after(stopServers);

  it('searches by text, type, layer, specialization and folder', async () => {
    const found = async (args) => ids(await agent.result('search-elements', args));
    expect(await agent.call('search-elements', { query: 'crm' })).to.deep.equal({
      result: [
        { id: 'crm', type: 'ApplicationComponent', name: 'CRM' },
        { id: 'legacy', type: 'ApplicationComponent', name: 'Legacy CRM' },
      ],
      _meta: { totalCount: 2 },
    });
    expect([
      await found({ query: 'sales', layer: 'Business' }),
      await found({ type: 'data object' }),
      await found({ specialization: 'saas.' }),
      await found({ folderId: 'old' }),
    ]).to.deep.equal([['order'], ['customer'], ['crm'], ['legacy']]);
    expect(
      ids(await agent.result('search-relationships', { type: 'serving', sourceLayer: 'technology' })),
    ).to.deep.equal(['server-crm']);
    expect(ids(await agent.result('search-relationships', { query: 'invoice' }))).to.deep.equal(['crm-billing']);
  });

  it('traverses by depth, direction, type and layer', async () => {
    const reached = async (args) =>
      (await agent.result('get-relationships', { elementId: 'server', ...args })).map(
        ({ depth, reaches }) => `${depth} ${reaches.id}`,
      );
    expect(await reached({})).to.deep.equal(['1 crm']);
    expect(await reached({ depth: 5, direction: 'outgoing' })).to.deep.equal([
      '1 crm',
      '2 order',
      '2 customer',
      '2 billing',
    ]);
    expect(await reached({ depth: 5, includeTypes: ['serving'] })).to.deep.equal(['1 crm', '2 order', '3 legacy']);
    expect(await reached({ depth: 5, filterLayer: 'application', excludeTypes: ['flow'] })).to.deep.equal([
      '1 crm',
      '2 customer',
    ]);
  });

  it('calls a relationship of an element with itself incoming, when those are asked for', async () => {
    const { agent } = await serve();
    await agent.bulk([['create-relationship', { type: 'Flow', sourceId: 'server', targetId: 'server' }]]);
    const rows = await agent.result('get-relationships', { elementId: 'server', direction: 'incoming' });
    expect(rows.map(({ direction, reaches }) => [direction, reaches.id])).to.deep.equal([['incoming', 'server']]);
  });

  it("puts a search's layer before the session's filter, also beside an empty type", async () => {
    const { agent } = await serve();
    await agent.result('set-session-filter', { layer: 'business' });
    expect(ids(await agent.result('search-elements', { type: '', layer: 'technology' }))).to.deep.equal(['server']);
  });

  it('says where a concept is used, and which ids it does not know', async () => {
    expect(
      (await agent.result('get-element', { id: 'crm' })).views.map(({ viewObjectId }) => viewObjectId),
    ).to.deep.equal(['f-crm', 'g-crm']);
    expect(
      (await agent.result('get-element', { id: 'crm-order', usage: true })).map(({ viewId }) => viewId),
    ).to.deep.equal(['main', 'apps']);
    expect((await agent.call('get-element', { ids: ['crm', 'lost'] }))._meta.notFound).to.deep.equal(['lost']);
  });

  it("gives a view's contents as a graph, a tree and a summary", async () => {
    const contents = (format) => agent.result('get-views', { viewId: 'main', format });
    const [graph, tree, summary] = [await contents('graph'), await contents('tree'), await contents('summary')];
    expect([ids(graph.elements), ids(graph.relationships)]).to.deep.equal([
      ['seller', 'order', 'crm', 'billing', 'customer'],
      ['crm-order', 'crm-customer', 'crm-billing'],
    ]);
    expect(ids(tree.figures.find(({ id }) => id === 'f-group').children)).to.deep.equal(['f-customer']);
    expect([summary.total, summary.bounds]).to.deep.equal([10, { x: 40, y: 40, width: 600, height: 420 }]);
    expect(ids(await agent.result('get-views', { viewpoint: 'Application Usage' }))).to.deep.equal(['apps']);
  });

  it('lists folders and specializations', async () => {
    expect((await agent.result('get-folders', { name: 'old' }))[0]).to.include({
      path: 'Application/Old',
      parentId: 'application',
      items: 1,
    });
    expect(ids(await agent.result('get-folders', { parentId: 'application', depth: 1, contents: true }))).to.deep.equal(
      ['old', 'crm', 'billing', 'customer'],
    );
    expect((await agent.result('get-model-info', { list: 'specializations' }))[0]).to.include({
      name: 'SaaS',
      usageCount: 1,
    });
  });

  it('selects fields by preset, name and exclusion, also for a whole session', async () => {
    const { agent: filtered } = await serve();
    const keys = async (args) =>
      Object.keys((await filtered.result('search-elements', { query: 'order', ...args }))[0]);
    expect(await keys({ fields: 'standard', exclude: ['documentation'] })).to.deep.equal([
      'id',
      'type',
      'name',
      'layer',
      'properties',
    ]);
    expect(await keys({ fields: 'name, folder' })).to.deep.equal(['id', 'name', 'folder']);
    await filtered.call('set-session-filter', { layer: 'technology', fields: 'name' });
    expect(await filtered.call('search-elements')).to.deep.equal({
      result: [{ id: 'server', name: 'Server' }],
      _meta: { totalCount: 1, sessionFilter: { layer: 'technology' } },
    });
    expect(await filtered.result('set-session-filter', { clear: true })).to.deep.equal({});
  });

  it("answers GLSP's read tools with their own result fields", async () => {
    const sessionId = 'main';
    expect((await agent.call('session-info')).sessions[0]).to.include({
      sessionId,
      diagramType: 'archimate-diagram',
      readOnly: false,
      dirty: false,
    });
    expect((await agent.call('count-elements', { sessionId })).countsByType).to.include({
      ApplicationComponent: 2,
      Note: 1,
    });
    expect(
      ids(
        (await agent.call('query-elements', { sessionId, types: ['application component'], labelMatch: 'BILL' }))
          .matches,
      ),
    ).to.deep.equal(['f-billing']);
    expect(ids((await agent.call('query-elements', { sessionId, elementIds: ['f-group'] })).elements)).to.have.members([
      'f-group',
      'f-customer',
    ]);
    expect(
      ids((await agent.call('element-types', { sourceType: 'Node', targetType: 'Artifact' })).edgeTypes),
    ).to.deep.equal(['AssignmentRelationship', 'AccessRelationship', 'AssociationRelationship']);
    expect(
      (await agent.call('validate-diagram', { rule: 'empty-view' })).markers.map(({ elementId }) => elementId),
    ).to.deep.equal(['empty']);
    expect((await agent.refusal('get-selection', { sessionId })).code).to.equal('NO_EDITOR');
  });

  it("takes an open editor's session id", async () => {
    const served = await serve();
    const { connection } = await served.connectPerson('apps');
    expect((await served.agent.call('session-info')).sessions[0]).to.include({
      sessionId: connection.sessionId,
      editor: true,
      viewId: 'apps',
    });
    expect((await served.agent.call('diagram-model', { sessionId: connection.sessionId })).name).to.equal(
      'Applications',
    );
  });

  describe('a view of 500 figures', () => {
    let large;
    before(async () => {
      ({ agent: large } = await serve());
      const nodes = Array.from({ length: 500 }, (_, at) => ({
        elementTypeId: ['Node', 'Goal', 'BusinessRole'][at % 3],
        text: `Größe 客户 ${at}`,
      }));
      await large.call('create-nodes', { sessionId: 'empty', nodes });
    });

    const READS = {
      'diagram-model': [{ sessionId: 'empty' }, ({ elements }) => elements],
      'query-elements': [{ sessionId: 'empty' }, ({ matches }) => matches],
      'get-views': [{ viewId: 'empty', format: 'tree' }, ({ result }) => result.figures],
      'search-elements': [{ query: '客户', fields: 'full' }, ({ result }) => result],
    };
    for (const [tool, [args, rowsOf]] of Object.entries(READS)) {
      it(`comes from ${tool} once, in pages under 10 KB that are whole in either channel`, async () => {
        const seen = [];
        let cursor;
        do {
          const { content, structuredContent } = await large.raw(tool, { ...args, cursor });
          const { totalCount, nextCursor } = structuredContent._meta ?? structuredContent;
          for (const text of [content[0].text, JSON.stringify(structuredContent)]) {
            expect(Buffer.byteLength(text)).to.be.below(10_000);
            expect(text.split('\n').length).to.be.below(256);
            for (const part of [...ids(rowsOf(structuredContent)), nextCursor ?? '', `${totalCount}`])
              expect(text).to.include(part);
          }
          seen.push(...ids(rowsOf(structuredContent)));
          cursor = nextCursor;
        } while (cursor);
        expect([seen.length, new Set(seen).size]).to.deep.equal([500, 500]);
      });
    }

    it('is in layer order, and a deletion between two pages skips nothing', async () => {
      const first = await large.call('diagram-model', { sessionId: 'empty', limit: 200 });
      expect([...new Set(first.elements.map(({ type }) => type))]).to.deep.equal(['Goal', 'BusinessRole']);
      const expected = await large.call('diagram-model', { sessionId: 'empty', cursor: first.nextCursor });
      await large.call('delete-elements', { sessionId: 'empty', elementIds: [first.elements[0].id] });
      expect(
        (await large.call('diagram-model', { sessionId: 'empty', cursor: first.nextCursor })).elements,
      ).to.deep.equal(expected.elements);
    });
  });
});
