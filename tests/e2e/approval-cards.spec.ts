import { ApproveChange, GetChange } from '@archloom/core/protocol';
import { expect } from 'chai';
import { create, gated } from '../support/gated';
import { stopServers } from '../support/served';

describe('the cards of pending changes', () => {
  afterEach(stopServers);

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
});
