import { ApproveChange, EDIT_RESULT } from '@archloom/core/protocol';
import { expect } from 'chai';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { archloom } from '../support/cli';
import { boxesOf, faultsOf, generatedView, routesOf } from '../support/layout';
import { loadModel, savedModel } from '../support/model-files';
import { viewBuilder } from '../support/notation-sheet';
import { SAMPLE_XML } from '../support/sample';
import { scratchFolder } from '../support/scratch';
import { serve, stopServers } from '../support/served';

const namesOn = (model, viewId) =>
  model
    .children(viewId, 'figure')
    .map(({ concept }) => model.get(concept).name)
    .sort();
const large = async () => ({ source: await savedModel(generatedView({ boxes: 160, lines: 200, reach: 10 }).model()) });

describe('the layout tool', () => {
  afterEach(stopServers);

  it('answers the stock call with the stock fields, as one undo step', async () => {
    const { agent, model } = await serve();
    const before = [boxesOf(model, 'main'), routesOf(model, 'main')];
    const result = await agent.call('layout', { sessionId: 'main' });
    expect(result).to.include({ applied: true, dispatchedCommands: 1, state: 'applied', grade: 'excellent' });
    expect(boxesOf(model, 'main')).not.to.eql(before[0]);
    await agent.call('undo');
    expect([boxesOf(model, 'main'), routesOf(model, 'main')]).to.eql(before);
  });

  it('makes no step when a layout is repeated, and none in a dry run', async () => {
    const { agent, model } = await serve();
    const before = boxesOf(model, 'apps');
    expect((await agent.call('layout', { sessionId: 'apps', dryRun: true })).state).to.equal('dry-run');
    expect(boxesOf(model, 'apps')).to.eql(before);
    await agent.call('layout', { sessionId: 'apps' });
    expect((await agent.call('layout', { sessionId: 'apps' })).state).to.equal('unchanged');
    expect((await agent.call('layout', { sessionId: 'empty' })).state).to.equal('unchanged');
  });

  it('keeps a title at the bottom, and says so when it moves a centred one', async () => {
    const view = generatedView({ boxes: 8, lines: 8, groups: 1 });
    const { agent, model } = await serve({ source: await savedModel(view.model()) });
    const { id } = view.containers[0];
    const align = (verticalTextAlignment) =>
      agent.bulk([['update-view-object', { viewObjectId: id, verticalTextAlignment }]]);
    await align('bottom');
    await agent.call('layout', { sessionId: 'view' });
    expect(model.get(id).textPosition).to.equal(2);
    await align('center');
    expect((await agent.call('layout', { sessionId: 'view' })).warnings.join()).to.include(`centred title of ${id}`);
  });

  it('grades figures on backdrops as sound, and says what it could not rearrange or keep', async () => {
    const view = viewBuilder();
    const row = view.figure('Group', [0, 60, 900, 200], { name: 'Row' });
    const column = view.figure('Group', [200, 0, 300, 500], { name: 'Column' });
    view.element('Node', 'In both', [240, 120]);
    view.figure('Group', [2000, 0, 400, 200], { name: 'Zone' });
    for (let at = 0; at < 8; at++) view.element('Node', 'Other', [2000 + 150 * at, 600]);
    const touching = view.element('Node', 'Touching', [2360, 60]);
    const { agent } = await serve({ source: await savedModel(view.model()) });
    const parted = await agent.call('layout', { sessionId: 'view' });
    expect(parted.warnings[0]).to.include('1 figure.').and.include('keepBackdrops');
    await agent.call('undo');
    const { grade, warnings } = await agent.call('layout', { sessionId: 'view', keepBackdrops: true });
    expect(grade).to.equal('excellent');
    expect(warnings).to.have.length(2);
    expect(warnings[0]).to.include(`${row.id}, ${column.id} cross`);
    expect(warnings[1]).to.include(`Moved off a backdrop: ${touching.id}.`);
  });

  it('lays out what is pending, and approval commits those very coordinates', async () => {
    const { agent, model, open, connectPerson } = await serve({ approval: 'all' });
    await agent.bulk([['add-to-view', { viewId: 'main', elementId: 'server', autoConnect: true }]]);
    const { state, changeId, applied } = await agent.call('layout', { sessionId: 'main' });
    expect([state, applied]).to.eql(['pending', false]);
    const proposed = boxesOf(open.editing.pending.model, 'main');
    expect(Object.keys(proposed)).to.have.length(Object.keys(boxesOf(model, 'main')).length + 1);
    const person = await connectPerson();
    await person.ask(ApproveChange, { changeId: open.editing.pending.cards()[0].changeId });
    await person.ask(ApproveChange, { changeId });
    expect(boxesOf(model, 'main')).to.eql(proposed);
  });

  it('lays out a view that exists only in the open batch', async () => {
    const { agent, model } = await serve();
    await agent.call('batch', { action: 'begin' });
    const { viewId, state } = await agent.call('layout', { newView: { name: 'CRM', focusId: 'crm' } });
    expect([state, model.get(viewId)]).to.eql(['batched', undefined]);
    await agent.call('layout', { sessionId: viewId, mode: 'row' });
    await agent.call('batch', { action: 'commit' });
    expect(new Set(Object.values(boxesOf(model, viewId)).map(({ y }) => y)).size).to.equal(1);
  });

  it('answers a question with a view, in one step that a resend does not repeat', async () => {
    const { agent, model } = await serve();
    const call = {
      newView: { name: 'Round CRM', focusId: 'crm', depth: 2, viewpoint: 'application usage' },
      requestKey: 'k',
    };
    const { viewId, grade, measures } = await agent.call('layout', call);
    expect(namesOn(model, viewId)).to.eql(['Billing', 'CRM', 'Customer', 'Legacy CRM', 'Seller', 'Take order']);
    expect([grade, measures.lines, model.get(viewId).viewpoint]).to.eql(['excellent', 5, 'application_usage']);
    expect(await agent.call('layout', call)).to.include({ viewId, replayed: true });
    await agent.call('undo');
    expect(model.all('view')).to.have.length(3);
  });

  it('builds and lays out a view in one bulk-mutate call', async () => {
    const { agent, model } = await serve();
    const { operations } = await agent.bulk([
      ['create-view', { name: 'Stack' }, 'v'],
      ...['server', 'crm', 'order'].map((elementId) => ['add-to-view', { viewId: '$v.id', elementId, x: 0, y: 0 }]),
      ['auto-connect-view', { viewId: '$v.id' }],
      ['layout-view', { viewId: '$v.id' }],
    ]);
    const [server, crm, order] = Object.values<{ y: number }>(boxesOf(model, operations[0].id));
    expect(order.y).to.be.below(crm.y);
    expect(crm.y).to.be.below(server.y);
  });

  it("adds elements to a view and leaves the person's figures alone", async () => {
    const { agent, model } = await serve();
    const before = boxesOf(model, 'main');
    const { placed } = await agent.call('layout', { sessionId: 'main', addIds: ['server', 'legacy', 'crm'] });
    expect(placed.map(({ label }) => label)).to.eql(['Server', 'Legacy CRM']);
    expect(boxesOf(model, 'main')).to.deep.include(before);
    expect(faultsOf(model, 'main')).to.eql({});
  });

  it('refuses what makes no sense, and says why', async () => {
    const { agent } = await serve();
    const messageFor = async (args) => (await agent.refusal('layout', args)).message;
    expect(await messageFor({})).to.include('needs a view');
    expect(await messageFor({ sessionId: 'main', columns: 3 })).to.equal('columns does nothing in mode place.');
    expect(await messageFor({ sessionId: 'main', mode: 'grid', sortBy: 'colour' })).to.include('sortBy cannot be');
    expect(await messageFor({ sessionId: 'main', elementIds: ['g-crm'] })).to.include('is not on the view');
    expect(await messageFor({ sessionId: 'main', containerId: 'f-crm' })).to.include('holds no figures');
    expect(await messageFor({ newView: { name: 'Nothing' } })).to.include('would be empty');
  });

  it('reports progress, answers other calls meanwhile, and changes nothing once cancelled', async () => {
    const { agent, open } = await serve(await large());
    const { revision } = open.document;
    const cancel = new AbortController();
    let call;
    await new Promise((onprogress) => {
      call = agent.raw('layout', { sessionId: 'view' }, { signal: cancel.signal, onprogress });
    });
    await agent.call('get-model-info');
    cancel.abort();
    expect(await call.catch(() => 'cancelled')).to.equal('cancelled');
    // Edits in one session run in turn, so this returns only after the layout has ended.
    await agent.call('layout', { sessionId: 'view', elementIds: [] });
    expect(open.document.revision).to.equal(revision);
  });

  it('answers pings all the while that it works', async () => {
    const { agent } = await serve(await large());
    const events = [];
    const onprogress = () => {
      events.push('progress');
      void agent.client.ping().then(() => events.push('pong'));
    };
    await agent.raw('layout', { sessionId: 'view' }, { onprogress });
    expect(events.indexOf('pong')).to.be.within(1, events.lastIndexOf('progress'));
  });

  it('lays the next view out after a cancelled one, just as if there had been none', async () => {
    const [{ agent, model }, fresh] = [await serve(await large()), await serve(await large())];
    const cancel = new AbortController();
    const call = agent.raw(
      'layout',
      { sessionId: 'view', spacing: 90 },
      { signal: cancel.signal, onprogress: () => cancel.abort() },
    );
    expect(await call.catch(() => 'cancelled')).to.equal('cancelled');
    for (const each of [agent, fresh.agent]) await each.call('layout', { sessionId: 'view' });
    expect([boxesOf(model), routesOf(model)]).to.eql([boxesOf(fresh.model), routesOf(fresh.model)]);
  });

  it('commits after an edit elsewhere, and refuses after an edit of the view', async () => {
    const { agent, connectAgent, model } = await serve(await large());
    const other = await connectAgent('other');
    const during = async (row) => {
      let edit;
      const result = await agent.raw(
        'layout',
        { sessionId: 'view' },
        { onprogress: () => (edit ??= other.bulk([row])) },
      );
      await edit;
      return result.structuredContent;
    };
    const viewObjectId = model.children('view', 'figure')[0].id;
    expect((await during(['update-view-object', { viewObjectId, x: 5000 }])).error.code).to.equal('CONFLICT');
    expect(model.get(viewObjectId).bounds.x).to.equal(5000);
    expect((await during(['create-element', { type: 'Goal', name: 'Elsewhere' }])).state).to.equal('applied');
  });
});

