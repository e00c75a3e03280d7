import { expect } from 'chai';
import { readFileSync } from 'node:fs';
import { manyElementsXml } from '../support/editor-models';
import { PNG_BASE64, SAMPLE_XML } from '../support/sample';
import { eventually } from '../support/waiting';
import { figureOf, named, openEditor } from './setup';

const ILLEGAL_FLOW = SAMPLE_XML.replace('FlowRelationship', 'InfluenceRelationship');

const rowsOf = (tab) => tab.page.locator('.tree-row .row-label').allInnerTexts();

const areApart = (a, b) =>
  a.x + a.width <= b.x || b.x + b.width <= a.x || a.y + a.height <= b.y || b.y + b.height <= a.y;

describe('a day of modelling', () => {
  it('keeps names and labels in sight, mends problems from their list, and extends a view', async () => {
    const { tab, agent, model } = await openEditor({ address: '/?panel=problems' });
    await tab.drag('f-billing', 'f-crm');
    await tab.choose('No relationship');
    await tab.page.locator('.marker[data-for="f-billing"]').waitFor();
    const name = await tab.drawn('f-crm').getByText('CRM').boundingBox();
    expect(areApart(name, await tab.drawn('f-billing').boundingBox())).to.equal(true);

    await tab.role('button', /"Billing" is drawn inside/).click();
    await tab.role('button', 'Add a relationship…').click();
    await tab.page.locator('.item[data-highlighted]', { hasText: 'Composition' }).waitFor();
    await tab.press('Enter');
    await tab.page.getByText('No problems found').waitFor();

    await tab.select('f-order');
    await tab.press('r');
    await tab.choose('Legacy CRM');
    await eventually(() => expect(figureOf(model, 'Legacy CRM').view).to.equal('main'));
    expect(model.lookup('concept', 'legacy-order').map(({ view }) => view)).to.include('main');

    await agent.bulk([['update-element', { id: 'legacy', name: 'CRM' }]]);
    await tab
      .role('button', /has the same type and name as 1 other element\.$/)
      .first()
      .click();
    await tab.role('button', 'Merge…').click();
    await tab.role('button', 'Merge').click();
    await eventually(() => expect(model.all('element').filter(({ name }) => name === 'CRM')).to.have.length(1));
  });

  it('sets the property that was typed in, when an agent removes one above it meanwhile', async () => {
    const { tab, agent, model } = await openEditor();
    const update = (change) => agent.bulk([['update-element', { id: 'billing', ...change }]]);
    await update({ properties: { Owner: 'Ann', Cost: '10', Tier: 'gold' } });
    await tab.select('f-billing');
    await tab.field('Value 2').fill('99');
    await update({ properties: { Owner: null } });
    await tab.field('Value 3').waitFor({ state: 'detached' });
    await tab.press('Enter');
    await eventually(() =>
      expect(model.get('billing').properties).to.deep.equal([
        { key: 'Cost', value: '99' },
        { key: 'Tier', value: 'gold' },
      ]),
    );
  });

  it('joins no words when a name of two lines is edited, and selects all figures from the tree', async () => {
    const { tab, model } = await openEditor({ xml: SAMPLE_XML.replace('"Billing"', '"Billing&#xA;engine"') });
    await tab.select('f-billing');
    await tab.field('Specialization').waitFor();
    await tab.field('Name').press('Control+End');
    await tab.press('s', 'Tab');
    await eventually(() => expect(model.get('billing').name).to.equal('Billing\nengines'));

    await tab.role('treeitem', 'Applications').click();
    await tab.press('Control+a');
    await eventually(async () => expect(await tab.selected()).to.include.members(['f-billing', 'f-crm']));
    expect(await tab.page.evaluate('String(getSelection())')).to.equal('');
  });

  it('checks a large model again only after a pause', async () => {
    const { tab, agent } = await openEditor({
      xml: manyElementsXml(2000),
      address: '/?panel=problems',
    });
    await tab.page.clock.install();
    await tab.role('radio', 'Whole model').click();
    await tab.role('button', /On no view 2,000/).waitFor();
    await tab.page.clock.pauseAt(Date.now() + 60_000);
    await agent.bulk([['delete-element', { elementId: 'e0' }]]);
    await eventually(async () => {
      await tab.page.clock.runFor(30);
      expect(await tab.page.getByText('To be checked again when you pause').count()).to.equal(1);
    });
    expect(await tab.role('button', /On no view 2,000/).count()).to.equal(1);
    await tab.page.clock.runFor(1500);
    await tab.page.clock.resume();
    await tab.role('button', /On no view 1,999/).waitFor();
  });

  it('manages specializations, draws them from the palette, and finds their uses', async () => {
    const { tab, model } = await openEditor();
    await tab.choose('Edit', 'Specializations');
    await tab.field('Of the type').selectOption('Node');
    await tab.field('New specialization').fill('Cluster');
    await tab.press('Enter');
    await tab.field('Name of Cluster').fill('Not this');
    await tab.press('Escape');
    // The click that sends the new name also acts on it.
    await tab.field('Name of Cluster').fill('Big "K" cluster');
    const chooser = tab.page.waitForEvent('filechooser');
    await tab.role('button', 'Choose an image for Cluster').click();
    await (
      await chooser
    ).setFiles({ name: 'dot.png', mimeType: 'image/png', buffer: Buffer.from(PNG_BASE64, 'base64') });
    await tab.role('dialog').locator('img').waitFor();
    await tab.role('button', 'Delete SaaS').click();
    await tab.role('button', 'Delete').click();
    await eventually(() => expect(model.get('crm').profiles).to.equal(undefined));
    await tab.role('button', 'Close').click();

    await tab.role('button', 'Big "K" cluster').click();
    await tab.click(await tab.at(580, 70));
    await tab.name('West');
    await eventually(() =>
      expect(named(model, 'element', 'West')).to.deep.include({ type: 'Node', profiles: [model.all('profile')[0].id] }),
    );
    await tab.choose('Edit', 'Specializations');
    await tab.role('button', '1 use').click();
    await eventually(async () => expect(await rowsOf(tab)).to.deep.equal(['West']));

    await tab.role('treeitem', 'West').click({ button: 'right' });
    await tab.choose('Duplicate');
    await tab.name('East');
    await eventually(() =>
      expect(named(model, 'element', 'East').profiles).to.deep.equal(named(model, 'element', 'West').profiles),
    );
  });

  it('filters the tree, edits many elements at once, and replaces text as one step', async () => {
    const { tab, model, open } = await openEditor();
    await tab.role('button', 'Filter the tree').click();
    await tab.choose('Application', 'Application Component');
    await eventually(async () => expect(await rowsOf(tab)).to.deep.equal(['Billing', 'CRM', 'Legacy CRM']));
    await tab.role('treeitem', 'Billing').click();
    await tab.role('treeitem', 'Legacy CRM').click({ modifiers: ['Shift'] });
    await tab.field('Value of Owner').click();
    await tab.page.locator('datalist [value="IT"]').waitFor({ state: 'attached' });
    await tab.field('New key').fill('Tier');
    await tab.field('New value').fill('crm (1)');
    await tab.field('Specialization').fill('SaaS');
    await tab.press('Enter');
    await eventually(() => {
      for (const id of ['billing', 'crm', 'legacy']) {
        expect(model.get(id).profiles).to.deep.equal(['saas']);
        expect(model.get(id).properties).to.deep.include({ key: 'Tier', value: 'crm (1)' });
      }
    });
    expect(model.get('legacy').properties[0]).to.deep.equal({ key: 'Owner', value: 'IT' });

    await tab.choose('Edit', 'Find and replace');
    await tab.field('Find').fill('crm');
    await tab.field('Replace with').fill('$& hub');
    await tab.field('Property values').check();
    await tab.role('checkbox', /^Legacy/).uncheck();
    await tab.role('button', 'Replace').click();
    const notice = tab.page.locator('.notice', { hasText: 'Replaced in 2 items.' });
    await notice.waitFor();
    expect(['crm', 'legacy'].map((id) => model.get(id).name)).to.deep.equal(['$& hub', 'Legacy CRM']);
    expect(model.get('billing').properties).to.deep.equal([{ key: 'Tier', value: '$& hub (1)' }]);
    expect(open.document.history.done).to.have.length(3);

    // A notice keeps away from a dialog's buttons.
    await tab.press('Control+h');
    await tab.role('dialog').waitFor();
    expect((await notice.boundingBox()).y).to.be.below(100);
  });

  it('gives many a property that has no value or whose value came first, and shows a text as it was stored', async () => {
    const { tab, model } = await openEditor();
    await tab.select('f-crm');
    await eventually(async () => expect(await tab.field('Specialization').inputValue()).to.equal('SaaS'));
    await tab.field('Specialization').fill('saas');
    await tab.press('Enter');
    await eventually(async () => expect(await tab.field('Specialization').inputValue()).to.equal('SaaS'));

    await tab.click('f-billing', { key: 'Shift' });
    await tab.role('button', 'Remove the specialization from all').click();
    await eventually(() => expect(model.get('crm').profiles ?? []).to.deep.equal([]));
    await tab.field('New value').fill('1');
    await tab.field('New key').fill('Tier');
    await tab.press('Enter');
    await tab.field('Value of Tier').waitFor();
    await tab.field('New key').fill('Owner');
    await tab.press('Enter');
    await tab.field('New key').fill('Checked');
    await tab.press('Enter');
    await tab.field('Value of Checked').waitFor();
    await tab.field('New key').fill('Left');
    await tab.select('f-seller');
    const texts = (id) => model.get(id).properties.map(({ key, value = '' }) => `${key}=${value}`);
    await eventually(() => expect(texts('billing')).to.deep.equal(['Tier=1', 'Checked=', 'Left=']));
    expect(texts('crm')).to.deep.equal(['Owner=Sales', ...texts('billing')]);
  });

  it('marks a line beside its label, and makes a sketch and a canvas as Archi saves them', async () => {
    const { tab, file } = await openEditor({ xml: ILLEGAL_FLOW });
    const marker = await tab.page.locator('.marker[data-for="c-crm-billing"]').boundingBox();
    const label = await tab.drawn('c-crm-billing').getByText('invoices').boundingBox();
    expect(areApart(marker, label)).to.equal(true);

    for (const [kind, tool] of [
      ['Sketch', 'Actor'],
      ['Canvas', 'Block'],
    ]) {
      await tab.role('button', 'New view…').click();
      await tab.role('radio', kind).click();
      await tab.role('button', 'Create').click();
      await tab.role('button', tool).click();
      await tab.click(await tab.at(200, 200));
      await tab.page.locator('.rename').fill(`My ${tool}`);
      await tab.press('Enter');
      await tab.page.locator('.content').getByText(`My ${tool}`).waitFor();
      await tab.page.mouse.wheel(3000, 0);
      const inMap = await tab.page.locator('.overview-map path').getAttribute('fill');
      expect(inMap).to.not.equal('#000000');
    }
    await tab.press('Control+s');
    await eventually(() =>
      expect(readFileSync(file, 'utf8'))
        .to.include('xsi:type="archimate:SketchModel"')
        .and.include('xsi:type="canvas:CanvasModel"')
        .and.include('xmlns:canvas="http://www.archimatetool.com/archimate/canvas"'),
    );
  });
});
