import { expect } from 'chai';
import { readFileSync } from 'node:fs';
import { readFileSync } from 'node:fs';
import { PNG_BASE64 } from '../support/sample';
import { eventually } from '../support/waiting';
import { named, openEditor } from './setup';

describe('the properties', () => {
  it('edit the name, documentation, properties, specialization and type', async () => {
    const { tab, model } = await openEditor();
    await tab.select('f-billing');
    await eventually(async () => expect(await tab.field('Name').inputValue()).to.equal('Billing'));
    await tab.field('Name').fill('Invoicing');
    await tab.field('Documentation').fill('Two\nlines');
    await tab.field('Specialization').fill('SaaS');
    await tab.role('button', 'Add a property').click();
    await tab.page.keyboard.type('Owner');
    await tab.press('Tab');
    await tab.page.keyboard.type('Finance');
    // Selecting something else sends what was typed to the element that it was typed for.
    await tab.select('f-crm');
    await eventually(() =>
      expect(model.get('billing')).to.deep.include({
        name: 'Invoicing',
        documentation: 'Two\nlines',
        profiles: ['saas'],
        properties: [{ key: 'Owner', value: 'Finance' }],
      }),
    );

    await tab.role('button', 'Remove property Owner').click();
    await eventually(() => expect(model.get('crm').properties).to.equal(undefined));
    await tab.field('Type').selectOption('Data Object');
    await tab
      .role('dialog')
      .getByText(/become associations/)
      .waitFor();
    await tab.role('button', 'Change type').click();
    await eventually(() => expect(model.get('crm').type).to.equal('DataObject'));
    expect(model.get('crm-order').type).to.equal('AssociationRelationship');
  });

  it('keep what is being typed while an agent edits, and save it', async () => {
    const { tab, agent, file } = await openEditor();
    await tab.field('Documentation').fill('Half a thou');
    await agent.bulk([['update-view', { viewId: 'main', name: 'Overview' }]]);
    await tab.role('tab', 'Overview').waitFor();
    await tab.page.keyboard.type('ght');
    await tab.press('Control+s');
    await eventually(() => expect(readFileSync(file, 'utf8')).to.include('Half a thought'));
  });

  it('edit the appearance, and lead to relationships and views', async () => {
    const { tab, model } = await openEditor();
    await tab.select('f-crm', 'f-billing');
    await tab.page.getByText('2 items', { exact: true }).waitFor();
    await tab.field('Fill colour').fill('#ff8800');
    await tab.drawn('f-billing').locator('[fill="#ff8800"]').waitFor();
    await tab.field('Figure').selectOption('Shape');
    await eventually(() => expect(model.get('f-crm')).to.include({ fillColor: '#ff8800', figureType: 1 }));
    const chooser = tab.page.waitForEvent('filechooser');
    await tab.page.getByLabel('Image', { exact: true }).click();
    await (
      await chooser
    ).setFiles({ name: 'dot.png', mimeType: 'image/png', buffer: Buffer.from(PNG_BASE64, 'base64') });
    await tab.drawn('f-crm').locator('image').waitFor({ state: 'attached' });

    await tab.select('f-crm');
    await tab.press('Shift+C');
    await tab.select('f-seller');
    await tab.press('Shift+V');
    await eventually(() => expect(model.get('f-seller')).to.include({ fillColor: '#ff8800', figureType: 1 }));

    await tab.select('f-crm');
    await tab
      .role('region', 'Relationships')
      .getByRole('button', { name: /Access/ })
      .click();
    await tab.field('Access').selectOption('Read');
    await eventually(() => expect(model.get('crm-customer').accessType).to.equal(1));
    await tab.select('f-crm');
    await tab.role('region', 'Shown on').getByRole('button', { name: 'Applications' }).click();
    await eventually(async () => expect(await tab.selected()).to.deep.equal(['g-crm']));
  });

  it('say where the appearance of several figures differs, and give all the value of the first', async () => {
    const { tab, model, agent } = await openEditor();
    const look = { fillColor: '#ff0000', fontStyle: 'bold', fontSize: 14, opacity: 100 };
    await agent.bulk([['update-view-object', { viewObjectId: 'f-crm', ...look }]]);
    const shown = (label) => tab.field(label).locator(':checked').innerText();
    await tab.select('f-crm');
    await eventually(async () => expect(await shown('Opacity')).to.equal('39%'));
    await tab.select('f-crm', 'f-billing');
    await eventually(async () => expect(await shown('Font style')).to.equal('Differs'));
    await tab.field('Font style').selectOption('Bold');
    await tab.field('Font size').fill('14');
    await tab.role('button', 'Give all this fill colour').click();
    await eventually(() =>
      expect(model.get('f-billing')).to.include({ fillColor: '#ff0000', font: model.get('f-crm').font }),
    );
  });

  it('give figures of several kinds the outline colour and the shape that each can have', async () => {
    const { tab, model, agent } = await openEditor();
    await agent.bulk([
      ['add-image-to-model', { imageData: PNG_BASE64, filename: 'dot.png' }],
      ['add-image-to-view', { viewId: 'main', imagePath: '$0.id' }],
    ]);
    const { id } = model.all('figure').find(({ type }) => type.endsWith('Image'));
    await tab.drawn(id).waitFor({ state: 'attached' });
    await tab.press('Control+a');
    await tab.field('Line colour').fill('#0000ff');
    await eventually(() => expect(model.get(id).borderColor).to.equal('#0000ff'));
    expect(['f-crm', 'c-crm-order'].map((one) => model.get(one).lineColor)).to.deep.equal(['#0000ff', '#0000ff']);
    await tab.field('Figure').selectOption('Box');
    await eventually(() => expect(model.get('f-group').borderType).to.equal(1));
    await tab.field('Figure').selectOption('Shape');
    await eventually(() => expect(model.get('f-crm').figureType).to.equal(1));
    expect(model.get('f-group').borderType).to.equal(1);
  });
});

