import { permittedRelationships, typeLabel } from '@archloom/core/language';
import { expect } from 'chai';
import { eventually } from '../support/waiting';
import { figureOf, named, openEditor } from './setup';

const relationshipsOf = (model, source, target) =>
  model.all('relationship').flatMap((one) => (one.source === source && one.target === target ? one.type : []));

describe('drawing', () => {
  it('has a palette with icons that follows the viewpoint', async () => {
    const { tab } = await openEditor();
    await tab.role('button', 'Node').locator('svg path').first().waitFor();
    await tab.field('Viewpoint').selectOption('Application Usage');
    await tab.role('button', 'Node').waitFor({ state: 'detached' });
    await tab.field('Filter the palette').fill('data');
    expect(await tab.page.locator('.tool').allInnerTexts()).to.deep.equal(['Data Object']);
  });

  it('offers only the legal relationships, and explains an illegal one', async () => {
    const { tab, model } = await openEditor();
    await tab.role('button', 'Connector').click();
    await tab.drag('f-billing', 'f-customer');
    await tab.role('menu').waitFor();
    const legal = permittedRelationships('ApplicationComponent', 'DataObject').map(typeLabel);
    expect(legal).to.include('Access').and.not.include('Serving');
    expect(await tab.page.locator('.item-label').allInnerTexts()).to.have.members([...legal, 'The other way round']);
    await tab.choose('Access');
    await eventually(() => expect(relationshipsOf(model, 'billing', 'customer')).to.deep.equal(['AccessRelationship']));

    await tab.role('button', 'Triggering').click();
    await tab.drag('f-customer', 'f-seller', () => tab.page.locator('.overlay .forbidden').waitFor());
    await tab
      .role('alert')
      .getByText(/Association/)
      .waitFor();
    expect(relationshipsOf(model, 'customer', 'seller')).to.deep.equal([]);
  });

  it('draws a relationship that the model has, and makes an element where a connector ends on nothing', async () => {
    const { tab, model } = await openEditor();
    await tab.select('f-seller');
    await tab.drag(tab.page.locator('.handle.connect'), 'f-order');
    await tab.choose('Assignmentin the model');
    await eventually(() => expect(model.all('connection').map(({ concept }) => concept)).to.include('seller-order'));

    await tab.select('f-billing');
    await tab.drag(tab.page.locator('.handle.connect'), await tab.at(580, 60));
    await tab.choose('Application', 'Application Service', 'Realization');
    await tab.name('Invoicing');
    await eventually(() =>
      expect(relationshipsOf(model, 'billing', named(model, 'element', 'Invoicing').id)).to.deep.equal([
        'RealizationRelationship',
      ]),
    );
  });

  it('offers from a junction only the new elements and the type that its relationships allow', async () => {
    const { tab, model } = await openEditor();
    await tab.role('button', 'Junction').click();
    await tab.click(await tab.at(500, 60));
    const junction = await eventually(() => figureOf(model, 'Junction').id);
    await tab.role('button', 'Access').click();
    await tab.drag('f-order', junction);
    await tab.page.locator('.handle.source').waitFor();
    await tab.role('button', 'Flow').click();
    await tab.drag(junction, await tab.at(580, 140));
    await tab.role('alert').getByText('No new element').waitFor();
    await tab.role('button', 'Connector').click();
    await tab.drag(junction, await tab.at(580, 140));
    await tab.choose('Application');
    const offered = (depth) => tab.role('menu').nth(depth).locator('.item-label').allInnerTexts();
    await eventually(async () => expect(await offered(1)).to.deep.equal(['Data Object']));
    await tab.choose('Data Object');
    await eventually(async () => expect(await offered(2)).to.deep.equal(['Access']));
  });

  it('offers a relationship on nesting, and takes a figure out again', async () => {
    const { tab, model } = await openEditor();
    await tab.role('button', 'Application Component').click();
    await tab.drag(await tab.at(490, 300), await tab.at(690, 440));
    await tab.name('Suite');
    await tab.page.locator('.content').getByText('Suite').waitFor();
    const suite = figureOf(model, 'Suite');
    await tab.drag('f-billing', suite.id);
    await tab.page.getByText('What does the nesting mean?').waitFor();
    await tab.choose('Composition');
    await eventually(() =>
      expect(relationshipsOf(model, suite.concept, 'billing')).to.deep.equal(['CompositionRelationship']),
    );
    expect(model.get('f-billing').parent).to.equal(suite.id);

    await tab.drag('f-billing', await tab.at(580, 70));
    const composition = model.all('connection').find(({ source }) => source === suite.id);
    await tab.drawn(composition.id).waitFor({ state: 'attached' });
    expect(model.get('f-billing').parent).to.equal('main');
  });

  it('offers a relationship on nesting exactly when none explains it, as the warning has it', async () => {
    const { tab, model } = await openEditor();
    const offer = tab.page.getByText('What does the nesting mean?');
    const warning = tab.page.locator('.marker[data-for="f-billing"]');
    // The two have a flow, which nesting does not stand for.
    await tab.drag('f-billing', 'f-crm');
    await offer.waitFor();
    await warning.waitFor();
    await tab.role('menuitem', /^Realization.*inner realizes outer/).click();
    await eventually(() => expect(relationshipsOf(model, 'billing', 'crm')).to.deep.equal(['RealizationRelationship']));
    await warning.waitFor({ state: 'detached' });

    await tab.drag('f-billing', await tab.at(580, 70));
    await tab.drawn('c-crm-billing').waitFor({ state: 'attached' });
    await tab.drag('f-billing', 'f-crm');
    await tab.drawn('c-crm-billing').waitFor({ state: 'detached' });
    await tab.press('F2');
    await tab.name('Ledger');
    await tab.drawn('f-billing').getByText('Ledger').waitFor();
    expect([await offer.count(), await warning.count()]).to.deep.equal([0, 0]);
  });

  it('joins a note with a plain line, and names it', async () => {
    const { tab, model } = await openEditor();
    await tab.role('button', 'Line').click();
    await tab.drag('f-note', 'f-seller');
    await tab.role('heading', 'Line').waitFor();
    await tab.field('Name').fill('see also');
    await tab.press('Enter');
    await tab.page.locator('.content').getByText('see also').waitFor();
    expect(named(model, 'connection', 'see also')).to.include({ source: 'f-note', target: 'f-seller' });
  });

  it('moves with snap lines, and resizes', async () => {
    const { tab, model } = await openEditor();
    await tab.dragBy('f-billing', -40, -157, () =>
      tab.page.locator('.overlay .guide').first().waitFor({ state: 'attached' }),
    );
    await eventually(() => expect(model.get('f-billing').bounds.y).to.equal(40));
    const { x } = model.get('f-billing').bounds;

    await tab.page.keyboard.down('Alt');
    await tab.dragBy(tab.page.locator('.handle.resize').last(), 31, 23);
    await tab.page.keyboard.up('Alt');
    await eventually(() => expect(model.get('f-billing').bounds).to.deep.equal({ x, y: 40, width: 151, height: 78 }));

    await tab.dragBy('f-billing', -50, 90, () => tab.press('Escape'));
    await tab.press('ArrowRight', 'ArrowRight', 'Shift+ArrowDown');
    await eventually(() => expect(model.get('f-billing').bounds).to.include({ x: x + 2, y: 52 }));

    // All at once, as on a slow link: the presses that wait still move the figure that they were meant for.
    await tab.select('f-seller');
    await tab.page.evaluate(`for (const key of ['ArrowDown', 'ArrowDown', 'ArrowDown', 'n', 'ArrowRight'])
      document.activeElement.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }))`);
    await eventually(() => expect(model.get('f-order').bounds).to.include({ x: 281, y: 40 }));
    expect(model.get('f-seller').bounds).to.include({ x: 40, y: 43 });
  });

  it('resizes a container no further than its contents, and in proportion from either axis', async () => {
    const { tab, model } = await openEditor();
    const handles = tab.page.locator('.handle.resize');
    await tab.click(await tab.at(430, 440));
    await tab.dragBy(handles.first(), 150, 80);
    await eventually(() =>
      expect(model.get('f-group').bounds).to.deep.equal({ x: 308, y: 353, width: 152, height: 107 }),
    );

    await tab.select('f-billing');
    for (const key of ['Shift', 'Alt']) await tab.page.keyboard.down(key);
    await tab.dragBy(handles.last(), 0, 55);
    await eventually(() => expect(model.get('f-billing').bounds).to.include({ width: 240, height: 110 }));
  });

  it('adds, moves and removes bendpoints, and reconnects', async () => {
    const { tab, model } = await openEditor();
    const bends = () => model.get('c-crm-order').bendpoints ?? [];
    await tab.drag(await tab.at(340, 150), await tab.at(460, 144));
    await eventually(() => expect(bends()).to.have.length(1));
    const [first] = bends();
    await tab.dragBy(tab.page.locator('.handle.bend'), 48, 0);
    await eventually(() => expect(bends()[0].startX).to.equal(first.startX + 48));
    await tab.click(tab.page.locator('.handle.bend'), { clickCount: 2 });
    await tab.page.locator('.handle.bend').waitFor({ state: 'detached' });
    expect(bends()).to.deep.equal([]);

    await tab.drag(tab.page.locator('.handle.source'), 'f-billing');
    await eventually(() => expect(model.get('crm-order').source).to.equal('billing'));
  });

  it('aligns, distributes and orders', async () => {
    const { tab, model } = await openEditor();
    await tab.drag(await tab.at(20, 180), await tab.at(660, 280));
    await eventually(async () => expect(await tab.selected()).to.have.members(['f-note', 'f-crm', 'f-billing']));
    await tab.choose('Arrange', 'Distribute horizontally');
    await eventually(() => expect(model.get('f-crm').bounds.x).to.equal(300));
    await tab.click('f-crm', { button: 'right' });
    await tab.choose('Align', 'Align bottom');
    await eventually(() => expect(model.get('f-billing').bounds.y).to.equal(205));

    const order = () => model.children('main', 'figure').map(({ id }) => id);
    await tab.click('f-seller', { button: 'right' });
    await tab.choose('Order', 'Bring to front');
    await eventually(() => expect(order().at(-1)).to.equal('f-seller'));
    await tab.page.locator('.surface:focus').waitFor();
    await tab.press('Shift+BracketLeft');
    await eventually(() => expect(order()[0]).to.equal('f-seller'));

    await tab.click('f-order', { key: 'Shift' });
    await tab.click('f-billing', { key: 'Shift' });
    await tab.press('BracketLeft');
    await eventually(() => expect(order().slice(0, 4)).to.deep.equal(['f-seller', 'f-order', 'f-billing', 'f-crm']));
  });

  it('copies, pastes, duplicates, cuts, removes and undoes', async () => {
    const { tab, model } = await openEditor();
    const showing = (concept) => model.all('figure').filter((figure) => figure.concept === concept).length;
    await tab.select('f-crm', 'f-billing');
    await tab.press('Control+c');
    await tab.role('treeitem', 'Empty').dblclick();
    await tab.page.getByText('This view is empty').waitFor();
    await tab.click(await tab.at(100, 100));
    await tab.press('Control+v');
    await tab.page.locator('.content').getByText('invoices').waitFor();
    expect(showing('billing')).to.equal(2);

    await tab.page.getByText('2 items selected').waitFor();
    await tab.press('Control+d');
    await tab.page.locator('.content .figure').nth(3).waitFor();
    expect(model.all('element').filter(({ name }) => name === 'Billing')).to.have.length(2);
    await tab.press('Control+a', 'Control+x');
    await tab.page.getByText('This view is empty').waitFor();
    await tab.press('Control+z');
    await tab.page.locator('.content .figure').nth(3).waitFor();
    await tab.press('Control+a', 'Delete');
    await tab.page.getByText('This view is empty').waitFor();
    expect(showing('billing')).to.equal(1);
    await tab.press('Control+z', 'Control+z', 'Control+Shift+z');
    await eventually(async () => expect(await tab.page.locator('.content .figure').count()).to.equal(4));
  });

  it('pastes beside what was copied and never into it, and without a click on the view', async () => {
    const { tab, model } = await openEditor();
    /** Resolves with the place of each figure that the keys add. */
    async function added(...keys) {
      const before = new Set(model.all('figure').map(({ id }) => id));
      await tab.press(...keys);
      await eventually(async () => expect((await tab.selected()).some((id) => !before.has(id))).to.equal(true));
      const made = model.all('figure').filter(({ id }) => !before.has(id));
      return made.map(({ parent, bounds: { x, y } }) => `${parent} ${x} ${y}`);
    }
    await tab.select('f-customer', 'f-seller');
    expect(await added('Control+d')).to.have.members(['main 304 404', 'main 64 64']);
    await tab.press('Control+z');
    await tab.select('f-billing');
    expect(await added('Control+c', 'Control+v')).to.deep.equal(['main 544 224']);
    expect(await added('Control+v')).to.deep.equal(['main 568 248']);
    const { x, y } = await tab.at(700, 100);
    const count = model.count('kind', 'figure');
    await tab.page.mouse.click(x, y, { button: 'middle' });
    // A headless browser has no such selection as Linux pastes from.
    await tab.page.evaluate("document.dispatchEvent(new ClipboardEvent('paste'))");
    await tab.click(await tab.at(430, 365));
    expect(await added('Control+v')).to.deep.equal(['f-group 170 25']);
    expect(model.count('kind', 'figure')).to.equal(count + 1);
    expect(await added('Control+v')).to.deep.equal(['f-group 194 49']);

    await tab.role('treeitem', 'Empty').dblclick();
    await tab.page.getByText('This view is empty').waitFor();
    expect(await added('Control+v')).to.deep.equal(['empty 544 224']);
    await tab.page.locator('.surface:focus').waitFor();

    await Promise.all(['v', 'v', 'd', 'd'].map((key) => tab.press(`Control+${key}`)));
    const lefts = () => model.all('figure').flatMap(({ parent, bounds }) => (parent === 'empty' ? bounds.x : []));
    await eventually(() => expect(lefts()).to.deep.equal([544, 568, 592, 616, 640]));
  });

  it('pastes in another tab, through the system’s clipboard', async () => {
    const { tab, server, model } = await openEditor();
    const other = await tab.page.context().newPage();
    await other.goto(`${server.url}/?view=empty`);
    await other.getByText('This view is empty').waitFor();
    await tab.page.bringToFront();
    await tab.select('f-note');
    await tab.press('Control+x');
    await tab.drawn('f-note').waitFor({ state: 'detached' });
    await other.bringToFront();
    await other.locator('.surface').click();
    await other.keyboard.press('Control+v');
    await eventually(() => expect(model.children('empty').map(({ content }) => content)).to.deep.equal(['Remember']));
  });

  it('zooms, scrolls and fits', async () => {
    const { tab } = await openEditor();
    await tab.click('f-crm');
    const before = await tab.pointOf('f-crm');
    await tab.page.keyboard.down('Control');
    await tab.page.mouse.wheel(0, -100);
    await tab.page.keyboard.up('Control');
    await tab.role('button', '118%').waitFor();
    expect((await tab.pointOf('f-crm')).x).to.be.closeTo(before.x, 1.5);
    await tab.press('0', '+');
    await tab.role('button', '125%').waitFor();
    await tab.page.mouse.wheel(3000, 0);
    await eventually(async () => expect((await tab.pointOf('f-crm')).x).to.be.below(0));
    await tab.click(tab.page.locator('.overview-map'));
    await eventually(async () => expect((await tab.pointOf('f-crm')).x).to.be.closeTo(before.x, 15));
    await tab.role('button', 'Model tree').click();
    await eventually(async () => expect((await tab.pointOf('f-crm')).x).to.be.below(before.x - 200));
    await tab.role('button', 'Model tree').click();
    await tab.click('f-crm');
    await tab.press('f');
    await eventually(async () => expect((await tab.pointOf('f-crm')).x).to.be.closeTo(before.x, 5));
  });

  it('can be worked by keys alone', async () => {
    const { tab, model } = await openEditor({ address: '/?view=empty' });
    for (const [filter, name] of [
      ['business role', 'Buyer'],
      ['business process', 'Pay'],
    ]) {
      await tab.field('Filter the palette').fill(filter);
      await tab.press('Tab', 'Enter');
      await tab.name(name);
      await tab.page.locator('.content').getByText(name).waitFor();
    }
    await tab.press('Escape', 'n');
    await tab.role('status').getByText('Business Role "Buyer"').waitFor();
    await tab.press('c');
    await tab.role('menuitem', 'Pay').press('Enter');
    await tab.role('menuitem', /^Assignment/).press('Enter');
    const [buyer, pay] = ['Buyer', 'Pay'].map((name) => named(model, 'element', name).id);
    await eventually(() => expect(relationshipsOf(model, buyer, pay)).to.deep.equal(['AssignmentRelationship']));
  });
});
