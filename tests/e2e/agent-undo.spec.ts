import { ApproveChange } from '@archloom/core/protocol';
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect } from 'chai';
import { mock } from 'node:test';
import { create, gated } from '../support/gated';
import { xmlOf } from '../support/invariants';
import { SAMPLE_XML } from '../support/sample';
import { Agent, stopServers, whenStopping } from '../support/served';
import { eventually } from '../support/waiting';

describe("an agent's undo and redo", () => {
  afterEach(() => (mock.timers.reset(), stopServers()));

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
});