describe('problems and history', () => {
  it('marks a problem on the view, lists it and selects it', async () => {
    const { tab } = await openEditor();
    await tab.field('Viewpoint').selectOption('Technology');
    await tab.page.locator('.marker[data-for="f-seller"]').waitFor();
    await tab.role('tab', /^Problems/).click();
    await tab.role('button', /Seller.*viewpoint/i).click();
    await eventually(async () => expect(await tab.selected()).to.deep.equal(['f-seller']));
    await tab.role('radio', 'Whole model').click();
    await tab.role('button', /Clerk/).first().click();
    await tab.page.getByRole('treeitem', { name: 'Clerk', exact: true, selected: true }).waitFor();
  });

  it('says who did each step, and reverts an older one', async () => {
    const { tab, agent, model } = await openEditor({ address: '/?panel=history' });
    await agent.bulk([['update-element', { id: 'billing', name: 'Ledger' }]], { intent: 'Use the new name' });
    await tab.dragBy('f-note', 0, 120);
    const steps = tab.page.locator('.step');
    await steps.nth(1).getByText('test-agent').waitFor();
    expect(await steps.first().innerText()).to.include('A person');
    await steps.nth(1).getByRole('button', { name: 'Revert this step' }).click();
    await tab.drawn('f-billing').getByText('Billing').waitFor();
    expect(model.get('f-note').bounds.y).to.be.above(300);
  });
});

describe('pending changes', () => {
  const creating = (name) => [['create-element', { type: 'Node', name }]];

  it('shows a change before and after in colour, and approves it', async () => {
    const { tab, agent, model } = await openEditor({ approval: 'all' });
    await agent.bulk(
      [
        ['delete-element', { elementId: 'billing' }],
        ['update-element', { id: 'crm', name: 'Sales hub' }],
        ['add-to-view', { viewId: 'main', elementId: 'server' }],
      ],
      { intent: 'Tidy up' },
    );
    await tab.role('button', '1 change to review').click();
    await tab.page.getByText('Tidy up').waitFor();
    await tab.role('button', 'Review').click();
    const [before, after] = [tab.role('img', 'Before'), tab.role('img', 'After')];
    await before.locator('[data-id="f-billing"] [stroke="#dc2626"]').waitFor();
    await after.locator('[data-id="f-crm"] [stroke="#e08600"]').waitFor();
    await after.locator('g:has([stroke="#16a34a"])').getByText('Server').waitFor();
    expect(await after.locator('[data-id="f-billing"]').count()).to.equal(0);
    expect(model.get('billing')).to.not.equal(undefined);
    await tab.page.getByText('Raw detail').click();
    await tab.page.getByText(/"delete-element"/).waitFor();

    await tab.role('dialog').getByRole('button', { name: 'Approve' }).click();
    await tab.drawn('f-billing').waitFor({ state: 'detached' });
    await tab.page.getByText('Nothing to review').waitFor();
  });

  it('approves one by one what builds on earlier changes, and tries again what could not be applied', async () => {
    const { tab, agent, model } = await openEditor({ approval: 'all', address: '/?view=main&panel=pending' });
    const [{ id }] = (await agent.bulk(creating('One'))).operations;
    await agent.bulk([['update-element', { id, name: 'Two' }]]);
    await agent.bulk([['update-view-object', { viewObjectId: 'f-seller', x: 700 }]]);
    await tab.page.getByText('It builds on 1 earlier change').waitFor();
    for (const left of ['2 changes', '1 change']) {
      await tab.page.getByRole('button', { name: 'Approve', exact: true }).first().click();
      await tab.role('button', `${left} to review`).waitFor();
    }
    expect(model.get(id).name).to.equal('Two');

    await tab.click('f-seller');
    await tab.press('Delete');
    await tab.drawn('f-seller').waitFor({ state: 'detached' });
    await tab.role('button', 'Approve').click();
    await tab.page.getByText('It could not be applied.').waitFor();
    await tab.role('button', 'Undo').click();
    await tab.drawn('f-seller').waitFor();
    await tab.role('button', 'Try again').click();
    await tab.page.getByText('Nothing to review').waitFor();
    expect(model.get('f-seller').bounds.x).to.equal(700);
  });

  it('approves all that is safe, rejects, and moves the gate', async () => {
    const { tab, agent, model, workspace } = await openEditor({ approval: 'all', address: '/?panel=pending' });
    for (const rows of [creating('One'), [['delete-element', { elementId: 'legacy' }]], creating('Two')])
      await agent.bulk(rows);
    await tab.role('button', '3 changes to review').waitFor();
    await tab.role('button', 'Approve all safe changes').click();
    await tab.role('button', '1 change to review').waitFor();
    expect(['One', 'Two'].map((name) => named(model, 'element', name)?.type)).to.deep.equal(['Node', 'Node']);
    await tab.role('button', 'Reject').click();
    await tab.page.getByText('Nothing to review').waitFor();
    expect(model.get('legacy').name).to.equal('Legacy CRM');

    await tab.role('radio', 'Destructive').click();
    await tab.page.getByText(/Additions apply at once/).waitFor();
    expect(workspace.approval).to.equal('destructive');
    expect((await agent.bulk(creating('Three'))).state).to.equal('applied');

    await agent.bulk([['remove-from-view', { viewId: 'apps', viewObjectId: 'g-link' }]]);
    await tab.role('button', 'Approve').click();
    await tab.role('button', 'Open it').click();
    await tab.drawn('g-crm').waitFor();
  });
});

