import { expect } from 'chai';
import { eventually } from '../support/waiting';
import { openEditor } from './setup';

async function pick(tab, name, type) {
  // A dialog gives the focus back a moment after it has closed.
  await tab.role('dialog').waitFor({ state: 'detached' });
  await tab.frames();
  await tab.field('Search the model').fill(name);
  await tab.page.getByRole('treeitem').filter({ hasText: name }).first().click();
  await eventually(async () => expect(await tab.field('Name').inputValue()).to.equal(name));
  await tab.field('Type').selectOption(type);
}
const says = (tab, text) => tab.role('dialog', 'Change the type?').getByText(text).waitFor();

describe('a change of type', () => {
  it('names what an element would lose, and is made at once if that is nothing', async () => {
    const { tab, agent, model } = await openEditor();
    await tab.select('f-crm');
    await eventually(async () => expect(await tab.field('Specialization').inputValue()).to.equal('SaaS'));
    await tab.field('Type').press('ArrowDown');
    await says(tab, 'It loses its specialization "SaaS".');
    await tab.role('button', 'Cancel').click();
    expect(model.get('crm')).to.deep.include({ type: 'ApplicationComponent', profiles: ['saas'] });
    await tab.field('Type').selectOption('Data Object');
    await says(tab, /loses its specialization "SaaS".*become associations/);
    await tab.role('button', 'Cancel').click();

    await pick(tab, 'Legacy CRM', 'Node');
    await says(tab, 'It loses its place in the folder "Application/Old".');
    await tab.role('button', 'Change type').click();
    await eventually(() => expect(model.get('legacy').type).to.equal('Node'));

    await agent.bulk([['update-element', { id: 'billing', name: 'Ledger' }]]);
    await pick(tab, 'Ledger', 'Node');
    await eventually(() => expect(model.get('billing').type).to.equal('Node'));
  });

  it('names what a relationship would lose', async () => {
    const { tab, agent, model } = await openEditor();
    const relate = (type, name, more) => [
      'create-relationship',
      { type, name, sourceId: 'crm', targetId: '$0.id', ...more },
    ];
    await agent.bulk([
      ['create-element', { type: 'Goal', name: 'Growth' }],
      relate('Influence', 'helps', { influenceStrength: '++' }),
      relate('Association', 'concerns', { associationDirected: true }),
      ['update-relationship', { id: 'crm-customer', name: 'keeps', specialization: 'Batch' }],
    ]);
    for (const [name, type, loss] of [
      ['helps', 'Realization', 'its strength "++"'],
      ['concerns', 'Influence', 'its direction'],
      ['keeps', 'Association', 'its specialization "Batch" and its access type'],
    ]) {
      await pick(tab, name, type);
      await says(tab, `It loses ${loss}.`);
      await tab.role('button', 'Change type').click();
      await tab.role('dialog').waitFor({ state: 'detached' });
      expect(model.all('relationship').find((one) => one.name === name).type).to.equal(`${type}Relationship`);
    }
    await pick(tab, 'invoices', 'Serving');
    await eventually(() => expect(model.get('crm-billing').type).to.equal('ServingRelationship'));
  });
});
