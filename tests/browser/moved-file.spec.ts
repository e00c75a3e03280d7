import { expect } from 'chai';
import { renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Tab } from '../support/browser';
import { EXCHANGE_XML } from '../support/format-samples';
import { proxyTo } from '../support/proxy';
import { SAMPLE_XML } from '../support/sample';
import { serve } from '../support/served';
import { eventually } from '../support/waiting';
import { openEditor } from './setup';

const NAMESAKE = SAMPLE_XML.replace('"CRM"', '"Stranger"');
const inAddress = (tab, model) =>
  eventually(() => expect(new URL(tab.page.url()).searchParams.get('model')).to.equal(model), 5000);

describe('the editor, when its file moves', () => {
  it('follows it, and stays with it through another view, a reload and a restart once the name is reused', async () => {
    const first = await openEditor();
    const { tab, file, root, open, server } = first;
    await tab.role('treeitem', 'Applications').dblclick();
    await tab.select('g-crm');
    await tab.field('Specialization').waitFor();
    await tab.field('Documentation').fill('Half a');
    renameSync(file, path.join(root, 'moved.archimate'));
    await inAddress(tab, 'moved.archimate');
    await tab.page.getByText('The model’s file is now moved.archimate.').waitFor();
    expect(await tab.role('button', 'Sample').getAttribute('title')).to.equal('moved.archimate');
    await tab.page.keyboard.type(' thought');

    writeFileSync(file, NAMESAKE);
    await tab.role('tab', 'Main').click();
    await tab.drawn('f-crm').getByText('CRM').waitFor();
    expect(open.document.model.get('crm').documentation).to.equal('Half a thought');
    await tab.page.reload();
    await tab.drawn('f-crm').getByText('CRM').waitFor();
    await tab.role('tab', 'Applications').waitFor();

    await serve({ reopen: first, port: server.port });
    await tab.page.getByText(/Unsaved work was restored/).waitFor();
    await tab.drawn('f-crm').getByText('CRM').waitFor();
    tab.forgetNetworkErrors();
  });

  it('finds it again if it moved while the connection was down', async () => {
    const { server, file, root, open } = await serve();
    const proxy = await proxyTo(server.port);
    const tab = await Tab.open(proxy.port);
    proxy.passesSockets = false;
    proxy.cut();
    await tab.role('alert').waitFor();
    renameSync(file, path.join(root, 'moved.archimate'));
    await open.storage.refresh();
    writeFileSync(file, NAMESAKE);
    proxy.passesSockets = true;
    await inAddress(tab, 'moved.archimate');
    await tab.drawn('f-crm').getByText('CRM').waitFor();
    tab.forgetNetworkErrors();
  });

  it('says so if the name holds another model when the server is back', async () => {
    const first = await openEditor();
    const { tab, file, root } = first;
    const { port } = first.server;
    await tab.role('button', 'Sample').waitFor();
    await first.server.close();
    renameSync(file, path.join(root, 'moved.archimate'));
    writeFileSync(file, NAMESAKE.replace(`id="${first.model.rootId}"`, 'id="another"'));
    await serve({ reopen: first, port });
    await tab.drawn('f-crm').getByText('Stranger').waitFor();
    await tab.page.getByText('model.archimate now holds another model than “Sample”.').waitFor();
    tab.forgetNetworkErrors();
  });

  it('gives no text that was typed for it to another model under its name', async () => {
    const first = await openEditor();
    const { tab, file, server } = first;
    const { port } = server;
    await tab.select('f-crm');
    await tab.field('Specialization').waitFor();
    await tab.field('Documentation').fill('For the first model');
    await server.close();
    writeFileSync(file, NAMESAKE.replace(`id="${first.model.rootId}"`, 'id="another"'));
    const { open } = await serve({ reopen: first, port });
    await tab
      .role('alert')
      .getByText(/was not stored/)
      .waitFor();
    await tab.drawn('f-crm').getByText('Stranger').waitFor();
    expect(open.document.dirty).to.equal(false);
    tab.forgetNetworkErrors();
  });

  for (const [what, key, role] of [
    ['question about deleting', 'Shift+Delete', 'dialog'],
    ['menu', 'c', 'menu'],
    ['rename', 'F2', 'textbox'],
  ])
    it(`carries no selection or ${what} over to another model with the same ids`, async () => {
      const first = await openEditor();
      const { tab, file, server } = first;
      const { port } = server;
      const opened = tab.role(role, role === 'textbox' ? 'New name' : undefined);
      await tab.select('f-crm');
      await tab.press(key);
      await opened.waitFor();
      await server.close();
      writeFileSync(file, NAMESAKE.replace(`id="${first.model.rootId}"`, 'id="another"'));
      await serve({ reopen: first, port });
      await tab.drawn('f-crm').getByText('Stranger').waitFor();
      await tab.frames();
      expect({ open: await opened.count(), selected: await tab.selected() }).to.deep.equal({ open: 0, selected: [] });
      tab.forgetNetworkErrors();
    });

  it('goes on in the Archi file that a model of another format is saved as', async () => {
    const { server, root } = await serve();
    writeFileSync(path.join(root, 'shop.xml'), EXCHANGE_XML);
    const tab = await Tab.open(server.port, '/?model=shop.xml');
    await tab.role('button', 'Save').click();
    await inAddress(tab, 'shop.archimate');
    await tab.page.goto(`${server.url}/?model=shop.xml`);
    await inAddress(tab, 'shop.archimate');
  });
});
