import { expect } from 'chai';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Tab } from '../support/browser';
import { EXCHANGE_XML } from '../support/format-samples';
import { SAMPLE_XML } from '../support/sample';
import { serve } from '../support/served';
import { eventually } from '../support/waiting';
import { openEditor } from './setup';

describe('the editor’s states', () => {
  it('says that the server is gone, and goes on where it was after a restart', async () => {
    const first = await openEditor({ address: '/?view=apps' });
    const { tab } = first;
    const { port } = first.server;
    await tab.select('g-crm');
    await tab.press('+');
    const place = await tab.pointOf('g-crm');
    await first.server.close();
    await tab
      .role('alert')
      .getByText(/does not answer/)
      .waitFor();
    expect(await tab.field('Name').isDisabled()).to.equal(true);

    const { model } = await serve({ reopen: first, port });
    await tab.role('alert').waitFor({ state: 'detached' });
    expect(await tab.pointOf('g-crm')).to.deep.equal(place);
    await tab.press('F2');
    await tab.name('Back again');
    await eventually(() => expect(model.get('crm').name).to.equal('Back again'));
    tab.forgetNetworkErrors();
  });

  it('keeps what is being typed through a restart of the server, and through a reload', async () => {
    const first = await openEditor({ address: '/?view=apps' });
    const { tab } = first;
    const { port } = first.server;
    await tab.select('g-crm');
    await tab.field('Specialization').waitFor();
    await tab.field('Documentation').fill('Half a thought');
    await first.server.close();
    await tab
      .role('alert')
      .getByText(/does not answer/)
      .waitFor();
    await tab.page.keyboard.type(', more');
    await tab.page.keyboard.press('Control+s');
    await tab.page.getByText('There is no connection to the server.').waitFor();
    await tab.page.keyboard.type(', and');

    const { model } = await serve({ reopen: first, port });
    await eventually(() => expect(model.get('crm').documentation).to.equal('Half a thought, more'));
    await tab.page.keyboard.type(' the rest');
    await tab.field('Name').click();
    await eventually(() => expect(model.get('crm').documentation).to.equal('Half a thought, more, and the rest'));
    expect(await tab.page.getByText('Keep mine').count()).to.equal(0);
    await tab.field('Documentation').fill('A whole thought');
    await tab.page.reload();
    await eventually(() => expect(model.get('crm').documentation).to.equal('A whole thought'));
    tab.forgetNetworkErrors();
  });

  it('keeps a property that came while another was typed through a break', async () => {
    const first = await openEditor({ address: '/?view=apps' });
    const { tab, file } = first;
    const { port } = first.server;
    await tab.select('g-legacy');
    await tab.field('Value 1').fill('Mine');
    await first.server.close();
    await tab.page.getByText(/does not answer/).waitFor();
    await tab.page.keyboard.press('Enter');
    writeFileSync(
      file,
      readFileSync(file, 'utf8').replace('<property key="Owner" value="IT"/>', '$&<property key="Cost"/>'),
    );
    const { model } = await serve({ reopen: first, port });
    await eventually(() =>
      expect(model.get('legacy').properties).to.deep.equal([{ key: 'Owner', value: 'Mine' }, { key: 'Cost' }]),
    );
    tab.forgetNetworkErrors();
  });

  it('says so when a panel fails to draw, and goes on', async () => {
    const { tab, agent } = await openEditor();
    await agent.bulk([['update-element', { id: 'crm', name: 'Hub' }]]);
    await tab.page.evaluate("Date.prototype.toLocaleString = () => { throw new Error('No clock'); }; 0");
    await tab.role('tab', 'History').click();
    await tab
      .role('alert')
      .getByText(/are safe.*No clock/)
      .waitFor();
    await tab.role('button', 'Go on').click();
    await tab.select('f-crm');
    await eventually(async () => expect(await tab.field('Name').inputValue()).to.equal('Hub'));
    expect(tab.errors.splice(0).join()).to.include('No clock');
  });

  it('says where a save will go, and lists every repair, when a file needed many', async () => {
    const strays = [1, 2, 3, 4].map(
      (n) => `<relationship identifier="stray${n}" source="shop" target="gone${n}" xsi:type="Flow"/>`,
    );
    const { tab } = await openEditor({ xml: EXCHANGE_XML.replace('</relationships>', `${strays.join('')}$&`) });
    await tab.page.getByText('There are 3 more notes').waitFor();
    expect(await tab.page.locator('.notice').first().innerText()).to.include('Saving writes');
    await tab.role('button', 'Show all').click();
    for (const n of [1, 2, 3, 4]) await tab.role('dialog').getByText(`(gone${n})`).waitFor();
  });

  it('takes its key from the address, hides it, and says when it is refused', async () => {
    const editorKey = 'a+b/c=';
    const { server } = await serve({ access: { secrets: { token: 'agent', editorKey } } });
    const tab = await Tab.open(server.port, '/?view=apps', { ready: 'text=This server needs a key' });
    await tab.page.goto(`${server.url}/?view=apps#key=wrong`);
    await tab.page.getByText(/not the one that the server expects/).waitFor();
    tab.forgetNetworkErrors();

    await tab.page.goto(`${server.url}/?view=apps#key=${editorKey}`);
    await tab.drawn('g-crm').waitFor();
    expect(tab.page.url()).to.not.include('key');
    await tab.page.reload();
    await tab.drawn('g-crm').waitFor();
    await tab.role('button', 'Connect an agent').click();
    await tab.page.getByText(/Bearer YOUR_TOKEN/).waitFor();
  });

  it('follows a change from outside, also one that removes the open view', async () => {
    const { tab, file, open } = await openEditor();
    await tab.role('treeitem', 'Applications').dblclick();
    await tab.select('g-crm');
    const withoutView = /<element [^>]*id="apps".*?<\/element>/s;
    writeFileSync(
      file,
      SAMPLE_XML.replace(withoutView, '').replace('"Billing"', '"Ledger"').replace('"Sample"', '"Pulled"'),
    );
    await open.storage.refresh();
    await tab.drawn('f-billing').getByText('Ledger').waitFor();
    await tab.role('button', 'Pulled').waitFor();
    await tab.role('treeitem', 'Applications').waitFor({ state: 'detached' });
    expect(await tab.role('tab', 'Applications').count()).to.equal(0);
  });

  it('says why a model cannot be opened, and offers the others', async () => {
    const { server, root } = await serve();
    writeFileSync(path.join(root, 'broken.archimate'), SAMPLE_XML.slice(0, 900));
    const tab = await Tab.open(server.port, '/?model=broken.archimate', { ready: 'text=could not be opened' });
    expect(await tab.role('alert').innerText()).to.match(/line \d+/i);
    await tab.role('button', /^model\.archimate/).click();
    await tab.drawn('f-crm').waitFor();
  });

  it('opens a large view whole if its corner holds nothing but a backdrop', async () => {
    const xml = SAMPLE_XML.replace(
      /(id="apps".*?\n).*?(?=<child[^>]*id="g-link")/s,
      '$1<child xsi:type="archimate:Group" id="lane" name="Lane"><bounds x="-5000" y="-4000" width="6000" height="5000"/></child>',
    );
    const { tab } = await openEditor({ xml, address: '/?view=apps' });
    const paper = await tab.page.locator('.paper').boundingBox();
    await eventually(
      async () => expect((await tab.pointOf('g-link')).x).to.be.within(paper.x, paper.x + paper.width),
      5000,
    );
  });

  it('offers no editing on a read-only server', async () => {
    const { tab, open } = await openEditor({ readOnly: true });
    await tab.page.getByText(/reading only/).waitFor();
    await tab.dragBy('f-crm', 60, 60);
    await tab.press('Delete', 'F2');
    await eventually(async () => expect(await tab.field('Name').inputValue()).to.equal('CRM'));
    expect(await tab.field('Name').isDisabled()).to.equal(true);
    expect(await tab.page.locator('.palette, .handle, .rename, .notice').count()).to.equal(0);
    await tab.choose('Edit', 'Specializations');
    await tab.field('Name of SaaS').waitFor();
    const usable = tab.page.locator('.dialog-body :is(input, select, button):enabled');
    expect(await usable.allTextContents()).to.deep.equal(['1 use']);
    await usable.click();
    await eventually(async () => expect(await tab.field('Search the model').inputValue()).to.contain('"SaaS"'));
    expect(open.document.dirty).to.equal(false);
  });

  it('follows the system’s theme, and remembers another', async () => {
    const { tab } = await openEditor({ tab: { colorScheme: 'dark' } });
    const scheme = () => tab.page.locator('.archloom').evaluate((root) => getComputedStyle(root).colorScheme);
    expect(await scheme()).to.equal('dark');
    for (const colorScheme of ['light', 'dark']) {
      await tab.page.emulateMedia({ colorScheme });
      await eventually(async () => expect(await scheme()).to.equal(colorScheme));
    }
    await tab.choose('View', 'Dark theme');
    await tab.page.reload();
    expect(await scheme()).to.equal('light');
  });

  it('keeps its side panel through a reload, whatever another tab shows, and keeps folded what was folded', async () => {
    const { tab, server } = await openEditor({ address: '/?panel=pending' });
    const reloadsTo = async (panel) => {
      await tab.page.reload();
      await tab.drawn('f-crm').waitFor();
      expect(await tab.page.locator('.side-tabs [aria-selected=true]').innerText()).to.equal(panel);
    };
    await reloadsTo('Changes');
    await tab.role('tab', 'History').click();
    const other = await tab.page.context().newPage();
    await other.goto(server.url);
    await other.getByRole('tab', { name: 'Questions' }).click();
    // A tab in the background draws once a second, and each click waits for that.
    await tab.page.bringToFront();
    await reloadsTo('History');

    const pressed = () =>
      Promise.all(['Model tree', 'Side panel'].map((name) => tab.role('button', name).getAttribute('aria-pressed')));
    for (const name of ['Model tree', 'Side panel']) await tab.role('button', name).click();
    await tab.page.reload();
    await tab.drawn('f-crm').waitFor();
    expect(await pressed()).to.deep.equal(['false', 'false']);
    await tab.page.goto(`${server.url}/?panel=pending`);
    await tab.drawn('f-crm').waitFor();
    expect(await pressed()).to.deep.equal(['false', 'true']);

    await tab.role('button', 'Model tree').click();
    const address = tab.page.url();
    for (const [width, shown] of [
      [700, 'false'],
      [1440, 'true'],
    ]) {
      await tab.page.goto('about:blank');
      await tab.page.setViewportSize({ width, height: 900 });
      await tab.page.goto(address);
      await tab.drawn('f-crm').waitFor();
      expect(await pressed(), `at ${width} pixels`).to.deep.equal([shown, shown]);
    }

    const widths = () =>
      tab.page.locator('.workbench > [data-panel]').evaluateAll((all) => all.map((one) => one.offsetWidth));
    for (const [width, tree, side] of [
      [400, 0, 0],
      [1440, 244, 312],
      [900, 244, 0],
    ]) {
      await tab.page.setViewportSize({ width, height: 900 });
      await eventually(async () =>
        expect((await widths()).toSpliced(1, 1), `resized to ${width}`).to.deep.equal([tree, side]),
      );
      expect(await pressed()).to.deep.equal([`${tree > 0}`, `${side > 0}`]);
    }

    await tab.page.setViewportSize({ width: 400, height: 900 });
    await eventually(async () => expect(await pressed()).to.deep.equal(['false', 'false']));
    const hidden = await tab.page.locator('.top-bar').evaluate((bar) => bar.scrollWidth - bar.clientWidth);
    expect(hidden, 'pixels of the top bar that are out of reach').to.equal(0);
    for (const [name, at] of [
      ['Side panel', 2],
      ['Model tree', 0],
      ['Side panel', 2],
    ]) {
      await tab.role('button', name).click();
      await eventually(async () => expect((await widths())[at], `${name} in a narrow window`).to.be.above(150));
    }
  });

  it('tells of an agent’s change to another model, and leads to it', async () => {
    const { tab, agent, root } = await openEditor({ approval: 'all' });
    await tab.page.clock.install();
    writeFileSync(path.join(root, 'other.archimate'), SAMPLE_XML);
    await agent.bulk([['update-element', { id: 'crm', name: 'Here' }]], { model: 'model.archimate' });
    await agent.bulk([['update-element', { id: 'crm', name: 'There' }]], { model: 'other.archimate' });
    await tab.page.locator('.notice', { hasText: 'other.archimate' }).waitFor();
    expect(await tab.page.locator('.notice').count()).to.equal(1);
    await tab.role('button', 'Review').focus();
    await tab.page.clock.fastForward(60_000);
    await tab.role('button', 'Review').click();
    await tab.page.locator('.card', { hasText: 'There' }).waitFor();

    await tab.page.reload();
    await tab.page.locator('.notice', { hasText: 'model.archimate' }).waitFor();
    expect(await tab.page.locator('.notice').count()).to.equal(1);
  });

  for (const colorScheme of ['light', 'dark']) {
    it(`has nothing serious for axe in the ${colorScheme} theme`, async () => {
      const { tab, agent } = await openEditor({ approval: 'all', tab: { colorScheme } });
      const check = async () => expect(await tab.accessibilityFaults()).to.deep.equal([]);
      await agent.bulk([['delete-element', { elementId: 'billing' }]], { intent: 'Tidy up' });
      await tab.field('Viewpoint').selectOption('Technology');
      await tab.role('treeitem', 'Main').click();
      await tab.click('f-crm', { button: 'right' });
      await tab.field('Fill colour').waitFor();
      await check();
      await tab.press('Escape');
      for (const [panel, sign] of [
        ['Problems', '.problem'],
        ['History', '.step'],
        ['Changes', '.card'],
      ]) {
        await tab.role('tab', new RegExp(`^${panel}`)).click();
        await tab.page.locator(sign).first().waitFor();
        await check();
      }
      await tab.role('button', 'Review').click();
      await tab.role('img', 'After').waitFor();
      await check();
      await tab.press('Escape');
      await tab.role('button', 'Connect an agent').click();
      await tab.role('button', 'Copy').waitFor();
      await check();
    });
  }

  it('has no style that reaches beyond its root', async () => {
    const { tab } = await openEditor();
    const selectors = await tab.page.evaluate(`[...document.styleSheets].flatMap(function selectors({ cssRules = [] }) {
      return [...cssRules].flatMap((rule) => rule.selectorText ?? selectors(rule));
    })`);
    expect(selectors).to.not.be.empty;
    expect(selectors.filter((selector) => !/^\.archloom\b[^,]*$/.test(selector))).to.deep.equal([]);
  });
});
