import { expect } from 'chai';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { SAMPLE_XML } from '../support/sample';
import { eventually } from '../support/waiting';
import { named, openEditor } from './setup';

const hasFocus = (locator) =>
  eventually(async () => expect(await locator.evaluate((one) => one === document.activeElement)).to.equal(true));
const holds = (field, text) => eventually(async () => expect(await field.inputValue()).to.equal(text));

/** The second half comes when the list has shifted, as it does for a person. */
async function doubleClick(tab, button, shifted) {
  await tab.click(button);
  await shifted.waitFor();
  await tab.page.mouse.down({ clickCount: 2 });
  await tab.page.mouse.up({ clickCount: 2 });
}

describe('a double click on a button that removes its row', () => {
  it('removes one property, of one thing or of many', async () => {
    const { tab, agent, model } = await openEditor();
    await agent.bulk([['update-element', { id: 'billing', properties: { A: '1', B: '2', C: '3', D: '4' } }]]);
    const keys = () => model.get('billing').properties.map(({ key }) => key);
    await tab.select('f-billing');
    const first = tab.page.locator('.property:first-child [value=B]');
    await doubleClick(tab, tab.role('button', 'Remove property A'), first);
    await tab.click('f-seller', { key: 'Shift' });
    await tab.field('Value of C').waitFor();
    const next = tab.page.locator('.property:first-child [title=C]');
    await doubleClick(tab, tab.role('button', 'Remove property B from all'), next);
    await tab.press('Control+s');
    await tab.page.getByText('Unsaved changes').waitFor({ state: 'detached' });
    expect(keys()).to.deep.equal(['C', 'D']);
  });
});

describe('a review of many changes', () => {
  it('decides on one card at a time, in any order, and asks before it drops others', async () => {
    const { tab, agent, model, open } = await openEditor({ approval: 'all', address: '/?panel=pending' });
    const propose = async (tool, params) => (await agent.bulk([[tool, params]])).operations[0].id;
    const inDialog = (name) => tab.role('dialog').getByRole('button', { name });
    for (const name of ['One', 'Two']) await propose('create-element', { type: 'Node', name });
    const viewId = await propose('create-view', { name: 'Plan' });
    for (const elementId of ['crm', 'billing']) await propose('add-to-view', { viewId, elementId });
    await doubleClick(tab, tab.role('button', 'Approve').first(), tab.role('button', '4 changes to review'));

    await tab.role('button', 'Review').last().press('Enter');
    await inDialog('Add view "Plan"').click();
    await inDialog('Reject').click();
    await tab.page.getByText('Rejecting this drops 2 later changes').waitFor();
    expect(await tab.accessibilityFaults()).to.deep.equal([]);
    await tab.press('Escape');
    await hasFocus(tab.role('button', 'Review').last());
    expect([open.editing.pending.size, named(model, 'element', 'Two')]).to.deep.equal([4, undefined]);

    await tab.role('button', 'Review').nth(1).press('Enter');
    await inDialog('Approve').click();
    await hasFocus(tab.role('tabpanel', /^Changes/));
    await tab.press('Control+z');
    await tab.role('button', 'Review').last().click();
    await tab.page.getByText('It does not fit the model as it is now').waitFor();
    open.document.travel('redo');
    await tab.role('img', 'After').getByText('Billing').waitFor();
    await inDialog('Reject').click();

    await propose('create-relationship', {
      type: 'Serving',
      sourceId: named(open.editing.pending.model, 'element', 'Two').id,
      targetId: 'crm',
    });
    await tab.role('button', '3 changes to review').waitFor();
    await tab.role('button', 'Reject').first().click();
    await inDialog('Reject all').click();
    await tab.role('button', '1 change to review').waitFor();
  });

  it('names the change that another waits for, and reverts one step as the person’s own', async () => {
    const { tab, agent, open, root } = await openEditor({ approval: 'all', address: '/?panel=pending' });
    await agent.bulk([['delete-element', { elementId: 'server' }]]);
    await agent.bulk([['create-element', { type: 'Node', name: 'Server' }]]);
    await tab.role('button', 'Approve all safe changes').click();
    await tab.page.getByText(/It needs this change first: Remove Node "Server"/).waitFor();
    expect(await tab.role('button', 'Approve all safe changes').isDisabled()).to.equal(true);

    open.editing.pending.approve(open.editing.pending.cards()[0].changeId);
    await tab.role('tab', 'History').click();
    await doubleClick(tab, tab.role('button', 'Revert this step'), tab.page.locator('.step').nth(1));
    expect(await tab.page.locator('.step').first().innerText()).to.not.include('The agent says');

    writeFileSync(path.join(root, 'other.archimate'), SAMPLE_XML.replace('"Sample" id="root"', '"Other" id="second"'));
    await tab.choose('File', 'Open model');
    await tab.role('button', /^other/).click();
    await tab.page.locator('.title').getByText('Other').waitFor();
    await hasFocus(tab.role('application', 'Diagram'));
    expect([await tab.page.locator('.notice').count(), open.document.history.done.length]).to.deep.equal([0, 2]);
  });
});

