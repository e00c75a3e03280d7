import { interpret } from '@archloom/app/operations/interpret';
import { Workspace } from '@archloom/app/workspace/workspace';
import {
  ApproveChange,
  ApproveSafeChanges,
  GetChange,
  ListPending,
  PENDING_CHANGED,
  RejectChange,
  SetApprovalMode,
} from '@archloom/core/protocol';
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect } from 'chai';
import { readFileSync } from 'node:fs';
import { mock } from 'node:test';
import { xmlOf } from '../support/invariants';
import { SAMPLE_XML } from '../support/sample';
import { Agent, serve, stopServers, toOperations, whenStopping } from '../support/served';
import { eventually } from '../support/waiting';

const create = (name) => ['create-element', { type: 'Node', name }];

async function gated(approval) {
  const served = await serve({ approval });
  const person = await served.connectPerson();
  const cards = async () => (await person.ask(ListPending)).changes;
  return { ...served, person, cards };
}

describe('the approval gate', () => {
  afterEach(() => (mock.timers.reset(), stopServers()));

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

  it("makes a card from the patch, with removals first, the whole cascade, and the agent's words apart", async () => {
    const { agent, person, cards } = await gated('all');
    const { changeId } = await agent.bulk(
      [create('New'), ['update-element', { id: 'order', name: 'Sell' }], ['delete-element', { elementId: 'billing' }]],
      { intent: 'Only tidying' },
    );
    expect((await cards())[0]).to.include({
      summary:
        'Remove Application Component "Billing", 1 relationship, 1 figure and 1 connection; change the name of Business Process "Take order"; add Node "New".',
      destructive: true,
      intent: 'Only tidying',
    });
    const { card, patch, operations } = await person.ask(GetChange, { changeId });
    expect(card.rows.map(({ text }) => text)).to.deep.equal([
      'Remove Application Component "Billing"',
      'Remove Flow "CRM" → "Billing" ("invoices")',
      'Remove figure of Application Component "Billing" on view "Main"',
      'Remove connection of Flow "CRM" → "Billing" ("invoices") on view "Main"',
      'Change Business Process "Take order": name changed from "Take order" to "Sell"',
      'Add Node "New"',
    ]);
    expect([patch.length, operations.length, JSON.stringify(card).includes('tidying')]).to.deep.equal([6, 3, false]);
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

  it('keeps an undo from the steps of a namesake that works beside it', async () => {
    const { agent, model, connectAgent } = await gated('off');
    const namesake = await connectAgent();
    await agent.bulk([['update-element', { id: 'crm', name: 'Hub' }]]);
    expect((await namesake.refusal('undo')).message).to.contain('another session of the agent "test-agent"');
    expect(model.get('crm').name).to.equal('Hub');
  });

  for (const [route, Transport, endsSession] of [
    ['mcp', StreamableHTTPClientTransport],
    ['mcp', StreamableHTTPClientTransport, true],
    ['sse', SSEClientTransport],
  ])
    it(`lets a new session undo a namesake's step only once that has ${endsSession ? 'ended its session on' : 'left'} /${route}`, async () => {
      const { model, server, connectAgent } = await gated('off');
      const first = whenStopping(await Agent.connect(new Transport(new URL(`${server.url}/${route}`))));
      await first.bulk([['update-element', { id: 'crm', name: 'Hub' }]]);
      const second = await connectAgent();
      expect((await second.refusal('undo')).message).to.contain('another session of the agent "test-agent"');
      if (endsSession) await first.client.transport.terminateSession();
      await first.close();
      await eventually(() => second.call('undo'));
      expect(model.get('crm').name).to.equal('CRM');
    });

  for (const mode of ['off', 'all'])
    it(`ends the undo of a session that has edited at an idle namesake's work, with approval ${mode}`, async () => {
      const { agent, connectAgent } = await gated(mode);
      await agent.bulk([['update-element', { id: 'crm', name: 'Hub' }]]);
      const later = await connectAgent();
      await later.bulk([['update-element', { id: 'billing', name: 'Ledger' }]]);
      expect((await later.call('undo', { commandsToUndo: 2 })).commandsUndone).to.equal(1);
      expect((await later.refusal('undo')).code).to.equal('NOT_ALLOWED');
      expect((await later.call('get-element', { id: 'crm' })).result.name).to.equal('Hub');
    });

  it("undoes a session's own step before it withdraws what an earlier namesake proposed", async () => {
    const { agent, cards, model, connectAgent } = await gated('destructive');
    await agent.bulk([['delete-element', { elementId: 'legacy' }]]);
    const later = await connectAgent();
    await later.bulk([['update-view-object', { viewObjectId: 'f-seller', x: 700 }]]);
    expect((await later.call('undo')).commandsUndone).to.equal(1);
    expect([xmlOf(model), (await cards()).length]).to.deep.equal([SAMPLE_XML, 1]);
  });

  it("shows a pending rename that meets a person's rename with both values and authors, and applies edits to other fields", async () => {
    const { agent, person, cards, model } = await gated('all');
    const rename = await agent.bulk([['update-element', { id: 'crm', name: "Agent's" }]]);
    const tier = await agent.bulk([['update-element', { id: 'crm', properties: { Tier: 'Gold' } }]]);
    await person.edit({ kind: 'update-element', id: 'crm', name: "Person's", properties: { Owner: 'IT' } });
    expect((await person.ask(ApproveChange, tier))[0].result).to.equal('approved');
    expect(model.get('crm').properties.map(({ value }) => value)).to.deep.equal(['IT', 'Gold']);

    expect((await person.ask(ApproveChange, { ...rename, revision: 1 }))[0].result).to.equal('changed');
    const [{ conflicts, revision }] = await cards();
    expect(conflicts[0]).to.deep.include({
      field: 'name',
      current: `"Person's"`,
      proposed: `"Agent's"`,
      currentBy: { role: 'person', name: 'Editor' },
    });
    expect(conflicts[0].proposedBy).to.include({ role: 'agent', name: 'test-agent' });
    await person.ask(ApproveChange, { ...rename, revision: 1 });
    expect(model.get('crm').name).to.equal("Person's");
    await person.ask(ApproveChange, { ...rename, revision });
    expect(model.get('crm').name).to.equal("Agent's");
  });

  it('gives the places of a figure that both have moved in words', async () => {
    const { agent, person, cards } = await gated('all');
    const box = { viewObjectId: 'f-seller', y: 600, width: 120, height: 55 };
    const move = await agent.bulk([['update-view-object', { ...box, x: 700 }]]);
    await person.edit({ kind: 'update-view-object', ...box, x: 900 });
    await person.ask(ApproveChange, move);
    const [{ conflicts }] = await cards();
    expect(conflicts[0]).to.include({ current: '900, 600 (120 × 55)', proposed: '700, 600 (120 × 55)' });
  });

  it('shows a new card when a deletion would now take more, and blocks a change whose subject is gone', async () => {
    const { agent, person, model } = await gated('all');
    const deletion = await agent.bulk([['delete-folder', { folderId: 'old', force: true }]]);
    const edit = await agent.bulk([['update-element', { id: 'server', name: 'Host' }]]);
    await person.edit({ kind: 'move-to-folder', objectId: 'billing', targetFolderId: 'old' });
    await person.edit({ kind: 'delete-element', elementId: 'server' });
    expect((await person.ask(ApproveChange, deletion))[0])
      .to.include({ result: 'changed' })
      .and.have.property('summary')
      .that.includes('2 elements');
    expect([(await person.ask(ApproveChange, edit))[0].result, model.get('billing').parent]).to.deep.equal([
      'blocked',
      'old',
    ]);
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

  it('says of a figure that a merge gives to a namesake that it shows another element', async () => {
    const { agent, person } = await gated('all');
    await person.edit({ kind: 'update-element', id: 'legacy', name: 'CRM' });
    const { alsoChanged } = await agent.bulk([
      ['merge-elements', { merges: [{ targetId: 'crm', sourceIds: ['legacy'] }] }],
    ]);
    expect(alsoChanged.find(({ id }) => id === 'g-legacy').text).to.match(
      /concept shown changed to another Application Component "CRM"$/,
    );
  });

  it('shows where the words of a long text change, and calls only spacing spacing', async () => {
    const { agent, person, cards } = await gated('all');
    const text = (lineEnd, word) => `Terms${lineEnd}${'and so on '.repeat(30)}${word}`;
    const as = (value) => ({ id: 'crm', documentation: value, properties: { Terms: value } });
    await person.edit({ kind: 'update-element', ...as(text('\r\n', 'allowed')) });
    const spacing = await agent.bulk([['update-element', as(text('\n', 'allowed'))]], { dryRun: true });
    expect(spacing.summary.match(/in its spacing/g)).to.have.length(2);
    const change = await agent.bulk([['update-element', as(text('\n', 'forbidden'))]]);
    expect(change.summary.match(/allowed" to "….*?forbidden"/g)).to.have.length(2);

    await person.edit({ kind: 'update-element', ...as(text('\r\n', 'required')) });
    await person.ask(ApproveChange, change);
    const [{ conflicts }] = await cards();
    expect(conflicts.map(({ current, proposed }) => current.slice(-9) + proposed.slice(-10))).to.deep.equal(
      Array(2).fill('required"forbidden"'),
    );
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

  it("covers an agent's undo and redo, and lets it withdraw its own proposal", async () => {
    const { agent, person, cards, model, open } = await gated('all');
    await person.ask(ApproveChange, await agent.bulk([create('A')]));
    await agent.bulk([create('B')]);
    expect([(await agent.call('undo')).steps[0], await cards()]).to.deep.equal([
      'Withdrew for good (redo cannot bring it back): Add Node "B".',
      [],
    ]);
    const undo = await agent.call('undo');
    expect([undo.state, undo.commandsUndone, model.count('type', 'Node')]).to.deep.equal(['pending', 0, 2]);
    await person.ask(ApproveChange, undo);
    expect([xmlOf(model), open.document.dirty]).to.deep.equal([SAMPLE_XML, false]);
    await person.ask(ApproveChange, await agent.call('redo'));
    expect(model.count('type', 'Node')).to.equal(2);
  });

  it('undoes the calls in their order when some waited and others passed', async () => {
    const { agent, cards, model } = await gated('destructive');
    const move = (x) => agent.bulk([['update-view-object', { viewObjectId: 'f-note', x }]]);
    await move(5);
    await agent.bulk([['delete-element', { elementId: 'server' }]]);
    await move(9);
    expect((await agent.call('undo', { commandsToUndo: 3 })).stoppedBecause).to.contain('call undo again');
    expect([model.get('f-note').bounds.x, (await cards()).length]).to.deep.equal([5, 1]);
    expect((await agent.call('undo')).steps[0]).to.match(/^Withdrew for good.*"Server"/);
    expect([model.get('f-note').bounds.x, await cards()]).to.deep.equal([5, []]);
  });

  it("withdraws nothing older when someone else's step is in the way of its latest call", async () => {
    const { agent, person, cards } = await gated('destructive');
    await agent.bulk([['delete-element', { elementId: 'server' }]]);
    await agent.bulk([['update-view-object', { viewObjectId: 'f-note', x: 9 }]]);
    await person.edit({ kind: 'update-element', id: 'crm', name: 'Hub' });
    expect([(await agent.refusal('undo')).code, (await cards()).length]).to.deep.equal(['NOT_ALLOWED', 1]);
  });

  it('undoes its latest call, and not an older one that was approved since', async () => {
    const { agent, person, cards, model } = await gated('destructive');
    const first = await agent.bulk([['delete-element', { elementId: 'server' }]]);
    await agent.bulk([['delete-element', { elementId: 'legacy' }]]);
    const { x } = model.get('f-note').bounds;
    await agent.bulk([['update-view-object', { viewObjectId: 'f-note', x: 9 }]]);
    await person.ask(ApproveChange, first);
    await agent.call('undo');
    expect([model.get('f-note').bounds.x, model.get('server'), (await cards()).length]).to.deep.equal([
      x,
      undefined,
      1,
    ]);
  });

  it('lets an agent withdraw its pending undos by redo, and its pending redo by undo', async () => {
    const { agent, person, cards, model } = await gated('all');
    for (const name of ['A', 'B']) await person.ask(ApproveChange, await agent.bulk([create(name)]));
    const first = await agent.call('undo');
    await agent.call('undo');
    expect((await agent.call('redo')).steps[0]).to.match(/^Withdrew your pending undo: .*"A"/);
    expect((await cards()).map(({ changeId }) => changeId)).to.deep.equal([first.changeId]);
    await agent.bulk([create('C')]);
    expect((await agent.refusal('redo')).message).to.equal('There is nothing to redo.');
    await agent.call('undo');
    await person.ask(ApproveChange, first);
    expect((await agent.call('redo')).state).to.equal('pending');
    expect((await agent.call('undo')).steps[0]).to.match(/^Withdrew your pending redo: .*"B"/);
    expect([await cards(), model.count('type', 'Node')]).to.deep.equal([[], 2]);
  });

  for (const when of ['before', 'after'])
    it(`redoes an undo that went ahead of a pending one, of an edit made ${when} that in the same millisecond`, async () => {
      const { agent, cards, model } = await gated('destructive');
      mock.timers.enable({ apis: ['Date'], now: Date.now() });
      const move = () => agent.bulk([['update-view-object', { viewObjectId: 'f-note', x: 5 }]]);
      if (when === 'before') await move();
      await agent.bulk([create('A')]);
      const { changeId } = await agent.call('undo');
      expect((await cards()).map((card) => card.changeId)).to.deep.equal([changeId]);
      if (when === 'after') await move();
      expect((await agent.call('undo')).state).to.equal('applied');
      expect((await agent.call('redo', { commandsToRedo: 2 })).stoppedBecause).to.contain('call redo again');
      expect([model.get('f-note').bounds.x, (await cards()).length]).to.deep.equal([5, 1]);
      expect((await agent.call('redo')).steps[0]).to.match(/^Withdrew your pending undo: .*"A"/);
    });

  it('withdraws a pending undo by redo, though an earlier one was approved out of turn since', async () => {
    const { agent, person } = await gated('destructive');
    for (const name of ['A', 'B']) await agent.bulk([create(name)]);
    const first = await agent.call('undo');
    await agent.call('undo');
    await person.edit({ kind: 'update-element', id: 'crm', name: 'Hub' });
    await person.ask(ApproveChange, first);
    expect((await agent.call('redo')).steps[0]).to.match(/^Withdrew your pending undo: .*"A"/);
  });

  it('approves a redo, and what builds on it, after the change that was proposed before it', async () => {
    const { agent, person, model, open } = await gated('all');
    const made = await agent.bulk([create('A')]);
    await person.ask(ApproveChange, made);
    open.document.travel('undo');
    const [{ id }] = made.operations;
    const changes = [
      await agent.bulk([create('B')]),
      await agent.call('redo'),
      await agent.bulk([['add-to-view', { viewId: 'main', elementId: id }]]),
    ];
    for (const change of changes) expect((await person.ask(ApproveChange, change))[0].result).to.equal('approved');
    expect([model.get(id).name, model.count('concept', id), model.count('type', 'Node')]).to.deep.equal(['A', 1, 3]);
  });

  it('says that an access type goes with the type, and otherwise what it becomes', async () => {
    const { agent, cards } = await gated('all');
    const id = 'crm-customer';
    await agent.bulk([['update-relationship', { id, accessType: 'write' }]]);
    await agent.bulk([['update-relationship', { id, accessType: 'read' }]]);
    await agent.bulk([['change-relationship-type', { changes: [{ relationshipId: id, type: 'association' }] }]]);
    const [written, , retyped] = (await cards()).map(({ summary }) => summary);
    expect(written).to.contain('access type changed from readwrite to write');
    expect(retyped).to.contain('access type read removed');
  });

  it('groups the removal of thousands of properties by key, as one change', async () => {
    const { agent, person, open } = await gated('all');
    const keys = ['Owner', 'Cost', 'Tier', 'Source'];
    const all = (value) => Object.fromEntries(keys.map((key) => [key, value]));
    const { outcomes } = await person.edit({
      kind: 'compound',
      operationList: Array.from({ length: 1807 }, (_, at) => ({
        kind: 'create-element',
        type: 'Node',
        name: `n${at}`,
        properties: all('x'),
      })),
    });
    const change = await agent.bulk(outcomes.map(({ id }) => ['update-element', { id, properties: all(null) }]));
    const { card } = await person.ask(GetChange, change);
    expect([card.summary, card.groups]).to.deep.equal([
      'Change 1,807 elements.',
      keys.map((key) => `Remove property "${key}" from 1,807 objects`),
    ]);
    await person.ask(ApproveChange, change);
    expect(open.document.history.done).to.have.length(2);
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