describe('an agent in the editor', () => {
  it('has its edit highlighted for a moment, and reads and sets the selection and the viewport', async () => {
    const { tab, agent } = await openEditor();
    await agent.bulk([['update-element', { id: 'billing', name: 'Ledger' }]]);
    const flash = tab.page.locator('.flash[data-for="f-billing"]');
    await flash.waitFor({ state: 'attached' });

    await tab.select('f-crm');
    expect(JSON.stringify(await agent.call('get-selection', { sessionId: 'main' }))).to.include('f-crm');
    await agent.call('set-selection', { sessionId: 'main', selectedElementIds: ['f-order'], clear: true });
    await eventually(async () => expect(await tab.selected()).to.deep.equal(['f-order']));
    await agent.call('set-view', { sessionId: 'main', action: 'set-viewport', zoom: 0.5 });
    await tab.role('button', '50%').waitFor();
    await agent.call('set-view', { sessionId: 'main', action: 'fit-to-screen', elementIds: ['f-note'] });
    await tab.role('button', '200%').waitFor();
    const [note, canvas] = [await tab.pointOf('f-note'), await tab.pointOf(tab.page.locator('.surface'))];
    expect(Math.hypot(note.x - canvas.x, note.y - canvas.y)).to.be.below(5);
    await flash.waitFor({ state: 'detached' });
  });

  it('keeps its rename when the person leaves a name field untouched', async () => {
    const { tab, agent, model } = await openEditor();
    await tab.click('f-crm', { clickCount: 2 });
    await tab.field('New name').waitFor();
    await agent.bulk([['update-element', { id: 'crm', name: 'Sales hub' }]]);
    await tab.drawn('f-crm').getByText('Sales hub').waitFor();
    await tab.select('f-billing');
    await eventually(async () => expect(await tab.field('Name').inputValue()).to.equal('Billing'));
    expect(model.get('crm').name).to.equal('Sales hub');
  });

  it('is given settings to copy', async () => {
    const { tab, url } = await openEditor({ tab: { permissions: ['clipboard-read', 'clipboard-write'] } });
    await tab.role('button', 'Connect an agent').click();
    await tab.role('tab', 'VS Code').click();
    await tab.role('button', 'Copy').click();
    await tab.role('button', 'Copied').waitFor();
    const copied = JSON.parse(await tab.page.evaluate('navigator.clipboard.readText()'));
    expect(copied).to.deep.equal({ servers: { archloom: { type: 'http', url } } });
  });
});

describe('colour by property', () => {
  it('colours figures, with a legend, and leaves the model alone', async () => {
    const { tab, agent, open } = await openEditor();
    await agent.bulk([['update-element', { id: 'billing', properties: { Owner: 'Finance' } }]]);
    const fill = (id) => tab.drawn(id).locator('path').first().getAttribute('fill');
    const usual = await fill('f-crm');
    await tab.role('button', 'Colour by property').click();
    await tab.choose('Owner');
    await tab
      .role('group', 'Legend')
      .getByRole('button', { name: /^Sales/ })
      .click();
    await eventually(async () => expect(await tab.selected()).to.have.members(['f-order', 'f-crm']));
    expect(await fill('f-crm'))
      .to.equal(await fill('f-order'))
      .and.not.equal(await fill('f-billing'));
    expect(await fill('f-seller')).to.equal('#ffffff');
    const [file] = await Promise.all([tab.page.waitForEvent('download'), tab.choose('File', 'Export the view', 'SVG')]);
    const svg = readFileSync(await file.path(), 'utf8');
    for (const shown of [await fill('f-crm'), await fill('f-billing'), '>Finance<', '>No value<'])
      expect(svg).to.include(shown);
    expect(svg).to.not.include(usual);
    await tab.role('button', 'Stop colouring').click();
    await eventually(async () => expect(await fill('f-crm')).to.equal(usual));
    expect(open.document.history.done).to.have.length(1);
  });
});
