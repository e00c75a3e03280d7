import { expect } from 'chai';
import { readFileSync, writeFileSync } from 'node:fs';
import { serve } from '../support/served';
import { eventually } from '../support/waiting';
import { openEditor } from './setup';

const holds = (field, text) => eventually(async () => expect(await field.inputValue()).to.equal(text));
const banner = (tab) => tab.role('alert').filter({ hasText: 'while you were typing' });

async function openOnCrm() {
  const opened = await openEditor();
  const { tab, agent, model } = opened;
  await tab.select('f-crm');
  await holds(tab.field('Name'), 'CRM');
  return {
    ...opened,
    update: (change) => agent.bulk([['update-element', { id: 'crm', ...change }]]),
    has: (fields) => eventually(() => expect(model.get('crm')).to.deep.include(fields)),
  };
}

describe('a text that changes while a person types in its field', () => {
  it('is shown at once, and stays until the person keeps either or both', async () => {
    const { tab, update, has } = await openOnCrm();
    for (const [at, [choice, kept]] of Object.entries({
      'Keep mine': 'Mine 0',
      'Take theirs': 'Theirs 1',
      'Keep both': 'Theirs 2\n\nMine 2',
    }).entries()) {
      await tab.field('Documentation').fill('Mine');
      await update({ documentation: `Theirs ${at}` });
      await banner(tab).getByText(`Theirs ${at}`).waitFor();
      await tab.page.keyboard.type(` ${at}`);
      if (at === 0) expect(await tab.accessibilityFaults()).to.deep.equal([]);
      await tab.role('button', choice).click();
      await has({ documentation: kept });
      await holds(tab.field('Documentation'), kept);
      expect(await banner(tab).count()).to.equal(0);
    }
  });

  it('is kept by Escape, and is no clash if it is the same or the person’s own', async () => {
    const { tab, update, has } = await openOnCrm();
    await tab.field('Name').fill('Mine');
    await update({ name: 'Theirs' });
    await banner(tab).waitFor();
    await tab.press('Escape');
    await holds(tab.field('Name'), 'Theirs');
    await tab.field('Name').fill('Same');
    await update({ name: 'Same' });
    await tab.drawn('f-crm').getByText('Same').waitFor();
    await tab.press('Enter', 'a', 'Enter', 'b', 'Enter', 'c', 'Enter');
    await has({ name: 'Sameabc' });
    await tab.drawn('f-crm').getByText('Sameabc').waitFor();
    expect(await banner(tab).count()).to.equal(0);
  });

  it('is no clash if the person sent it from another field, and its answer was slow', async () => {
    const { tab, has } = await openOnCrm();
    let held;
    await tab.page.routeWebSocket(/glsp/, (socket) =>
      socket.connectToServer().onMessage((message) => {
        if (held) held.push(() => socket.send(message));
        else socket.send(message);
      }),
    );
    await tab.page.reload();
    await tab.select('f-crm');
    await holds(tab.field('Name'), 'CRM');
    for (const label of ['New name', 'Name']) {
      held = [];
      await tab.press('F2');
      await tab.name(`${label} 1`);
      await has({ name: `${label} 1` });
      if (label === 'New name') await tab.press('F2');
      await tab.field(label).fill(`${label} 2`);
      for (const pass of held) pass();
      held = undefined;
      await tab.drawn('f-crm').getByText(`${label} 1`).waitFor();
      await tab.press('Enter');
      await tab.drawn('f-crm').getByText(`${label} 2`).waitFor();
      expect(await banner(tab).count(), label).to.equal(0);
    }
  });

  it('can be taken for a name on the view or in the tree, also from another view', async () => {
    const { tab, update, has } = await openOnCrm();
    const places = {
      View: () => tab.select('f-crm'),
      Tree: async () => {
        await tab.role('treeitem', 'Application').click();
        await tab.role('treeitem', 'View’s').click();
      },
    };
    for (const [place, choose] of Object.entries(places)) {
      await choose();
      await tab.press('F2');
      await tab.field('New name').fill('Mine');
      await update({ name: `${place}’s` });
      await banner(tab).getByText(`${place}’s`).last().waitFor();
      await tab.press('Enter');
      await has({ name: 'Mine' });
      await tab.role('treeitem', 'Applications').dblclick();
      await tab.drawn('g-order').waitFor();
      await tab.role('button', 'Take theirs').click();
      await has({ name: `${place}’s` });
    }
  });

  it('can be taken for a property later, without loss of what has changed since', async () => {
    const { tab, update, has } = await openOnCrm();
    const properties = (value) => [
      { key: 'Owner', value },
      { key: 'Tier', value: '1' },
    ];
    await tab.field('Value 1').fill('Mi');
    await update({ properties: { Owner: 'Two\nlines' } });
    await banner(tab).getByText('The property "Owner" of "CRM"').waitFor();
    await tab.page.keyboard.type('ne');
    await tab.select('f-billing');
    await holds(tab.field('Name'), 'Billing');
    await has({ properties: [{ key: 'Owner', value: 'Mine' }] });
    await update({ properties: { Owner: 'Third', Tier: '1' } });
    await tab.role('button', 'Take theirs').click();
    await has({ properties: properties('Two\nlines') });
    await banner(tab).getByText('Third').waitFor();
    await tab.role('button', 'Take theirs').click();
    await has({ properties: properties('Third') });
  });

  it('is not offered as one text when those of several things come to differ', async () => {
    const { tab, update } = await openOnCrm();
    await tab.click('f-order', { key: 'Shift' });
    await tab.field('Value of Owner').fill('Mine');
    await update({ properties: { Owner: 'Theirs' } });
    await banner(tab).waitFor();
    expect(await banner(tab).getByRole('button').allInnerTexts()).to.deep.equal(['Keep mine', 'Show the history']);
  });

  it('is shown if it came while the server was away, and lets the typed text outlast a reload', async () => {
    const first = await openOnCrm();
    const { tab, file } = first;
    const { port } = first.server;
    await tab.field('Name').fill('Mine');
    await first.server.close();
    await tab.page.getByText(/does not answer/).waitFor();
    writeFileSync(file, readFileSync(file, 'utf8').replace('"CRM"', '"Pulled"'));
    const { model, agent } = await serve({ reopen: first, port });
    await banner(tab).getByText('Pulled').last().waitFor();
    await tab.role('button', 'Keep mine').click();
    await eventually(() => expect(model.get('crm').name).to.equal('Mine'));

    await tab.field('Documentation').fill('Mine');
    await agent.bulk([['update-element', { id: 'crm', documentation: 'Theirs' }]]);
    await banner(tab).waitFor();
    await tab.page.reload();
    await eventually(() => expect(model.get('crm').documentation).to.equal('Mine'));
    tab.forgetNetworkErrors();
  });
});
