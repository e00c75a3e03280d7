import { expect } from 'chai';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { xmlOf } from '../support/invariants';
import { PNG_BASE64, SAMPLE_XML } from '../support/sample';
import { serve, stopServers, toOperations } from '../support/served';
import { eventually } from '../support/waiting';

const create = (name, as) => ['create-element', { type: 'Node', name }, as];
const many = (count) =>
  toOperations(
    Array.from({ length: count }, (_, at) => [
      'createNode',
      { elementTypeId: 'Node', args: { name: `Node number ${at}` } },
    ]),
  );

describe('writing over MCP', () => {
  afterEach(stopServers);

  describe('bulk-mutate', () => {
    it('resolves references by name and position, and reports what the model holds', async () => {
      const { agent, open } = await serve();
      const { state, operations } = await agent.bulk([
        create('A', 'a'),
        create('B'),
        ['create-relationship', { type: 'flow', sourceId: '$a.id', targetId: '$1.id', name: '$a.id' }],
      ]);
      expect([state, open.document.history.done.length]).to.deep.equal(['applied', 1]);
      expect(operations[2]).to.include({
        type: 'FlowRelationship',
        sourceId: operations[0].id,
        targetName: 'B',
        name: '$a.id',
      });
    });

    it('points from a mistaken argument to what was meant, and from a name to its id', async () => {
      const { agent, model } = await serve();
      const rows = [
        [['add-to-view', { viewId: 'main', elementId: 'server', parentId: 'main' }], '"parentViewObjectId"'],
        [['update-view-object', { viewId: 'main', viewObjectId: 'f-crm', x: 1 }], 'Leave it out, or'],
        [['update-element', { id: 'crm', type: 'Node' }], 'use change-element-type'],
        [['update-element', { id: 'crm', description: 'Old' }], '"documentation"'],
        [['update-view-object', { viewObjectId: 'f-crm', w: 9 }], '"width"'],
        [['update-element', { id: 'crm', nmae: 'Hub', name: 'Hub' }], 'Leave it out, or'],
        [['update-relationship', { id: 'crm-customer', sourceId: 'crm' }], 'use retarget-relationship'],
        [['delete-element', { elementId: 'crm ' }], 'Use crm for the Application Component "CRM"'],
        [['clear-view', { viewId: 'Applications' }], 'Use apps for'],
        [['create-folder', { parentId: 'Views', name: 'New' }], 'That is a name'],
        [['update-element', { id: 'crm', properties: [{ key: 'A' }, { key: 'A' }] }], 'Correct "properties"'],
      ];
      const { failures } = await agent.refusal('bulk-mutate', { operations: toOperations(rows.map(([row]) => row)) });
      rows.forEach(([, hint], at) => expect(failures[at].correction).to.include(hint));

      await agent.bulk([['update-element', { id: 'crm', properties: [{ key: 'Cost', value: '7' }] }]]);
      expect(model.get('crm').properties).to.deep.include({ key: 'Cost', value: '7' });
    });

    it('says when a new relationship repeats one but for its documentation', async () => {
      const { agent } = await serve();
      const params = { type: 'access', accessType: 'readwrite', sourceId: 'crm', targetId: 'customer' };
      const reply = await agent.bulk([['create-relationship', { ...params, documentation: 'Nightly' }]]);
      expect(JSON.stringify(reply)).to.include('It repeats crm-customer');
    });

    it('gives new canvas figures a border', async () => {
      const { agent, model } = await serve();
      const [{ id }] = (await agent.bulk([['create-view', { name: 'Board', type: 'canvas' }]])).operations;
      const nodes = ['CanvasModelBlock', 'CanvasModelSticky'].map((elementTypeId) => ({ elementTypeId }));
      await agent.call('create-nodes', { sessionId: id, nodes });
      expect(model.children(id).map(({ borderColor }) => borderColor)).to.deep.equal(['#000000', '#c0c0c0']);
    });

    it('keeps in sight what a new figure is drawn round', async () => {
      const { agent, model, open } = await serve();
      const { x, y, width, height } = model.get('f-note').bounds;
      const round = { x: x - 5, y: y - 30, width: width + 10, height: height + 35 };
      const { operations } = await agent.bulk([['add-group-to-view', { viewId: 'main', label: 'Round', ...round }]]);
      const ids = model.children('main', 'figure').map(({ id }) => id);
      expect(ids.indexOf(operations[0].id)).to.equal(ids.indexOf('f-note') - 1);
      expect(open.document.history.done.at(-1).patch).to.have.length(1);
    });

    it('is atomic, and gives each failing row its own error', async () => {
      const { agent, model } = await serve();
      const operations = toOperations([
        create('A'),
        ['create-element', { type: 'Nod', name: 'B' }, 'b'],
        ['delete-element', { elementId: '$b.id' }],
        ['delete-element', { id: 'crm' }],
        ['make-element', {}],
      ]);
      const { failures } = await agent.refusal('bulk-mutate', { operations });
      expect(failures.map(({ index, correction }) => [index, correction])).to.deep.equal([
        [1, 'Did you mean Node?'],
        [2, 'Correct operation 1.'],
        [3, 'Did you mean "elementId"?'],
        [4, failures[3].correction],
      ]);
      expect(xmlOf(model)).to.equal(SAMPLE_XML);

      const kept = await agent.result('bulk-mutate', { operations, continueOnError: true });
      expect([kept.state, kept.failureCount, kept.operations[1].error.code, model.count('type', 'Node')]).to.deep.equal(
        ['applied', 4, 'INVALID_ARGUMENT', 2],
      );
    });

    it('shows the whole effect of a dry run and keeps none of it', async () => {
      const { agent, model } = await serve();
      const { state, alsoChanged, modelHolds } = await agent.bulk([['delete-element', { elementId: 'billing' }]], {
        dryRun: true,
      });
      expect([state, alsoChanged.map(({ id }) => id), modelHolds.elements, xmlOf(model)]).to.deep.equal([
        'dry-run',
        ['crm-billing', 'f-billing', 'c-crm-billing'],
        7,
        SAMPLE_XML,
      ]);
    });

    it('moves the lines of a retargeted relationship where it can, names those that go, and undoes it all at once', async () => {
      const { agent, model } = await serve();
      await agent.bulk([
        ['add-to-view', { viewId: 'empty', elementId: 'crm' }],
        ['add-to-view', { viewId: 'empty', elementId: 'order', autoConnect: true }],
      ]);
      const before = xmlOf(model);
      const { alsoChanged } = await agent.bulk([
        ['retarget-relationship', { relationshipId: 'crm-order', targetId: 'seller' }],
      ]);
      expect(alsoChanged.map(({ action, text }) => [action, /on view "(\w+)"/.exec(text)[1]])).to.have.deep.members([
        ['change', 'Main'],
        ['remove', 'Applications'],
        ['remove', 'Empty'],
      ]);
      await agent.call('undo');
      expect(xmlOf(model)).to.equal(before);
    });

    it('parses operations sent as JSON text once, and leaves a name that looks like JSON alone', async () => {
      const { agent, model } = await serve();
      const name = '{"a": [1]}';
      const rows = [
        {
          tool: 'update-element',
          params: JSON.stringify({ id: 'crm', name, documentation: null, properties: '{"k": "[2]"}' }),
        },
      ];
      await agent.call('bulk-mutate', { operations: JSON.stringify(rows), dryRun: 'false' });
      expect([model.get('crm').name, model.get('crm').properties[1].value]).to.deep.equal([name, '[2]']);
      expect((await agent.refusal('bulk-mutate', { operations: JSON.stringify(JSON.stringify(rows)) })).code).to.equal(
        'INVALID_ARGUMENT',
      );
    });

    it('applies a resent request once, also from a new session', async () => {
      const { agent, connectAgent, model } = await serve();
      const first = await agent.bulk([create('A')], { requestKey: 'k' });
      await agent.close();
      const other = await connectAgent();
      expect(await other.bulk([create('A')], { requestKey: 'k' })).to.deep.equal({ ...first, replayed: true });
      expect(
        (await other.refusal('bulk-mutate', { operations: toOperations([create('B')]), requestKey: 'k' })).code,
      ).to.equal('CONFLICT');
      expect(model.count('type', 'Node')).to.equal(2);
    });

    it('does not call a resent request applied once it has been undone', async () => {
      const { agent } = await serve();
      const request = { operations: toOperations([create('A')]), requestKey: 'k' };
      await agent.call('bulk-mutate', request);
      await agent.call('undo');
      expect((await agent.refusal('bulk-mutate', request)).message).to.include('which was undone');
      await agent.call('redo');
      expect(await agent.result('bulk-mutate', request)).to.include({ state: 'applied', replayed: true });
      await agent.call('undo');
      await agent.bulk([create('B')]);
      expect((await agent.refusal('bulk-mutate', request)).message).to.include('which was undone');
    });

    it('takes 10,000 operations with progress, and refuses more', async () => {
      const { agent, model } = await serve();
      const progress = [];
      const { structuredContent } = await agent.raw(
        'bulk-mutate',
        { sessionId: 'empty', operations: many(10_000) },
        { onprogress: (beat) => progress.push(beat) },
      );
      expect([
        structuredContent.result.operations.length,
        model.count('parent', 'empty'),
        progress[0].total,
      ]).to.deep.equal([10_000, 10_000, 10_000]);
      expect((await agent.refusal('bulk-mutate', { operations: many(10_001) })).code).to.equal('LIMIT_EXCEEDED');
    });

    it('changes nothing when cancelled', async () => {
      const { agent, model } = await serve();
      const cancel = new AbortController();
      await agent
        .raw(
          'bulk-mutate',
          { sessionId: 'empty', operations: many(10_000) },
          { signal: cancel.signal, onprogress: () => cancel.abort() },
        )
        .catch(() => undefined);
      await agent.bulk([create('After')], { sessionId: 'empty' });
      expect(model.count('type', 'Node')).to.equal(2);
    });

    it('keeps an edit that someone makes while it runs', async () => {
      const { agent, connectPerson, model } = await serve();
      const person = await connectPerson();
      let meanwhile;
      const onprogress = () => (meanwhile ??= person.edit({ kind: 'update-element', id: 'crm', name: 'Meanwhile' }));
      await agent.raw(
        'bulk-mutate',
        {
          sessionId: 'empty',
          operations: [{ tool: 'update-element', params: { id: 'crm', documentation: 'Bulk' } }, ...many(6000)],
        },
        { onprogress },
      );
      await meanwhile;
      expect(model.get('crm')).to.include({ name: 'Meanwhile', documentation: 'Bulk' });
    });
  });

  describe('batch', () => {
    it('is seen by its agent alone, survives a reconnect, and commits as one step', async () => {
      const { agent, connectAgent, model, open } = await serve();
      const { batchId } = await agent.result('batch', { action: 'begin', intent: 'Try' });
      const {
        state,
        operations: [{ id }],
      } = await agent.bulk([['create-view', { name: 'Drafted' }]]);
      await agent.call('create-nodes', { sessionId: id, nodes: [{ elementTypeId: 'Node' }] });
      const other = await connectAgent();
      expect([
        state,
        (await agent.result('get-views')).length,
        (await other.result('get-views')).length,
        xmlOf(model),
      ]).to.deep.equal(['batched', 4, 3, SAMPLE_XML]);

      await agent.close();
      expect((await other.result('batch', { action: 'status' })).openBatches[0]).to.include({
        batchId,
        intent: 'Try',
        operationCount: 2,
      });
      await other.call('batch', { action: 'resume', batchId });
      await other.bulk([['update-view', { viewId: id, name: 'Done' }]]);
      expect((await other.result('batch', { action: 'commit' })).state).to.equal('applied');
      expect([model.get(id).name, model.count('parent', id), open.document.history.done.length]).to.deep.equal([
        'Done',
        1,
        1,
      ]);
    });

    it('refuses the next write of an agent whose batch another has ended', async () => {
      const { agent, connectAgent, model } = await serve();
      const { batchId } = await agent.result('batch', { action: 'begin' });
      await (await connectAgent()).call('batch', { action: 'rollback', batchId });
      const { message } = await agent.refusal('bulk-mutate', { operations: toOperations([create('A')]) });
      expect([message.includes('has ended your batch'), xmlOf(model)]).to.deep.equal([true, SAMPLE_XML]);
      expect((await agent.bulk([create('A')])).state).to.equal('applied');
    });

    it('stays open when the model has changed under it, and rolls back', async () => {
      const { agent, connectPerson, model } = await serve();
      await agent.call('batch', { action: 'begin' });
      await agent.bulk([create('A'), ['update-element', { id: 'server', name: 'Host' }]]);
      await (await connectPerson()).edit({ kind: 'delete-element', elementId: 'server' });
      expect((await agent.refusal('batch', { action: 'commit' })).code).to.equal('NOT_FOUND');
      expect((await agent.result('batch', { action: 'status' })).failures[0].index).to.equal(1);
      await agent.call('batch', { action: 'rollback' });
      expect([(await agent.bulk([create('B')])).state, model.count('type', 'Node')]).to.deep.equal(['applied', 1]);
    });
  });

  it('says what a change to many records is', async () => {
    const { agent } = await serve();
    const summaryOf = async (row) => (await agent.bulk(['clerk', 'seller'].map(row))).summary;
    const owner = (id) => ['update-element', { id, properties: { Owner: 'HR' } }];
    expect(await summaryOf(owner)).to.equal('Change the property "Owner" of 2 elements.');
    const [{ id: targetFolderId }] = (await agent.bulk([['create-folder', { parentId: 'business', name: 'People' }]]))
      .operations;
    expect(await summaryOf((objectId) => ['move-to-folder', { objectId, targetFolderId }])).to.equal(
      'Move 2 elements.',
    );
    expect((await agent.bulk([['update-element', { id: 'order', name: 'Take  order' }]])).summary).to.contain(
      'spacing',
    );
  });

  it('keeps the name of an element that an import finds by another spacing, and the colour of a filled group', async () => {
    const { agent, root, model } = await serve();
    writeFileSync(path.join(root, 'owners.csv'), 'Type,Name,Owner\nBusinessProcess,Take   order,Desk\n');
    await agent.call('import', { path: 'owners.csv' });
    await agent.call('layout', { sessionId: 'main', addIds: ['server'], containerId: 'f-group' });
    expect([model.get('order').name, model.get('order').properties[0].value]).to.deep.equal(['Take order', 'Desk']);
    expect([model.children('f-group').length, model.get('f-group').fillColor]).to.deep.equal([2, undefined]);
  });

  it('offers each operation as a tool in the edits set', async () => {
    const { agent, model } = await serve({ toolsets: ['edits'] });
    const { id, state } = await agent.result('create-element', { type: 'Application Component', name: 'Shop' });
    await agent.call('update-view-object', { viewObjectId: 'f-crm', fillColor: '#AABBCC' });
    expect([state, model.get(id).name, model.get('f-crm').fillColor]).to.deep.equal(['applied', 'Shop', '#aabbcc']);
  });

  it('checks edges in a dry run with the rule that the real call enforces', async () => {
    const { agent, model } = await serve();
    const edges = ['serving', 'access'].map((elementTypeId) => ({
      elementTypeId,
      sourceElementId: 'f-billing',
      targetElementId: 'f-order',
    }));
    const { validationResults } = await agent.call('create-edges', { sessionId: 'main', edges, dryRun: true });
    expect(validationResults.map(({ isValid }) => isValid)).to.deep.equal([true, false]);
    expect((await agent.refusal('create-edges', { sessionId: 'main', edges })).alternatives).to.deep.equal(
      validationResults[1].alternatives,
    );
    expect(xmlOf(model)).to.equal(SAMPLE_XML);
  });

  it('drops no text that comes with a node or edge, and overwrites none', async () => {
    const { agent, model } = await serve();
    const nodes = (elementTypeId, text, args) => ({ sessionId: 'main', nodes: [{ elementTypeId, text, args }] });
    const edges = (elementTypeId, sourceElementId, args) => ({
      sessionId: 'main',
      edges: [{ elementTypeId, sourceElementId, targetElementId: 'f-order', args }],
    });
    for (const [tool, args] of [
      ['create-nodes', nodes('Node', 'Another name', { elementId: 'server' })],
      ['create-nodes', nodes('Node', undefined, { elementId: 'server', documentation: 'Lost' })],
      ['create-nodes', nodes('Node', undefined, { elementId: 'server', specialization: 'VM' })],
      ['create-nodes', nodes('Note', 'Kept', { documentation: 'Lost' })],
      ['create-nodes', nodes('DiagramModelReference', 'Lost', { elementId: 'apps' })],
      ['create-edges', edges('serving', 'f-crm', { relationshipId: 'crm-order', name: 'Lost' })],
      ['create-edges', edges('flow', 'f-crm', { relationshipId: 'crm-order' })],
    ])
      expect((await agent.refusal(tool, args)).message).to.match(/differs from|no documentation/);
    await agent.call('create-nodes', nodes('Node', 'server', { elementId: 'server' }));
    await agent.call('create-edges', edges('serving', 'f-crm', { relationshipId: 'crm-order' }));

    for (const name of ['One', 'Two', 'Two']) await agent.call('create-edges', edges('Line', 'f-note', { name }));
    expect(model.lookup('source', 'f-note').map(({ name }) => name)).to.deep.equal(['One', 'Two']);
  });

  it('tells removing a figure from deleting its concept', async () => {
    const { agent, model } = await serve();
    const removed = await agent.call('delete-elements', { sessionId: 'main', elementIds: ['f-billing'] });
    expect([removed.deletedElements[0].label, removed.deletedCount, model.get('billing').name]).to.deep.equal([
      'Billing',
      2,
      'Billing',
    ]);
    await agent.call('delete-elements', { sessionId: 'main', elementIds: ['f-crm'], fromModel: true });
    expect([model.get('crm'), model.get('g-crm')]).to.deep.equal([undefined, undefined]);
  });

  it('creates, lists and saves models, and asks which is meant when there are several', async () => {
    const { agent, root } = await serve();
    await agent.call('open-model', { path: 'plans/next', create: true, name: 'Next' });
    expect((await agent.result('open-model')).map(({ path: file }) => file)).to.deep.equal([
      'model.archimate',
      'plans/next.archimate',
    ]);
    expect((await agent.refusal('get-model-info')).alternatives).to.have.length(2);
    await agent.bulk([create('A')], { model: 'plans/next.archimate' });
    await agent.call('save-model', { model: 'plans/next.archimate' });
    expect(readFileSync(path.join(root, 'plans/next.archimate'), 'utf8'))
      .to.include('name="Next"')
      .and.include('archimate:Node" name="A"');
  });

  it('stores an image once, from the workspace, and from a URL only if the operator allows it', async () => {
    let requests = 0;
    const host = createServer((_, response) =>
      response.end(Buffer.from(PNG_BASE64, 'base64'), () => requests++),
    ).listen(0, '127.0.0.1');
    await once(host, 'listening');
    try {
      const url = `http://127.0.0.1:${host.address().port}/a.png`;
      const [usual, allowed] = [await serve(), await serve({ allowImageUrls: true })];
      expect([
        (await usual.agent.refusal('bulk-mutate', { operations: toOperations([['add-image-to-model', { url }]]) }))
          .code,
        requests,
      ]).to.deep.equal(['NOT_ALLOWED', 0]);
      writeFileSync(path.join(allowed.root, 'a.png'), Buffer.from(PNG_BASE64, 'base64'));
      const { operations } = await allowed.agent.bulk([
        ['add-image-to-model', { url }],
        ['add-image-to-model', { filePath: 'a.png' }],
      ]);
      expect(operations[1]).to.include({ id: operations[0].id, reused: true });
      expect(await allowed.agent.result('get-model-info', { list: 'images' })).to.have.length(1);
      await eventually(() => expect(requests).to.equal(1));
    } finally {
      host.close().closeAllConnections();
    }
  });
});
