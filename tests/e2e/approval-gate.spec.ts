import { interpret } from '@archloom/app/operations/interpret';
import { Workspace } from '@archloom/app/workspace/workspace';
import {
  ApproveChange,
  ApproveSafeChanges,
  PENDING_CHANGED,
  RejectChange,
  SetApprovalMode,
} from '@archloom/core/protocol';
import { expect } from 'chai';
import { readFileSync } from 'node:fs';
import { create, gated } from '../support/gated';
import { xmlOf } from '../support/invariants';
import { SAMPLE_XML } from '../support/sample';
import { serve, stopServers, toOperations } from '../support/served';

describe('the approval gate', () => {
  afterEach(stopServers);

  it('is on by default: an edit waits, only agents see it, and the reply says where to review', async () => {
    const { agent, person, model, file, server } = await gated(undefined);
    const reply = await agent.call('create-nodes', {
      sessionId: 'main',
      nodes: [{ elementTypeId: 'Node', text: 'Proposed' }],
    });
    expect(reply.state).to.equal('pending');
    expect(reply.reviewUrl).to.include(server.url).and.include('panel=pending');
    expect(await agent.result('search-elements', { query: 'proposed' })).to.deep.equal([
      { id: reply.createdNodes[0].conceptId, type: 'Node', name: 'Proposed', pending: true },
    ]);
    expect((await agent.call('save-model')).note).to.include('1 pending change');
    await person.settle();
    expect([xmlOf(model), readFileSync(file, 'utf8'), person.all('updateModel')]).to.deep.equal([
      SAMPLE_XML,
      SAMPLE_XML,
      [],
    ]);
    expect(person.all(PENDING_CHANGED).at(-1).changes).to.have.length(1);

    await person.ask(ApproveChange, reply);
    expect(person.graph.children.map(({ id }) => id)).to.include(reply.createdNodes[0].id);
    expect((await agent.result('list-pending-approvals')).decided[0]).to.include({
      changeId: reply.changeId,
      result: 'approved',
    });
  });

  it('lets an agent build on pending changes, approves in order, and drops what was built on a rejected one', async () => {
    const { agent, person, cards, model } = await gated('all');
    const first = await agent.bulk([create('A')]);
    const second = await agent.bulk([['add-to-view', { viewId: 'main', elementId: first.operations[0].id }]]);
    const third = await agent.bulk([['update-view-object', { viewObjectId: second.operations[0].id, x: 5 }]]);
    const apart = await agent.bulk([create('B')]);
    expect((await person.ask(ApproveChange, second).catch((error) => error)).message).to.include(
      `builds on ${first.changeId}`,
    );
    const decisions = await person.ask(RejectChange, first);
    expect(decisions.map(({ changeId, result }) => [changeId, result])).to.deep.equal([
      [first.changeId, 'rejected'],
      [second.changeId, 'dropped'],
      [third.changeId, 'dropped'],
    ]);
    expect((await cards()).map(({ changeId }) => changeId)).to.deep.equal([apart.changeId]);
    expect([await agent.result('search-elements', { query: 'A', type: 'Node' }), xmlOf(model)]).to.deep.equal([
      [],
      SAMPLE_XML,
    ]);
  });

  it('approves all that are safe in one action, and leaves the destructive ones', async () => {
    const { agent, person, cards, model } = await gated('all');
    const {
      operations: [{ id }],
    } = await agent.bulk([create('A')]);
    const risky = [
      await agent.bulk([['delete-view', { viewId: 'apps' }]]),
      await agent.bulk([['update-element', { id: 'crm', properties: { Owner: 'IT' } }]]),
    ];
    await agent.bulk([
      ['add-to-view', { viewId: 'main', elementId: id }],
      ['update-element', { id: 'crm', documentation: 'First words' }],
    ]);
    expect(await person.ask(ApproveSafeChanges)).to.have.length(2);
    expect((await cards()).map(({ changeId }) => changeId)).to.deep.equal(risky.map(({ changeId }) => changeId));
    expect([model.count('concept', id), model.get('crm').properties[0].value]).to.deep.equal([1, 'Sales']);
  });

  it('in destructive mode holds only removals, overwritten text, and what builds on those', async () => {
    const { agent } = await gated('destructive');
    const states = [];
    const held = await agent.bulk([['clear-view', { viewId: 'apps' }], create('Held')]);
    for (const row of [
      create('Free'),
      ['update-view-object', { viewObjectId: 'f-crm', x: 1 }],
      ['update-element', { id: 'crm', name: 'X' }],
      ['add-to-view', { viewId: 'empty', elementId: held.operations[1].id }],
    ]) {
      states.push((await agent.bulk([row])).state);
    }
    expect([held.state, ...states]).to.deep.equal(['pending', 'applied', 'applied', 'pending', 'pending']);
  });

  it('in destructive mode holds a change of meaning, also from a default', async () => {
    const { agent, person } = await gated('destructive');
    const made = async (operation) => (await person.edit(operation)).outcomes[0].id;
    const link = { kind: 'create-relationship', sourceId: 'billing', targetId: 'customer' };
    const line = { viewId: 'main', sourceViewObjectId: 'f-note', targetViewObjectId: 'f-crm' };
    const edgeElementId = await made({ kind: 'add-connection-to-view', ...line });
    const junction = await made({ kind: 'create-element', type: 'Junction', name: '' });
    for (const row of [
      ['update-relationship', { id: 'crm-customer', accessType: 'read' }],
      ['update-relationship', { id: await made({ ...link, type: 'access' }), accessType: 'read' }],
      ['update-relationship', { id: await made({ ...link, type: 'association' }), associationDirected: true }],
      ['update-element', { id: junction, junctionType: 'or' }],
      ['update-view', { viewId: 'apps', viewpoint: '' }],
      ['reconnectEdge', { edgeElementId, sourceElementId: 'f-note', targetElementId: 'f-order' }],
    ])
      expect((await agent.bulk([row], { sessionId: 'main' })).state, JSON.stringify(row)).to.equal('pending');
    expect(await person.ask(ApproveSafeChanges)).to.deep.equal([]);
  });

  it('blocks a layout whose figure a person has put in another container', async () => {
    const { agent, person, cards, model } = await gated('all');
    const layout = await agent.call('layout', { sessionId: 'main' });
    expect((await cards())[0].summary).to.match(/^Change \d figures.* on view "Main"\.$/);
    await person.edit({ kind: 'changeContainer', elementId: 'f-customer', targetContainerId: 'main' });
    const before = xmlOf(model);
    const [{ result, reason }] = await person.ask(ApproveChange, layout);
    expect([result, xmlOf(model)]).to.deep.equal(['blocked', before]);
    expect(reason).to.include('"Customer" was put in another container');
  });

  it("cannot be approved or moved over MCP, and reopening keeps a person's unsaved work", async () => {
    const { agent, person, cards, workspace, model } = await gated('all');
    await person.edit({ kind: 'update-model', name: 'Unsaved' });
    const { changeId } = await agent.bulk([create('A')]);
    for (const { kind } of [ApproveChange, SetApprovalMode]) {
      await agent.refusal(kind, { changeId });
      await agent.refusal('bulk-mutate', { operations: toOperations([[kind, { changeId, mode: 'off' }]]) });
    }
    await agent.refusal('open-model', { path: 'model.archimate', create: true });
    await agent.call('open-model', { path: 'model.archimate' });
    expect([(await cards()).length, workspace.approval, model.root.name]).to.deep.equal([1, 'all', 'Unsaved']);
  });

  it("remembers a person's switch for that workspace only, and a flag for no other run", async () => {
    const [switched, flagged] = [await gated('all'), await gated('off')];
    await switched.person.ask(SetApprovalMode, { mode: 'destructive' });
    expect([switched, flagged].map(({ root }) => new Workspace({ root, interpret }).approval)).to.deep.equal([
      'destructive',
      'all',
    ]);
  });

  it('refuses every change when read-only, and lists no tool that writes', async () => {
    const { agent, connectPerson, model } = await serve({ readOnly: true });
    const names = (await agent.client.listTools()).tools.map(({ name }) => name);
    expect(names).to.include('search-elements').and.not.include.members(['bulk-mutate']);
    const attempts = [
      ['bulk-mutate', { operations: toOperations([create('A')]) }],
      ['save-model'],
      ['undo'],
      ['batch', { action: 'begin' }],
      ['open-model', { path: 'new', create: true }],
    ];
    for (const attempt of attempts) expect((await agent.refusal(...attempt)).code).to.equal('READ_ONLY');
    expect((await (await connectPerson()).edit({ kind: 'update-model', name: 'X' })).refusal.code).to.equal(
      'READ_ONLY',
    );
    expect(xmlOf(model)).to.equal(SAMPLE_XML);
  });
});