describe("GLSP's layout operation", () => {
  afterEach(stopServers);

  it('lays out the view for the stock operation, and only the selection if there is one', async () => {
    const { connectPerson, model } = await serve();
    const person = await connectPerson();
    const edit = async (operation) => {
      const count = person.all(EDIT_RESULT).length;
      person.connection.send({ kind: 'layout', isOperation: true, ...operation });
      while (person.all(EDIT_RESULT).length === count) await person.settle();
    };
    const { 'f-seller': seller, 'f-billing': billing } = boxesOf(model, 'main');
    await edit({ elementIds: ['f-billing'], canvasBounds: { x: 0, y: 0, width: 800, height: 600 } });
    expect(boxesOf(model, 'main')['f-seller']).to.eql(seller);
    expect(boxesOf(model, 'main')['f-billing']).not.to.eql(billing);
    await edit({ elementIds: [] });
    expect(boxesOf(model, 'main')['f-seller']).not.to.eql(seller);
  });
});

describe('the assess-layout tool', () => {
  afterEach(stopServers);

  it('names the offenders and a remedy that works, and ranks all views', async () => {
    const { agent } = await serve();
    await agent.bulk([['update-view-object', { viewObjectId: 'f-note', x: 260, y: 120 }]]);
    const { grade, findings } = await agent.result('assess-layout', { viewId: 'main' });
    expect(grade).to.equal('poor');
    expect(findings[0]).to.deep.include({ kind: 'through', ids: [['c-crm-order', 'f-note']] });
    expect(findings[0].remedy).to.include('mode:"route"');
    expect((await agent.result('assess-layout'))[0]).to.deep.include({ id: 'main', findings: { through: 1 } });
    expect(await agent.result('assess-layout', { kind: 'through' })).to.have.length(1);
    expect((await agent.call('layout', { sessionId: 'main', mode: 'route' })).grade).to.equal('excellent');
  });

  it('is listed within its budget, and so is layout', async () => {
    const { tools } = await (await serve()).agent.client.listTools();
    const size = (name) => JSON.stringify(tools.find((tool) => tool.name === name)).length;
    expect(size('layout')).to.be.below(2560);
    expect(size('assess-layout')).to.be.below(1024);
  });
});

