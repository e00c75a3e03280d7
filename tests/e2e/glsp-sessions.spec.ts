import { ListHistory, MODEL_CHANGED, RevertStep } from '@archloom/core/protocol';
import { expect } from 'chai';
import { viewGraph } from '@archloom/app/diagram/view-graph';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { xmlOf } from '../support/invariants';
import { PNG_BASE64, SAMPLE_XML } from '../support/sample';
import { randomOperation, seededRandom } from '../support/random-edits';
import { serve, stopServers } from '../support/served';
import { eventually } from '../support/waiting';

const rename = (labelId, text) => ({ kind: 'applyLabelEdit', labelId, text });
const labels = (person) => person.graph.children.map(({ children }) => children[0].text);
const rejection = (promise) =>
  promise.then(
    () => expect.fail('It should have been refused.'),
    (error) => error,
  );

describe('GLSP sessions', () => {
  afterEach(stopServers);

  it('share one model, outlive each other, and leave MCP working', async () => {
    const { agent, connectPerson, model } = await serve();
    const [first, second] = [await connectPerson(), await connectPerson()];
    await first.edit(rename('f-crm', 'One'));
    await second.settle();
    expect(labels(second)).to.include('One');
    first.close();
    await second.edit(rename('f-order', 'Two'));
    second.close();
    await agent.bulk([['update-element', { id: 'billing', name: 'Three' }]]);
    expect(labels(await connectPerson())).to.include.members(['One', 'Two', 'Three']);
    expect(model.get('order').name).to.equal('Two');
  });

  it('handle all that an editor sent just before it closed, also behind slow work, and then end', async () => {
    const { agent, connectPerson, model } = await serve();
    const person = await connectPerson();
    for (const operation of [rename('f-crm', 'One'), { kind: 'layout' }, rename('f-order', 'Two')])
      person.connection.send({ isOperation: true, ...operation });
    await new Promise(setImmediate);
    person.close();
    await eventually(() => expect([model.get('crm').name, model.get('order').name]).to.deep.equal(['One', 'Two']));
    await eventually(async () =>
      expect((await agent.refusal('get-selection', { sessionId: 'main' })).message).to.include('Nobody has'),
    );
  });

  it("keep a person's and an agent's operations in order behind a slow one", async () => {
    const { agent, connectPerson, model } = await serve();
    const person = await connectPerson();
    const sessionId = model.get('f-crm').view;
    const moveTo = (x) => ({
      kind: 'changeBounds',
      isOperation: true,
      newBounds: [{ elementId: 'f-crm', newPosition: { x, y: 2000 }, newSize: { width: 120, height: 55 } }],
    });
    person.connection.send({ kind: 'layout', isOperation: true });
    await person.edit(moveTo(2000));
    expect(model.get('f-crm').bounds).to.include({ x: 2000, y: 2000 });
    await Promise.all([
      agent.bulk([['layout', {}]], { sessionId }),
      agent.bulk([['changeBounds', { newBounds: moveTo(3000).newBounds }]], { sessionId }),
    ]);
    expect(model.get('f-crm').bounds).to.include({ x: 3000, y: 2000 });
  });

  it('send one update for a 150-step batch on a 500-figure view, and none to other views', async () => {
    const { agent, connectPerson } = await serve();
    const { createdNodes } = await agent.call('create-nodes', {
      sessionId: 'empty',
      nodes: Array.from({ length: 500 }, (_, at) => ({ elementTypeId: 'Node', text: `n${at}` })),
    });
    const kinds = ['setModel', 'updateModel', 'requestBounds'];
    const [watching, elsewhere] = [
      await connectPerson('empty', { accepts: kinds }),
      await connectPerson('main', { accepts: kinds }),
    ];
    await agent.call('batch', { action: 'begin' });
    for (const part of [createdNodes.slice(0, 75), createdNodes.slice(75, 150)])
      await agent.bulk(part.map(({ conceptId }) => ['update-element', { id: conceptId, name: 'Renamed' }]));
    await agent.call('batch', { action: 'commit' });
    await Promise.all([watching.settle(), elsewhere.settle()]);
    const seen = (person) => person.received.map(({ kind }) => kind).filter((kind) => kinds.includes(kind));
    expect([seen(watching), seen(elsewhere)]).to.deep.equal([['setModel', 'updateModel'], ['setModel']]);
    expect(labels(watching).filter((text) => text === 'Renamed')).to.have.length(150);
  });

  it('hold, after any edit or undo, the graph that a new session would get', async () => {
    const { model, connectPerson } = await serve();
    const [person, random] = [await connectPerson(), seededRandom(3)];
    for (let count = 0; count < 400; count++) {
      let operation = randomOperation(model, random);
      while (count % 2 === 0 ? operation.kind !== 'changeBounds' : operation.kind.startsWith('delete-'))
        operation = randomOperation(model, random);
      await (count % 7 === 0 ? person.act({ kind: 'glspUndo' }) : person.edit(operation));
      const fresh = JSON.parse(JSON.stringify(viewGraph(model, 'main')));
      expect(person.graph.children, `edit ${count}`).to.deep.equal(fresh.children);
    }
  });

  it('follow a label expression that quotes something off the view', async () => {
    const { agent, connectPerson } = await serve();
    await agent.bulk([['update-view-object', { viewObjectId: 'f-note', labelExpression: '$model{name}' }]]);
    const person = await connectPerson();
    await agent.bulk([['update-model', { name: 'Quoted' }]]);
    await person.settle();
    expect(JSON.stringify(person.graph)).to.include('Quoted');
  });

  it('follow a label expression that changed no label when it was set', async () => {
    const { agent, connectPerson } = await serve();
    const person = await connectPerson();
    const labelExpression = '${name}$model{property:Phase}';
    await agent.bulk([['update-view-object', { viewObjectId: 'f-crm', labelExpression }]]);
    await agent.bulk([['update-model', { properties: { Phase: ' (draft)' } }]]);
    await person.settle();
    expect(person.graph.children.find(({ id }) => id === 'f-crm').look.text).to.equal('CRM (draft)');
  });

  it('follow what a figure shows when that alone comes, goes or gets another size', async () => {
    const { agent, connectPerson, model, open } = await serve();
    const { operations } = await agent.bulk([['add-image-to-model', { imageData: PNG_BASE64 }]]);
    const image = model.get(operations[0].id);
    await agent.bulk([
      ['add-image-to-view', { viewId: 'main', imagePath: image.id }],
      ['add-view-reference-to-view', { viewId: 'main', referencedViewId: 'empty' }],
    ]);
    const person = await connectPerson();
    const removals = [image.id, 'seller', 'crm-billing', 'empty'].map((id) => ({ id, before: model.get(id) }));
    for (const change of [{ id: image.id, before: image, after: { ...image, width: 9 } }, ...removals]) {
      for (const make of [() => open.document.absorb([change], []), () => open.document.travel('undo')]) {
        const before = person.graph.children;
        make();
        await person.settle();
        const fresh = JSON.parse(JSON.stringify(viewGraph(model, 'main')));
        expect(person.graph.children, change.id).to.deep.equal(fresh.children).and.not.deep.equal(before);
      }
    }
  });

  it("undo a person's rename and an agent's deletion in order, and refuse to revert only the rename", async () => {
    const { agent, connectPerson, model } = await serve();
    const person = await connectPerson();
    await person.edit(rename('f-crm', 'Hub'));
    await agent.bulk([['delete-element', { elementId: 'crm' }]]);
    const [deletion, renaming] = await person.ask(ListHistory);
    const refusal = await rejection(person.ask(RevertStep, renaming));
    expect(refusal.message).to.include(deletion.changeId).and.include('Remove Application Component "Hub"');

    const told = (await person.act({ kind: 'glspUndo' })).find(({ kind }) => kind === MODEL_CHANGED);
    expect(told.author).to.include({ role: 'agent', name: 'test-agent' });
    expect(model.get('crm').name).to.equal('Hub');
    expect((await agent.refusal('undo')).message).to.include('made by a person');
    await person.act({ kind: 'glspUndo' });
    expect(xmlOf(model)).to.equal(SAMPLE_XML);
  });

  it("revert a person's move from the history and keep an agent's later work", async () => {
    const { agent, connectPerson, model } = await serve();
    const person = await connectPerson();
    await person.edit({ kind: 'changeBounds', newBounds: [{ elementId: 'f-crm', newPosition: { x: 900, y: 900 } }] });
    const {
      operations: [{ id }],
    } = await agent.bulk([
      ['create-element', { type: 'Node', name: 'B' }],
      ['update-view-object', { viewObjectId: 'f-crm', fillColor: '#112233' }],
    ]);
    await person.ask(RevertStep, (await person.ask(ListHistory))[1]);
    expect([model.get('f-crm').bounds.x, model.get('f-crm').fillColor, model.get(id).name]).to.deep.equal([
      280,
      '#112233',
      'B',
    ]);
  });

  it("do not let one agent undo another's step", async () => {
    const { agent, connectAgent } = await serve();
    await agent.bulk([['update-model', { name: 'Mine' }]]);
    expect((await (await connectAgent('other')).refusal('undo')).message).to.include('"test-agent"');
  });

  it('give a plain GLSP client a refusal as a message, and keep its earlier work unsaved and undoable', async () => {
    const { connectPerson, open } = await serve();
    const person = await connectPerson('main', { accepts: ['setModel', 'updateModel', 'message', 'setDirtyState'] });
    await person.act({ ...rename('f-crm', 'Hub'), isOperation: true });
    const answers = await person.act({
      kind: 'createNode',
      isOperation: true,
      elementTypeId: 'Node',
      containerId: 'mistyped',
    });
    expect(answers.find(({ kind }) => kind === 'message')).to.include({ severity: 'ERROR' });
    expect([open.document.dirty, open.document.history.done.length]).to.deep.equal([true, 1]);
  });

  it('save in place, and stay unsaved after writing a copy', async () => {
    const { connectPerson, file, root, open } = await serve();
    const person = await connectPerson();
    await person.edit(rename('f-crm', 'Hub'));
    await person.act({ kind: 'saveModel', fileUri: 'copy.archimate' });
    expect([existsSync(path.join(root, 'copy.archimate')), open.document.dirty]).to.deep.equal([true, true]);
    expect(await person.act({ kind: 'saveModel' })).to.deep.equal([
      { kind: 'setDirtyState', isDirty: false, reason: 'save' },
    ]);
    expect(readFileSync(file, 'utf8')).to.equal(SAMPLE_XML.replace('name="CRM"', 'name="Hub"'));
  });

  it('keep an edit made during a save unsaved', async () => {
    const { open } = await serve();
    const edit = (name) =>
      open.editing.submit([{ kind: 'update-model', name }], undefined, { author: { role: 'person', name: 'p' } });
    await edit('First');
    let saved = false;
    const saving = open.save().finally(() => (saved = true));
    for (let count = 0; !saved; count++) await edit(`Edit ${count}`).then(() => new Promise(setImmediate));
    await saving;
    expect(open.document.dirty).to.equal(
      !readFileSync(open.file, 'utf8').includes(`name="${open.document.model.root.name}"`),
    );
  });

  it('offer a palette, type hints and edge checks from the language', async () => {
    const { connectPerson } = await serve();
    const { connection } = await connectPerson('apps');
    const { actions } = await connection.request({
      kind: 'requestContextActions',
      contextId: 'tool-palette',
      editorContext: { selectedElementIds: [] },
    });
    const offered = actions.flatMap(({ children }) => children.map(({ id }) => id));
    expect(offered).to.include.members(['ApplicationComponent', 'ServingRelationship', 'Note']).and.not.include('Node');

    const { edgeHints } = await connection.request({ kind: 'requestTypeHints' });
    expect(edgeHints.find(({ elementTypeId }) => elementTypeId === 'AccessRelationship').targetElementTypeIds)
      .to.include('DataObject')
      .and.not.include('Node');
    const check = async (edgeType, sourceElementId, targetElementId) =>
      (await connection.request({ kind: 'requestCheckEdge', edgeType, sourceElementId, targetElementId })).isValid;
    expect([
      await check('FlowRelationship', 'g-crm', 'g-legacy'),
      await check('AccessRelationship', 'g-crm', 'g-legacy'),
      await check('FlowRelationship', 'g-link'),
    ]).to.deep.equal([true, false, false]);
  });

  it('send markers live and on request', async () => {
    const { agent, connectPerson } = await serve();
    const person = await connectPerson('apps');
    const {
      operations: [{ id }],
    } = await agent.bulk([['add-to-view', { viewId: 'apps', elementId: 'server' }]]);
    const [{ markers }] = await eventually(
      () => expect(person.all('setMarkers')).to.have.length(1) && person.all('setMarkers'),
    );
    expect(markers.map(({ kind, label, elementId }) => [kind, label, elementId])).to.deep.equal([
      ['warning', 'viewpoint', id],
    ]);
    expect((await person.connection.request({ kind: 'requestMarkers', elementsIDs: ['apps'] })).markers).to.deep.equal(
      markers,
    );
  });

  it('tell every client that asks for MCP of the same endpoint', async () => {
    const { connectPerson, url } = await serve();
    for (const port of [undefined, 1]) {
      const { connection } = await connectPerson('main', {
        parameters: { mcpServer: { port, options: { agentPersona: 'Other' } } },
      });
      expect(connection.initializeResult.mcpServer.url).to.equal(url);
    }
  });
});
