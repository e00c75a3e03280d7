import { expect } from 'chai';
import { eventually } from '../support/waiting';
import { figureOf, named, openEditor } from './setup';

describe('what people do out of habit', () => {
  it('replaces nothing on Enter in the Find field, or while there is no replacement', async () => {
    const { tab, model } = await openEditor();
    await tab.choose('Edit', 'Find and replace');
    await tab.field('Find').fill('Legacy');
    await tab.press('Enter', 'Tab', 'Enter');
    await tab.page.keyboard.type('Old');
    await tab.press('Enter');
    await eventually(() => expect(model.get('legacy').name).to.equal('Old CRM'));
  });

  it('renames and deletes from the Edit menu the row that was picked after a figure', async () => {
    const { tab, model } = await openEditor();
    await tab.select('f-crm');
    await tab.role('treeitem', 'Applications').click();
    await tab.choose('Edit', 'Rename');
    await tab.name('Systems');
    await eventually(() => expect([model.get('apps').name, model.get('crm').name]).to.deep.equal(['Systems', 'CRM']));
    await tab.choose('Edit', 'Delete from model');
    await tab.role('dialog').getByText('Systems').first().waitFor();
  });

  it('copies the selected figure after a button was used', async () => {
    const { tab, model } = await openEditor();
    await tab.select('f-crm');
    await tab.press('Control+c');
    await tab.select('f-billing');
    await tab.role('button', /^Zoom out/).click();
    await tab.press('Control+c', 'Control+v');
    await eventually(() => expect(model.count('concept', 'billing')).to.equal(2));
  });

  it('keeps a name that is typed before the new figure is there', async () => {
    const { tab, model, open } = await openEditor();
    const { editing } = open;
    const submit = editing.submit.bind(editing);
    let release;
    const held = new Promise((resolve) => (release = resolve));
    editing.submit = (...args) => held.then(() => submit(...args));
    await tab.role('button', 'Node').click();
    await tab.click(await tab.at(60, 330));
    await tab.page.keyboard.type('front');
    release();
    await tab.name(' desk');
    await eventually(() => expect(figureOf(model, 'front desk')).to.not.equal(undefined));
  });

  it('keeps a name that is being typed when its figure is taken off the view', async () => {
    const { tab, model, agent } = await openEditor();
    await tab.select('f-billing');
    await tab.press('F2');
    await tab.field('New name').fill('Invoicing');
    await agent.bulk([['remove-from-view', { viewId: 'main', viewObjectId: 'f-billing' }]]);
    await eventually(() => expect(named(model, 'element', 'Invoicing')?.id).to.equal('billing'));
  });

  it('gives a plain line arrowheads and a dash', async () => {
    const { tab, model, agent } = await openEditor();
    const line = { viewId: 'main', sourceViewObjectId: 'f-note', targetViewObjectId: 'f-seller', dash: 'dotted' };
    const [{ id }] = (await agent.bulk([['add-connection-to-view', line]])).operations;
    await tab.select(id);
    await tab.field('Arrow at end').selectOption('Open');
    await eventually(() => expect(model.get(id).lineType).to.equal(64 + 4));
    await tab.field('Line').selectOption('Solid');
    await eventually(() => expect(model.get(id).lineType).to.equal(64));
  });
});