describe('archloom layout', () => {
  const files = () => {
    const [input, out] = ['in', 'out'].map((name) => path.join(scratchFolder(), `${name}.archimate`));
    writeFileSync(input, SAMPLE_XML);
    return { input, out };
  };

  it('writes the same file each time, and changes only the view that is named', async () => {
    const [first, second] = [files(), files()];
    for (const { input, out } of [first, second])
      expect(archloom('layout', input, '--view', 'Applications', '--out', out).status).to.equal(0);
    expect(readFileSync(first.out, 'utf8')).to.equal(readFileSync(second.out, 'utf8'));
    const [before, after] = [await loadModel(first.input), await loadModel(first.out)];
    expect(boxesOf(after, 'main')).to.eql(boxesOf(before, 'main'));
    expect(boxesOf(after, 'apps')).not.to.eql(boxesOf(before, 'apps'));
  });

  it('moves no figure when it only routes', async () => {
    const { input, out } = files();
    expect(archloom('layout', input, '--all', '--mode', 'route', '--out', out).status).to.equal(0);
    const [before, after] = [await loadModel(input), await loadModel(out)];
    expect(boxesOf(after, 'apps')).to.eql(boxesOf(before, 'apps'));
  });

  it('writes nothing after bad input', () => {
    const { input, out } = files();
    const { status, stderr } = archloom('layout', input, '--all', '--spacing', 'wide', '--out', out);
    expect([status, existsSync(out)]).to.eql([2, false]);
    expect(stderr).to.include('spacing');
  });
});