describe('work that others change meanwhile', () => {
  it('keeps the tree’s keys on the picked row, previews what would be deleted now, and lets go of it', async () => {
    const { tab, agent, model } = await openEditor();
    await tab.role('treeitem', 'Application').click();
    await tab.role('treeitem', 'CRM').click();
    await agent.bulk([['create-element', { type: 'DataObject', name: 'Archive' }]]);
    await tab.role('treeitem', 'Archive').waitFor();
    await tab.press('F2');
    await tab.name('Zenith');
    await tab.role('treeitem', 'Zenith').waitFor();
    await tab.press('Shift+ArrowUp', 'Delete');
    await tab.role('dialog').getByText('Remove Data Object "Customer"').waitFor();
    await agent.bulk([['create-relationship', { type: 'Flow', sourceId: 'legacy', targetId: 'crm' }]]);
    await tab.role('dialog').getByText('Remove Flow "Legacy CRM" → "Zenith"').waitFor();
    await tab.role('button', 'Delete').click();
    await holds(tab.field('Name'), 'Main');
    expect(model.get('billing').name).to.equal('Billing');

    await tab.role('treeitem', 'Billing').click();
    await tab.press('F2');
    await agent.bulk([['delete-element', { elementId: 'billing' }]]);
    await holds(tab.field('Name'), 'Main');
    await tab.role('button', 'Undo').click();
    await tab.role('treeitem', 'Billing').getByText('Billing').waitFor();

    await tab.role('treeitem', 'Applications').dblclick();
    await tab.drawn('g-order').waitFor();
    await tab.role('tab', 'Main').click();
    await holds(tab.field('Name'), 'Main');
  });

  it('goes on with a rename through a change to the file, and ends it with its figure', async () => {
    const { tab, agent, model, file, open } = await openEditor();
    await tab.select('f-crm');
    await tab.press('F2');
    await tab.field('New name').pressSequentially('Half');
    writeFileSync(file, SAMPLE_XML.replace('"Sample"', '"Pulled"'));
    await open.storage.refresh();
    await tab.role('button', 'Pulled').waitFor();
    await tab.frames();
    await tab.name(' done');
    await eventually(() => expect(model.get('crm').name).to.equal('Half done'));

    await tab.press('F2');
    await tab.field('New name').waitFor();
    await agent.bulk([['delete-element', { elementId: 'crm' }]]);
    await tab.role('button', 'Undo').click();
    await tab.drawn('f-crm').waitFor();
    expect(await tab.field('New name').count()).to.equal(0);
  });

  it('keeps the size or place that a figure got while it was dragged, and closes a menu with its view', async () => {
    const { tab, agent, model } = await openEditor();
    await tab.dragBy('f-billing', 0, 100, async () => {
      await agent.bulk([['update-view-object', { viewObjectId: 'f-billing', width: 200 }]]);
      await tab.page.getByText('Unsaved changes').waitFor();
    });
    await eventually(() => expect(model.get('f-billing').bounds.y).to.be.above(200));
    expect(model.get('f-billing').bounds.width).to.equal(200);

    await tab.dragBy(tab.page.locator('.handle.resize').nth(2), 0, 48, async () => {
      await agent.bulk([['update-view-object', { viewObjectId: 'f-billing', y: 20, text: 'Moved' }]]);
      await tab.drawn('f-billing').getByText('Moved').waitFor();
    });
    await eventually(() => expect(model.get('f-billing').bounds.height).to.be.above(55));
    expect(model.get('f-billing').bounds.y).to.equal(20);

    await tab.click(await tab.at(100, 400), { button: 'right' });
    await tab.role('menu').waitFor();
    await agent.bulk([['delete-view', { viewId: 'main' }]]);
    await tab.page.getByText('No view is open').waitFor();
    await tab.role('menu').waitFor({ state: 'detached' });
  });

  it('keeps a typed label with its figure when the selection is taken elsewhere', async () => {
    const { tab, model } = await openEditor();
    await tab.select('f-crm');
    await tab.field('Label expression').fill('Typed');
    await tab.role('button', 'Billing').dispatchEvent('click');
    await tab.drawn('f-crm').getByText('Typed').waitFor();
    await holds(tab.field('Label expression'), '');
    expect(JSON.stringify(model.get('f-billing'))).to.not.include('Typed');
  });

  it('shows the conflicts, the import and the question’s subject as they are now', async () => {
    const { tab, agent, file, open } = await openEditor();
    const rewrite = (xml) => (writeFileSync(file, xml), open.storage.refresh());
    await tab.click('f-crm', { button: 'right' });
    await tab.choose('Show what depends on it');
    await holds(tab.field('Focus'), 'CRM');
    await agent.bulk([['update-element', { id: 'crm', name: 'Hub' }]]);
    await holds(tab.field('Focus'), 'Hub');

    await rewrite(SAMPLE_XML.replace('"CRM"', '"First"'));
    await tab.role('button', 'Decide…').click();
    await rewrite(SAMPLE_XML.replace('"CRM"', '"Second"'));
    await tab.role('row', /Hub.*Second/).waitFor();
    await rewrite(SAMPLE_XML);
    await tab.role('dialog').waitFor({ state: 'detached' });

    const chooser = tab.page.waitForEvent('filechooser');
    await tab.choose('File', 'Import a file');
    const buffer = Buffer.from('ID,Type,Name\nbilling,ApplicationComponent,Ledger\n');
    await (await chooser).setFiles({ name: 'elements.csv', mimeType: 'text/csv', buffer });
    await tab.role('list', 'What changes').getByText('from "Billing" to "Ledger"').waitFor();
    await agent.bulk([
      ['update-element', { id: 'billing', name: 'Invoicing' }],
      ['delete-element', { elementId: 'crm' }],
    ]);
    await tab.role('list', 'What changes').getByText('from "Invoicing" to "Ledger"').waitFor();
    await tab.page.getByText('“Hub” is no longer in the model.').waitFor();
  });
});
